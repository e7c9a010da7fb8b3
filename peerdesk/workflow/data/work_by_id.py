"""All the chair's work that hangs on the id of a paper or a person."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from peerdesk.model.ledger import Amendment, Origin
from peerdesk.model.round import Rewording
from peerdesk.model.workshop import SIDES, IdPair
from peerdesk.workflow.project import Project

Belongings = dict[str, dict[IdPair, Any]]
"""By what they are, and then by pair."""
RULINGS = ("amendments", "rewordings", "admitted", "excluded", "queries")
"""These belong to a review, and go wherever it goes."""


def belongings_of(project: Project) -> Belongings:
    ledger, edits = project.ledger, project.edits
    found: Mapping[str, Mapping[IdPair, Any]] = {
        "seats": project.seats,
        "leads": dict.fromkeys(project.leads.items(), True),
        "bids": edits.bids,
        "bid_times": project.round.bid_times,
        "asked_to_look": dict.fromkeys(project.round.asked_to_look, True),
        "conflicts": edits.conflicts,
        "limits": edits.limits,
        "pins": edits.pins,
        "reviews": {each.ids: each for each in ledger.of_origin(Origin.COLLECTED)},
        "amendments": _by_pair(ledger.amendments),
        "rewordings": _by_pair(project.round.rewordings),
        "admitted": ledger.admitted,
        "excluded": ledger.excluded,
        "queries": project.round.queries,
    }
    return {name: dict(pairs) for name, pairs in found.items()}


def with_belongings(project: Project, belongings: Belongings) -> Project:
    collected = (
        replace(each, review=replace(each.review, paper=paper, reviewer=reviewer))
        for (paper, reviewer), each in belongings["reviews"].items()
    )
    ledger = replace(
        project.ledger,
        entries=(*project.ledger.of_origin(Origin.OPENED), *collected),
        amendments=_under_their_pairs(belongings["amendments"]),
        admitted=belongings["admitted"],
        excluded=belongings["excluded"],
    )
    edits = {name: belongings[name] for name in ("bids", "conflicts", "limits", "pins")}
    return replace(
        project,
        ledger=ledger,
        edits=replace(project.edits, **edits),  # type: ignore[arg-type]
        seats=belongings["seats"],
        leads=dict(belongings["leads"].keys()),
        round=replace(
            project.round,
            bid_times=belongings["bid_times"],
            asked_to_look=frozenset(belongings["asked_to_look"]),
            queries=belongings["queries"],
            rewordings=_under_their_pairs(belongings["rewordings"]),
        ),
    )


def _by_pair(changes: Iterable[Amendment | Rewording]) -> dict[IdPair, Any]:
    found = defaultdict(list)
    for each in changes:
        found[each.key[:2]].append(each)
    return found


def _under_their_pairs(changes: Mapping[IdPair, Any]) -> tuple[Any, ...]:
    return tuple(replace(each, key=(*ids, each.key[2])) for ids, group in changes.items() for each in group)


def ids_worked_on(project: Project) -> dict[str, frozenset[str]]:
    """By side."""
    pairs = project.detection.dismissed.union(*belongings_of(project).values())
    ids = {side: {pair[place] for pair in pairs} for place, side in enumerate(SIDES)}
    ids["paper"].update(project.round.decisions, project.round.discussed)
    for each in project.sent.values():
        ids[each.kind.side].add(each.about)
    for side in SIDES:
        edits = project.edits.of(side)
        ids[side].update(edits.added, edits.fields, edits.removed, edits.restored)
    for merge in project.merges:
        ids[merge.side].update((merge.id, merge.into))
    return {side: frozenset(found) for side, found in ids.items()}
