"""What the Mail step shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from peerdesk.files.writing.mail import Draft
from peerdesk.model.errors import InputError
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.prose import Part, Style
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.decisions.deciding import undecided
from peerdesk.workflow.decisions.places import running_counts, too_many
from peerdesk.workflow.mail.highlights import Highlighter, language_identifier
from peerdesk.workflow.mail.letter_points import points_about
from peerdesk.workflow.mail.letters import Letter, discussion_texts, letters
from peerdesk.workflow.mail.outbox import (
    NO_ADDRESS,
    Due,
    Gone,
    Message,
    MessageState,
    outbox,
    unread_discussions,
)
from peerdesk.workflow.mail.pdfs import Pdf, checked_pdfs
from peerdesk.workflow.mail.templates import drafted
from peerdesk.workflow.project import Project

_COUNTED_AS = {
    MessageState.READY: "ready to send",
    MessageState.WAITING: "waiting",
    MessageState.PERHAPS_SENT: "perhaps sent",
    MessageState.SENT: "sent",
    MessageState.OUT_OF_DATE: "out of date",
}


@dataclass(frozen=True, eq=False)
class MailView:
    project: Project
    messages: Mapping[Kind, Sequence[Message]]
    """Only the kinds that have any."""
    pdfs: Mapping[str, Pdf]
    about_the_letters: str
    unread_discussions: Sequence[str] = ()
    """The papers whose reviews the chair must approve before a packet can go."""

    def due(self, kind: Kind) -> list[Due]:
        return [each for each in self.messages.get(kind, ()) if isinstance(each, Due)]

    @property
    def most_pressing(self) -> Kind:
        second_looks = [kind for kind in Kind if kind.is_a_second_look and self.due(kind)]
        if second_looks and undecided(self.project):
            return second_looks[0]
        if Kind.LETTER in self.messages:
            return Kind.LETTER
        with_news = (kind for kind in (Kind.ASSIGNMENT, Kind.BIDS) if self.due(kind))
        # Reminders are ready as soon as the invitations have gone, but are not due until reviews come.
        others = [kind for kind in self.messages if kind is not Kind.REMINDER or self.project.standings]
        return next(with_news, (others or [Kind.REMINDER])[-1])

    def deadlines(self, kind: Kind) -> list[str]:
        """The settings that these messages take theirs from."""
        if kind.is_a_second_look or any(each.contents.template == "one more" for each in self.due(kind)):
            return ["second_deadline"]
        return [] if kind is Kind.LETTER else ["deadline" if self.project.draw else "bid_deadline"]

    def summary(self, kind: Kind) -> str:
        states = [each.state for each in self.messages[kind]]
        counts = {words: states.count(state) for state, words in _COUNTED_AS.items() if state in states}
        parts = (f"{count:,} {'is' if count == 1 else 'are'} {words}" for words, count in counts.items())
        return f"Of {counted(len(states), 'letter' if kind is Kind.LETTER else 'message')}, {listed(parts)}."


@dataclass(frozen=True, eq=False)
class Proofs:
    """The letters, with all that the chair needs to read them."""

    letters: Sequence[Letter]
    points: Mapping[str, Sequence[str]]
    highlighter: Highlighter


def mail_view(project: Project, monitor: Monitor) -> MailView:
    pdfs = checked_pdfs(project, monitor.part(0, 0.9, "Checking the PDFs"))
    found = outbox(project, pdfs)
    messages = {kind: own for kind in Kind if (own := [each for each in found if each.kind is kind])}
    about_the_letters = _about_the_letters(project) if Kind.LETTER in messages else ""
    is_due = any(isinstance(each, Due) for each in messages.get(Kind.DISCUSSION, ()))
    return MailView(project, messages, pdfs, about_the_letters, unread_discussions(project) if is_due else ())


def _about_the_letters(project: Project) -> str:
    sentences = [too_many(running_counts(project, project.ranking_settings.places))]
    if papers := [each for each in undecided(project) if not project.chairs.is_anothers(each)]:
        sentences.append(
            f"There is no decision, and so no letter, for {project.workshop.papers_phrase(papers, 1)}."
        )
    return " ".join(sentences).strip()


def proofs_of(project: Project, papers: Sequence[str], kind: Kind = Kind.LETTER) -> Proofs:
    language_identifier()
    found = letters(project, papers) if kind is Kind.LETTER else discussion_texts(project, papers)
    return Proofs(found, points_about(project, found), Highlighter(project))


def without_a_highlight(
    project: Project, proofs: Proofs, unread: Sequence[Letter], monitor: Monitor
) -> list[Letter]:
    """And without a point to check. Reviews that the chair has approved are not searched again."""

    def is_plain(letter: Letter) -> bool:
        texts = letter.texts[:1] if letter.has_approved_text_in(project) else letter.texts
        return not any(proofs.highlighter.in_texts(letter.paper.id, texts))

    return [each for each in monitor.over(unread) if not proofs.points.get(each.paper.id) and is_plain(each)]


def remark_on(message: Message) -> str:
    if isinstance(message, Gone):
        dispatch = message.dispatch
        if message.state is not MessageState.OUT_OF_DATE:
            return dispatch.remark or dispatch.time
        when = f" on {dispatch.time}" if dispatch.time else ""
        since = "You have asked for it again." if dispatch.is_reopened else "A newer message takes its place."
        return f"It was {dispatch.fate.value}{when}. {since}"
    if not (message.obstacle or message.contents.to):
        return NO_ADDRESS
    return message.obstacle or message.remark


def message_in_full(project: Project, message: Message) -> list[Part]:
    is_fine = message.state is MessageState.SENT
    parts = [Part(remark, Style.MUTED if is_fine else Style.ALERT)] if (remark := remark_on(message)) else []
    if isinstance(message, Due):
        return [*parts, *(each for each in preview_of(project, message) if each not in parts)]
    dispatch = message.dispatch
    return [*parts, *_as_an_email(Draft(dispatch.to, dispatch.subject, dispatch.body), "")]


def preview_of(project: Project, message: Due) -> list[Part]:
    try:
        return _as_an_email(drafted(project, message.contents), message.parcel.name if message.parcel else "")
    except InputError as error:
        return [Part(str(error), Style.ALERT)]


def _as_an_email(draft: Draft, attachment: str) -> list[Part]:
    headers = {"To": ", ".join(draft.to), "Subject": draft.subject, "Attached": attachment}
    parts = [Part(f"{name}: {text}", Style.STRONG) for name, text in headers.items() if text]
    return [*parts, Part(f"\n{draft.body}")]
