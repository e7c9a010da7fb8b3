"""Changes that the chair makes to the data."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from peerdesk.files.values import BadValue, bid_for, parse_count, parse_flag, parse_list, parse_probability
from peerdesk.model.edits import ListEdits
from peerdesk.model.errors import InputError
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import SIDES, Bid, IdPair, Pair, Reviewer, ids_among
from peerdesk.workflow.panels.who_to_tell import with_news_of_withdrawals
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.excluding import without_idle_admissions

_PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(
        ("reviews_needed", "min_load", "max_load"), lambda text: parse_count(text) if text else None
    ),
    **dict.fromkeys(("authors", "author_emails", "affiliations", "topics", "tracks"), parse_list),
    **dict.fromkeys(("declarations", "collaborators"), parse_list),
    "senior": parse_flag,
}


def add_entry(project: Project, side: str, id_: str = "") -> Project:
    """Add to the "papers" or the "reviewers", under the next free id if none is given."""
    edits: ListEdits = getattr(project.edits, side)
    id_ = " ".join(id_.split()) or free_id(project, side)
    if id_ in _ids_in_use(project, side):
        raise InputError(f"The id {quoted(id_)} already belongs to a {side[:-1]}.")
    return _edited(project, **{side: replace(edits, added=(*edits.added, id_))})


def _ids_in_use(project: Project, side: str) -> set[str]:
    edits: ListEdits = getattr(project.edits, side)
    return {*ids_among(getattr(project.reading.workshop, side)), *edits.added, *edits.removed}


def free_id(project: Project, side: str) -> str:
    taken = _ids_in_use(project, side)
    # Beside ids from a file, the next in their series is the one that the platform will hand out.
    prefix = project.chairs.new_ids if getattr(project.reading.workshop, side) else side[0].upper()
    return next(id_ for number in count(1) if (id_ := f"{prefix}{number}") not in taken)


def set_withdrawn(project: Project, side: str, ids: Collection[str], is_withdrawn: bool = True) -> Project:
    """Their seats, reviews and decisions are kept, and are in force again if the chair takes this back."""
    edits: ListEdits = getattr(project.edits, side)
    if is_withdrawn:
        edits = replace(edits, removed=edits.removed.union(ids), restored=edits.restored.difference(ids))
    else:
        gone = {each.id for each in getattr(project.reading.workshop, side) if each.identity.is_gone}
        edits = replace(
            edits, removed=edits.removed.difference(ids), restored=edits.restored | gone.intersection(ids)
        )
    return with_news_of_withdrawals(project, _edited(project, **{side: edits}))


def edit_entry(project: Project, side: str, id_: str, field: str, text: str) -> Project:
    edits: ListEdits = getattr(project.edits, side)
    changes = {**edits.fields.get(id_, {}), field: _typed(_PARSERS.get(field, str), text)}
    edited = _edited(project, **{side: replace(edits, fields={**edits.fields, id_: changes})})
    if not field.endswith("_load"):
        return edited
    for person in edited.edits.reviewers.applied_to(project.reading.workshop.reviewers, Reviewer):
        if (
            person.id == id_
            and person.min_load is not None
            and person.max_load is not None
            and person.min_load > person.max_load
        ):
            raise InputError(
                f"{person.label} would have a minimum load of {person.min_load}, above their maximum of "
                f"{person.max_load}."
            )
    return edited


def drop_out(project: Project, reviewer: str) -> Project:
    """The reviewer takes no papers, so that a repair fills the seats that they have not finished."""
    project = edit_entry(project, "reviewers", reviewer, "min_load", "")
    return edit_entry(project, "reviewers", reviewer, "max_load", "0")


def set_bid(project: Project, pair: IdPair, text: str) -> Project:
    if (bid := bid_for(text.strip())) is None:
        raise InputError(f"{quoted(text)} is not a bid. Type yes, maybe, no or conflict, or leave it empty.")
    if bid is Bid.CONFLICT:
        return set_conflict(project, pair, "entered by the chair")
    if project.workshop.pair_of(pair) in project.workshop.conflicts:
        raise InputError("That pair is a conflict. First allow it on the Data step, under Conflicts.")
    return _edited(project, bids={**project.edits.bids, pair: bid})


def set_conflict(project: Project, pair: IdPair, reason: str) -> Project:
    # The chair admitted this pair's review, if at all, before knowing of this conflict.
    admitted = {ids: overruled for ids, overruled in project.ledger.admitted.items() if ids != pair}
    if admitted != project.ledger.admitted:
        project = replace(project, ledger=replace(project.ledger, admitted=admitted))
    return _edited(
        project, conflicts={**project.edits.conflicts, pair: reason.strip() or "entered by the chair"}
    )


def set_detection(
    project: Project, switched_off: frozenset[str], aliases: tuple[tuple[str, ...], ...]
) -> Project:
    return replace(project, detection=replace(project.detection, switched_off=switched_off, aliases=aliases))


def parse_aliases(lines: Iterable[str]) -> tuple[tuple[str, ...], ...]:
    groups = tuple(tuple(filter(None, map(str.strip, line.split("=")))) for line in lines if line.strip())
    for group in groups:
        if len(group) < 2:
            raise InputError(f"{quoted(''.join(group))} needs another name beside it, as in: MIT = mit.edu")
    return groups


def set_limit(project: Project, pair: IdPair, text: str) -> Project:
    """Give a pair its own Q; empty text takes it away."""
    if pair in project.ledger.excluded:
        raise InputError(
            "This pair is forbidden because you excluded its review. To allow it again, count the review on "
            "the Reviews step."
        )
    limit = _typed(parse_probability, text) if text.strip() else None
    return _edited(
        project, limits=_with(project, project.edits.limits, pair, limit, project.reading.workshop.limits)
    )


def set_pinned(project: Project, pair: IdPair, pinned: bool) -> Project:
    """A pinned pair stays through every later draw and repair."""
    return _edited(
        project, pins=_with(project, project.edits.pins, pair, pinned or None, project.reading.workshop.kept)
    )


def set_pair(project: Project, pair: IdPair, *, is_pinned: bool = False, limit: str = "") -> Project:
    """A pair is pinned, or has a limit, or neither. A limit of 0 forbids it."""
    if is_pinned and project.workshop.pair_of(pair) in project.workshop.conflicts:
        raise InputError(f"You can't pin {project.workshop.pair_phrase(pair)}, because that is a conflict.")
    return set_pinned(set_limit(project, pair, limit), pair, is_pinned)


def _with(
    project: Project,
    edits: Mapping[IdPair, Any],
    pair: IdPair,
    value: object,
    in_files: Container[Pair | None],
) -> dict[IdPair, Any]:
    """A removal is kept only against what the files say now, so that it can't hide what they say later."""
    if value is None and project.reading.workshop.pair_of(pair) not in in_files:
        return {key: each for key, each in edits.items() if key != pair}
    return {**edits, pair: value}


def _typed(parse: Callable[[str], Any], text: str) -> Any:
    try:
        return parse(text.strip())
    except BadValue as error:
        raise InputError(f"{quoted(text)} {error}.") from None


def _edited(project: Project, **changes: Any) -> Project:
    return without_idle_admissions(replace(project, edits=replace(project.edits, **changes)))


def with_nobody_withdrawn(project: Project) -> Project:
    """To look at what is still stored about the papers and reviewers that take no part."""
    edits, workshop = project.edits, project.workshop
    if not (workshop.withdrawn or workshop.former_reviewers):
        return project
    papers, people = (
        replace(
            edits.of(side), removed=frozenset(), restored=edits.of(side).restored.union(workshop.absent(side))
        )
        for side in SIDES
    )
    return replace(project, edits=replace(edits, papers=papers, reviewers=people))
