"""Every message with its state: those that are due, and those that have gone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import takewhile

from peerdesk.files.writing.mail import Draft
from peerdesk.model.errors import InputError
from peerdesk.model.mail import Dispatch, Fate, Kind
from peerdesk.model.wording import counted
from peerdesk.model.workshop import SIDES, ids_among
from peerdesk.workflow.data.answering import step_with_questions, why_incomplete, why_unconfirmed
from peerdesk.workflow.mail.audiences import unconfirmed_columns
from peerdesk.workflow.mail.letters import contents_of, discussion_texts, letters
from peerdesk.workflow.mail.pdfs import Pdf
from peerdesk.workflow.mail.requests import Parcel, Requests, Threads, has_reached
from peerdesk.workflow.mail.second_look import second_look
from peerdesk.workflow.mail.templates import Contents, drafted
from peerdesk.workflow.panels.panels import sound_panels
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.discussion import discussed_reviews

UNREAD = "Read and approve it first."
_UNREAD_REVIEWS = "First read and approve the reviews that it shows."
NO_ADDRESS = "There is no usable email address."


class MessageState(Enum):
    WAITING = "Waiting"
    READY = "Ready"
    PERHAPS_SENT = "Perhaps sent"
    SENT = "Sent"
    OUT_OF_DATE = "Out of date"


@dataclass(frozen=True)
class Due:
    """A message that has not gone yet."""

    kind: Kind
    about: str
    told: tuple[tuple[str, str], ...]
    contents: Contents
    parcel: Parcel | None = None
    obstacle: str = ""
    """Why it may not leave by any way."""
    remark: str = ""
    is_unread: bool = False

    @property
    def state(self) -> MessageState:
        return MessageState.WAITING if self.obstacle or not self.contents.to else MessageState.READY

    @property
    def key(self) -> tuple[Kind, str]:
        return self.kind, self.about

    @property
    def papers_to_read(self) -> list[str]:
        """Those whose reviews it passes on."""
        if self.kind is Kind.LETTER:
            return [self.about]
        return [paper for _, paper in self.told] if self.kind is Kind.DISCUSSION else []


@dataclass(frozen=True)
class Gone:
    dispatch: Dispatch
    about: str
    """The id that its paper or reviewer has now."""
    state: MessageState

    @property
    def kind(self) -> Kind:
        return self.dispatch.kind

    @property
    def key(self) -> str:
        return self.dispatch.id


Message = Due | Gone


def outbox(project: Project, pdfs: Mapping[str, Pdf]) -> list[Message]:
    """Those that are due come first."""
    ids = {side: ids_among(project.workshop.with_the_absent(side)) for side in SIDES}
    threads: dict[tuple[Kind, str], list[Dispatch]] = defaultdict(list)
    failures = {}
    for each in project.sent.values():
        key = each.kind, ids[each.kind.side].get(each.about, each.about)
        failures[key] = each.remark if each.fate is Fate.NOT_SENT else ""
        if each.fate is not Fate.NOT_SENT:
            threads[key].append(each)
    due, newest = list[Due](), {key: history[-1].told for key, history in threads.items()}
    for message in (*_requests(project, threads, pdfs), *_second_look(project, threads), *_letters(project)):
        newest[message.key] = message.told
        if new := _what_is_new(message, threads.get(message.key, ())):
            due.append(_with_template_checked(project, replace(new, remark=failures.get(new.key, ""))))
    gone = []
    for key, history in threads.items():
        # Each message of the second look is about papers of its own.
        current = history if key[0].is_a_second_look else _latest_run(history, newest[key])
        gone += [Gone(each, key[1], _state_of(each, each in current)) for each in history]
    return [*due, *gone]


def ready_for_drafts(messages: Sequence[Due]) -> list[Due]:
    """Without an address only if none has one. Among the others, it would be marked as sent with them."""
    free = [each for each in messages if not each.obstacle]
    return [each for each in free if each.contents.to] or free


def name_of_message(project: Project, message: Message) -> str:
    workshop = project.workshop
    return (
        workshop.paper_label(message.about)
        if message.kind is Kind.LETTER
        else workshop.reviewer_name(message.about)
    )


def draft_of(project: Project, message: Due) -> Draft:
    """The one door through which a message's text leaves."""
    if message.obstacle:
        raise InputError(
            f"The message for {name_of_message(project, message)} cannot go yet. {message.obstacle}"
        )
    return drafted(project, message.contents)


