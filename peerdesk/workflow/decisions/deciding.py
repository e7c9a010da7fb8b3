"""Decisions, and the files that carry them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from peerdesk.files.recognition.platforms.hotcrp import decisions_upload
from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import write_tables
from peerdesk.files.writing.uploads import write_for_platform
from peerdesk.model.errors import InputError
from peerdesk.model.round import Decision
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.ranked import RankedPaper, Ranking


class Verdict(Enum):
    CLEARLY_IN = auto()
    CLEARLY_OUT = auto()
    RANKINGS_DISAGREE = auto()
    TIED = auto()
    RANGE_SPANS_LINE = auto()
    REVIEWS_OWED = auto()
    NO_REVIEWS = auto()

    @property
    def is_clear(self) -> bool:
        return self in (Verdict.CLEARLY_IN, Verdict.CLEARLY_OUT)

    @property
    def is_borderline(self) -> bool:
        return self in (Verdict.RANKINGS_DISAGREE, Verdict.TIED, Verdict.RANGE_SPANS_LINE)


_VERDICT_WORDS = {
    Verdict.CLEARLY_IN: "clearly in",
    Verdict.CLEARLY_OUT: "clearly out",
    Verdict.RANKINGS_DISAGREE: "borderline: the rankings disagree",
    Verdict.TIED: "borderline: tied at the line",
    Verdict.RANGE_SPANS_LINE: "borderline: its range spans the line",
    Verdict.NO_REVIEWS: "no reviews",
}


@dataclass(frozen=True)
class Case:
    paper: str
    ranked: RankedPaper | None
    verdict: Verdict
    reviews_due: int
    decision: Decision
    is_accepted: bool
    is_outdated: bool
    """The grades have changed since the decision, which stands until the chair changes it."""

    @property
    def words(self) -> str:
        if self.ranked and self.verdict is Verdict.REVIEWS_OWED:
            return f"has {len(self.ranked.grades)} of its {self.reviews_due} reviews"
        return _VERDICT_WORDS[self.verdict]


def cases(project: Project, ranking: Ranking) -> list[Case]:
    """Best first; then the papers without any grade."""
    ranked = {row.paper: row for row in ranking.rows}
    seats = Counter(paper for paper, _ in project.seats)
    seats.subtract(each.paper for each in project.reviews if each.abstained)
    found = []
    for paper in dict.fromkeys([*ranked, *(each.id for each in project.workshop.papers)]):
        row, decision = ranked.get(paper), project.round.decisions.get(paper, Decision())
        case = Case(
            paper=paper,
            ranked=row,
            verdict=_verdict(ranking, row, seats[paper]) if row else Verdict.NO_REVIEWS,
            reviews_due=seats[paper],
            decision=decision,
            is_accepted=project.round.accepts(decision),
            is_outdated=bool(decision.label) and decision.grades != tuple(sorted(row.grades if row else ())),
        )
        found.append(case)
    return found


def _verdict(ranking: Ranking, row: RankedPaper, reviews_due: int) -> Verdict:
    places = ranking.places
    is_tied = row.rank <= places < len(ranking.rows) and ranking.rows[places].rank == row.rank
    if ranking.crossing(row):
        return Verdict.RANKINGS_DISAGREE
    if is_tied or row.average_rank == ranking.tied_at_line:
        return Verdict.TIED
    if row.rank_range and row.rank_range[0] <= places < row.rank_range[1]:
        return Verdict.RANGE_SPANS_LINE
    if len(row.grades) < reviews_due:
        return Verdict.REVIEWS_OWED
    return Verdict.CLEARLY_IN if row.rank <= places else Verdict.CLEARLY_OUT


def decide(project: Project, papers: Iterable[str], label: str) -> Project:
    """An empty label takes the decision back."""
    decisions, reviews = dict(project.round.decisions), project.reviews
    for paper in papers:
        grades = sorted(each.grade for each in reviews if each.paper == paper and each.grade is not None)
        decisions[paper] = replace(decisions.get(paper, Decision()), label=label, grades=tuple(grades))
    return replace(project, round=replace(project.round, decisions=decisions))


def decide_clear_cases(project: Project, ranking: Ranking) -> Project:
    settings = project.round.settings
    open_cases = [case for case in cases(project, ranking) if not case.decision.label]
    for verdict, label in (
        (Verdict.CLEARLY_IN, settings.accept_labels[0]),
        (Verdict.CLEARLY_OUT, settings.reject_labels[0]),
    ):
        project = decide(project, [case.paper for case in open_cases if case.verdict is verdict], label)
    return project


def set_note(project: Project, paper: str, note: str) -> Project:
    decision = replace(project.round.decisions.get(paper, Decision()), note=note)
    return replace(
        project, round=replace(project.round, decisions={**project.round.decisions, paper: decision})
    )


def decided(project: Project) -> dict[str, Decision]:
    decisions = project.round.decisions
    return {
        paper.id: decisions[paper.id]
        for paper in project.workshop.papers
        if decisions.get(paper.id, Decision()).label
    }


def export_meeting_sheet(project: Project, ranking: Ranking, path: Path) -> None:
    workshop = project.workshop
    conflicted: dict[str, list[str]] = {}
    for paper, reviewer in sorted(workshop.conflicts):
        name = workshop.reviewers[reviewer].short_label
        if (paper, reviewer) in workshop.possible:
            name += " (possible conflict)"
        conflicted.setdefault(workshop.papers[paper].id, []).append(name)

    def line(case: Case) -> list[Cell]:
        row = case.ranked
        standing: list[Cell] = (
            [
                row.rank,
                row.average,
                row.average_rank,
                "; ".join(f"{g:g}" for g in row.grades),
                "; ".join(row.flags),
            ]
            if row
            else [None] * 5
        )
        leave = "; ".join(conflicted.get(case.paper, ()))
        return [
            case.paper,
            workshop.title_of(case.paper),
            leave,
            case.words,
            *standing,
            case.decision.label,
            case.decision.note,
        ]

    header = [
        "Paper",
        "Title",
        "Must leave the room",
        "Case",
        "Rank",
        "Average",
        "Average rank",
        "Grades",
        "To discuss",
        "Decision",
        "Note",
    ]
    write_tables(
        path, [OutputTable("Meeting", header, map(line, cases(project, ranking)), {"Average": "0.00"})]
    )


def export_hotcrp_decisions(project: Project, path: Path) -> None:
    if not (decisions := decided(project)):
        raise InputError("No paper has a decision yet.")
    write_for_platform(decisions_upload({paper: each.label for paper, each in decisions.items()}), path)
