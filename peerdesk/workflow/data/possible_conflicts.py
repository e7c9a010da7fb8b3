"""Possible conflicts and declarations, for the chair to settle."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from peerdesk.model.evidence import Cause, Declaration
from peerdesk.model.verdicts import with_verdict
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.model.workshop import Pair
from peerdesk.workflow.data.editing import set_conflict
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.excluding import without_idle_admissions


@dataclass(frozen=True)
class Doubt:
    cause: Cause
    pairs: tuple[Pair, ...] = ()
    """Those that it blocks while it is open. With none, it matters only to the rule on affiliations."""
    verdict: bool | None = None

    def __str__(self) -> str:
        if not self.pairs:
            return f"{self.cause.words}. Their reviewers are kept on different panels."
        return f"{self.cause.words}: {counted(len(self.pairs), 'pair')}."


def open_doubts(project: Project) -> list[Doubt]:
    workshop, detection = project.workshop, project.detection
    doubts = {cause: Doubt(cause, pairs) for cause, pairs in workshop.doubts.items()}
    if project.settings.rules.distinct_affiliations and "possible" not in detection.switched_off:
        for link in workshop.search.links:
            if link.cause and link.cause not in detection.verdicts:
                doubts.setdefault(link.cause, Doubt(link.cause))
    # A reviewer's own paper is the worst that can slip through, so those come first.
    return sorted(doubts.values(), key=lambda doubt: (doubt.cause.kind != "author", -len(doubt.pairs)))


def settled_doubts(project: Project) -> list[Doubt]:
    verdicts = project.detection.verdicts.items()
    return [Doubt(cause, verdict=verdict) for cause, verdict in verdicts if cause.kind != "unmatched"]


def settle(project: Project, causes: Iterable[Cause], verdict: bool | None) -> Project:
    """True confirms the causes, False dismisses them, and None opens them again."""
    verdicts = with_verdict(project.detection.verdicts, causes, verdict)
    return without_idle_admissions(replace(project, detection=replace(project.detection, verdicts=verdicts)))


def unmatched_declarations(project: Project) -> list[Declaration]:
    """Without those that the chair has dealt with."""
    return [
        each
        for each in project.workshop.search.declarations
        if not each.matches and not project.detection.has_dismissed(each.cause)
    ]


def papers_blocked_by(project: Project, declaration: Declaration) -> list[int]:
    findings = (each for each in declaration.findings if not project.detection.has_dismissed(each.cause))
    papers = {paper for each in findings for paper in each.papers}
    for ids, reason in project.edits.conflicts.items():
        if reason == _reason_for(declaration) and (pair := project.workshop.pair_of(ids)):
            papers.add(pair[0])
    return sorted(paper for paper in papers if (paper, declaration.reviewer) in project.workshop.conflicts)


def block_as_declared(project: Project, declaration: Declaration, paper: str) -> Project:
    """The chair knows which paper a declaration means."""
    ids = paper, project.workshop.reviewers[declaration.reviewer].id
    return settle(set_conflict(project, ids, _reason_for(declaration)), [declaration.cause], False)


def _reason_for(declaration: Declaration) -> str:
    return f"declared {quoted(declaration.text)}"


def reviewed_in_doubt(project: Project) -> list[Pair]:
    """The pairs whose review counts although the reviewer may have a conflict."""
    workshop = project.workshop
    reviews = project.reviews if workshop.possible else ()
    pairs = (workshop.pair_of((review.paper, review.reviewer)) for review in reviews)
    return [pair for pair in pairs if pair and pair in workshop.possible]


def reviews_in_doubt(project: Project) -> list[str]:
    """A sentence about the reviews that count although their reviewer may have a conflict."""
    workshop = project.workshop
    names = [workshop.pair_phrase(workshop.ids_of(pair)) for pair in reviewed_in_doubt(project)]
    if not names:
        return []
    return [
        f"There is a possible conflict for {counted(len(names), 'review')}: {listed(names, most=2)}. Such a "
        "review counts until you confirm the conflict on the Data step."
    ]
