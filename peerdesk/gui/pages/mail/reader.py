"""One letter at a time, as its authors will see it. The chair changes it in place, and approves it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QLayout, QTextEdit, QWidget

from peerdesk.files.writing.mail import Draft
from peerdesk.gui.dialogs import question
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.keyboard import is_enter
from peerdesk.gui.pages.paper_pdf import pdf_button
from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row, scrolling
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.prose import ProsePane
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import InputError
from peerdesk.model.prose import Part, Style
from peerdesk.model.wording import counted, quoted
from peerdesk.workflow.mail.highlights import Highlight
from peerdesk.workflow.mail.letters import Letter, approve, contents_of, keep_changes
from peerdesk.workflow.mail.templates import drafted
from peerdesk.workflow.mail.view import Proofs, without_a_highlight

_META_REVIEW, _REVIEWS = "\0meta\0", "\0reviews\0"
_NO_HIGHLIGHT = "PeerDesk has highlighted nothing. It misses most private remarks, so please read it all."
_HOW_TO_EDIT = (
    "Click into a review to remove or change words. The change holds for the letter and for the discussion. "
    "The review itself stays as it is."
)
_READ_BEFORE = (
    "✓ You have already approved the text of these reviews. Please check the decision and the rest."
)
_FOR_THE_DISCUSSION = (
    "The paper's reviewers get these texts, without names. The authors later get the same texts, and you "
    "need not read them again."
)


class TextBox(QTextEdit):
    """It grows with its text, so that the whole letter scrolls as one."""

    def __init__(self, text: str, name: str) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self.setObjectName("letter")
        self.setAccessibleName(name)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setPlainText(text)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def _fit(self) -> None:
        self.setFixedHeight(round(self.document().size().height()) + 2 * self.frameWidth() + 1)

    def highlight(self, highlights: Sequence[Highlight]) -> None:
        text, look, selections = self.toPlainText(), QTextCharFormat(), []
        look.setBackground(QColor(colours().alert_tint))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.SingleUnderline)
        look.setUnderlineColor(QColor(colours().alert))
        for each in highlights:
            cursor = QTextCursor(self.document())
            # Qt counts an emoji as two.
            start, end = (
                len(text[:edge].encode("utf-16-le", "surrogatepass")) // 2 for edge in (each.start, each.end)
            )
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, look
            selections.append(selection)
        self.setExtraSelections(selections)


class Reader(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, task: Task, proofs: Proofs) -> None:
        is_letters = bool(proofs.letters[0].decision.label)
        super().__init__(parent, "Read the letters" if is_letters else "Read the reviews for the discussion")
        self._noun, self._readers = ("letter", "authors") if is_letters else ("paper", "other reviewers")
        self._desk, self._task, self._proofs = desk, task, proofs
        self._letters, self._number = list(proofs.letters), 0
        self.boxes: list[TextBox] = []
        self.title, self.position = Hint(), label(role="muted")
        self.title.setProperty("role", "lead")
        self.sheet, self.notes = scrolling(QWidget()), ProsePane("What to look at")
        self.sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet.setAccessibleName("The letter")
        self.notes.setFixedWidth(330)
        self._previous, self._next = (
            button("← Previous", partial(self._step, -1)),
            button("Skip →", partial(self._step, 1)),
        )
        self._restore = button("Undo my changes to the reviews", self._put_back)
        self._in_bulk = button("Approve all without a highlight…", self._find_the_plain_ones)
        top = row(
            self.title,
            STRETCH,
            self.position,
            pdf_button(desk, lambda: self.letter.paper.id),
            self._previous,
            self._next,
        )
        both = row(self.sheet, column(self.notes, self._restore), grow=self.sheet, spacing=12)
        approving = button("Approve (Enter)", self._approve, primary=True)
        bottom = row(self._in_bulk, ProgressStrip(task), STRETCH, button("Close", self.accept), approving)
        self.set_body(column(top, both, bottom, grow=both), (1200, 900))
        self._in_bulk.setVisible(len(self._letters) > 1)
        self.finished.connect(task.cancel)
        self._step(0)

    @property
    def letter(self) -> Letter:
        """As it is on the screen."""
        return self._letters[self._number]

    @property
    def _unread(self) -> list[Letter]:
        return [each for each in self._letters if not each.is_approved_in(self._desk.project)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            # A key that is held down has read nothing.
            if not event.isAutoRepeat():
                self._approve()
        elif event.key() == Qt.Key.Key_Escape and isinstance(self.focusWidget(), TextBox):
            self.sheet.setFocus()
        else:
            super().keyPressEvent(event)

    def _step(self, by: int) -> None:
        self._number += by
        letter, count = self.letter, len(self._letters)
        self.title.setText(f"{letter.decision.label or 'Discussion'}: {letter.paper.phrase}")
        allow_unless("" if self._number > 0 else f"This is the first {self._noun}.", self._previous)
        allow_unless("" if self._number < count - 1 else f"This is the last {self._noun}.", self._next)
        self.boxes = [
            TextBox(text, "Text of a review" if number else "Meta-review")
            for number, text in enumerate(letter.texts)
        ]
        self.boxes[0].setPlaceholderText("You can add a meta-review here.")
        page = QFrame()
        page.setProperty("role", "card")
        page.setLayout(self._lines_of(letter))
        self.sheet.setWidget(page)
        for number, box in enumerate(self.boxes):
            box.textChanged.connect(partial(self._take_changes, number))
            box.cursorPositionChanged.connect(partial(self._follow_the_cursor, box))
        self._show_highlights()
        self.sheet.setFocus()

    def _frame_of(self, letter: Letter) -> tuple[str, str]:
        """The lines above the text, and the text with a mark where each box goes."""
        if not letter.decision.label:
            return _FOR_THE_DISCUSSION, _REVIEWS
        contents = contents_of(self._desk.project, letter)
        contents = replace(
            contents, fields={**contents.fields, "meta_review": _META_REVIEW, "reviews": _REVIEWS}
        )
        try:
            draft = drafted(self._desk.project, contents)
        except InputError as error:
            draft = Draft(letter.to, "", f"{error}\n\n{_META_REVIEW}\n\n{_REVIEWS}")
        # What the template leaves out is approved too, so it is shown.
        body = draft.body
        if unused := "".join(field for field in (_META_REVIEW, _REVIEWS) if field not in body):
            body += f"\n\n(The present text of this letter leaves out what follows.){unused}"
        return f"To: {', '.join(letter.to) or 'There is no usable address.'}\nSubject: {draft.subject}", body

    def _lines_of(self, letter: Letter) -> QLayout:
        above, body = self._frame_of(letter)
        lines = column(label(above, "muted", wrap=True), spacing=10)
        lines.setContentsMargins(20, 14, 20, 14)
        for part in filter(None, map(str.strip, re.split(f"({_META_REVIEW}|{_REVIEWS})", body))):
            if part == _META_REVIEW:
                lines.addWidget(self.boxes[0])
            elif part == _REVIEWS:
                boxes = iter(self.boxes[1:])
                if letter.legend:
                    lines.addWidget(label(letter.legend, wrap=True))
                for number, review in enumerate(letter.reviews, 1):
                    lines.addLayout(
                        column(
                            label(f"Review {number}", "heading"), *(next(boxes) for _ in review), spacing=2
                        )
                    )
            else:
                lines.addWidget(label(part, wrap=True))
        lines.addStretch(1)
        return lines

    def _follow_the_cursor(self, box: TextBox) -> None:
        if page := self.sheet.widget():
            place = box.mapTo(page, box.cursorRect().center())
            self.sheet.ensureVisible(place.x(), place.y())

    def _take_changes(self, number: int) -> None:
        texts = self.letter.texts
        texts[number] = self.boxes[number].toPlainText()
        self._keep(texts)

    def _put_back(self) -> None:
        self._keep([self.letter.texts[0], *(each.original for each in self.letter.pieces)])
        self._step(0)

    def _keep(self, texts: Sequence[str]) -> None:
        letter = self._letters[self._number] = self.letter.with_texts(texts)
        self._desk.change("Edit letter", partial(keep_changes, letter=letter), (id(self), letter.paper.id))
        self._show_highlights()

    def _show_highlights(self) -> None:
        letter = self.letter
        found = self._proofs.highlighter.in_texts(letter.paper.id, letter.texts)
        parts = [Part(f"⚑ {point}\n", Style.ALERT) for point in self._proofs.points.get(letter.paper.id, ())]
        for box, text, highlights in zip(self.boxes, letter.texts, found, strict=True):
            box.highlight(highlights)
            for each in highlights:
                parts += [Part(each.why, Style.STRONG), Part(f"{quoted(text[each.start : each.end], 160)}\n")]
        is_approved = letter.is_approved_in(self._desk.project)
        if letter.decision.label and not is_approved and letter.has_approved_text_in(self._desk.project):
            parts.insert(0, Part(f"{_READ_BEFORE}\n", Style.STRONG))
        elif not any(found):
            parts.append(Part(f"{_NO_HIGHLIGHT}\n"))
        self.notes.show_parts([*parts, Part(_HOW_TO_EDIT, Style.MUTED)])
        self._restore.setVisible(any(each.text != each.original for each in letter.pieces))
        approved = " ✓ Approved" if is_approved else ""
        self.position.setText(
            f"{self._noun.capitalize()} {self._number + 1:,} of {len(self._letters):,}{approved}"
        )

    def _approve(self) -> None:
        self._desk.change("Approve letter", partial(approve, read=[self.letter]))
        self._go_on()

    def _go_on(self) -> None:
        """To the next letter that is not approved. Those that were skipped stay unread."""
        later = range(self._number, len(self._letters))
        unread = (each for each in later if not self._letters[each].is_approved_in(self._desk.project))
        if (number := next(unread, None)) is None:
            self.accept()
        else:
            self._step(number - self._number)

    def _find_the_plain_ones(self) -> None:
        self._task.start(
            partial(without_a_highlight, self._desk.project, self._proofs, self._unread),
            self._approve_unread,
            self._desk.show_error,
        )

    def _approve_unread(self, plain: Sequence[Letter]) -> None:
        if not plain:
            allow_unless(
                f"Every {self._noun} that is left has a highlight, or something else to check.", self._in_bulk
            )
            self._in_bulk.setText(f"Every {self._noun} that is left needs a look")
            return
        warning = (
            f"Nobody has read {counted(len(plain), self._noun)} that PeerDesk found nothing in. PeerDesk "
            f"misses most private remarks, so the {self._readers} may get words that were meant only for you."
        )
        if question.confirm(self, warning, "Approve them unread"):
            self._desk.change("Approve letters unread", partial(approve, read=plain))
            self._number = 0
            self._go_on()
