"""Asks what the sheets and letters should say."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from peerdesk.files.values import parse_list
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import check_box, choice_box
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.round import SCALES, RoundSettings
from peerdesk.model.wording import listed, quoted
from peerdesk.workflow.mail.requests import attaches_sheets
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.round_settings import offered_grades, set_grades, set_round_settings

_TEXTS = {
    "workshop": "The workshop's name",
    "chair": "Messages are signed by",
    "chair_email": "Your email address",
    "bid_deadline": "Deadline for bids",
    "deadline": "Deadline for reviews",
    "second_deadline": "Deadline for the second look",
    "form_link": "Link to your review form",
}
_LISTS = {
    "criteria": "More criteria to grade",
    "accept_labels": "Decisions that accept",
    "reject_labels": "Other decisions",
}
_ADVICE = (
    "Separate the items of a list with a semicolon. A criterion is graded from 1 to 5,\n"
    'unless you give it a scale, as in "Novelty (1 to 10); In scope (yes/no)".'
)


class NamesReminder(Banner):
    """Shows while messages would go out with stand-ins such as "our workshop"."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def draw(self, settings: RoundSettings, *deadlines: str) -> None:
        usual, fields = vars(RoundSettings()), ["workshop", "chair", *deadlines]
        stand_ins = [quoted(usual[name]) for name in fields if getattr(settings, name) == usual[name]]
        fill_in = ("Fill them in…", partial(ask_for_round_settings, self.window(), self._desk))
        message = f"Some of your details are missing, so the messages say {listed(stand_ins)}."
        self.say("caution", message if stand_ins else "", [fill_in])


def ask_for_round_settings(parent: QWidget, desk: Desk) -> None:
    settings = desk.project.round.settings
    texts = {name: _text_box(getattr(settings, name), getattr(RoundSettings(), name)) for name in _TEXTS}
    lists = {name: QLineEdit("; ".join(getattr(settings, name))) for name in _LISTS}
    waiting = QLineEdit(settings.waiting_list, placeholderText='Only if its name has no "wait" or "reserve"')
    offered = offered_grades(desk.project)
    grades = QLineEdit("; ".join(offered), placeholderText="The scale of the reviews that you already have")
    blind = check_box("Double-blind: the reviewers must not learn who the authors are", settings.double_blind)
    had_sheets = attaches_sheets(desk.project)
    sheets = check_box("Attach an Excel sheet for each reviewer to fill in", had_sheets)
    texts["form_link"].textEdited.connect(lambda link: sheets.setChecked(not link))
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
        chosen = replace(chosen, waiting_list=waiting.text().strip())
        if sheets.isChecked() != had_sheets:
            chosen = replace(chosen, attaches_sheets=sheets.isChecked())
        return set_grades(set_round_settings(project, chosen), parse_list(grades.text()))

    fields = [
        *((_TEXTS[name], box) for name, box in texts.items()),
        ("", sheets),
        ("", blind),
        ("Scale of the review packets", scale),
        ("Its grades", grades),
        *((_LISTS[name], box) for name, box in lists.items()),
        ("Which is the waiting list", waiting),
    ]
    FormDialog(
        parent,
        "Workshop settings",
        [*fields, ("", label(_ADVICE, "muted"))],
        lambda: desk.apply("Change workshop settings", apply),
    ).open()


def _text_box(text: str, default: str) -> QLineEdit:
    """The default gives way to whatever is typed."""
    return QLineEdit("" if text == default else text, placeholderText=default)
