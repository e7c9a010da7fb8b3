"""The columns of the Reviews step's tables."""

from collections.abc import Sequence
from functools import partial

from peerdesk.gui.widgets.table_model import Column, Contents, Emphasis
from peerdesk.gui.widgets.text import flagged
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.reviews.chasing import SeatState, Tally
from peerdesk.workflow.reviews.collecting import Arrival


def reviewer_tallies(workshop: Workshop, found: list[Tally]) -> Contents:
    names = {each.id: each.short_label for each in workshop.reviewers}
    return _tally_columns("Reviewer", names, found, [paper.id for paper in workshop.papers])


def paper_tallies(workshop: Workshop, found: list[Tally]) -> Contents:
    names = {paper.id: paper.label for paper in workshop.papers}
    return _tally_columns("Paper", names, found, [each.short_label for each in workshop.reviewers])


def _tally_columns(title: str, names: dict[str, str], found: list[Tally], others: list[str]) -> Contents:
    tallies = dict(zip(names, found, strict=True))
    ids = sorted(names, key=lambda id_: -len(tallies[id_][SeatState.MISSING]))

    def count(state: SeatState, row: int) -> int:
        return len(tallies[ids[row]][state])

    def waiting_for(row: int) -> str:
        return ", ".join(others[other] for other in tallies[ids[row]][SeatState.MISSING])

    return [
        Column(title, lambda row: names[ids[row]], stretch=True),
        *(Column(state.value, partial(count, state), numeric=True) for state in SeatState),
        Column("Waiting for", waiting_for, stretch=True),
    ], ids


def arrival_columns(arrivals: Sequence[Arrival]) -> Contents:
    def outcome(row: int) -> str:
        arrival = arrivals[row]
        return f"Not taken. {arrival.outcome}" if arrival.is_refused else arrival.outcome

    file = Column(
        "File",
        lambda row: flagged(arrivals[row].file, arrivals[row].is_refused),
        emphasis=lambda row: Emphasis.ALERT if arrivals[row].is_refused else None,
    )
    return [file, Column("What happened", outcome, stretch=True)], [each.file for each in arrivals]
