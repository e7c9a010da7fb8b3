"""The columns of the Panels step's tables."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from peerdesk.gui.widgets.table_model import Column, Contents
from peerdesk.model.wording import percent
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import DRAWN, Event

FIRST_SEAT_COLUMN = 2


class PaperRows:
    """The panels, weakest first; within a panel, the best fit first."""

    def __init__(self, panels: Panels) -> None:
        self._panels, similarity = panels, panels.instance.similarity
        self._seats = [
            sorted(np.flatnonzero(panel).tolist(), key=lambda r: -fit[r])
            for panel, fit in zip(panels.chosen, similarity, strict=True)
        ]
        self._fits = (similarity * panels.chosen).sum(axis=1) / np.maximum(panels.instance.demand, 1)
        self.papers: list[int] = np.argsort(
            np.where(panels.instance.demand, self._fits, np.inf), kind="stable"
        ).tolist()

    def reviewer_at(self, row: int, column: int) -> int | None:
        seats, number = self._seats[self.papers[row]], column - FIRST_SEAT_COLUMN
        return seats[number] if 0 <= number < len(seats) else None

    def cell_of(self, paper: int, reviewer: int) -> tuple[int, int]:
        return self.papers.index(paper), FIRST_SEAT_COLUMN + self._seats[paper].index(reviewer)

    def contents(self) -> Contents:
        panels, papers = self._panels, self.papers
        workshop, similarity, demand = (
            panels.project.workshop,
            panels.instance.similarity,
            panels.instance.demand,
        )

        def seat(column: int, row: int) -> str | None:
            if (reviewer := self.reviewer_at(row, column)) is None:
                return "empty seat" if column - FIRST_SEAT_COLUMN < demand[papers[row]] else None
            pair = papers[row], reviewer
            origin = "pinned" if pair in workshop.kept else panels.project.seats[workshop.ids_of(pair)]
            basis = workshop.bid_word(*pair).replace("no answer", "no bid") or f"{similarity[pair]:.2f}"
            return f"{workshop.reviewers[reviewer].short_label} · {basis}" + f" · {origin}" * (
                origin != DRAWN
            )

        def tip(column: int, row: int) -> str:
            if (reviewer := self.reviewer_at(row, column)) is None:
                return ""
            pair = papers[row], reviewer
            return (
                f"{seat(column, row)}\n{workshop.reviewers[reviewer].label}\nFit {similarity[pair]:.2f}; "
                f"had a chance of {percent(panels.chances[pair])}"
            )

        @cache
        def reserve(row: int) -> str | None:
            found = panels.reserve_of(papers[row])
            return (
                workshop.reviewers[found[0]].short_label + " (beyond Q)" * (not found[1]) if found else None
            )

        def emphasis(column: int, row: int) -> str:
            return "alert" * (seat(column, row) == "empty seat")

        seats = range(FIRST_SEAT_COLUMN, FIRST_SEAT_COLUMN + max(demand.max(), *map(len, self._seats)))
        return [
            Column("Paper", lambda row: workshop.papers[papers[row]].label, stretch=True),
            Column("Panel fit", lambda row: self._fits[papers[row]], "{:.2f}".format, True),
            *(
                Column(f"Reviewer {n}", partial(seat, c), tip=partial(tip, c), emphasis=partial(emphasis, c))
                for n, c in enumerate(seats, 1)
            ),
            Column("Reserve", reserve, hint="Who to ask first if a seat falls empty"),
            *[Column("Misses", lambda row: ", ".join(panels.misses.get(papers[row], ())) or None)]
            * bool(panels.misses),
        ], len(papers)


def reviewer_columns(panels: Panels) -> Contents:
    workshop, similarity = panels.project.workshop, panels.instance.similarity
    piles = [np.flatnonzero(pile).tolist() for pile in panels.chosen.T]
    return [
        Column("Reviewer", lambda row: workshop.reviewers[row].label),
        Column("Load", lambda row: len(piles[row]), numeric=True),
        Column(
            "Average fit",
            lambda row: similarity[piles[row], row].mean() if piles[row] else None,
            "{:.2f}".format,
            True,
        ),
        Column(
            "Papers",
            lambda row: ", ".join(workshop.papers[paper].id for paper in piles[row]),
            tip=lambda row: "\n".join(workshop.papers[paper].label for paper in piles[row]),
            stretch=True,
        ),
    ], len(piles)


def history_columns(events: Sequence[Event]) -> Contents:
    lines = [(event, *news) for event in reversed(events) for news in event.news or [("", "")]]
    return [
        Column("When", lambda row: lines[row][0].time),
        Column("What", lambda row: lines[row][0].title),
        Column("Tell", lambda row: lines[row][1]),
        Column("Message", lambda row: lines[row][2], stretch=True),
    ], len(lines)
