"""What was checked before a draw, and what could not be. The window and the command line show the same."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from peerdesk.files.questions import Question
from peerdesk.files.tables.soundness import cells_with_only_a_colour
from peerdesk.model.arrays import Floats
from peerdesk.model.evidence import CONFLICT_KINDS
from peerdesk.model.problems import NoteKind
from peerdesk.model.settings import Rules
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.assignment.rules import idle_rules
from peerdesk.workflow.data.doubts import open_doubts, unmatched_declarations
from peerdesk.workflow.data.fit import fit_of, papers_nobody_fits
from peerdesk.workflow.data.warnings import duplicate_papers
from peerdesk.workflow.project import Project

_MOST_TITLES = 3
_MOST_NAMED = 12


class Remedy(Enum):
    """Where a matter is put right: a tab of the Data step, or the Reviews step."""

    REVIEWS = "Reviews"
    QUESTIONS = "Questions"
    PAPERS = "Papers"
    REVIEWERS = "Reviewers"
    CONFLICTS = "Conflicts"
    POSSIBLE = "Possible conflicts"
    DECLARATIONS = "Declarations"
    NOTES = "Notes"
    FIT = "Fit"


@dataclass(frozen=True)
class Check:
    kind: NoteKind
    remedy: Remedy
    warnings: Sequence[str]
    all_clear: str = ""
    """What to say when there is no warning. Without it, the line is then left out."""


def checklist_of(project: Project, similarity: Floats | None = None) -> list[Check]:
    """`similarity` is the project's fit, if the caller has it at hand."""
    workshop = project.workshop
    if similarity is None:
        similarity = fit_of(workshop, project.settings)[0]
    checks = [
        Check(
            NoteKind.OPEN_QUESTION,
            Remedy.QUESTIONS,
            _open_questions(project.reading.questions, "your files"),
            "" if project.inbox.questions else "You have answered every question about your files.",
        ),
        Check(
            NoteKind.OPEN_QUESTION,
            Remedy.REVIEWS,
            _open_questions(project.inbox.questions, "returned sheets"),
        ),
        Check(
            NoteKind.AUTHORS_UNCHECKED,
            Remedy.PAPERS,
            _unknown_authors(workshop),
            "The authors of every paper are known.",
        ),
        Check(NoteKind.AUTHORS_UNCHECKED, Remedy.REVIEWERS, _unnamed_reviewers(workshop)),
        Check(NoteKind.INSTITUTIONS_UNCHECKED, Remedy.PAPERS, _unknown_institutions(workshop)),
        Check(NoteKind.INSTITUTIONS_UNCHECKED, Remedy.REVIEWERS, _unplaced_reviewers(workshop)),
        Check(NoteKind.DETECTION_OFF, Remedy.CONFLICTS, _switched_off(project)),
        Check(NoteKind.COLOUR_UNREAD, Remedy.NOTES, _colours(project)),
        Check(
            NoteKind.DECLARATION_UNMATCHED,
            Remedy.DECLARATIONS,
            _unmatched(project),
            "Every declared conflict was matched to a paper, or you have checked it."
            if workshop.search.declarations
            else "No reviewer declared a conflict in their own words.",
        ),
        Check(
            NoteKind.POSSIBLE_CONFLICT,
            Remedy.POSSIBLE,
            [f"Possible conflict: {doubt}" for doubt in open_doubts(project)],
            "No possible conflict is waiting for you.",
        ),
        Check(
            NoteKind.RULE_IDLE,
            Remedy.REVIEWERS,
            list(idle_rules(workshop, project.settings.rules)),
            "" if project.settings.rules == Rules() else "Every panel rule has the data that it needs.",
        ),
        Check(
            NoteKind.DUPLICATE_PAPER, Remedy.PAPERS, duplicate_papers(workshop), "No paper is listed twice."
        ),
        Check(
            NoteKind.NOBODY_FITS,
            Remedy.FIT,
            _poorly_fitted(workshop, similarity),
            "Every paper has a suitable reviewer.",
        ),
    ]
    return [check for check in checks if check.warnings or check.all_clear]


