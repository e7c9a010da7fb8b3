"""How open each paper's case is, and which papers the meeting should therefore discuss."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from statistics import NormalDist

from peerdesk.model.round import Decision
from peerdesk.workflow.data.conflicts import reviewed_in_doubt
from peerdesk.workflow.decisions.deciding import decision_on, grades_by_paper
from peerdesk.workflow.decisions.lines import Allotment, allotment
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.ranked import Flag, RankedPaper, Ranking
from peerdesk.workflow.reviews.concerns import papers_with_an_unread_remark
from peerdesk.workflow.reviews.missing_reviews import SeatState, tallies

_WORTH_DISCUSSING = 0.3
_CLEAR = 0.1
_LARGEST_USUAL_SHARE = 0.25


class Verdict(Enum):
    """What the ranking says of a paper. The words take its line, or the outcome that its rank gives."""

    TIED = "tied at {line}"
    RANKINGS_DISAGREE = "the two rankings disagree"
    REVIEWERS_DISAGREE = "its reviewers disagree sharply"
    CLOSE = "close to {line}"
    LIKELY = "likely {outcome}"
    CLEAR = "clearly {outcome}"
    DECIDED = "decided"
    NO_REVIEWS = "no reviews"

    @property
    def needs_people(self) -> bool:
        """No rank can settle it."""
        return self in (Verdict.TIED, Verdict.RANKINGS_DISAGREE, Verdict.REVIEWERS_DISAGREE)


@dataclass(frozen=True)
class _Doubt:
    openness: float = 0.0
    """From 0, for a certain case, to 1 for the toss of a coin."""
    line: str = ""
    is_tied: bool = False


@dataclass(frozen=True)
class Case:
    paper: str
    ranked: RankedPaper | None
    verdict: Verdict
    situation: str
    """The verdict in words. It says nothing of any reviewer, so the meeting may see it."""
    by_rank: str
    """The decision that its rank gives it, or empty."""
    agenda_number: int | None
    reviews_owed: int
    may_have_a_conflict: bool
    has_an_unread_remark: bool
    decision: Decision
    in_charge: str
    """The name of another chair, or empty."""
    is_accepted: bool
    is_outdated: bool
    """The grades have changed since the decision, which stands until the chair changes it."""

    @property
    def words(self) -> str:
        if self.in_charge:
            return f"{self.in_charge} is in charge" + (f": {self.situation}" if self.ranked else "")
        if self.may_have_a_conflict:
            return "a reviewer may have a conflict"
        if self.has_an_unread_remark:
            return "a reviewer's remark waits for you on Reviews"
        if self.reviews_owed and self.ranked:
            have = len(self.ranked.grades)
            return f"has {have} of its {have + self.reviews_owed} reviews"
        return self.situation


def cases(project: Project, ranking: Ranking) -> list[Case]:
    """Best first; then the papers without any grade."""
    ranked, grades = {row.paper: row for row in ranking.rows}, grades_by_paper(project)
    given, by_average = allotment(project, ranking), allotment(project, ranking, by_average=True)
    doubts = _doubts(ranking, given)
    verdicts = {paper: _verdict(ranked[paper], doubt, given, by_average) for paper, doubt in doubts.items()}
    agenda = _agenda(project, given, doubts, verdicts)
    owed = {
        paper.id: len(tally[SeatState.MISSING]) + len(tally[SeatState.IN_QUESTION])
        for paper, tally in zip(project.workshop.papers, tallies(project)[0], strict=True)
    }
    in_doubt = {project.workshop.papers[paper].id for paper, _ in reviewed_in_doubt(project)}
    in_doubt |= {each.review.paper for each in project.standings if each.stated_conflict}
    found, unread = [], papers_with_an_unread_remark(project)
    for paper in dict.fromkeys([*ranked, *project.workshop.paper_positions]):
        decision = decision_on(project, paper)
        verdict = verdicts.get(paper, Verdict.DECIDED if paper in ranked else Verdict.NO_REVIEWS)
        if verdict is Verdict.CLOSE and paper not in agenda:
            verdict = Verdict.LIKELY
        line, outcome = doubts.get(paper, _Doubt()).line, _outcome(project, given, paper)
        case = Case(
            paper=paper,
            ranked=ranked.get(paper),
            verdict=verdict,
            situation=verdict.value.format(line=line, outcome=outcome),
            by_rank=given.labels.get(paper, ""),
            agenda_number=agenda.get(paper),
            reviews_owed=owed.get(paper, 0),
            may_have_a_conflict=paper in in_doubt,
            has_an_unread_remark=paper in unread,
            decision=decision,
            in_charge=project.chairs.who_has(paper)
            or ("your co-chair" if paper in project.workshop.elsewhere else ""),
            is_accepted=project.round.accepts(decision),
            is_outdated=bool(decision.label) and decision.grades != grades[paper],
        )
        found.append(case)
    return found


def agenda_of(found: Sequence[Case]) -> list[Case]:
    return sorted((case for case in found if case.agenda_number), key=lambda case: case.agenda_number or 0)


def set_agenda_length(project: Project, length: int) -> Project:
    return replace(project, round=replace(project.round, agenda_length=length))


def _doubts(ranking: Ranking, given: Allotment) -> dict[str, _Doubt]:
    """Each paper's, at the line where it is largest."""
    doubts = dict.fromkeys(given.labels, _Doubt())
    for line in given.lines:
        tied = line.tied(ranking)
        for paper, distance in line.distances(ranking):
            openness = 1.0 if paper in tied else 2 * NormalDist().cdf(-distance)
            if paper in line.neighbours:
                openness = max(openness, _WORTH_DISCUSSING)
            if openness > doubts[paper].openness:
                doubts[paper] = _Doubt(openness, line.name, paper in tied)
    return doubts


def _verdict(row: RankedPaper, doubt: _Doubt, given: Allotment, by_average: Allotment) -> Verdict:
    if doubt.is_tied:
        return Verdict.TIED
    outcomes = {(row.paper in each.accepted, each.labels.get(row.paper)) for each in (given, by_average)}
    if len(outcomes) > 1:
        return Verdict.RANKINGS_DISAGREE
    if Flag.SHARP_DISAGREEMENT in row.flags:
        return Verdict.REVIEWERS_DISAGREE
    if doubt.openness >= _WORTH_DISCUSSING:
        return Verdict.CLOSE
    return Verdict.CLEAR if doubt.openness < _CLEAR else Verdict.LIKELY


def _agenda(
    project: Project, given: Allotment, doubts: dict[str, _Doubt], verdicts: dict[str, Verdict]
) -> dict[str, int]:
    """By paper, its number. The two papers at each line come first, so that a short agenda has every line."""
    at_a_line = {paper for line in given.lines for paper in line.neighbours}
    needed = at_a_line | {paper for paper, verdict in verdicts.items() if verdict.needs_people}
    order = sorted(
        doubts, key=lambda each: (each not in at_a_line, each not in needed, -doubts[each].openness)
    )
    length = project.round.agenda_length
    if length is None:
        worth_it = needed | {paper for paper, verdict in verdicts.items() if verdict is Verdict.CLOSE}
        length = max(len(needed), min(len(worth_it), round(len(order) * _LARGEST_USUAL_SHARE)))
    return {paper: number for number, paper in enumerate(order[:length], 1)}


def _outcome(project: Project, given: Allotment, paper: str) -> str:
    label = given.labels.get(paper)
    if label and len(project.round.settings.labels) > 2:
        return label
    return "in" if paper in given.accepted else "out"
