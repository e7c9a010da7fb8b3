"""The ways out: the chair's own server, and drafts for a mail program."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from peerdesk.files.smtp import Connection, Dropped, Halted, Refused, Server, connected
from peerdesk.files.writing.folders import new_folder, safe_stem, write_numbered
from peerdesk.files.writing.mail import Attachment, Draft, addresses, as_draft, as_message
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import write_tables
from peerdesk.model.errors import InputError
from peerdesk.model.mail import Dispatch, Fate, Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted
from peerdesk.workflow.mail.outbox import Due, draft_of, name_of_message, outbox
from peerdesk.workflow.mail.pdfs import checked_pdfs
from peerdesk.workflow.mail.requests import packed
from peerdesk.workflow.mail.sent_log import append_to, dispatch_of, with_fate, with_log
from peerdesk.workflow.project import Project

Keys = Collection[tuple[Kind, str]]
_UNANSWERED = (
    "The server never said whether it took this message. Ask the recipient, or look in your mailbox."
)
_DRAFTED = "You took it from PeerDesk to send it yourself. Mark it as sent once you have."


@dataclass
class Report:
    sent: int = 0
    problems: list[str] = field(default_factory=list)
    left: int = 0
    """Those that were not tried."""

    def __str__(self) -> str:
        sentences = [f"PeerDesk sent {counted(self.sent, 'message')}.", *self.problems[:3]]
        if len(self.problems) > 3:
            sentences.append(f"The list shows {counted(len(self.problems) - 3, 'more problem')}.")
        if self.left:
            sentences.append(f"You can send the other {self.left:,} later. Nothing is lost.")
        return " ".join(sentences)


@dataclass(frozen=True)
class Written:
    """A message as files."""

    dispatch: Dispatch
    draft: Path
    attachment: Path | None


def send(
    project: Project, keys: Keys, server: Server, log: Path, monitor: Monitor, is_stopped: Callable[[], bool]
) -> Report:
    """What became of each message is in the log, however this ends."""
    # Another window may have sent some of them.
    project = with_log(project, log)
    messages, sender, report = _due(project, keys, monitor), _sender(project), Report()
    with connected(server) as connection:
        for number, message in enumerate(messages, 1):
            if is_stopped():
                report.left = len(messages) - number + 1
                break
            monitor.part((number - 1) / len(messages), 1, f"Sending message {number:,} of {len(messages):,}")
            draft, name = draft_of(project, message), name_of_message(project, message)
            dispatch = dispatch_of(message, draft, Fate.PERHAPS_SENT, _UNANSWERED)
            data = as_message(draft, sender, _attachment(project, message), dispatch.id)
            try:
                _deliver(connection, sender, dispatch, data, log, report)
            except (Refused, Halted, Dropped) as error:
                report.problems.append(f"{name}: {error}")
                if not isinstance(error, Refused):
                    report.problems.insert(0, report.problems.pop())
                    report.left = len(messages) - number
                    break
    return report


def _deliver(
    connection: Connection, sender: str, dispatch: Dispatch, data: bytes, log: Path, report: Report
) -> None:
    try:
        refused = connection.announce(sender, dispatch.to, len(data))
        reasons = " ".join(refused.values())
        if len(refused) == len(dispatch.to):
            raise Refused(reasons)
        dispatch = replace(dispatch, to=tuple(each for each in dispatch.to if each not in refused))
        append_to(log, [dispatch])
        connection.hand_over(data)
    except (Refused, Halted) as error:
        append_to(log, [with_fate(dispatch, Fate.NOT_SENT, str(error))])
        raise
    append_to(log, [with_fate(dispatch, Fate.SENT, "")])
    report.sent += 1
    if refused:
        rest = replace(dispatch, id=f"{dispatch.id}-refused", to=tuple(refused))
        append_to(log, [with_fate(rest, Fate.NOT_SENT, reasons)])
        raise Refused(f"{reasons} The other authors have their letter.")


def send_a_test(project: Project, keys: Keys, server: Server, monitor: Monitor) -> None:
    """The first of these messages goes to the chair alone."""
    sender = _sender(project)
    for message in _due(project, keys, monitor)[:1]:
        draft = draft_of(project, message)
        body = f"This is a test. The message below has not gone to {', '.join(draft.to)}.\n\n{draft.body}"
        test = Draft((sender,), f"Test: {draft.subject}", body)
        data = as_message(test, sender, _attachment(project, message), secrets.token_hex(16))
        with connected(server) as connection:
            if refused := connection.announce(sender, test.to, len(data)):
                raise Refused(refused[sender])
            connection.hand_over(data)


def write_drafts(project: Project, keys: Keys, parent: Path, monitor: Monitor) -> list[Written]:
    """Into a new folder, with a mail-merge file and the attachments beside it."""
    messages, written, rows = _due(project, keys, monitor), [], []
    with new_folder(parent, "letters" if messages[0].kind is Kind.LETTER else "messages") as folder:
        for number, message in enumerate(monitor.over(messages), 1):
            draft, attachment = draft_of(project, message), _attachment(project, message)
            eml = as_draft(draft, project.round.settings.chair_email, attachment)
            path = write_numbered(folder, number, f"{safe_stem(name_of_message(project, message))}.eml", eml)
            beside = write_numbered(folder, number, *attachment) if attachment else None
            written.append(Written(dispatch_of(message, draft, Fate.PERHAPS_SENT, _DRAFTED), path, beside))
            rows.append(("; ".join(draft.to), draft.subject, draft.body, beside.name if beside else ""))
        table = OutputTable("Mail merge", ["to", "subject", "body", "attachment"], rows)
        write_tables(folder / "mail merge.csv", [table])
    return written


def _due(project: Project, keys: Keys, monitor: Monitor) -> Sequence[Due]:
    """Worked out again, so that nothing leaves on the word of a page that is behind."""
    wanted, needs_pdfs = set(keys), any(kind is Kind.ASSIGNMENT for kind, _ in keys)
    pdfs = checked_pdfs(project, monitor.part(0, 0, "Checking the PDFs")) if needs_pdfs else {}
    messages = [each for each in outbox(project, pdfs) if isinstance(each, Due) and each.key in wanted]
    if not messages:
        raise InputError("These messages have already gone.")
    return messages


def _sender(project: Project) -> str:
    if not (found := addresses(project.round.settings.chair_email)):
        raise InputError("Give your own email address, such as ann@example.org. The messages come from it.")
    return found[0]


def _attachment(project: Project, message: Due) -> Attachment | None:
    return packed(project, message.parcel) if message.parcel else None
