"""The form in which the chair types a review, or corrects one."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.inputs import search_choice_box, typed_choice
from peerdesk.gui.widgets.layouts import boxed, column, scrolling
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.reviews.amendments import TEXT, field_name
from peerdesk.workflow.reviews.review_status import Standing
from peerdesk.workflow.reviews.round_settings import offered_grades
from peerdesk.workflow.reviews.typing_in import correct_review, form_fields, type_review

_HINTS = {
    "confidence": "1 means a guess, and 5 means an expert",
    "prediction": "What % of the other reviewers will recommend acceptance?",
    "subreviewer": "The person who wrote it for the reviewer, if any",
}
_LONGEST_NAME = 32


class ReviewForm(QWidget):
    def __init__(self, desk: Desk, standing: Standing | None) -> None:
        super().__init__()
        self.boxes: dict[str, QComboBox | QLineEdit | QPlainTextEdit] = {}
        form = QFormLayout()
        for field, text in form_fields(desk.project, standing.review if standing else None).items():
            box: QComboBox | QLineEdit | QPlainTextEdit
            if field == "grade":
                box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
                box.addItems([*offered_grades(desk.project), "abstain"])
                box.setCurrentIndex(-1)
                box.setCurrentText(text)
            elif field in ("comments", "confidential") or field.startswith(TEXT):
                box = QPlainTextEdit(tabChangesFocus=True)
                box.setPlainText(text)
                box.setMinimumHeight(self.fontMetrics().height() * (4 if field == "confidential" else 7))
            else:
                box = QLineEdit(text, placeholderText=_HINTS.get(field, ""))
            name = label(field_name(field), buddy=box, wrap=len(field_name(field)) > _LONGEST_NAME)
            form.addRow(name, box)
            self.boxes[field] = box
        area = scrolling(boxed(form))
        area.setMinimumSize(720, 420)
        self.setLayout(column(area))
        self._at_first = self._texts()

    @property
    def changes(self) -> dict[str, str]:
        """A box may tidy its text, which is no change by the chair."""
        return {field: text for field, text in self._texts().items() if text != self._at_first[field]}

    def _texts(self) -> dict[str, str]:
        return {field: _text_in(box) for field, box in self.boxes.items()}


def _text_in(box: QComboBox | QLineEdit | QPlainTextEdit) -> str:
    if isinstance(box, QComboBox):
        return box.currentText()
    return box.text() if isinstance(box, QLineEdit) else box.toPlainText()


def ask_for_review(parent: QWidget, desk: Desk, suggested: IdPair | None = None) -> None:
    workshop, form = desk.project.workshop, ReviewForm(desk, None)
    paper, reviewer = (
        search_choice_box([(each.label, each.id) for each in side])
        for side in (workshop.papers, workshop.reviewers)
    )
    if suggested:
        paper.setCurrentIndex(paper.findData(suggested[0]))
        reviewer.setCurrentIndex(reviewer.findData(suggested[1]))

    def add() -> None:
        ids = typed_choice(paper), typed_choice(reviewer)
        desk.apply("Type review", partial(type_review, ids=ids, typed=form.changes))
        desk.banner.report("info", f"The review of {workshop.paper_phrase(ids[0])} was added.")

    FormDialog(
        parent, "Type a review", [("Paper", paper), ("Reviewer", reviewer), ("", form)], add, "Add"
    ).open()


def ask_for_correction(parent: QWidget, desk: Desk, standing: Standing) -> None:
    form, paper = ReviewForm(desk, standing), desk.project.workshop.paper_phrase(standing.review.paper)
    advice = label(f"A review of {paper}. PeerDesk keeps the original, and each change.", wrap=True)

    def correct() -> None:
        desk.apply("Correct review", partial(correct_review, key=standing.key, typed=form.changes))

    FormDialog(parent, "Correct the review", [("", advice), ("", form)], correct, "Save the changes").open()
