"""The columns of the Panels step's tables."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from peerdesk.gui.widgets.table_model import Column, Contents, Emphasis
from peerdesk.gui.widgets.text import flagged
from peerdesk.model.wording import percent
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.warnings import marks_by_paper
from peerdesk.workflow.project import Event, LeadRule, SeatOrigin

LEAD_COLUMN = "Lead"


class PaperRows:
    """The panels, weakest first; within a panel, the best fit first."""

    def __init__(self, panels: Panels) -> None:
        self._panels, similarity = panels, panels.instance.similarity
        seats = np.argwhere(panels.chosen)
        self._seats: list[list[int]] = [[] for _ in panels.chosen]
        for paper, reviewer in seats[np.argsort(-similarity[panels.chosen], kind="stable")].tolist():
            self._seats[paper].append(reviewer)
        self.first_seat_column = 2 if panels.project.lead_rule is LeadRule.NONE else 3
        self._fits = (similarity * panels.chosen).sum(axis=1) / np.maximum(panels.instance.demand, 1)
        self.papers: list[int] = np.argsort(
            np.where(panels.instance.demand, self._fits, np.inf), kind="stable"
        ).tolist()

    def reviewer_at(self, row: int, column: int) -> int | None:
        seats, number = self._seats[self.papers[row]], column - self.first_seat_column
        return seats[number] if 0 <= number < len(seats) else None

    def cell_of(self, paper: int, reviewer: int) -> tuple[int, int]:
        return self.papers.index(paper), self.first_seat_column + self._seats[paper].index(reviewer)

    def contents(self) -> Contents:
        panels, papers = self._panels, self.papers
        workshop, similarity, demand = (
            panels.project.workshop,
            panels.instance.similarity,
            panels.instance.demand,
        )

        marks = marks_by_paper(panels)

        def seat(column: int, row: int) -> str | None:
            if (reviewer := self.reviewer_at(row, column)) is None:
                return "empty seat" if is_empty(column, row) else None
            pair = papers[row], reviewer
            basis = workshop.bid_word(*pair) or f"{similarity[pair]:.2f}"
            parts = [workshop.reviewers[reviewer].short_label, basis]
            origin = panels.project.seats[workshop.ids_of(pair)]
            if pair in workshop.kept:
                parts.append("pinned")
            elif origin is not SeatOrigin.DRAWN:
                parts.append(origin.value)
            return " · ".join(parts)

        def is_empty(column: int, row: int) -> bool:
            is_due = column - self.first_seat_column < demand[papers[row]]
            return bool(is_due) and self.reviewer_at(row, column) is None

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
            return workshop.reviewer_name(found.reviewer) + panels.remarks_on(found) if found else None

        def lead(row: int) -> str | None:
            found = panels.leads.get(papers[row])
            return None if found is None else workshop.reviewers[found].short_label

        def amiss(row: int) -> str | None:
            return "; ".join([*panels.misses.get(papers[row], ()), *marks.get(papers[row], ())]) or None

        def emphasis(column: int, row: int) -> Emphasis | None:
            return Emphasis.ALERT if is_empty(column, row) else None

        seats = range(
            self.first_seat_column, self.first_seat_column + max(demand.max(), *map(len, self._seats))
        )
        columns = [
            Column(
                "Paper",
                lambda row: workshop.papers[papers[row]].label,
                stretch=True,
                words=lambda row: flagged(workshop.papers[papers[row]].label, bool(amiss(row))),
            ),
            Column("Panel fit", lambda row: self._fits[papers[row]], "{:.2f}".format, True),
            *(
                Column(
                    f"Reviewer {n}",
                    partial(seat, c),
                    tip=partial(tip, c),
                    emphasis=partial(emphasis, c),
                    is_whole=True,
                )
                for n, c in enumerate(seats, 1)
            ),
        ]
        if panels.project.lead_rule is not LeadRule.NONE:
            columns.insert(2, Column(LEAD_COLUMN, lead, placeholder="no lead"))
        columns.append(Column("Reserve", reserve, hint="Who to ask first if a seat falls empty"))
        if panels.misses or marks:
            columns.append(
                Column("⚑ Warning", amiss, emphasis=lambda row: Emphasis.FAIR if amiss(row) else None)
            )
        return columns, [workshop.papers[paper].id for paper in papers]


def reviewer_columns(panels: Panels) -> Contents:
    workshop, similarity = panels.project.workshop, panels.instance.similarity
    piles: list[list[int]] = [[] for _ in workshop.reviewers]
    for paper, reviewer in np.argwhere(panels.chosen).tolist():
        piles[reviewer].append(paper)
    led = Column("Leads", lambda row: ", ".join(workshop.papers[paper].id for paper in panels.led_by(row)))
    return [
        Column("Reviewer", lambda row: workshop.reviewers[row].label),
        Column("Load", lambda row: len(piles[row]), numeric=True),
        Column("Maximum", lambda row: int(panels.instance.most[row]), numeric=True),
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
        *([led] if panels.leads else []),
    ], [reviewer.id for reviewer in workshop.reviewers]


def history_columns(events: Sequence[Event]) -> Contents:
    lines = [(event, *news) for event in reversed(events) for news in event.news or [("", "")]]
    return [
        Column("When", lambda row: lines[row][0].time),
        Column("What", lambda row: lines[row][0].title),
        Column("Tell", lambda row: lines[row][1]),
        Column("Message", lambda row: lines[row][2], stretch=True),
    ], [(event.time, event.title, who, what) for event, who, what in lines]
