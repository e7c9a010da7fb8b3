"""Deciding the clear cases by their rank. The chair sees the proposal first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from peerdesk.model.errors import InputError
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.workflow.decisions.agenda import Case, Verdict, cases
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.ranked import Ranking


@dataclass(frozen=True)
class Proposal:
    case: Case
    label: str
    """Empty for a paper that stays undecided."""
    why: str


def proposals(project: Project, ranking: Ranking) -> list[Proposal]:
    """For each undecided paper, best first. One that stays undecided keeps its place free."""
    settings, found = project.round.settings, []
    if not settings.usual_rejection:
        raise InputError(
            f"PeerDesk can't tell whether {listed(map(quoted, settings.reject_labels), last='or')} is the "
            "rejection. Select the papers, and apply a decision to them."
        )
    for case in cases(project, ranking):
        if case.decision.label:
            continue
        if case.agenda_number:
            found.append(Proposal(case, "", f"on the agenda: {case.words}"))
        elif _needs_the_chair(case):
            found.append(Proposal(case, "", case.words))
        elif not case.by_rank:
            found.append(Proposal(case, "", "your limits leave no room"))
        else:
            found.append(Proposal(case, case.by_rank, case.words))
    return found


def _needs_the_chair(case: Case) -> bool:
    is_incomplete = case.reviews_owed or case.has_an_unread_remark or case.verdict is Verdict.NO_REVIEWS
    return bool(is_incomplete or case.in_charge or case.may_have_a_conflict or case.verdict.needs_people)


def decide_as_proposed(project: Project, proposed: Sequence[Proposal]) -> Project:
    for label in filter(None, dict.fromkeys(each.label for each in proposed)):
        project = decide(project, (each.case.paper for each in proposed if each.label == label), label)
    return project


def proposals_in_words(project: Project, proposed: Sequence[Proposal]) -> str:
    counts = Counter(each.label for each in proposed)
    parts = [f"{label} for {counted(count, 'paper')}" for label, count in counts.items() if label]
    sentences = [f"This decides {listed(parts)}." if parts else "This decides no paper."]
    theirs = [each.case for each in proposed if each.case.in_charge]
    if left := counts[""] - len(theirs):
        sentences.append(f"It leaves {counted(left, 'paper')} for you to decide.")
    if unseen := [case.paper for case in theirs if not case.ranked]:
        sentences.append(
            f"Keep in mind that your co-chair may need a place for {project.workshop.papers_phrase(unseen)}."
        )
    limited = {label for label, _ in project.round.places}
    for label in project.round.settings.accept_labels[:-1]:
        if counts[label] and label not in limited:
            sentences.append(
                f"{quoted(label)} has no limit, so it goes to every accepted paper that is left. You can set "
                'one under "Limits".'
            )
    return " ".join(sentences)
