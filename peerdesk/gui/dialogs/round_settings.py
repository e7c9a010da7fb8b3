"""Asks what the sheets and letters should say."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from peerdesk.files.values import parse_list
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.inputs import check_box, choice_box
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.round import SCALES, RoundSettings
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.round_settings import offered_grades, set_grades, set_round_settings

_TEXTS = {
    "workshop": "The workshop's name",
    "chair": "Signed by",
    "chair_email": "From (email)",
    "deadline": "Deadline",
}
_LISTS = {
    "criteria": "Further criteria",
    "accept_labels": "Decisions that accept",
    "reject_labels": "Other decisions",
}
_ADVICE = (
    "Separate the items of a list with a semicolon. A criterion is graded from 1 to 5, unless you give it a "
    'scale, as in "Novelty (1 to 10); In scope (yes/no)".'
)


def ask_for_round_settings(parent: QWidget, desk: Desk) -> None:
    settings = desk.project.round.settings
    texts = {name: _text_box(getattr(settings, name), getattr(RoundSettings(), name)) for name in _TEXTS}
    lists = {name: QLineEdit("; ".join(getattr(settings, name))) for name in _LISTS}
    offered = offered_grades(desk.project)
    grades = QLineEdit(
        "; ".join(offered), placeholderText="Any number on the scale of the reviews that are in"
    )
    blind = check_box("Double-blind: leave authors' names out of the sheets", settings.double_blind)
    current = next((name for name, labels in SCALES.items() if labels == offered), "")
    scale = choice_box([*((name, name) for name in SCALES), ("My own", "")], current)
    scale.currentIndexChanged.connect(lambda: grades.setText("; ".join(SCALES.get(scale.currentData(), ()))))
    grades.setMinimumWidth(480)

    def apply(project: Project) -> Project:
        typed = {
            **{name: box.text().strip() or box.placeholderText() for name, box in texts.items()},
            **{name: parse_list(box.text()) for name, box in lists.items()},
        }
        chosen = replace(settings, double_blind=blind.isChecked(), **typed)  # type: ignore[arg-type]
        return set_grades(set_round_settings(project, chosen), parse_list(grades.text()))

    fields = [
        *((_TEXTS[name], box) for name, box in texts.items()),
        ("", blind),
        ("Scale", scale),
        ("Grades", grades),
        *((_LISTS[name], box) for name, box in lists.items()),
    ]
    FormDialog(
        parent,
        "The round",
        [*fields, ("", label(_ADVICE, "muted", wrap=True))],
        lambda: desk.apply("Change round settings", apply),
    ).open()


def _text_box(text: str, default: str) -> QLineEdit:
    """The default gives way to whatever is typed."""
    return QLineEdit("" if text == default else text, placeholderText=default)