def _what_is_new(message: Due, history: Sequence[Dispatch]) -> Due | None:
    """Nobody gets the same again, but an address that was added, corrected or refused gets it now."""
    same = [each for each in _latest_run(history, message.told) if not each.is_reopened]
    to = tuple(each for each in message.contents.to if not any(has_reached(one, [each]) for one in same))
    if same and not to:
        return None
    return replace(message, contents=replace(message.contents, to=to))


def _latest_run(history: Sequence[Dispatch], told: tuple[tuple[str, str], ...]) -> list[Dispatch]:
    """Those that say this, and that nothing else has followed."""
    return list(takewhile(lambda each: each.told == told, reversed(history)))


def _state_of(dispatch: Dispatch, is_current: bool) -> MessageState:
    if dispatch.is_reopened or not is_current:
        return MessageState.OUT_OF_DATE
    return MessageState.SENT if dispatch.fate is Fate.SENT else MessageState.PERHAPS_SENT


def _with_template_checked(project: Project, message: Due) -> Due:
    try:
        drafted(project, message.contents)
    except InputError as error:
        return replace(message, obstacle=str(error))
    return message


def _requests(project: Project, threads: Threads, pdfs: Mapping[str, Pdf]) -> Iterator[Due]:
    unconfirmed = damaged = why_unconfirmed(project)
    if project.draw and not unconfirmed:
        try:
            sound_panels(project)
        except InputError as error:
            damaged = str(error)
    for each in Requests(project, threads, pdfs):
        # A reminder names only seats that still stand, so it need not wait for a repair.
        obstacle = damaged if each.kind is Kind.ASSIGNMENT else unconfirmed
        doubts = counted(len(each.papers_in_doubt), "PDF")
        waits = (
            f'First look at {doubts} that may name the authors, under "PDFs".' if each.papers_in_doubt else ""
        )
        yield Due(each.kind, each.reviewer, each.told, each.contents, each.parcel, obstacle or waits)


def _second_look(project: Project, threads: Threads) -> Iterator[Due]:
    if not (requests := list(second_look(project, threads))):
        return
    obstacle, unread = why_no_letters(project), set(unread_discussions(project))
    for each in requests:
        is_unread = each.kind is Kind.DISCUSSION and any(paper in unread for _, paper in each.told)
        waits = obstacle or (_UNREAD_REVIEWS if is_unread else "")
        yield Due(each.kind, each.reviewer, each.told, each.contents, each.parcel, waits, is_unread=is_unread)


def unread_discussions(project: Project) -> list[str]:
    has_columns_to_confirm = bool(unconfirmed_columns(project))
    texts = discussion_texts(
        project, (each for each in discussed_reviews(project) if each not in project.workshop.elsewhere)
    )
    return [each.paper.id for each in texts if has_columns_to_confirm or not each.is_approved_in(project)]


def _letters(project: Project) -> Iterator[Due]:
    found = letters(project)
    obstacle = why_no_letters(project) if found else ""
    has_columns_to_confirm = bool(found and unconfirmed_columns(project))
    for letter in found:
        is_unread = has_columns_to_confirm or not letter.is_approved_in(project)
        waits = obstacle or (f"{letter.change_of_mind} {UNREAD}".strip() if is_unread else "")
        yield Due(
            Kind.LETTER,
            letter.paper.id,
            letter.told,
            contents_of(project, letter),
            obstacle=waits,
            is_unread=is_unread,
        )


def why_no_letters(project: Project) -> str:
    if reason := why_unconfirmed(project):
        return reason
    if why_incomplete(project):
        step = step_with_questions(project)
        return f"Please answer the questions on the {step} step first. They may change which reviews count."
    return ""
