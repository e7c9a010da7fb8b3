"""What must be settled before the letters are written."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Status
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.workflow.decisions.audiences import columns_of, is_for_authors, unconfirmed_columns
from peerdesk.workflow.decisions.deciding import decided, grades_by_paper
from peerdesk.workflow.decisions.letters import Letter, goes_into_the_letter, letters
from peerdesk.workflow.decisions.redacting import redactions, rule_on, spans_of
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.amendments import TEXT
from peerdesk.workflow.reviews.drafts import Message, write_drafts
from peerdesk.workflow.reviews.templates import letter_kind, template_of


class Fault(Enum):
    PASSAGE = "A passage"
    REDACTION_LAPSED = "Text that you redacted has since changed. Read the review again."
    CORRECTION_LAPSED = "A newer sheet replaced text that you had corrected. Read the review again."
    UNDECIDED = "It has no decision, so it gets no letter."
    OUTDATED = "Its grades have changed since you decided."
    NO_ADDRESS = "There is no usable email address for its authors."
    REVIEW_LEFT_OUT = "Its letter leaves out a review that is held or has no grade."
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

    @property
    def key(self) -> tuple[str, str, str]:
        return self.fault.name, self.paper, self.state


def open_matters(project: Project, found: Sequence[Letter]) -> list[Matter]:
    """Those that could leak come first."""
    passages = [
        Matter(Fault.PASSAGE, each.paper, one.why, one.text) for each in found for one in each.waiting
    ]
    faults = (*_lapsed(project), *_faults(project, found))
    others = {each.key: each for each in faults if each.key not in project.round.passed}
    return [*passages, *sorted(others.values(), key=lambda matter: list(Fault).index(matter.fault))]


def _lapsed(project: Project) -> Iterator[Matter]:
    """Where text that the chair took out may be back in other words."""
    decisions, texts = decided(project), defaultdict[str, list[str]](list)
    for standing in project.standings:
        texts[standing.review.paper] += [column.text for column in columns_of(standing)]
    for paper, passage in redactions(project):
        if paper in decisions and not any(
            spans_of(passage, text) for text in (*texts[paper], decisions[paper].meta_review)
        ):
            fault = Fault.REDACTION_LAPSED
            yield Matter(fault, paper, fault.value, passage, _digest(passage, *texts[paper]))
    applied = {amendment for each in project.standings for amendment in each.amendments}
    latest = {(each.key, each.field): each for each in project.ledger.amendments}
    for ((paper, *_), field), amendment in latest.items():
        if (
            (field == "comments" or field.startswith(TEXT))
            and paper in decisions
            and amendment not in applied
        ):
            fault = Fault.CORRECTION_LAPSED
            yield Matter(fault, paper, fault.value, state=_digest(*texts[paper]))


def _digest(*texts: str) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:16]


def _faults(project: Project, found: Sequence[Letter]) -> Iterator[Matter]:
    decisions, grades = decided(project), grades_by_paper(project)
    for paper in project.workshop.paper_positions:
        if paper not in decisions:
            yield Matter(Fault.UNDECIDED, paper, Fault.UNDECIDED.value)
    left_out = Counter(
        each.review.paper
        for each in project.standings
        if (each.status.is_held or (each.status is Status.COUNTS and not goes_into_the_letter(each)))
        and any(is_for_authors(project, column) for column in columns_of(each))
        and not each.review.abstained
    )
    for letter in found:
        paper, body = letter.paper, template_of(project, letter_kind(letter.label)).body
        faults = {
            Fault.OUTDATED: decisions[paper].grades != grades[paper],
            Fault.NO_ADDRESS: not letter.draft.to,
            Fault.REVIEW_LEFT_OUT: left_out[paper],
            Fault.NO_TEXT: not letter.has_review_text and not letter.waiting and "{reviews}" in body,
            Fault.META_REVIEW_UNUSED: decisions[paper].meta_review and "{meta_review}" not in body,
        }
        states = {Fault.OUTDATED: str(grades[paper]), Fault.REVIEW_LEFT_OUT: str(left_out[paper])}
        for fault in (fault for fault, holds in faults.items() if holds):
            yield Matter(fault, paper, fault.value, state=states.get(fault, ""))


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


def why_no_letters(project: Project, found: Sequence[Letter]) -> str:
    """Empty once they can be written."""
    if not found:
        return "No paper has a decision yet."
    if columns := unconfirmed_columns(project):
        headers = listed((quoted(each.header) for each in columns), most=2)
        return f"Please confirm whether the authors see {headers}."
    if matters := open_matters(project, found):
        return f"The check has {counted(len(matters), 'open point')}. Please redact or pass each."
    return ""


def write_letters(project: Project, parent: Path, monitor: Monitor) -> Path:
    found = letters(project)
    if reason := why_no_letters(project, found):
        raise InputError(reason)
    order = project.round.settings.labels
    messages = [
        Message(replace(letter.draft, about=f"{letter.label} - {letter.draft.about}"))
        for label in order
        for letter in found
        if letter.label == label
    ]
    return write_drafts(project, messages, "letters", None, parent, monitor)
