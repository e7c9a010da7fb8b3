"""The quantity that is maximised."""

from dataclasses import dataclass

FLAT_FLOOR = 1e-4


@dataclass(frozen=True)
class Objective:
    """The sum over pairs of  s x - max(s, FLAT_FLOOR) (x - f(x)),  with s = similarity / scale.

    f is x - strength x² or (1 - exp(-strength x)) / strength. Wherever s is above the floor this is the
    published S f(x) up to a constant factor. The floor gives pairs of similarity 0 a little curvature, so
    that their share is spread evenly and the order of rows never decides who works.
    """

    scale: float
    perturbation: str = "quadratic"
    strength: float = 0.0

    @property
    def is_linear(self) -> bool:
        return self.strength == 0
