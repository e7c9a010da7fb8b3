"""Where the chair stands in each step, and what to do next. It is computed from the project, never stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from peerdesk.model.chairs import FIRST
from peerdesk.model.mail import Kind
from peerdesk.model.wording import counted, listed
from peerdesk.workflow.bids.bidding import asked_for_bids, bidders, yet_to_bid
from peerdesk.workflow.chairs.naming import what_is_due
from peerdesk.workflow.data.answering import step_for_returned_sheets, why_incomplete
from peerdesk.workflow.data.conflicts import reviewers_to_check
from peerdesk.workflow.data.fit import fit_shares
from peerdesk.workflow.data.words import data_summary
from peerdesk.workflow.decisions.deciding import decided, grades_by_paper, undecided
from peerdesk.workflow.decisions.waiting_list import free_places
from peerdesk.workflow.mail.outbox import Due, MessageState, outbox
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.uploading import platform_of
from peerdesk.workflow.panels.warnings import about_own_papers, seats_in_doubt
from peerdesk.workflow.project import Export, Project
from peerdesk.workflow.reviews.concerns import Trouble, concerns
from peerdesk.workflow.reviews.missing_reviews import SeatState, tallies
from peerdesk.workflow.stale_exports import why_out_of_date
from peerdesk.workflow.steps import Step


class State(Enum):
    NOT_READY = auto()
    """It waits for an earlier step, or this workshop does without it."""
    TO_DO = auto()
    ATTENTION = auto()
    OUT_OF_DATE = auto()
    DONE = auto()


@dataclass(frozen=True)
class Progress:
    state: State = State.NOT_READY
    sentence: str = ""
    count: str = ""
    """What needs attention, such as "3 missing"."""

    @property
    def is_urgent(self) -> bool:
        return self.state in (State.ATTENTION, State.OUT_OF_DATE)

    @property
    def mark(self) -> str:
        marks = {
            State.TO_DO: "○ To do",
            State.ATTENTION: f"⚑ {self.count}",
            State.OUT_OF_DATE: "⚑ Out of date",
            State.DONE: "✓ Done",
        }
        return marks.get(self.state, "")


def progress_of(project: Project) -> dict[Step, Progress]:
    return {
        Step.DATA: _data(project),
        Step.BIDS: _bids(project),
        Step.ASSIGN: _assign(project),
        Step.PANELS: _panels(project),
        Step.REVIEWS: _reviews(project),
        Step.RANKING: _ranking(project),
        Step.DECISIONS: _decisions(project),
        Step.MAIL: _mail(project),
    }


def next_step(progress: Mapping[Step, Progress]) -> Step | None:
    """None once all is done. A review that never came must not hold up a chair who is deciding."""
    open_steps = [step for step, each in progress.items() if each.state not in (State.NOT_READY, State.DONE)]
    if progress[Step.DECISIONS].state is State.DONE:
        return Step.MAIL if Step.MAIL in open_steps else None
    if progress[Step.DECISIONS].is_urgent:
        return Step.DECISIONS
    first = next(iter(open_steps), Step.DECISIONS)
    # No review comes until the reviewers have been told.
    return Step.MAIL if first is Step.REVIEWS and Step.MAIL in open_steps else first


def _has_grades(project: Project) -> bool:
    return any(review.grade is not None for review in project.reviews)


def _data(project: Project) -> Progress:
    questions, people = len(project.reading.questions), len(reviewers_to_check(project))
    # A card shows its questions first, so it is counted only once they are answered.
    asked = {(each.place.file, each.place.sheet) for each in project.reading.questions if each.place}
    cards = sum((each.sheet.file, each.sheet.name) not in asked for each in project.reading.unconfirmed)
    tasks = [
        (cards, f"confirm how PeerDesk reads {counted(cards, 'table')}"),
        (questions, f"answer {counted(questions, 'question')} about your files"),
        (people, f"check the conflicts of {counted(people, 'reviewer')}"),
    ]
    if attention := _attention(tasks):
        return attention
    if due := what_is_due(project):
        return Progress(State.ATTENTION, due, "A copy is due")
    workshop = project.workshop
    if not (workshop.papers or workshop.reviewers):
        return Progress()
    if not (workshop.can_assign or project.standings):
        return Progress(State.TO_DO, f"Add the list of {'reviewers' if workshop.papers else 'papers'}.")
    return Progress(State.DONE, f"PeerDesk read {data_summary(project)}.")


def _bids(project: Project) -> Progress:
    workshop = project.workshop
    if not workshop.can_assign or project.chairs.own != FIRST:
        return Progress()
    everybody, silent = len(bidders(project)), len(yet_to_bid(project))
    if step_for_returned_sheets(project) is Step.BIDS:
        if attention := _attention([_about_returned_sheets(project)]):
            return attention
        if silent and asked_for_bids(project):
            sentence = f"You are waiting for the bids of {counted(silent, 'reviewer')}. You can remind them."
            return Progress(State.ATTENTION, sentence, f"{silent:,} missing")
        if not fit_shares(workshop, project.settings):
            return Progress(
                State.TO_DO, "Ask for bids, so that people get papers that suit them. You can skip this."
            )
    if silent == everybody:
        return Progress()
    return Progress(
        State.DONE, f"You have bids from {everybody - silent:,} of {counted(everybody, 'reviewer')}."
    )


def _about_returned_sheets(project: Project) -> tuple[int, str]:
    questions = len(project.inbox.questions)
    return questions, f"answer {counted(questions, 'question')} about the returned sheets"


def _assign(project: Project) -> Progress:
    if project.draw:
        return Progress(State.DONE, "You have drawn the assignment.")
    # A chair who brings reviews and has drawn nothing has assigned the papers elsewhere.
    if not project.workshop.can_assign or project.standings or project.chairs.own != FIRST:
        return Progress()
    if project.outcome and not project.is_current(project.outcome):
        return Progress(State.OUT_OF_DATE, "The data or settings have changed. Open this step to update it.")
    return Progress(State.TO_DO, "Set the loads, choose how random the assignment is, and draw it.")


def _panels(project: Project) -> Progress:
    if not project.workshop.can_assign or project.draw is None:
        return Progress()
    panels = Panels.of(project)
    if to_draw := about_own_papers(panels):
        return Progress(State.ATTENTION, to_draw, "To draw")
    if panels.damage:
        return Progress(State.OUT_OF_DATE, "The data has changed since the draw. Repair the panels.")
    if outdated := why_out_of_date(project, Export.PANELS):
        return Progress(State.OUT_OF_DATE, outdated)
    seats = len(seats_in_doubt(panels))
    task = f"check {counted(seats, 'assigned pair')} with a possible conflict"
    if attention := _attention([(seats, task)]):
        return attention
    if Export.PANELS in project.exports:
        return Progress(State.DONE, "You have exported the file for your platform.")
    if (platform := platform_of(project)) and not project.standings:
        return Progress(State.TO_DO, f"Export the file for {platform}, and upload it there.")
    return Progress(State.DONE, "The panels are drawn, and you can export them.")


def _reviews(project: Project) -> Progress:
    if step_for_returned_sheets(project) is not Step.REVIEWS:
        return Progress()
    held = sum(each.status.is_held for each in project.standings)
    tasks = [_about_returned_sheets(project), (held, f"decide about {counted(held, 'review')} on hold")]
    if attention := _attention(tasks):
        return attention
    if not project.standings:
        if project.draw is None:
            return Progress()
        return Progress(State.TO_DO, "Add the reviews as they come.")
    unread = sum(question.affects_ranking for question in project.reading.questions)
    task = f"answer {counted(unread, 'question')} about the reviews on the Data step"
    if attention := _attention([(unread, task)]):
        return attention
    to_check = [each for each in concerns(project) if each.is_open]
    count = len(to_check)
    attention = _attention([(count, f'look at {counted(count, "line")} under "Needs attention"')])
    if attention and any(each.trouble is Trouble.REMARK for each in to_check):
        return attention
    if missing := sum(len(tally[SeatState.MISSING]) for tally in tallies(project)[0]):
        sentence = f"You are waiting for {counted(missing, 'review')}. You can send reminders."
        return Progress(State.ATTENTION, sentence, f"{missing:,} missing")
    return attention or Progress(State.DONE, f"You have {counted(len(project.reviews), 'review')}.")


def _ranking(project: Project) -> Progress:
    if not _has_grades(project):
        return Progress()
    tasks = [
        (len(why_incomplete(project)), "finish checking your files, since that may change the ranking"),
        (int(not project.ledger.grading.chosen.is_confirmed), "confirm the scale of the grades"),
    ]
    return _attention(tasks) or Progress(State.DONE, "The papers are ranked.")


def _decisions(project: Project) -> Progress:
    decisions, grades = decided(project), grades_by_paper(project)
    if not decisions:
        return Progress(State.TO_DO, "Decide which papers to accept.") if _has_grades(project) else Progress()
    if changed := sum(
        each.grades != grades[paper]
        for paper, each in decisions.items()
        if not project.chairs.is_anothers(paper)
    ):
        sentence = f"The grades of {counted(changed, 'paper')} have changed since you decided."
        return Progress(State.OUT_OF_DATE, sentence)
    theirs = sum(map(project.chairs.is_anothers, undecided(project)))
    if count := len(undecided(project)) - theirs:
        return Progress(State.ATTENTION, f"Decide on {counted(count, 'more paper')}.", f"{count:,} to decide")
    if theirs:
        return Progress(
            State.DONE, f"Your co-chair's next copy may bring {counted(theirs, 'more decision')}."
        )
    if free := len(free_places(project)):
        sentence = "An accepted paper is withdrawn. You can give its place to one on the waiting list."
        return Progress(State.ATTENTION, sentence, counted(free, "free place"))
    if outdated := why_out_of_date(project, Export.DECISIONS):
        return Progress(State.OUT_OF_DATE, outdated)
    sentence = "Every paper has a decision."
    if platform_of(project) == "HotCRP" and Export.DECISIONS not in project.exports:
        sentence += " You have not exported the decisions for HotCRP."
    return Progress(State.DONE, sentence)


def _mail(project: Project) -> Progress:
    """Requests for bids and reminders are for the chair to choose, so they never wait here."""
    is_deciding = bool(decided(project))
    is_told_here = bool(project.sent or project.round.queries or project.round.discussed)
    if not (is_deciding or is_told_here) and (project.standings or platform_of(project)):
        return Progress()
    everything = outbox(project, {})
    second_looks = [each for each in everything if each.kind.is_a_second_look and isinstance(each, Due)]
    if second_looks and undecided(project):
        count = len(second_looks) + sum(
            each.kind is Kind.ASSIGNMENT and isinstance(each, Due) for each in everything
        )
        return Progress(
            State.ATTENTION, f"Send {counted(count, 'message')} to the reviewers.", f"{count:,} to send"
        )
    kind, noun = (Kind.LETTER, "letter") if is_deciding else (Kind.ASSIGNMENT, "message")
    messages = [each for each in everything if each.kind is kind]
    due = [each for each in messages if isinstance(each, Due)]
    if unread := sum(each.is_unread for each in due):
        return Progress(State.ATTENTION, f"Read and approve {counted(unread, noun)}.", f"{unread:,} to read")
    if due:
        whom = "authors" if is_deciding else "reviewers"
        return Progress(
            State.ATTENTION, f"Send {counted(len(due), noun)} to the {whom}.", f"{len(due):,} to send"
        )
    unsure = sum(each.state is MessageState.PERHAPS_SENT for each in messages)
    if attention := _attention([(unsure, f"say whether you have sent {counted(unsure, noun)}")]):
        return attention
    if not (messages and is_deciding):
        return Progress()
    return Progress(State.DONE, "The letters are sent.")


def _attention(tasks: Sequence[tuple[int, str]]) -> Progress | None:
    """Each task comes with the number of things that it is about."""
    if not (total := sum(count for count, _ in tasks)):
        return None
    sentence = f"Please {listed(words for count, words in tasks if count)}."
    return Progress(State.ATTENTION, sentence, f"{total:,} to check")
