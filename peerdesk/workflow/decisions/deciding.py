"""Decisions, and the files that carry them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.tables import OutputTable, write_tables
from peerdesk.files.writing.uploads import write_hotcrp_decisions
from peerdesk.model.errors import InputError
from peerdesk.model.round import Decision
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.ranked import RankedPaper, Ranking

CLEARLY_IN, CLEARLY_OUT = "clearly in", "clearly out"


@dataclass(frozen=True)
class Case:
    paper: str
    ranked: RankedPaper | None
    verdict: str
    decision: Decision
    is_outdated: bool
    """The grades have changed since the decision, which stands until the chair changes it."""


def cases(project: Project, ranking: Ranking) -> list[Case]:
    """Best first; then the papers without any grade."""
    ranked = {row.paper: row for row in ranking.rows}
    seats = Counter(paper for paper, _ in project.seats)
    seats.subtract(each.paper for each in project.workshop.reviews if each.abstained)
    found = []
    for paper in dict.fromkeys([*ranked, *(each.id for each in project.workshop.papers)]):
        row, decision = ranked.get(paper), project.round.decisions.get(paper, Decision())
        is_outdated = bool(decision.label) and decision.grades != tuple(sorted(row.grades if row else ()))
        verdict = _verdict(ranking, row, seats[paper]) if row else "no reviews"
        found.append(Case(paper, row, verdict, decision, is_outdated))
    return found


def _verdict(ranking: Ranking, row: RankedPaper, reviews_due: int) -> str:
    places = ranking.places
    is_tied = row.rank <= places < len(ranking.rows) and ranking.rows[places].rank == row.rank
    if ranking.crossing(row):
        return "borderline: the rankings disagree"
    if is_tied or row.average_rank == ranking.tied_at_line:
        return "borderline: tied at the line"
    if row.rank_range and row.rank_range[0] <= places < row.rank_range[1]:
        return "borderline: its range spans the line"
    if len(row.grades) < reviews_due:
        return f"has {len(row.grades)} of its {reviews_due} reviews"
    return CLEARLY_IN if row.rank <= places else CLEARLY_OUT


def decide(project: Project, papers: Iterable[str], label: str) -> Project:
    """An empty label takes the decision back."""
    decisions = dict(project.round.decisions)
    for paper in papers:
        grades = sorted(
            each.grade for each in project.workshop.reviews if each.paper == paper and each.grade is not None
        )
        is_accept = label in project.round.settings.accept_labels
        decisions[paper] = replace(
            decisions.get(paper, Decision()), label=label, is_accept=is_accept, grades=tuple(grades)
        )
    return replace(project, round=replace(project.round, decisions=decisions))


def decide_clear_cases(project: Project, ranking: Ranking) -> Project:
    settings, open_cases = (
        project.round.settings,
        [case for case in cases(project, ranking) if not case.decision.label],
    )
    for verdict, labels in ((CLEARLY_IN, settings.accept_labels), (CLEARLY_OUT, settings.reject_labels)):
        project = decide(project, [case.paper for case in open_cases if case.verdict == verdict], labels[0])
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
        conflicted.setdefault(workshop.papers[paper].id, []).append(workshop.reviewers[reviewer].short_label)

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
            case.verdict,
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
    write_hotcrp_decisions({paper: decision.label for paper, decision in decisions.items()}, path)
