"""What must be settled before the letters are written."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Status
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.workflow.data.answering import step_with_questions, why_incomplete, why_unconfirmed
from peerdesk.workflow.data.possible_conflicts import reviewed_in_doubt
from peerdesk.workflow.decisions.audiences import columns_of, is_for_authors, unconfirmed_columns
from peerdesk.workflow.decisions.deciding import decided, grades_by_paper
from peerdesk.workflow.decisions.letters import Letter, goes_into_the_letter, letters
from peerdesk.workflow.decisions.redacting import redactions, rule_on, spans_of
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.amendments import TEXT
from peerdesk.workflow.reviews.drafts import Message, write_drafts
from peerdesk.workflow.reviews.missing_reviews import SeatState, tallies
from peerdesk.workflow.reviews.review_status import Standing
from peerdesk.workflow.reviews.templates import letter_kind, template_of

_HOW_TO_REDACT = "To remove more text, select the words on the Reviews step."
_HOW_TO_EXCLUDE = "If the reviewer has a conflict, exclude the review on the Reviews step."
_HOW_TO_SETTLE = 'Confirm or dismiss the conflict on the Data step, under "Possible conflicts".'
_HOW_TO_INCLUDE = "To put a review into the letter, give it a grade or count it on the Reviews step."


class Fault(Enum):
    PASSAGE = "A passage"
    REDACTION_LAPSED = (
        "Text that you removed from the letter has since changed. Read what the reviews say now."
    )
    CORRECTION_LAPSED = "A newer sheet replaced text that you had corrected. Read what the reviews say now."
    CONFLICT_STATED = "A review that counts mentions a conflict of interest."
    CONFLICT_POSSIBLE = "A review counts although its reviewer has a possible conflict."
    UNDECIDED = "It has no decision, so it gets no letter."
    OUTDATED = "Its grades have changed since you decided."
    REVIEWS_OWED = "Not all of its reviews have come in."
    NO_ADDRESS = "There is no usable email address for its authors."
    REVIEW_LEFT_OUT = "Its letter leaves out a review that is on hold or has no grade."
    NO_TEXT = "Its letter has no review text."
    META_REVIEW_UNUSED = "It has a meta-review, but its template has no field {meta_review}."


@dataclass(frozen=True)
class Matter:
    fault: Fault
    paper: str
    why: str
    passage: str = ""
    state: str = ""
    """What a pass covers. When this changes, the chair is asked again."""
    detail: str = ""
    """What the chair needs to read before passing it."""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.fault.name, self.paper, self.state


def open_matters(project: Project, found: Sequence[Letter]) -> list[Matter]:
    """Those that could leak come first."""
    passages = [
        Matter(Fault.PASSAGE, each.paper, one.why, one.text) for each in found for one in each.waiting
    ]
    faults = (
        *_lapsed(project),
        *_stated_conflicts(project),
        *_possible_conflicts(project),
        *_faults(project, found),
    )
    others = {each.key: each for each in faults if each.key not in project.round.passed}
    return [*passages, *sorted(others.values(), key=lambda matter: list(Fault).index(matter.fault))]


def _lapsed(project: Project) -> Iterator[Matter]:
    """Where text that the chair took out may be back in other words."""
    decisions, texts = decided(project), defaultdict[str, list[str]](list)
    for standing in project.standings:
        texts[standing.review.paper] += [column.text for column in columns_of(standing)]

    def present(paper: str) -> str:
        reviews = (each for each in project.standings if each.review.paper == paper)
        public = [text for each in reviews for text in _for_authors(project, each)]
        return "\n\n".join(["The reviews now say:", *public, _HOW_TO_REDACT])

    for paper, passage in redactions(project):
        if paper in decisions and not any(
            spans_of(passage, text) for text in (*texts[paper], decisions[paper].meta_review)
        ):
            state = _digest(passage, *texts[paper])
            yield _matter(Fault.REDACTION_LAPSED, paper, passage=passage, state=state, detail=present(paper))
    applied = {amendment for each in project.standings for amendment in each.amendments}
    latest = {(each.key, each.field): each for each in project.ledger.amendments}
    for ((paper, *_), field), amendment in latest.items():
        if (
            (field == "comments" or field.startswith(TEXT))
            and paper in decisions
            and amendment not in applied
        ):
            yield _matter(Fault.CORRECTION_LAPSED, paper, state=_digest(*texts[paper]), detail=present(paper))


def _stated_conflicts(project: Project) -> Iterator[Matter]:
    for each in project.standings:
        if words := each.stated_conflict:
            who = project.workshop.reviewer_name(each.review.reviewer) or "An unnamed reviewer"
            state, detail = _digest(each.review.reviewer, words), f"{who} wrote: {words}\n\n{_HOW_TO_EXCLUDE}"
            yield _matter(Fault.CONFLICT_STATED, each.review.paper, state=state, detail=detail)


def _possible_conflicts(project: Project) -> Iterator[Matter]:
    workshop = project.workshop
    for pair in reviewed_in_doubt(project):
        paper, reviewer = workshop.ids_of(pair)
        who = f"The reviewer is {workshop.names[pair[1]]} ({workshop.conflicts[pair]})."
        detail = f"{who}\n\n{_HOW_TO_SETTLE}"
        yield _matter(Fault.CONFLICT_POSSIBLE, paper, state=_digest(reviewer), detail=detail)


def _for_authors(project: Project, standing: Standing) -> list[str]:
    return [column.text for column in columns_of(standing) if is_for_authors(project, column)]


def _left_out(project: Project) -> dict[str, list[str]]:
    """By paper, the reviews with text for the authors that go into no letter."""
    found = defaultdict(list)
    for each in project.standings:
        is_unfinished = each.status is Status.COUNTS and not goes_into_the_letter(each)
        is_left_out = (each.status.is_held or is_unfinished) and not each.review.abstained
        if is_left_out and (texts := _for_authors(project, each)):
            who = project.workshop.reviewer_name(each.review.reviewer) or "an unnamed reviewer"
            why = "has no grade" if is_unfinished else f"is {each.words}"
            found[each.review.paper].append("\n".join([f"The review by {who} {why}. It says:", *texts]))
    return found


def _digest(*texts: str) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:16]


def _faults(project: Project, found: Sequence[Letter]) -> Iterator[Matter]:
    decisions, grades = decided(project), grades_by_paper(project)
    for paper in project.workshop.paper_positions:
        if paper not in decisions:
            yield _matter(Fault.UNDECIDED, paper)
    left_out, workshop, by_paper = _left_out(project), project.workshop, tallies(project)[0]
    for letter in found:
        paper, body = letter.paper, template_of(project, letter_kind(letter.label)).body
        if decisions[paper].grades != grades[paper]:
            yield _matter(Fault.OUTDATED, paper, state=str(grades[paper]))
        if owing := by_paper[workshop.paper_positions[paper]][SeatState.MISSING]:
            detail = f"You are still waiting for {listed(workshop.names[reviewer] for reviewer in owing)}."
            yield _matter(Fault.REVIEWS_OWED, paper, detail=detail)
        if not letter.draft.to:
            yield _matter(Fault.NO_ADDRESS, paper)
        if reviews := left_out.get(paper):
            detail = "\n\n".join([*reviews, _HOW_TO_INCLUDE])
            yield _matter(Fault.REVIEW_LEFT_OUT, paper, state=str(len(reviews)), detail=detail)
        if not letter.has_review_text and not letter.waiting and "{reviews}" in body:
            yield _matter(Fault.NO_TEXT, paper)
        if decisions[paper].meta_review and "{meta_review}" not in body:
            yield _matter(Fault.META_REVIEW_UNUSED, paper)


def _matter(fault: Fault, paper: str, *, passage: str = "", state: str = "", detail: str = "") -> Matter:
    return Matter(fault, paper, fault.value, passage, state, detail)


def pass_matters(project: Project, matters: Sequence[Matter]) -> Project:
    passed = {each.key for each in matters if each.fault is not Fault.PASSAGE}
    project = replace(project, round=replace(project.round, passed=project.round.passed | passed))
    return rule_on(project, _passages(matters), True)


def redact_matters(project: Project, matters: Sequence[Matter]) -> Project:
    return rule_on(project, _passages(matters), False)


def reopen_matters(project: Project) -> Project:
    """The redactions stay."""
    rulings = {key: is_passed for key, is_passed in project.round.rulings.items() if not is_passed}
    return replace(project, round=replace(project.round, passed=frozenset(), rulings=rulings))


def _passages(matters: Iterable[Matter]) -> list[tuple[str, str]]:
    return [(each.paper, each.passage) for each in matters if each.fault is Fault.PASSAGE]


def why_no_letters(project: Project, found: Sequence[Letter], matters: Sequence[Matter]) -> str:
    """Empty once they can be written."""
    if not found:
        return "No paper has a decision yet."
    if reason := why_unconfirmed(project):
        return reason
    if why_incomplete(project):
        step = step_with_questions(project)
        return f"Please answer the questions on the {step} step first. They may change which reviews count."
    if columns := unconfirmed_columns(project):
        headers = listed((quoted(each.header) for each in columns), most=2)
        return f"Please confirm whether the authors see {headers}."
    if matters:
        return f'Please settle {counted(len(matters), "point")} on the tab "Check" first.'
    return ""


def write_letters(project: Project, parent: Path, monitor: Monitor) -> Path:
    found = letters(project, monitor.part(0, 0.3, "Checking the letters"))
    if reason := why_no_letters(project, found, open_matters(project, found)):
        raise InputError(reason)
    order = project.round.settings.labels
    messages = [
        Message(replace(letter.draft, about=f"{letter.label} - {letter.draft.about}"))
        for label in order
        for letter in found
        if letter.label == label
    ]
    return write_drafts(project, messages, "letters", None, parent, monitor.part(0.3, 1))
