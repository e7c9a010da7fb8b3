"""Rules on panels that are more than row and column sums. Each is a set of linear floors on the chances."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from peerdesk.model.arrays import Bools, Floats, Ints
from peerdesk.model.wording import counted


@dataclass(frozen=True, eq=False)
class SideRule:
    """matrix @ x.ravel() >= floors"""

    name: str
    matrix: Any
    floors: Floats
    papers: Ints
    """The paper that each row is about, or -1."""
    in_every_draw: bool = False


def _per_paper(weights: Floats, groups: Ints) -> Any:
    """A row for each paper and group of reviewers. A reviewer in group -1 is in none."""
    papers, reviewers = np.nonzero((weights != 0) & (groups >= 0))
    count = int(groups.max()) + 1
    places = papers * count + groups[reviewers], papers * len(groups) + reviewers
    return sparse.csr_array((weights[papers, reviewers], places), shape=(len(weights) * count, weights.size))


def senior_rule(count: int, senior: Bools, demand: Ints, kept: Bools, in_every_draw: bool) -> SideRule:
    """A panel that kept pairs already fill is left as it is."""
    floors = np.minimum(count, demand - (kept & ~senior).sum(axis=1)).astype(float)
    matrix = _per_paper(np.ones(kept.shape) * senior, np.zeros(len(senior), dtype=np.int64))
    name = f"at least {counted(count, 'senior reviewer')} per paper"
    return SideRule(name, matrix, floors, np.arange(len(demand)), in_every_draw)


def affiliation_rule(affiliations: Ints, kept: Bools, in_every_draw: bool) -> SideRule:
    """`affiliations` numbers from 0 those that several reviewers share, and is -1 for the rest."""
    matrix = _per_paper(-np.ones(kept.shape), affiliations)
    papers = np.repeat(np.arange(len(kept)), affiliations.max() + 1)
    return SideRule(
        "no two reviewers of one affiliation",
        matrix,
        np.minimum(-1.0, matrix @ kept.ravel()),
        papers,
        in_every_draw,
    )


def fit_floor_rule(floor: float, similarity: Floats, demand: Ints) -> SideRule:
    matrix = _per_paper(similarity, np.zeros(similarity.shape[1], dtype=np.int64))
    return SideRule(
        f"an expected fit of at least {floor:g} for every paper",
        matrix,
        floor * demand.astype(float),
        np.arange(len(demand)),
    )


def poor_match_rule(poor: Bools, plra: Floats) -> SideRule:
    matrix = sparse.csr_array(-poor.reshape(1, -1).astype(float))
    return SideRule(
        "no more poor matches than PLRA", matrix, np.array([-plra[poor].sum() - 1e-7]), np.array([-1])
    )


def stacked(rules: tuple[SideRule, ...], kept: Bools) -> tuple[Any, Floats]:
    """The rules as one system, with what the kept pairs already give taken off."""
    matrix = sparse.vstack([rule.matrix for rule in rules], format="csc")
    return matrix, np.concatenate([rule.floors for rule in rules]) - matrix @ kept.ravel().astype(float)
