"""`peerdesk --self-test`: the demo from files to ranking, through the real window."""

import sys
import tempfile
import traceback
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler

from peerdesk.files.pdf import first_page_of, without_metadata
from peerdesk.gui.dialogs.manual import ManualDialog
from peerdesk.gui.pages.decisions.report import report_pictures, write_report
from peerdesk.gui.unattended import settle, unattended_window
from peerdesk.gui.window import MainWindow
from peerdesk.model.monitor import Monitor
from peerdesk.model.resources import resource
from peerdesk.workflow.api.library_checks import library_checks
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.panels.export import export_assignment
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import Step
from peerdesk.workflow.storage.saving import open_project, save_project
from peerdesk.workflow.storage.whole_workshop import export_whole_workshop


def self_test() -> int:
    errors: list[BaseException] = []

    def note(error: BaseException) -> None:
        traceback.print_exception(error)
        errors.append(error)

    sys.excepthook = lambda _kind, error, _trace: note(error)
    qInstallMessageHandler(_print_unless_off_screen_noise)
    with tempfile.TemporaryDirectory() as folder, unattended_window() as window:
        try:
            _run_demo(window, Path(folder))
            _check_shipped_files(window)
            for holds, claim in library_checks(window.desk.project):
                _expect(holds, claim)
        except Exception as error:
            note(error)
    print("Self-test failed." if errors else "Self-test passed.")
    return 1 if errors else 0


def _run_demo(window: MainWindow, folder: Path) -> None:
    desk = window.desk
    window.page(Step.START).demo_button.click()
    settle(window)
    _expect(desk.project.workshop.can_assign, "the demo's files are read")
    outcome = desk.project.outcome
    _expect(outcome is not None and outcome.plan.metrics.relative_quality > 0.949, "the fit meets its target")
    for ending in ("png", "svg", "pdf"):
        window.page(Step.ASSIGN).figures.heatmap.save_as(folder / f"heatmap.{ending}")
    _expect(all(path.stat().st_size > 1000 for path in folder.glob("heatmap.*")), "the heatmap is saved")
    window.page(Step.ASSIGN).draw_button.click()
    settle(window)
    draw = desk.project.draw
    assert draw is not None
    _expect(not (draw.chosen & desk.project.workshop.conflict_mask).any(), "the draw avoids every conflict")
    export_assignment(desk.project, folder / "out.xlsx", 1, Monitor())
    again = open_files(Project(), [*sorted(resource("demo").glob("*.csv")), folder / "out.xlsx"], Monitor())
    _expect(bool((again.workshop.kept_mask == draw.chosen).all()), "the exported workbook reads back")
    save_project(desk.project, folder / "demo.peerdesk")
    _expect(open_project(folder / "demo.peerdesk").seats == desk.project.seats, "the saved project opens")
    desk.go_to(Step.RANKING)
    settle(window)
    ranking = window.page(Step.RANKING).ranking
    _expect(ranking is not None and len(ranking.rows) == len(draw.chosen), "every paper is ranked")
    export_whole_workshop(desk.project, folder / "whole.xlsx", Monitor())
    _expect((folder / "whole.xlsx").stat().st_size > 10_000, "the whole workshop is exported")
    for step in (Step.DATA, Step.BIDS, Step.REVIEWS, Step.DECISIONS, Step.MAIL):
        desk.go_to(step)
        settle(window)
    write_report(desk.project, ranking, report_pictures(desk.project, ranking), folder / "report.pdf")
    _expect((folder / "report.pdf").read_bytes().startswith(b"%PDF"), "the report is written")
    anonymous = without_metadata((folder / "report.pdf").read_bytes())
    _expect(
        bool(first_page_of(anonymous)) and b"/Creator" not in anonymous,
        "a PDF is read, and loses its metadata",
    )


def _check_shipped_files(window: MainWindow) -> None:
    _expect(not window.windowIcon().pixmap(32).isNull(), "the icon is drawn")
    manual = ManualDialog(window)
    manual.go_to("walkthrough.md")
    _expect("Try the demo" in manual.text.toPlainText(), "the walk-through opens")
    manual.close()


def _expect(holds: bool, claim: str) -> None:
    if not holds:
        raise AssertionError(f"not true: {claim}")
    print(f"ok: {claim}")


def _print_unless_off_screen_noise(_kind: object, _context: object, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)
