"""Merges two papers or people, and takes back a merge or a wrong match."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from peerdesk.files.choices import Choices, Naming
from peerdesk.files.identity.answers import about_entry, about_row
from peerdesk.files.identity.register import Known
from peerdesk.files.notices import name_answer
from peerdesk.files.read.combining import combined
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import LedgerEntry
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import SIDES, IdPair, Workshop, ids_among
from peerdesk.workflow.data.work_by_id import RULINGS, belongings_of, with_belongings
from peerdesk.workflow.project import Merge, Project
from peerdesk.workflow.reviews.substitutes import no_longer_standing_in

_OPENED = "opened reviews"


def merging(project: Project, side: str, id_: str, into: str) -> Choices:
    """The answer that makes one entry of two."""
    if side == "paper" and (changed_hands := {id_, into} & project.chairs.charges.keys()):
        raise InputError(
            f"You cannot merge {project.workshop.papers_phrase(changed_hands)}, which was handed over."
        )
    goes, stays = (project.round.decisions.get(each) for each in (id_, into))
    if side == "paper" and goes and goes.label and goes.label != (stays and stays.label):
        raise InputError(
            f"You have decided {quoted(goes.label)} for {project.workshop.paper_phrase(id_)}. Keep that "
            "paper, or first give both papers the same decision."
        )
    if into in project.edits.of(side).removed and id_ not in project.workshop.absent(side):
        raise InputError("The one that you keep is withdrawn. First take that back, or keep the other one.")
    return name_answer(side, about_entry(id_), Naming.SAME, into)


@dataclass(frozen=True)
class Separation:
    """Something that was taken to be a paper or a person, and the way to take that back."""

    words: str
    apply: Callable[[Project], Project]
    """The files must then be read again."""


def separations(project: Project, side: str, id_: str) -> list[Separation]:
    known = {each.id: each for each in project.reading.register_of(side).entries}
    found, merged = [], {about_entry(each.id) for each in project.merges}
    for merge in project.merges:
        if (merge.side, merge.into) == (side, id_):
            words = known[merge.id].latest.words if merge.id in known else merge.id
            apart = name_answer(side, about_entry(merge.id), Naming.NEW)
            found.append(
                Separation(f"{quoted(words, 120)} was merged into it.", partial(_answered, given=apart))
            )
    if side == "reviewer" and (member := project.workshop.reviewer(id_).stands_in_for):
        words = f"You answered that this is a substitute for {project.workshop.reviewer_name(member)}."
        found.append(Separation(words, partial(no_longer_standing_in, id_=id_)))
    if id_ in known:
        found += _earlier_sightings(side, known[id_])
    for key, answer in project.choices.names.items():
        if (key[0], answer.naming, answer.same_as) == (side, Naming.SAME, id_) and key[1] not in merged:
            words = f"You answered that {quoted(key[1], 120)} means this {side}."
            found.append(Separation(words, partial(_unanswered, key=key)))
    return found


def _answered(project: Project, given: Choices) -> Project:
    return replace(project, choices=project.choices.plus_all(given))


def _unanswered(project: Project, key: tuple[str, str]) -> Project:
    return replace(project, choices=project.choices.without_names([key]))


def _earlier_sightings(side: str, known: Known) -> Iterator[Separation]:
    for count, earlier in enumerate(known.sightings[:-1], 1):
        words = f"In an earlier download, this {side} was {quoted(earlier.words, 120)}."
        yield Separation(words, partial(_as_it_was, side=side, known=known, count=count))


def _as_it_was(project: Project, side: str, known: Known, count: int) -> Project:
    """The id and all that hangs on it stay with the earlier entry. The present row becomes a new one."""
    register, earlier = project.reading.registers[side], replace(known, sightings=known.sightings[:count])
    entries = tuple(earlier if each.id == known.id else each for each in register.entries)
    registers = {**project.reading.registers, side: replace(register, entries=entries)}
    project = replace(project, reading=replace(project.reading, registers=registers))
    return _answered(project, name_answer(side, about_row(known.latest), Naming.NEW))


def with_work_moved(
    before: Workshop, project: Project, opened: Sequence[LedgerEntry]
) -> tuple[Project, list[LedgerEntry]]:
    """The chair's work and the opened reviews follow the merges that the project's reading now has."""
    now = {side: ids_among(project.reading.workshop.entries(side)) for side in SIDES}
    for merge in reversed(project.merges):
        if now[merge.side].get(merge.id) != merge.into:
            project = _separated(project, merge)
    made, entries = {(each.side, each.id) for each in project.merges}, list(opened)
    for side in SIDES:
        for id_, into in now[side].items():
            if id_ != into and (side, id_) not in made:
                project = _with_typed_details(before, _merged(project, Merge(side, id_, into), entries))
    for merge in project.merges:
        project, entries = _with_opened_reviews_moved(project, merge, entries)
    return project, entries


def _with_opened_reviews_moved(
    project: Project, merge: Merge, opened: Sequence[LedgerEntry]
) -> tuple[Project, list[LedgerEntry]]:
    """A second review of one pair stays behind, where it does not count. A ruling stays with its review."""
    own = {each.ids for each in opened if each.review.reviewer}
    moving = {
        each.ids for each in opened if (ids := merge.moved_pair(each.ids)) != each.ids and ids not in own
    }
    entries = []
    for each in opened:
        paper, reviewer = merge.moved_pair(each.ids) if each.ids in moving else each.ids
        entries.append(replace(each, review=replace(each.review, paper=paper, reviewer=reviewer)))
    if returning := own.intersection(merge.moved.get(_OPENED, ())) - moving:
        project = _moved_back(project, merge, dict.fromkeys(RULINGS, returning))
    changed = replace(merge, moved={**merge.moved, _OPENED: tuple(sorted(moving))})
    return replace(
        project, merges=tuple(changed if each is merge else each for each in project.merges)
    ), entries


def _merged(project: Project, merge: Merge, opened: Sequence[LedgerEntry]) -> Project:
    belongings, moved = belongings_of(project), dict[str, tuple[IdPair, ...]]()
    reviewed = {each.ids for each in opened if each.review.reviewer} | belongings["reviews"].keys()
    for name, values in belongings.items():
        taken = reviewed if name in ("reviews", *RULINGS) else values
        pairs = [ids for ids, value in values.items() if value is not None and merge.moved_pair(ids) != ids]
        if pairs := [ids for ids in pairs if merge.moved_pair(ids) not in taken]:
            values.update({merge.moved_pair(ids): values.pop(ids) for ids in pairs})
            moved[name] = tuple(pairs)
    project = with_belongings(project, belongings)
    typed = project.edits.of(merge.side).fields.get(merge.into, {})
    return replace(
        project,
        merges=(*project.merges, replace(merge, moved=moved, typed_before=typed)),
    )


def _with_typed_details(before: Workshop, project: Project) -> Project:
    """What the chair typed would hide the other one's authors or declarations, or be lost with it."""
    merge = project.merges[-1]
    both = combined(before.entry(merge.side, merge.into), before.entry(merge.side, merge.id))
    typed = [*merge.typed_before, *project.edits.of(merge.side).fields.get(merge.id, {})]
    lists = {
        name: getattr(both, name)
        for name in typed
        if isinstance(getattr(both, name), tuple) or name == "affiliation"
    }
    return _with_typed(project, merge, {**merge.typed_before, **lists})


def _with_typed(project: Project, merge: Merge, typed: Mapping[str, Any]) -> Project:
    edits = project.edits.of(merge.side)
    if edits.fields.get(merge.into, {}) == typed:
        return project
    changed: Any = {f"{merge.side}s": replace(edits, fields={**edits.fields, merge.into: typed})}
    return replace(project, edits=replace(project.edits, **changed))


def _separated(project: Project, merge: Merge) -> Project:
    reviews = {*merge.moved.get("reviews", ()), *merge.moved.get(_OPENED, ())}
    pairs = {name: each for name, each in merge.moved.items() if name != _OPENED}
    rulings = {name: reviews.union(pairs.get(name, ())) for name in RULINGS}
    project = _with_typed(_moved_back(project, merge, {**pairs, **rulings}), merge, merge.typed_before)
    return replace(project, merges=tuple(each for each in project.merges if each is not merge))


def _moved_back(project: Project, merge: Merge, pairs: Mapping[str, Collection[IdPair]]) -> Project:
    belongings = belongings_of(project)
    for name, own in pairs.items():
        values = belongings[name]
        values.update(
            {ids: values.pop(merge.moved_pair(ids)) for ids in own if merge.moved_pair(ids) in values}
        )
    return with_belongings(project, belongings)
