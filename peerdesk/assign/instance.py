"""An assignment problem before a method is chosen."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from peerdesk.assign.side_rules import SideRule
from peerdesk.model.arrays import Bools, Floats, Ints

NOT_SET = -1


@dataclass(frozen=True, eq=False)
class Counts:
    """One number for everybody, except those who have their own."""

    shared: int
    own: Ints

    @property
    def is_own(self) -> Bools:
        return self.own > NOT_SET

    @property
    def values(self) -> Ints:
        return np.where(self.is_own, self.own, self.shared)


@dataclass(frozen=True, eq=False)
class Instance:
    """Arrays are papers by reviewers. The names are for messages only."""

    similarity: Floats
    conflicts: Bools
    kept: Bools
    limits: Floats | None
    """A pair's own Q, or NaN."""
    per_paper: Counts
    min_load: Counts
    max_load: Counts
    paper_names: tuple[str, ...]
    reviewer_names: tuple[str, ...]
    side_rules: tuple[SideRule, ...] = ()
    nests: tuple[Ints, ...] = ()
    """Labels of reviewers, outermost first.

    Within a paper, a draw keeps each label's total to a whole number beside it.
    """
    caps_poor_matches: bool = False

    @cached_property
    def demand(self) -> Ints:
        return self.per_paper.values

    @cached_property
    def most(self) -> Ints:
        """Each reviewer's maximum. A shared maximum yields to their own minimum."""
        lifted = np.maximum(self.max_load.shared, self.min_load.own)
        return np.where(self.max_load.is_own, self.max_load.own, lifted)

    @cached_property
    def least(self) -> Ints:
        """Each reviewer's minimum. A shared minimum yields to their own maximum."""
        return np.minimum(self.min_load.values, self.most)

    def is_same_problem(self, other: "Instance") -> bool:
        """Whether the two differ in nothing but their names."""
        own, others = self._arrays(), other._arrays()
        return len(own) == len(others) and all(
            np.array_equal(first, second, equal_nan=True) for first, second in zip(own, others, strict=True)
        )

    def _arrays(self) -> list[Any]:
        counts = [
            part
            for each in (self.per_paper, self.min_load, self.max_load)
            for part in (each.shared, each.own)
        ]
        rules = [
            part
            for rule in self.side_rules
            for part in (
                rule.floors,
                rule.in_every_draw,
                rule.matrix.data,
                rule.matrix.indices,
                rule.matrix.indptr,
            )
        ]
        limits = () if self.limits is None else self.limits
        return [
            *counts,
            self.conflicts,
            self.kept,
            self.similarity,
            limits,
            self.caps_poor_matches,
            *self.nests,
            *rules,
        ]

    def with_shared(self, setting: str, value: int) -> "Instance":
        """This instance with another shared per_paper, min_load or max_load."""
        return replace(self, **{setting: replace(getattr(self, setting), shared=value)})

    def for_best_match(self) -> "Instance":
        """Q is 1, though a limit of 0 still means never. Rules that hold only on average don't apply."""
        limits = None if self.limits is None else np.where(self.limits == 0, 0.0, np.nan)
        return replace(
            self, limits=limits, side_rules=tuple(rule for rule in self.side_rules if rule.in_every_draw)
        )
