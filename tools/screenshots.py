"""Writes docs/images: the steps of the demo, as the manual shows them."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from peerdesk.gui.pages.decisions.meeting import MeetingDialog
from peerdesk.gui.pages.mail.reader import Reader
from peerdesk.gui.unattended import settle, unattended_window
from peerdesk.gui.window import MainWindow
from peerdesk.gui.workspace.tasks import Task
from peerdesk.workflow.decisions.by_rank import decide_as_proposed, proposals
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.mail.audiences import confirm_columns
from peerdesk.workflow.mail.view import proofs_of

FOLDER = Path(__file__).parents[1] / "docs" / "images"


def photograph(window: MainWindow, widget: QWidget, name: str) -> None:
    settle(window, quiet_seconds=0.5)
    if not widget.grab().save(str(FOLDER / f"{name.lower()}.png"), quality=0):
        raise OSError(f"Could not write to {FOLDER}")


def main() -> None:
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
    FOLDER.mkdir(exist_ok=True)
    with unattended_window() as window:
        window.desk.opener.open_demo("Start")
        photograph(window, window, "Start")
        for step in ("Data", "Bids", "Assign", "Panels", "Reviews", "Ranking", "Decisions"):
            window.desk.go_to(step)
            settle(window)
            if step == "Data":
                window.page(step).tabs.setCurrentWidget(window.page(step).files)
                window.page(step).files.card.columns.choose(0)
            if step == "Reviews":
                window.page(step).tabs.setCurrentWidget(window.page(step).attention)
            photograph(window, window, step)
            if step == "Data":
                window.page(step).show_tab("Conflicts")
                photograph(window, window, "Conflicts")
        window.page("Decisions").meeting_button.click()
        meeting = window.findChild(MeetingDialog)
        meeting.resize(window.size())
        photograph(window, meeting, "meeting")
        meeting.accept()
        proposed = proposals(window.desk.project, window.page("Ranking").ranking)
        window.desk.change("Decide", partial(decide_as_proposed, proposed=proposed))
        window.desk.change(
            "Confirm", partial(confirm_columns, for_authors={"comments for the authors": True})
        )
        window.desk.go_to("Mail")
        photograph(window, window, "Mail")
        proofs = proofs_of(window.desk.project, list(decided(window.desk.project)))
        reader = Reader(window, window.desk, Task(window), proofs)
        reader.open()
        reader.resize(window.size())
        photograph(window, reader, "letters")


if __name__ == "__main__":
    main()
