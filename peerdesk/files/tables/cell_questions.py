"""Turns the bad cells of a reading into questions."""

from collections.abc import Sequence
from functools import reduce
from itertools import chain

from peerdesk.files.choices import Choices, SheetChoice
from peerdesk.files.questions import (
    Item,
    Option,
    Question,
    QuestionKind,
    answer_for,
    kind_option,
    layout_question,
    rows_answer,
    skip_option,
    unused_option,
    value_answer,
)
from peerdesk.files.recognition.layout import GRID_KINDS, Table
from peerdesk.files.recognition.words import role_name
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.findings import (
    FILL_DOWN,
    MOST_LISTED,
    USE_THE_LATER_ROW,
    BadRows,
    BadValues,
    Findings,
    Tally,
)
from peerdesk.files.tables.proposals import NO_GRADE, Proposal, proposals_for
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.model.workshop import Bid

_MANY = 8
_SAFE_TO_LOSE = {
    "max_load",
    "min_load",
    "senior",
    "reviews_needed",
    "prediction",
    "grade_prediction",
    "available",
}
_ABOUT_GRADES = {"grade", "criterion", "grades"}


def cell_questions(findings: Findings) -> list[Question]:
    return [*map(_about_values, findings.bad_values.values()), *map(_about_rows, findings.bad_rows.values())]


def _about_values(found: BadValues) -> Question:
    table, tallies = found.table, list(found.by_text.values())
    first = tallies[0].places[0]
    columns = [c for c in range(len(table.layout.roles)) if table.role_of_cells(c) == found.role]
    filled = sum(bool(cell_at(record.cells, c)) for record in table.records() for c in columns[:MOST_LISTED])
    if len(tallies) >= MOST_LISTED or (len(tallies) > _MANY and found.count * 2 > filled):
        return _about_a_column(table, first.column or 0, role_name(found.role))
    proposals = proposals_for(found.role, [tally.text for tally in tallies])
    items = tuple(
        _item(table, found.role, tally, proposals[tally.text], found.count * 2 > filled) for tally in tallies
    )
    text = f"{quoted(tallies[0].text)} {found.complaint}."
    if len(tallies) > 1:
        text += f" The same goes for {listed((quoted(tally.text, 30) for tally in tallies[1:]), most=4)}."
    text += " What does it mean?" if len(tallies) == 1 else " What do they mean?"
    if found.count > 1:
        text += f" ({found.count:,} cells)"
    is_grade = found.role in _ABOUT_GRADES
    if is_grade:
        text += " Choose an answer from the list, or type the grade as a number."
    stops_draw = not is_grade and found.role not in _SAFE_TO_LOSE
    return Question(QuestionKind.VALUE, text, first, items, stops_draw, is_grade or table.kind == "reviews")


def _item(
    table: Table, role: str, tally: Tally, proposals: Sequence[Proposal], fills_the_column: bool
) -> Item:
    options = []
    for proposal in proposals:
        if isinstance(proposal.reading, Bid):
            answer = answer_for(
                table, SheetChoice(bid_words={tally.text.casefold().removesuffix(".0"): proposal.reading})
            )
        else:
            answer = value_answer(table, role, tally.text, proposal.reading)
        options.append(Option(proposal.label, answer))
    if tally.count <= _MANY and not table.is_grid:
        rows = [place.row or 0 for place in tally.places]
        options.append(
            Option(
                "Leave the row out" if len(rows) == 1 else "Leave these rows out", rows_answer(table, rows)
            )
        )
    return Item(
        tally.text,
        tuple(options),
        places=tuple(tally.places),
        count=tally.count,
        # Words that fill most of the column are its grades, though PeerDesk can't tell which.
        is_proposed=not (role == "grade" and proposals[0].label == NO_GRADE and fills_the_column),
        role="" if role == "bid" else role,
    )


def _about_rows(found: BadRows) -> Question:
    table, cells = found.table, found.cells
    is_review = table.kind == "reviews"
    is_most = cells.count > _MANY and cells.count * 2 > sum(1 for _ in table.records())
    can_be_mended = all({FILL_DOWN, USE_THE_LATER_ROW} & dict(each).keys() for each in found.remedies)
    if cells.count > MOST_LISTED or (is_most and not can_be_mended and not table.is_grid):
        text = (
            f"Most of its rows do not fit a table of {table.kind}. "
            f"For example: {found.message} What is this sheet?"
        )
        return layout_question(table, text, [skip_option(table)])
    answers: dict[str, list[Choices]] = {}
    for label, make_answer in chain.from_iterable(found.remedies):
        answers.setdefault(label, []).append(make_answer())
    options = tuple(Option(label, reduce(Choices.plus_all, each)) for label, each in answers.items())
    more = f" The same goes for {counted(cells.count - 1, 'more cell')}." if cells.count > 1 else ""
    item = Item("", options, places=tuple(cells.places), count=cells.count)
    return Question(
        QuestionKind.VALUE, found.message + more, cells.places[0], (item,), not is_review, is_review
    )


def _about_a_column(table: Table, column: int, role: str) -> Question:
    if table.is_grid:
        text = (
            f"Most cells of this grid hold no {role}, so it may not be a table of {table.kind}. What is it?"
        )
        others = [kind_option(table, kind) for kind in GRID_KINDS if kind != table.kind]
        return layout_question(table, text, [skip_option(table), *others])
    header = quoted(cell_at(table.header, column))
    text = (
        f"The column {header} was taken for the {role}, but most of its cells are something else. What is it?"
    )
    return layout_question(table, text, [unused_option(table, column), skip_option(table)])