def count_flagged(checks: Sequence[Check]) -> int:
    return sum(bool(check.warnings) for check in checks)


def _open_questions(questions: Sequence[Question], about: str) -> list[str]:
    return [f"You have {counted(len(questions), 'open question')} about {about}."] if questions else []


def _papers(workshop: Workshop, positions: Sequence[int]) -> str:
    if len(positions) == len(workshop.papers) > 1:
        return "any paper"
    return workshop.papers_phrase((workshop.papers[paper].id for paper in positions), _MOST_TITLES)


def _reviewers(workshop: Workshop, positions: Sequence[int]) -> str:
    if len(positions) == len(workshop.reviewers) > 1:
        return "any reviewer"
    return listed((workshop.names[reviewer] for reviewer in positions), _MOST_NAMED)


def _serving(workshop: Workshop, positions: Sequence[int]) -> list[int]:
    return [reviewer for reviewer in positions if workshop.reviewers[reviewer].max_load != 0]


def _unknown_authors(workshop: Workshop) -> list[str]:
    if not (papers := workshop.search.unknown_authors):
        return []
    unknown = (
        f"all the authors of {_papers(workshop, papers)}"
        if _has_authors(workshop)
        else "who wrote the papers"
    )
    return [
        f"PeerDesk does not know {unknown}. A reviewer who has not declared the conflict could get their "
        "own paper."
    ]


def _has_authors(workshop: Workshop) -> bool:
    """Without any, one warning says it all."""
    return len(workshop.search.unknown_authors) < len(workshop.papers)


def _unnamed_reviewers(workshop: Workshop) -> list[str]:
    people = _serving(workshop, workshop.search.unnamed_reviewers)
    if not (people and _has_authors(workshop)):
        return []
    return [
        f"There is no name or email for {_reviewers(workshop, people)}, so PeerDesk could not look for them "
        "among the authors."
    ]


def _unknown_institutions(workshop: Workshop) -> list[str]:
    search = workshop.search
    if not (papers := sorted(set(search.unknown_institutions) - set(search.unknown_authors))):
        return []
    return [
        f"No author's institution is known for {_papers(workshop, papers)}. A reviewer from the same "
        "institution would not be noticed."
    ]


def _unplaced_reviewers(workshop: Workshop) -> list[str]:
    people = _serving(workshop, workshop.search.unplaced_reviewers)
    if not people or len(workshop.search.unknown_institutions) == len(workshop.papers):
        return []
    return [
        f"No institution is known for {_reviewers(workshop, people)}. A paper from the same institution "
        "would not be noticed."
    ]


def _switched_off(project: Project) -> list[str]:
    return [
        f"You switched off this kind of conflict: {quoted(words, 100)}."
        for kind, words in CONFLICT_KINDS.items()
        if kind in project.detection.switched_off
    ]


def _colours(project: Project) -> list[str]:
    if not (count := sum(len(cells_with_only_a_colour(table)) for table in project.reading.tables)):
        return []
    return [f"PeerDesk could not read {counted(count, 'cell')} with a colour but no text."]


def _unmatched(project: Project) -> list[str]:
    texts = defaultdict(list)
    for declaration in unmatched_declarations(project):
        texts[declaration.reviewer].append(quoted(declaration.text))
    return [
        f"{project.workshop.names[reviewer]} declared {listed(items, most=4)}, which "
        "PeerDesk could not match to any paper."
        for reviewer, items in texts.items()
    ]


def _poorly_fitted(workshop: Workshop, similarity: Floats) -> list[str]:
    papers = papers_nobody_fits(workshop, similarity) if workshop.can_assign else []
    return [f"No reviewer is a good fit for {_papers(workshop, papers)}."] if papers else []
