"""The columns of the Panels step's tables."""

from collections.abc import Sequence

from peerdesk.gui.widgets.table_model import Column, Contents, Emphasis
from peerdesk.gui.widgets.text import flagged
from peerdesk.model.wording import percent
from peerdesk.model.workshop import Bid
from peerdesk.workflow.panels.view import DrawnView
from peerdesk.workflow.project import Event, LeadRule, SeatOrigin

LEAD_COLUMN = "Lead"
_PANEL_FIT = "The average fit of this paper's reviewers. A higher number is better."
_ORIGINS = {
    SeatOrigin.KEPT: "kept",
    SeatOrigin.BY_HAND: "your choice",
    SeatOrigin.OVER_LOAD: "over the load",
    SeatOrigin.REPAIRED: "from a repair",
    SeatOrigin.ON_TOP: "on top of the load",
    SeatOrigin.EXTRA: "extra review",
    SeatOrigin.EXTRA_OVER_LOAD: "extra, over the load",
}


class PaperRows:
    """The panels, weakest first; within a panel, the best fit first."""

    def __init__(self, view: DrawnView) -> None:
        self._panels, self._marks, self._seats, self._fits = view.panels, view.marks, view.seats, view.fits
        self.papers = view.weakest_first
        self.first_seat_column = 2 if view.panels.project.lead_rule is LeadRule.NONE else 3

    def reviewer_at(self, row: int, column: int) -> int | None:
        seats, number = self._seats[self.papers[row]], column - self.first_seat_column
        return seats[number] if 0 <= number < len(seats) else None

    def cell_of(self, paper: int, reviewer: int) -> tuple[int, int]:
        return self.papers.index(paper), self.first_seat_column + self._seats[paper].index(reviewer)

    def contents(self) -> Contents:
        panels, papers = self._panels, self.papers
        workshop = panels.project.workshop

        def paper(row: int) -> str:
            return flagged(workshop.papers[papers[row]].label, bool(self.warning_at(row)))

        def lead(row: int) -> str | None:
            found = panels.leads.get(papers[row])
            return None if found is None else workshop.names[found]

        most_seats = max(panels.instance.demand.max(), *map(len, self._seats))
        columns = [
            Column(
                "Paper",
                lambda row: workshop.papers[papers[row]].label,
                stretch=True,
                words=paper,
                wraps=True,
                tip=lambda row: f"{paper(row)}\n{self.warning_at(row)}".strip(),
            ),
            Column("Fit", lambda row: self._fits[papers[row]], "{:.2f}".format, True, hint=_PANEL_FIT),
            *(self._seat_column(number) for number in range(most_seats)),
        ]
        if panels.project.lead_rule is not LeadRule.NONE:
            columns.insert(2, Column(LEAD_COLUMN, lead, placeholder="no lead"))
        return columns, [workshop.papers[paper].id for paper in papers]

    def warning_at(self, row: int) -> str:
        return self._marks.get(self.papers[row], "")

    def _seat_column(self, number: int) -> Column:
        panels, column = self._panels, self.first_seat_column + number
        workshop, similarity = panels.project.workshop, panels.instance.similarity

        def is_empty(row: int) -> bool:
            is_due = number < panels.instance.demand[self.papers[row]]
            return bool(is_due) and self.reviewer_at(row, column) is None

        def name(row: int) -> str | None:
            if (reviewer := self.reviewer_at(row, column)) is None:
                return "no reviewer" if is_empty(row) else None
            return workshop.names[reviewer]

        def details(row: int) -> str:
            if (reviewer := self.reviewer_at(row, column)) is None:
                return ""
            pair = self.papers[row], reviewer
            basis = bid_phrase(workshop.bid_word(*pair)) or f"fit {similarity[pair]:.2f}"
            origin = _ORIGINS.get(panels.project.seats[workshop.ids_of(pair)], "")
            return ", ".join(filter(None, ("pinned" if pair in workshop.kept else origin, basis)))

        def tip(row: int) -> str:
            if (reviewer := self.reviewer_at(row, column)) is None:
                return ""
            pair = self.papers[row], reviewer
            return (
                f"{workshop.reviewers[reviewer].label}\n{details(row)}\nThe fit is {similarity[pair]:.2f}, "
                f"and the chance in the draw was {percent(panels.chances[pair])}."
            )

        return Column(
            f"Reviewer {number + 1}",
            name,
            below=details,
            tip=tip,
            emphasis=lambda row: Emphasis.ALERT if is_empty(row) else None,
        )


def bid_phrase(word: str) -> str:
    """A bare "no" beside a name would read as a refusal to review."""
    if word == Bid.NO_ANSWER.word:
        return "no bid"
    return f'bid "{word}"' if word else ""


def reviewer_columns(view: DrawnView) -> Contents:
    panels, piles = view.panels, view.piles
    workshop, similarity = panels.project.workshop, panels.instance.similarity

    def titles(papers: Sequence[int]) -> str:
        return "\n".join(workshop.papers[paper].label for paper in papers)

    def pile(row: int) -> str:
        takes_none = not piles[row] and not panels.instance.most[row]
        return "This reviewer has dropped out, or takes no papers." if takes_none else titles(piles[row])

    led = Column("Leads", lambda row: titles(panels.led_by(row)), stretch=True)
    return [
        Column("Reviewer", lambda row: workshop.names[row]),
        Column("Load", lambda row: len(piles[row]), numeric=True),
        Column("Maximum", lambda row: int(panels.instance.most[row]), numeric=True),
        Column(
            "Average fit",
            lambda row: similarity[piles[row], row].mean() if piles[row] else None,
            "{:.2f}".format,
            True,
        ),
        Column("Papers", pile, stretch=True),
        *([led] if panels.leads else []),
    ], [reviewer.id for reviewer in workshop.reviewers]


def history_columns(events: Sequence[Event]) -> Contents:
    lines = [(event, *news) for event in reversed(events) for news in event.news or [("", "")]]
    return [
        Column("When", lambda row: lines[row][0].time),
        Column("What", lambda row: lines[row][0].title),
        Column("Who to tell", lambda row: lines[row][1]),
        Column("Message", lambda row: lines[row][2], stretch=True),
    ], [(event.time, event.title, who, what) for event, who, what in lines]
