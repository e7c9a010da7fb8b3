"""Which column of the review sheets holds the grade."""

from dataclasses import replace
from itertools import islice

from peerdesk.files.grades import parse_grade
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import BadValue
from peerdesk.model.ledger import ChosenScale, Origin
from peerdesk.workflow.project import Project

_ROWS_TRIED = 50


def score_columns(project: Project) -> tuple[str, list[str]]:
    """The header that the grade is read from, and all that it could be read from.

    Both are empty where the sheets are grids or have a row a paper.
    """
    chosen, headers = "", []
    for table in project.reading.tables:
        if table.kind != "reviews" or len(table.columns.get("grade", ())) != 1:
            continue
        chosen = chosen or cell_at(table.header, table.columns["grade"][0])
        records = list(islice(table.records(), _ROWS_TRIED))
        for column, (header, role) in enumerate(zip(table.header, table.layout.roles, strict=False)):
            if role == "grade" or (
                not role and header and _are_grades([cell_at(r.cells, column) for r in records])
            ):
                headers.append(header)
    return chosen, list(dict.fromkeys(headers))


def with_scale_of_its_column(before: Project, after: Project) -> Project:
    """If the grades now come from another column, what the chair said about that column applies."""
    (left, _), (taken, headers) = score_columns(before), score_columns(after)
    if left == taken or left not in headers or after.ledger.graded(Origin.COLLECTED):
        return after
    remembered = {**before.ledger.grading.other_columns, left: before.ledger.grading.chosen}
    chosen = remembered.pop(taken, ChosenScale())
    grading = replace(after.ledger.grading, chosen=chosen, other_columns=remembered)
    return replace(after, ledger=replace(after.ledger, grading=grading))


def _are_grades(texts: list[str]) -> bool:
    try:
        return sum(parse_grade(text) is not None for text in texts) > 0
    except BadValue:
        return False
