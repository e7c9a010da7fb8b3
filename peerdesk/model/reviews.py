"""Reviews, and what the chair says about their scale."""

from dataclasses import dataclass, field

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place
from peerdesk.model.settings import require_range

LARGEST_GRADE = 1e9

UNKNOWN_HEADER = "Comments whose header an earlier PeerDesk did not keep"


@dataclass(frozen=True)
class Review:
    paper: str
    reviewer: str
    """Empty if the sheet doesn't say."""
    grade: float | None
    """None if there is none yet, or the reviewer abstained."""
    prediction: float | None = None
    distribution: tuple[tuple[float, float], ...] = ()
    """A prediction for each grade, as (grade, chance)."""
    label: str = ""
    """The grade as written, where that says more than the number."""
    confidence: str = ""
    comments: str = ""
    confidential: str = ""
    abstained: bool = False
    criteria: tuple[tuple[str, str], ...] = ()
    place: Place | None = field(default=None, compare=False)
    texts: tuple[tuple[str, str], ...] = ()
    """Prose by header, which goes to nobody until the chair says who may see it."""
    comments_header: str = field(default="", compare=False)
    for_authors: tuple[str, ...] = ()
    """The headers among `texts` that say, as that of `comments` does, that the authors may see them."""
    subreviewer: str = ""
    overall: str | None = None
    """None unless the ranking is by one criterion, which `grade` then holds."""

    @property
    def overall_grade(self) -> str:
        """As written. Empty if there is none."""
        if self.overall is not None:
            return self.overall
        return "" if self.grade is None else self.label or f"{self.grade:g}"


@dataclass(frozen=True)
class Scale:
    """What is known of the grading scale. None is unknown."""

    lowest: float | None = None
    highest: float | None = None
    lower_is_better: bool | None = None
    accept_from: float | None = None

    def __post_init__(self) -> None:
        for name in ("lowest", "highest", "accept_from"):
            if (grade := getattr(self, name)) is not None:
                require_range(f"The scale's {name}", grade, -LARGEST_GRADE, LARGEST_GRADE)
        if self.lowest is not None and self.highest is not None and self.lowest >= self.highest:
            raise InputError(f"A scale can't run from {self.lowest:g} up to {self.highest:g}.")

    def contradicts(self, other: "Scale") -> bool:
        """Whether both know an end or the direction, and differ on it."""
        pairs = (
            (self.lowest, other.lowest),
            (self.highest, other.highest),
            (self.lower_is_better, other.lower_is_better),
        )
        return any(None not in (own, theirs) and own != theirs for own, theirs in pairs)


@dataclass(frozen=True)
class RankingSettings:
    method: str = "auto"
    places: int | None = None
    """How many papers can be accepted; None is a third."""
    expectation_weight: float = 0.5
    """κ: how much of the expected support is taken for bias."""

    def __post_init__(self) -> None:
        require_range("The expectation weight", self.expectation_weight, 0, 1)
        if self.places is not None:
            require_range("The number of places", self.places, 1, 1e9)
