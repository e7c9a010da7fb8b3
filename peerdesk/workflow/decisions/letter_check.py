"""What must be settled before the letters are written."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Status
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.workflow.decisions.audiences import unconfirmed_columns
from peerdesk.workflow.decisions.deciding import decided, grades_by_paper
from peerdesk.workflow.decisions.letters import Letter, letters
from peerdesk.workflow.decisions.passages import rule_on
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.amendments import TEXT
from peerdesk.workflow.reviews.drafts import Message, write_drafts
from peerdesk.workflow.reviews.templates import letter_kind, template_of


class Fault(Enum):
    PASSAGE = "A passage"
    CORRECTION_LAPSED = "A newer sheet replaced text that you had corrected. Read the review again."
    UNDECIDED = "It has no decision, so it gets no letter."
    OUTDATED = "Its grades have changed since you decided."
    NO_ADDRESS = "There is no usable email address for its authors."
    NO_TEXT = "Its letter has no review text."
    META_REVIEW_UNUSED = "It has a meta-review, but its template has no field {meta_review}."


@dataclass(frozen=True)
class Matter:
    fault: Fault
    paper: str
    why: str
    passage: str = ""


def open_matters(project: Project, found: Sequence[Letter]) -> list[Matter]:
    """Those that could leak come first."""
    passages = [
        Matter(Fault.PASSAGE, each.paper, one.why, one.text) for each in found for one in each.waiting
    ]
    others = [
        Matter(fault, paper, fault.value)
        for fault, paper in dict.fromkeys(_faults(project, found))
        if (fault.name, paper) not in project.round.passed
    ]
    return [*passages, *sorted(others, key=lambda matter: list(Fault).index(matter.fault))]


def _faults(project: Project, found: Sequence[Letter]) -> Iterator[tuple[Fault, str]]:
    decisions, grades = decided(project), grades_by_paper(project)
    yield from (
        (Fault.UNDECIDED, paper) for paper in project.workshop.paper_positions if paper not in decisions
    )
    applied = {each.key: each.amendments for each in project.standings if each.status is Status.COUNTS}
    for amendment in project.ledger.amendments:
        is_prose = amendment.field == "comments" or amendment.field.startswith(TEXT)
        if (
            is_prose
            and amendment.key[0] in decisions
            and amendment not in applied.get(amendment.key, [amendment])
        ):
            yield Fault.CORRECTION_LAPSED, amendment.key[0]
    for letter in found:
        decision, template = decisions[letter.paper], template_of(project, letter_kind(letter.label))
        faults = {
            Fault.OUTDATED: decision.grades != grades[letter.paper],
            Fault.NO_ADDRESS: not letter.draft.to,
            Fault.NO_TEXT: not letter.has_review_text and not letter.waiting and "{reviews}" in template.body,
            Fault.META_REVIEW_UNUSED: decision.meta_review and "{meta_review}" not in template.body,
        }
        yield from ((fault, letter.paper) for fault, holds in faults.items() if holds)


def pass_matters(project: Project, matters: Sequence[Matter]) -> Project:
    passed = {(each.fault.name, each.paper) for each in matters if each.fault is not Fault.PASSAGE}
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
