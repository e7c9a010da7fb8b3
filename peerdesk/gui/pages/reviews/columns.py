"""The columns of the Reviews step's tables."""

from collections.abc import Mapping, Sequence
from functools import partial

from peerdesk.gui.widgets.table_model import Column, Contents, Emphasis
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.words import grade_text
from peerdesk.workflow.reviews.missing_reviews import SeatState, Tally
from peerdesk.workflow.reviews.review_in_full import text_of


def reviewer_tallies(workshop: Workshop, found: Sequence[Tally]) -> Contents:
    names = dict(zip(workshop.reviewer_positions, workshop.names, strict=True))
    return _tally_columns("Reviewer", names, found, [paper.label for paper in workshop.papers], "\n")


def paper_tallies(workshop: Workshop, found: Sequence[Tally], discussions: Mapping[str, str]) -> Contents:
    names = {paper.id: paper.label for paper in workshop.papers}
    columns, ids = _tally_columns("Paper", names, found, workshop.names, ", ")
    if discussions:
        columns.append(Column("Discussion", lambda row: discussions.get(str(ids[row]))))
    return columns, ids


def _tally_columns(
    title: str, names: dict[str, str], found: Sequence[Tally], others: list[str], separator: str
) -> Contents:
    tallies = dict(zip(names, found, strict=True))
    ids = sorted(names, key=lambda id_: -len(tallies[id_][SeatState.MISSING]))

    def count(state: SeatState, row: int) -> int:
        return len(tallies[ids[row]][state])

    def waiting_for(row: int) -> str:
        return separator.join(others[other] for other in tallies[ids[row]][SeatState.MISSING])

    return [
        Column(title, lambda row: names[ids[row]], stretch=True),
        *(Column(state.value, partial(count, state), numeric=True) for state in SeatState),
        Column("Waiting for", waiting_for, stretch=True),
    ], ids


def review_list(project: Project) -> Contents:
    """Short, since the pane beside it shows the whole review."""
    workshop, standings = project.workshop, project.standings
    reviews = [each.review for each in standings]

    def grade(row: int) -> str:
        review = reviews[row]
        if review.grade is None:
            return "abstained" if review.abstained else ""
        return review.label or grade_text(review.grade)

    return [
        Column(
            "Paper",
            lambda row: workshop.paper_label(reviews[row].paper),
            stretch=True,
            wraps=True,
            also_searched=lambda row: text_of(standings[row]),
        ),
        Column(
            "Reviewer", lambda row: workshop.reviewer_name(reviews[row].reviewer), placeholder="not named"
        ),
        Column("Grade", grade, numeric=True, tip=lambda row: str(reviews[row].place or "")),
        Column(
            "Status",
            lambda row: standings[row].words,
            emphasis=lambda row: Emphasis.ALERT if standings[row].status.is_held else None,
            stretch=True,
            wraps=True,
        ),
    ], [(review.paper, review.reviewer) for review in reviews]
