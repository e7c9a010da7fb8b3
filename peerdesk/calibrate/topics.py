"""How alike papers are, judged by the reviewers that they share.

N is the paper-by-reviewer indicator with unit rows. The likeness K is (N N')² scaled to a unit diagonal. It
is kept as F G F', in which G = N' N has the size of the reviewers, and both factors are sparse.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from peerdesk.model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Likeness:
    factor: Any
    core: Any

    @classmethod
    def of(cls, links: Any) -> "Likeness":
        marks = (links > 0).astype(float)
        unit_rows = _over_roots(marks.sum(axis=1)) @ marks
        core = unit_rows.T @ unit_rows
        return cls(_over_roots(((unit_rows @ core) * unit_rows).sum(axis=1)) @ unit_rows, core)

    def dense(self) -> Floats:
        return np.asarray((self.factor @ self.core @ self.factor.T).toarray())


def _over_roots(squares: Floats) -> Any:
    """A paper without a review is like no other, so its row stays empty."""
    return sparse.diags_array(1 / np.sqrt(np.where(squares > 0, squares, 1)))
