"""Which column of the review sheets holds the grade."""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import islice

from peerdesk.files.grades import parse_grade
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.spellings import ID
from peerdesk.files.values import BadValue, words_in
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import ChosenScale, Origin
from peerdesk.model.wording import quoted
from peerdesk.workflow.project import Project

_ROWS_TRIED = 50


def score_columns(project: Project) -> tuple[str, list[str]]:
    """The header that the grade is read from, and all that it could be read from.

    Both are empty where the sheets are grids or have a row for each paper or each question.
    """
    chosen, headers = "", list[str]()
    for table in project.reading.tables:
        if table.kind != "reviews" or not (_has_a_review_a_row(table) and "grade" in table.columns):
            continue
        chosen = chosen or cell_at(table.header, table.columns["grade"][0])
        headers += _columns_of_grades(table, ("", "criterion", "grade", "overall"))
    return chosen, list(dict.fromkeys(headers))


def unused_grade_columns(project: Project) -> list[str]:
    """The headers of columns that are not read, but could be criteria."""
    tables = [each for each in project.reading.tables if each.kind == "reviews" and _has_a_review_a_row(each)]
    return list(
        dict.fromkeys(header for table in tables for header in _columns_of_grades(table, ("", "overall")))
    )


def _has_a_review_a_row(table: Table) -> bool:
    return not (table.groups or table.listing_columns or "question" in table.columns)


def _columns_of_grades(table: Table, roles: Container[str]) -> Iterator[str]:
    records = list(islice(table.records(), _ROWS_TRIED))
    for column, (header, role) in enumerate(zip(table.header, table.mapping.roles, strict=False)):
        texts = [cell_at(record.cells, column) for record in records]
        is_an_id = not ID.isdisjoint(words_in(header)) and not role
        if role in roles and (role == "grade" or (header and not is_an_id and _are_grades(texts))):
            yield header


def require_same_column_once_collected(before: Project, after: Project) -> None:
    if after.ledger.graded(Origin.COLLECTED) and (change := _change_of_column(before, after)):
        raise InputError(
            f"You have collected reviews, whose grades go with the column {quoted(change[0])}. The grades in "
            f"{quoted(change[1])} can't be ranked together with them."
        )


def _change_of_column(before: Project, after: Project) -> tuple[str, str] | None:
    (left, _), (taken, headers) = score_columns(before), score_columns(after)
    return (left, taken) if left != taken and left in headers else None


def with_scale_of_its_column(before: Project, after: Project) -> Project:
    """If the grades now come from another column, what the chair said about that column applies."""
    if (change := _change_of_column(before, after)) is None:
        return after
    left, taken = change
    remembered = {**before.ledger.grading.other_columns, left: before.ledger.grading.chosen}
    chosen = remembered.pop(taken, ChosenScale())
    grading = replace(after.ledger.grading, chosen=chosen, other_columns=remembered)
    return replace(after, ledger=replace(after.ledger, grading=grading))


def _are_grades(texts: list[str]) -> bool:
    try:
        return sum(parse_grade(text) is not None for text in texts) > 0
    except BadValue:
        return False
