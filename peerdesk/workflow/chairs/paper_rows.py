"""A paper's row in a workshop's grids: taking it from another workshop, and emptying it."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from peerdesk.model.edits import carried_over
from peerdesk.model.workshop import Bid, Pair, Paper, Workshop, ids_among


def with_rows_of(
    target: Workshop,
    source: Workshop,
    papers: Container[str],
    *,
    with_committee: bool,
    yielding: Container[str] = (),
) -> Workshop:
    """These papers as the source has them. For those in `yielding`, it only fills the target's gaps."""
    theirs = {each.id: each for each in source.papers if each.id in papers}
    kept = {
        each.id: theirs.get(each.id, each)
        for each in target.papers
        if each.id in theirs or each.id not in papers
    }
    people, authors = target.reviewers, target
    if with_committee:
        known = ids_among(source.reviewers)
        people = (*source.reviewers, *(each for each in target.reviewers if each.id not in known))
        authors = source
    new, ids = Workshop(tuple((kept | theirs).values()), people), ids_among(people)

    def pairs(field: str) -> dict[Pair, Any]:
        found = {}
        for old in (source, target):
            values = getattr(old, field)
            for pair in values:
                paper, reviewer = old.ids_of(pair)
                is_wanted = paper in theirs if old is source else paper not in theirs or paper in yielding
                if is_wanted and (now := new.pair_of((paper, ids.get(reviewer, reviewer)))):
                    found[now] = values[pair] if isinstance(values, Mapping) else True
        return found

    def grid(field: str, empty: Any, is_empty: Callable[[Any], Any]) -> Any:
        if getattr(target, field) is None and (getattr(source, field) is None or not theirs):
            return None
        own, other = (
            np.full(new.shape, empty)
            if (values := getattr(old, field)) is None
            else carried_over(values, old, new, empty)
            for old in (target, source)
        )
        is_theirs, yields = (new.are_among(chosen)[:, None] for chosen in (theirs, yielding))
        return np.where(is_theirs & (~yields | is_empty(own)), other, own)

    return replace(
        new,
        bids=grid("bids", np.int8(Bid.NO_ANSWER), lambda bids: bids == Bid.NO_ANSWER),
        scores=grid("scores", np.nan, np.isnan),
        conflicts=pairs("conflicts"),
        limits=pairs("limits"),
        kept=frozenset(pairs("kept")),
        publications=tuple(
            replace(each, reviewer=new.reviewer_positions[authors.reviewers[each.reviewer].id])
            for each in authors.publications
        ),
    )


def with_details_of(workshop: Workshop, papers: Iterable[Paper]) -> Workshop:
    """Whatever these lack stays as it is, since a sealed paper has only some of its details."""
    newer = {
        each.id: {name: value for name, value in vars(each).items() if value not in ("", (), None)}
        for each in papers
    }
    return replace(
        workshop, papers=tuple(replace(each, **newer.get(each.id, {})) for each in workshop.papers)
    )


def without_people(workshop: Workshop, people: Container[str]) -> Workshop:
    committee = Workshop(reviewers=tuple(each for each in workshop.reviewers if each.id not in people))
    ids, positions = [each.id for each in workshop.reviewers], committee.reviewer_positions
    publications = tuple(
        replace(each, reviewer=positions[ids[each.reviewer]])
        for each in workshop.publications
        if ids[each.reviewer] in positions
    )
    committee = replace(committee, publications=publications)
    return with_rows_of(committee, workshop, workshop.paper_positions, with_committee=False)


def bare(paper: Paper) -> Paper:
    """For a copy. Its identity stays, so that later files about it are known and dropped."""
    return Paper(paper.id, paper.title, authors=paper.authors, identity=paper.identity)


def with_only_its_authors(paper: Paper) -> Paper:
    """For the chair's own project, where the search for other papers' conflicts still needs all of them."""
    return replace(paper, abstract="", topics=(), reviews_needed=None, link="", extras=())


def with_rows_emptied(
    workshop: Workshop, papers: Collection[str], stub: Callable[[Paper], Paper]
) -> Workshop:
    """Every position stays, so that a draw's grids still fit."""
    rows = {position for position, each in enumerate(workshop.papers) if each.id in papers}

    def outside(pairs: Iterable[Pair]) -> frozenset[Pair]:
        return frozenset(pair for pair in pairs if pair[0] not in rows)

    return Workshop(
        papers=tuple(stub(each) if each.id in papers else each for each in workshop.papers),
        # A column that nobody reads may say who wants a paper, or who has it.
        reviewers=tuple(replace(each, extras=()) for each in workshop.reviewers)
        if rows
        else workshop.reviewers,
        bids=None if workshop.bids is None else emptied(workshop.bids, rows, Bid.NO_ANSWER),
        scores=None if workshop.scores is None else emptied(workshop.scores, rows, np.nan),
        conflicts={pair: why for pair, why in workshop.conflicts.items() if pair[0] not in rows},
        limits={pair: limit for pair, limit in workshop.limits.items() if pair[0] not in rows},
        kept=outside(workshop.kept),
        publications=workshop.publications,
        detected=outside(workshop.detected),
        possible=outside(workshop.possible),
        likely=outside(workshop.likely),
        authorships=workshop.authorships,
        colleagues=workshop.colleagues,
        on_top=workshop.on_top,
        elsewhere=workshop.elsewhere,
    )


def emptied(grid: Any, rows: Collection[int], empty: Any = 0) -> Any:
    copy = grid.copy()
    copy[sorted(rows)] = empty
    return copy
