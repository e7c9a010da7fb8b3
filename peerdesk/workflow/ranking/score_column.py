"""Which column of the review sheets holds the grade."""

from dataclasses import replace
from itertools import islice

from peerdesk.files.grades import parse_grade
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import BadValue
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import Scale
from peerdesk.workflow.data.importing import with_choices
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


def choose_score_column(project: Project, header: str, monitor: Monitor) -> Project:
    """Read the grades from another column, whose scale is then unknown again."""
    project = with_choices(project, project.choices.with_score_column(header), monitor)
    return replace(
        project, ranking_settings=replace(project.ranking_settings, scale=Scale()), scale_confirmed=False
    )


def _are_grades(texts: list[str]) -> bool:
    try:
        return sum(parse_grade(text) is not None for text in texts) > 0
    except BadValue:
        return False
