"""All the work on each paper: moving it between projects, and keeping another chair's from change."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from peerdesk.model.chairs import FIRST
from peerdesk.model.edits import ListEdits
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Origin
from peerdesk.model.workshop import ids_among
from peerdesk.workflow.data.work_by_id import belongings_of, with_belongings
from peerdesk.workflow.project import Project

Work = dict[str, dict[Any, Any]]
"""By what it is, and then by a key that starts with the paper's id, and goes on with the reviewer's or ""."""
_BY_PAPER = ("decisions", "approvals")
_DIGESTS = ("approved_texts", "dismissed_concerns")
_MARKS = ("added", "removed", "restored")


def work_of(project: Project) -> Work:
    state, papers, detection = project.round, project.edits.papers, project.detection
    opened = defaultdict(list)
    for each in project.ledger.of_origin(Origin.OPENED):
        opened[each.ids].append(each)
    by_paper = {
        **{name: getattr(state, name) for name in _BY_PAPER},
        **{name: dict.fromkeys(getattr(papers, name), True) for name in _MARKS},
        "fields": papers.fields,
        "discussed": dict.fromkeys(state.discussed, True),
    }
    return {
        **belongings_of(project),
        **{name: {(paper, ""): value for paper, value in own.items()} for name, own in by_paper.items()},
        **{name: {(paper, "", digest): True for paper, digest in getattr(state, name)} for name in _DIGESTS},
        "opened": dict(opened),
        "reserves": {(paper, each.reviewer): each for paper, each in project.reserves.items()},
        "placed": dict.fromkeys(project.ledger.placed, True),
        "dismissed": dict.fromkeys(detection.dismissed, True),
        "verdicts": {
            cause.ids: (cause, said) for cause, said in detection.verdicts.items() if cause.kind == "pair"
        },
    }


def with_work(project: Project, work: Work) -> Project:
    def by_paper(name: str) -> dict[str, Any]:
        return {key[0]: value for key, value in work[name].items()}

    opened = (
        replace(each, review=replace(each.review, reviewer=key[1]))
        for key, own in work["opened"].items()
        for each in own
    )
    ledger = replace(project.ledger, entries=tuple(opened), placed=frozenset(work["placed"]))
    papers = ListEdits(
        added=tuple(by_paper("added")),
        removed=frozenset(by_paper("removed")),
        fields=by_paper("fields"),
        restored=frozenset(by_paper("restored")),
    )
    changes: dict[str, Any] = {name: by_paper(name) for name in _BY_PAPER}
    changes |= {name: frozenset((key[0], key[2]) for key in work[name]) for name in _DIGESTS}
    general = {cause: said for cause, said in project.detection.verdicts.items() if cause.kind != "pair"}
    verdicts = general | dict(work["verdicts"].values())
    changed = replace(
        project,
        ledger=ledger,
        edits=replace(project.edits, papers=papers),
        round=replace(project.round, discussed=frozenset(by_paper("discussed")), **changes),
        reserves=by_paper("reserves"),
        detection=replace(project.detection, verdicts=verdicts, dismissed=frozenset(work["dismissed"])),
    )
    return with_belongings(changed, work)


def part_of(work: Work, is_wanted: Callable[[str], bool]) -> Work:
    return {
        name: {key: value for key, value in own.items() if is_wanted(key[0])} for name, own in work.items()
    }


def with_work_from(project: Project, source: Work, is_taken: Callable[[str], bool]) -> Project:
    """The work on these papers is the source's. Reviewers whom the first chair has merged become one."""
    ids, earlier = ids_among(project.reading.workshop.reviewers), work_of(project)
    work = part_of(earlier, lambda paper: not is_taken(paper))
    for name, theirs in part_of(source, is_taken).items():
        # The order stays, since that of the papers which were added by hand is seen.
        both = work[name] | theirs
        both = {key: both[key] for key in earlier[name] | both if key in both}
        moved = {key: (key[0], ids.get(key[1], key[1]), *key[2:]) for key in both}
        work[name] = {key if moved[key] in both else moved[key]: value for key, value in both.items()}
    return with_work(project, work)


def outcome_only(work: Work, papers: Collection[str], kept_fields: Collection[str]) -> Work:
    """Of these papers, it keeps what their authors are told anyway."""
    kept = part_of(work, lambda paper: paper not in papers)
    theirs = part_of(work, papers.__contains__)
    for name in _MARKS:
        kept[name] = work[name]
    for key, decision in theirs["decisions"].items():
        if decision.label:
            kept["decisions"][key] = type(decision)(decision.label)
    for key, typed in theirs["fields"].items():
        if public := {name: value for name, value in typed.items() if name in kept_fields}:
            kept["fields"][key] = public
    return kept


def require_own_work(before: Project, after: Project) -> Project:
    """`after`, unless it changes what another chair is in charge of."""
    chairs = before.chairs
    if after is before or not chairs.are_several or after.chairs is not chairs:
        return after
    if chairs.own != FIRST and _first_chairs_part(before) != _first_chairs_part(after):
        raise InputError(
            f"{chairs.people[FIRST].name} is in charge of the committee and the settings. Ask them to "
            "make this change, and take in their next copy."
        )
    # A new reading of the files puts the other chairs' papers back by itself.
    if after.reading is before.reading:
        was, now = (part_of(work_of(each), chairs.is_anothers) for each in (before, after))
        for name, own in was.items():
            for paper, *_ in (key for key in own | now[name] if own.get(key) != now[name].get(key)):
                raise InputError(
                    f"{chairs.who_has(paper)} is in charge of {before.workshop.paper_phrase(paper)}, so "
                    "only they can change it. Nothing was changed."
                )
    return after


def _first_chairs_part(project: Project) -> object:
    state, people, detection = project.round, project.edits.reviewers, project.detection
    committee = project.received.reviewer_positions.keys() | (
        id_ for id_ in people.added if not id_.startswith(project.chairs.new_ids)
    )
    return (
        (project.settings, project.ranking_settings, project.lead_rule, project.draw, project.merges),
        (
            replace(state.settings, chair="", chair_email=""),
            state.places,
            state.templates,
            state.waiting_order,
        ),
        (detection.switched_off, detection.aliases, committee & people.removed, committee & people.restored),
        {id_: typed for id_, typed in people.fields.items() if id_ in committee},
    )
