"""The Mail step."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton, QTabBar

from peerdesk.gui.dialogs import question
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.dialogs.round_settings import NamesReminder, ask_for_round_settings
from peerdesk.gui.pages.mail.by_hand import ByHand, record
from peerdesk.gui.pages.mail.pdfs import PdfsDialog
from peerdesk.gui.pages.mail.questions import ask_for_address, ask_what_authors_see
from peerdesk.gui.pages.mail.reader import Reader
from peerdesk.gui.pages.mail.sending import SendDialog
from peerdesk.gui.pages.mail.texts import TextsDialog
from peerdesk.gui.pages.page import ViewPage
from peerdesk.gui.pages.paper_pdf import choose_pdf_folder
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row, split
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.prose import ProsePane
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.table_model import Column, Contents, Emphasis
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted
from peerdesk.workflow.mail.audiences import unconfirmed_columns
from peerdesk.workflow.mail.outbox import Due, Gone, Message, MessageState, name_of_message
from peerdesk.workflow.mail.sent_log import marked_as_sent, reopened
from peerdesk.workflow.mail.templates import name_of_template
from peerdesk.workflow.mail.view import MailView, mail_view, message_in_full, proofs_of, remark_on
from peerdesk.workflow.project import Project
from peerdesk.workflow.steps import MAIL_TABS, Step

_EMPHASES = {
    MessageState.WAITING: Emphasis.FAIR,
    MessageState.READY: Emphasis.STRONG,
    MessageState.PERHAPS_SENT: Emphasis.ALERT,
    MessageState.OUT_OF_DATE: Emphasis.MUTED,
}


class MailPage(ViewPage[MailView]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.MAIL, "Who must be told?")
        self._task, self._by_hand = Task(self), ByHand(self, desk)
        """The task is the page's, since its worker may outlive a dialog."""
        self._dialog: Dialog | None = None
        self._chosen_kind: Kind | None = None
        self.kind = Kind.BIDS
        self.tabs, self.summary, self.banner = (
            QTabBar(expanding=False),
            label(role="lead", wrap=True),
            Banner(),
        )
        self.tabs.setAccessibleName("Kind of message")
        self.table, self.pane = Table("Messages", whole_rows=True), ProsePane("The selected message")
        for title in MAIL_TABS.values():
            self.tabs.addTab(title)
        self._read_one = button("Read it…", lambda: self._read(self._papers_to_read(self._selected)))
        self._address = button("Type the address…", lambda: ask_for_address(self, desk, self._selected[0]))
        self._send_some = button("", lambda: self._send(self._selected))
        self._send_myself = button("Send it myself…", lambda: self._by_hand.offer(self._selected[0]))
        self._mark = button("Mark as sent", lambda: record(desk, marked_as_sent(self._selected)))
        self._again = button("Prepare it again", self._prepare_again)
        self._pdfs = button("PDFs…", self._show_pdfs)
        self._columns = button("What the authors see…", partial(ask_what_authors_see, self, desk))
        self._read_all = button("", lambda: self._read(self._unread), primary=True)
        self._drafts = button("Write as drafts…", lambda: self._by_hand.write(self.view.due(self.kind)))
        self._send_all = button("", lambda: self._send(self.view.due(self.kind)))
        self._lay_out()
        self.tabs.currentChanged.connect(lambda number: self.show_tab(list(MAIL_TABS.values())[number]))
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        self.table.row_opened.connect(lambda: self._read_one.click() if self._read_one.isVisible() else None)

    def _lay_out(self) -> None:
        self.header.addWidget(ProgressStrip(self._task))
        self.header.addWidget(button("Workshop settings…", partial(ask_for_round_settings, self, self.desk)))
        tools = self._read_one, self._address, self._send_some, self._send_myself, self._mark, self._again
        both = split(self.table, boxed(column(self.pane, row(*tools, STRETCH), grow=self.pane)))
        both.setSizes([540, 560])
        texts = button("Edit the text…", self._edit_texts)
        bottom = row(texts, self._pdfs, self._columns, STRETCH, self._drafts, self._send_all, self._read_all)
        top = row(self.summary, search_box(self.table), grow=self.summary)
        self._names = NamesReminder(self.desk)
        self.set_body(column(self._names, self.banner, self.tabs, top, both, bottom, grow=both))

    @property
    def _selected(self) -> list[Message]:
        return [self.view.messages[self.kind][line] for line in self.table.selected_rows]

    @property
    def _unread(self) -> list[str]:
        """By paper."""
        papers = self._papers_to_read([each for each in self.view.due(self.kind) if each.is_unread])
        return [each for each in papers if self.kind is Kind.LETTER or each in self.view.unread_discussions]

    def _papers_to_read(self, messages: Sequence[Message]) -> list[str]:
        due = (each for each in messages if isinstance(each, Due))
        return list(dict.fromkeys(paper for each in due for paper in each.papers_to_read))

    def show_tab(self, title: str) -> None:
        self._chosen_kind = next(kind for kind in MAIL_TABS if MAIL_TABS[kind] == title)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        # The chair comes back for whatever is then due.
        if not event.spontaneous():
            self._chosen_kind = None
        super().hideEvent(event)

    def refresh(self) -> None:
        if not self._dialog:
            super().refresh()

    def view_of(self, project: Project, earlier: MailView | None, monitor: Monitor) -> MailView:
        return mail_view(project, monitor)

    def draw(self, view: MailView) -> None:
        if not view.messages:
            self._show_why_empty(view.project)
            return
        kind = self._chosen_kind = self._chosen_kind or view.most_pressing
        self.kind = kind if kind in view.messages else view.most_pressing
        with QSignalBlocker(self.tabs):
            for number, each in enumerate(MAIL_TABS):
                due = len(view.due(each))
                self.tabs.setTabVisible(number, each in view.messages)
                self.tabs.setTabText(number, f"{MAIL_TABS[each]} ({due:,})" if due else MAIL_TABS[each])
            self.tabs.setCurrentIndex(list(MAIL_TABS).index(self.kind))
        self.summary.setText(view.summary(self.kind))
        self._names.draw(view.project.round.settings, *view.deadlines(self.kind))
        with QSignalBlocker(self.table.selectionModel()):
            self.table.fill(*_columns_of(view.project, view.messages[self.kind]))
        if not self.table.selected_rows and self.table.source.rows:
            self.table.choose(self.table.source.rows[0])
        self._show_selected()
        self._show_ways_out(view)
        self.show_body()

    def _show_why_empty(self, project: Project) -> None:
        if project.workshop.can_assign or project.standings:
            step = Step.DECISIONS if project.draw or project.standings else Step.ASSIGN
            self.show_need("No message is due now.", (f"Go to {step}", partial(self.desk.go_to, step)))
        else:
            self.show_need_for_files("Messages need papers and reviewers.")

    def _show_ways_out(self, view: MailView) -> None:
        is_letters, due, unread = self.kind is Kind.LETTER, view.due(self.kind), len(self._unread)
        noun, ready = (
            "letter" if is_letters else "message",
            sum(each.state is MessageState.READY for each in due),
        )
        self._read_all.setText(
            f"Read {counted(unread, noun)}…"
            if is_letters
            else f"Read the reviews of {counted(unread, 'paper')}…"
        )
        self._send_all.setText(f"Send {counted(ready, noun)}…" if ready else "Send…")
        self._send_all.setProperty("role", "" if unread else "primary")
        self._send_all.style().polish(self._send_all)
        why_not = next(map(remark_on, due), "Nothing new is waiting here.")
        allow_unless("" if ready else why_not, self._send_all)
        allow_unless(why_not if all(each.obstacle for each in due) else "", self._drafts)
        self._read_all.setVisible(bool(unread))
        self._columns.setVisible(is_letters or self.kind is Kind.DISCUSSION)
        self._pdfs.setVisible(self.kind is Kind.ASSIGNMENT)
        problems = sum(not each.goes_out and each.verdict is None for each in view.pdfs.values())
        if self._chosen_kind is Kind.REMINDER and self.kind is not Kind.REMINDER:
            untold = view.due(Kind.ASSIGNMENT)
            way = ("They already know their papers", lambda: record(self.desk, marked_as_sent(untold)))
            why = "Nobody can be reminded. PeerDesk reminds only those whose request is marked as sent."
            self.banner.say("info", why, [way] if untold else [])
        elif self.kind is Kind.ASSIGNMENT and due and problems and view.project.round.settings.attaches_pdfs:
            warning = f"PeerDesk cannot attach {counted(problems, 'PDF')} as things stand."
            self.banner.say("caution", warning, [("Show the PDFs", self._show_pdfs)])
        else:
            self.banner.say("caution", view.about_the_letters if is_letters and due else "")

    def _show_selected(self) -> None:
        selected = self._selected
        due = [each for each in selected if isinstance(each, Due)]
        states, is_one = {each.state for each in selected}, len(selected) == 1
        self.pane.show_parts(message_in_full(self.view.project, selected[0]) if is_one else [])
        self.pane.allow_copying(not any(each.obstacle for each in due))
        self._send_some.setText("Send only this…" if is_one else "Send only these…")
        is_reopened = any(isinstance(each, Gone) and each.dispatch.is_reopened for each in selected)
        shown: dict[QPushButton, object] = {
            self._read_one: due and is_one and due[0].papers_to_read,
            self._address: due and is_one and (due[0].remark or not due[0].contents.to),
            self._send_some: MessageState.READY in states and not (is_one and due[0].remark),
            self._send_myself: due and is_one and not due[0].obstacle,
            self._mark: due or is_reopened or MessageState.PERHAPS_SENT in states,
            self._again: states and states <= {MessageState.SENT, MessageState.PERHAPS_SENT},
        }
        for each, is_shown in shown.items():
            each.setVisible(bool(is_shown))

    def _prepare_again(self) -> None:
        selected = self._selected
        warning = (
            f"This offers {counted(len(selected), 'message')} again, for people who may already have it."
        )
        if question.confirm(self, warning, "Prepare again"):
            record(self.desk, reopened(selected))

    def _open(self, dialog: Dialog) -> None:
        """The step waits while it is open, since each key in the dialog may be an edit."""
        self._dialog = dialog
        dialog.finished.connect(self._resume)
        dialog.open()

    def _resume(self) -> None:
        self._dialog = None
        self.refresh()

    def _read(self, papers: Sequence[str]) -> None:
        if unconfirmed_columns(self.desk.project):
            ask_what_authors_see(self, self.desk, then=partial(self._read, papers))
            return
        project, kind = self.desk.project, self.kind
        self._task.start(
            lambda _: proofs_of(project, papers, kind),
            lambda proofs: self._open(Reader(self, self.desk, self._task, proofs)),
            self.desk.show_error,
        )

    def _send(self, messages: Sequence[Message]) -> None:
        ready = [each for each in messages if isinstance(each, Due) and each.state is MessageState.READY]
        self._open(SendDialog(self, self.desk, self._task, ready))

    def _edit_texts(self) -> None:
        due = [each for kind in Kind for each in self.view.due(kind)]
        first = next(
            (each for each in (*self._selected, *self.view.due(self.kind)) if isinstance(each, Due)), None
        )
        self._open(TextsDialog(self, self.desk, due, first))

    def _show_pdfs(self) -> None:
        if self.desk.project.round.pdf_folder or choose_pdf_folder(self, self.desk):
            self._open(PdfsDialog(self, self.desk, self._task))


def _columns_of(project: Project, messages: Sequence[Message]) -> Contents:
    title = "Paper" if messages[0].kind is Kind.LETTER else "Reviewer"
    columns = [
        Column(title, lambda line: name_of_message(project, messages[line]), stretch=True),
        Column(
            "State",
            lambda line: messages[line].state.value,
            emphasis=lambda line: _EMPHASES.get(messages[line].state),
        ),
        Column("Details", lambda line: remark_on(messages[line]) or _gist(messages[line]), stretch=True),
    ]
    return columns, [each.key for each in messages]


def _gist(message: Message) -> str:
    return name_of_template(message.contents.template) if isinstance(message, Due) else ""
