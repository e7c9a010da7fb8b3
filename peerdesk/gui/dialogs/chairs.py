"""Naming the chairs, and the preview of a co-chair's copy."""

from collections.abc import Callable
from dataclasses import astuple
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from peerdesk.gui.dialogs import question
from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.layouts import boxed, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.workspace import Workspace
from peerdesk.model.chairs import Chair, Chairs
from peerdesk.workflow.chairs.naming import name_chairs
from peerdesk.workflow.chairs.taking_in import Intake
from peerdesk.workflow.steps import Step

_ROLES = ("You", "Co-chair", "Third chair")
_ABOUT_NAMING = (
    "PeerDesk looks for the chairs' conflicts, as it does for the reviewers'. Write each name as it would "
    "stand on a paper. If you have no co-chair, fill in only the first line."
)


def ask_for_chairs(parent: QWidget, desk: Workspace) -> None:
    named, lines = desk.project.chairs.people, {}
    for number, role in enumerate(_ROLES):
        texts = astuple(named[number] if number < len(named) else Chair(""))
        lines[role] = [QLineEdit(text) for text in texts]
        for box, what in zip(lines[role], ("Name", "Email", "Institution"), strict=True):
            box.setPlaceholderText(what)
            box.setAccessibleName(f"{role}: {what}")
            box.setMinimumWidth(200)

    def apply() -> None:
        people = [Chair(*(box.text().strip() for box in line)) for line in lines.values()]
        while people and people[-1] == Chair(""):
            people.pop()
        desk.apply("Name the chairs", partial(name_chairs, people=people))
        desk.go_to(Step.DATA, "Chairs")

    fields = [(role, boxed(row(*line))) for role, line in lines.items()]
    FormDialog(parent, "The chairs", [("", label(_ABOUT_NAMING, wrap=True)), *fields], apply).open()


def ask_which_co_chair(parent: QWidget, chairs: Chairs, text: str) -> int | None:
    """The only one is chosen without a question. None is Cancel."""
    others = {chairs.people[number].name: number for number in chairs.others}
    name = question.ask(parent, text, *others) if len(others) > 1 else min(others)
    return others[name] if name else None


def preview_intake(parent: QWidget, intake: Intake, apply: Callable[[], object]) -> None:
    changes = intake.changes
    table = Table("Changes", whole_rows=True, when_empty="This copy has nothing new.")
    table.wrap_rows()
    table.setMinimumSize(820, 360)
    columns = [
        Column("What", lambda n: changes[n][0], stretch=True),
        Column("What changes", lambda n: changes[n][1], stretch=True),
    ]
    table.fill(columns, range(len(changes)))
    words = f"This copy is from {intake.sender}. Your own work on your papers stays as it is."
    if intake.is_final:
        words += " You cannot undo this step."
    FormDialog(
        parent, "Take in their copy", [("", label(words, wrap=True)), ("", table)], apply, "Take it in"
    ).open()
