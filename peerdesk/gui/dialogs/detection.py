"""Asks which conflicts to look for."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.inputs import check_box
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.evidence import CONFLICT_KINDS
from peerdesk.model.wording import counted
from peerdesk.workflow.data.editing import parse_aliases, set_detection


def ask_for_detection(parent: QWidget, desk: Desk) -> None:
    detection = desk.project.detection
    kinds = {
        kind: check_box(text, kind not in detection.switched_off) for kind, text in CONFLICT_KINDS.items()
    }
    aliases = QPlainTextEdit(
        "\n".join(" = ".join(group) for group in detection.aliases), tabChangesFocus=True
    )
    aliases.setPlaceholderText("MIT = Massachusetts Institute of Technology = mit.edu")
    restore = check_box(
        f"Bring back the {counted(len(detection.dismissed), 'conflict')} that I removed one by one"
    )

    def accept() -> None:
        off = frozenset(kind for kind, box in kinds.items() if not box.isChecked())
        desk.apply(
            "Change conflicts to look for",
            lambda project: set_detection(
                project, off, parse_aliases(aliases.toPlainText().splitlines()), restore=restore.isChecked()
            ),
        )

    fields = [
        ("", label("Count it as a conflict when", "heading")),
        *(("", box) for box in kinds.values()),
        (
            "",
            label(
                "Other names for an institution. Write one institution on each line.",
                "heading",
                buddy=aliases,
            ),
        ),
        ("", aliases),
    ]
    if detection.dismissed:
        fields.append(("", restore))
    FormDialog(parent, "Conflicts to look for", fields, accept).open()
