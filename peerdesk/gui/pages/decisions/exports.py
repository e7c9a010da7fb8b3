"""The files that leave the Decisions step, and the meeting sheet that comes back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from peerdesk.files.containers.opening import read_sheets
from peerdesk.files.sheet import Sheet
from peerdesk.gui.dialogs.files import TABLES, WORKBOOK
from peerdesk.gui.pages.decisions.report import report_pictures, write_report
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.errors import InputError
from peerdesk.model.wording import counted
from peerdesk.workflow.decisions.deciding import about_hotcrp_decisions, export_hotcrp_decisions
from peerdesk.workflow.decisions.meeting_sheet import (
    export_meeting_sheet,
    read_meeting_sheet,
    what_the_sheet_changed,
)
from peerdesk.workflow.decisions.public_lists import (
    export_accepted,
    export_programme,
    export_thanks,
    who_cannot_be_thanked,
)
from peerdesk.workflow.project import Export
from peerdesk.workflow.ranking.ranked import Ranking

_PAGES = {".html": "Text for a web page", ".txt": "Plain text"}


def _meeting_sheet(desk: Desk, ranking: Ranking) -> None:
    project = desk.project
    desk.exporter.save_file(
        "Export the meeting sheet",
        "meeting (chairs only)",
        TABLES,
        lambda path, _: export_meeting_sheet(project, ranking, path),
    )


def _accepted(desk: Desk, _ranking: Ranking) -> None:
    project = desk.project
    desk.exporter.save_file(
        "Export the accepted papers",
        "accepted papers",
        _PAGES,
        lambda path, _: export_accepted(project, path),
    )


def _programme(desk: Desk, _ranking: Ranking) -> None:
    project = desk.project
    desk.exporter.save_file(
        "Export the accepted papers",
        "accepted papers (chairs only)",
        WORKBOOK,
        lambda path, _: export_programme(project, path),
        "It has the authors' addresses, so do not publish it.",
    )


def _thanks(desk: Desk, _ranking: Ranking) -> None:
    project = desk.project
    desk.exporter.save_file(
        "Export the reviewers to thank",
        "reviewers to thank",
        {**WORKBOOK, **_PAGES},
        lambda path, _: export_thanks(project, path),
        who_cannot_be_thanked(project),
    )


def _report(desk: Desk, ranking: Ranking) -> None:
    project, pictures = desk.project, report_pictures(desk.project, ranking)
    desk.exporter.save_file(
        "Save the report",
        "report",
        {".pdf": "PDF document"},
        lambda path, _: write_report(project, ranking, pictures, path),
    )


def _for_hotcrp(desk: Desk, _ranking: Ranking) -> None:
    project = desk.project
    desk.exporter.save_file(
        "Export the decisions",
        "decisions",
        {".csv": "HotCRP upload"},
        lambda path, _: export_hotcrp_decisions(project, path),
        about_hotcrp_decisions(project),
        Export.DECISIONS,
    )


EXPORTS: dict[str, Callable[[Desk, Ranking], None]] = {
    "Meeting sheet": _meeting_sheet,
    "Accepted papers: workbook": _programme,
    "Accepted papers: web page": _accepted,
    "Reviewers to thank": _thanks,
    "Report": _report,
    "File for HotCRP": _for_hotcrp,
}
_MOST_PROBLEMS = 3


def read_back(desk: Desk, paths: Sequence[Path]) -> None:
    def take(sheets: list[Sheet]) -> None:
        before = desk.project
        try:
            desk.apply("Read meeting sheet", partial(read_meeting_sheet, sheets=sheets))
        except InputError as error:
            lines = [str(problem) for problem in error.problems[:_MOST_PROBLEMS]]
            if more := len(error.problems) - len(lines):
                lines.append(f"The sheet has {counted(more, 'more problem')}.")
            desk.banner.report("error", "\n".join([*lines, "Nothing was changed."]))
        else:
            desk.banner.report("info", what_the_sheet_changed(before, desk.project))

    if paths and not desk.reading_task.busy:
        desk.reading_task.start(
            lambda monitor: [sheet for path in paths for sheet in read_sheets(path, monitor)],
            take,
            desk.show_error,
        )
