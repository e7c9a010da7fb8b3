"""The files that a ranking is sent as."""

import math
from pathlib import Path

from peerdesk.files.values import is_number, parse_number
from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import write_tables
from peerdesk.model.version import VERSION
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.data.extra_columns import ExtraColumns
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.methods import METHODS
from peerdesk.workflow.ranking.ranked import POOLED, Cause, RankedPaper, Ranking, Side
from peerdesk.workflow.ranking.scale import chance_of_accept
from peerdesk.workflow.ranking.words import (
    LIMITS,
    NO_TRACK,
    after_the_discussion,
    agreement_label,
    calibrated_words,
    explanation,
    grade_text,
    ranking_summary,
    surprisal_words,
    why_discuss,
)

_FORMATS = {
    **dict.fromkeys(("score", "average", "surprisal", "Leniency", "Standard error"), "0.00"),
    **dict.fromkeys(("top_chance", "prediction"), "0%"),
    "move": "+0;-0;0",
}
_TITLES = {
    "rank": "Rank",
    "paper": "Paper",
    "title": "Title",
    "track": "Track",
    "average": "Average grade",
    "average_rank": "Rank by average",
    "move": "Ranks moved up",
    "reviews": "Number of reviews",
    "grades": "Grades",
    "discussion": "After the discussion",
    "above_the_line": "Above the line",
    "why_discuss": "Why to discuss it",
    "explanation": "Why it has this rank",
    "spread": "Highest minus lowest grade",
    "surprisal": "Surprisal-based Score",
    "best_rank": "Best likely rank",
    "worst_rank": "Worst likely rank",
    "top_chance": "Chance to be above the line",
}
_ABOUT_LENIENCY = {"Leniency": "Grades more kindly by", "Standard error": "Give or take"}
_UNPRINTED = ("spread", "surprisal", "best_rank", "worst_rank", "top_chance", "explanation")
_ABOVE_THE_LINE = {Side.IN: "yes", Side.OUT: "no", Side.TIED: "tied"}


def export_ranking(ranking: Ranking, project: Project, path: Path) -> None:
    workshop = project.workshop
    criteria = [
        criterion.name
        for criterion in ranking.criteria
        if any(criterion.name in dict(each.criteria) for row in ranking.rows for each in row.reviews)
    ]
    reviews: list[list[Cell]] = [
        [
            *(each.paper, each.reviewer, each.grade, chance_of_accept(each, ranking.scale), each.confidence),
            *(_number_or_text(dict(each.criteria).get(name, "")) for name in criteria),
        ]
        for row in ranking.rows
        for each in row.reviews
    ]
    leniency: list[list[Cell]] = [
        [workshop.reviewer_label(each.reviewer), each.reviews, each.effect, each.sd]
        for each in ranking.leniency
    ]
    settings = [
        ("Result", ranking_summary(ranking)),
        ("Method", METHODS[ranking.method].title),
        ("Scale", str(ranking.scale)),
        ("Places", str(ranking.places)),
    ]
    if ranking.is_by_track:
        settings += [(f"Places in {each.track or NO_TRACK}", str(each.places)) for each in ranking.contests]
    settings += [(f"Weight of {each.name}", f"{each.weight:g}") for each in ranking.criteria]
    if ranking.method == POOLED:
        if ranking.rows[0].surprisal:
            settings.append(
                ("Share of the expected support removed", f"{ranking.settings.expectation_weight:g}")
            )
        settings += [
            ("Confident reviews count more", "yes" if ranking.corrects_for(Cause.CONFIDENCE) else "no"),
            ("Papers that share reviewers may be alike", "yes" if ranking.settings.topic_effects else "no"),
        ]
    settings += [("Note", note) for note in ranking.notes]
    settings += [("Limits", LIMITS), ("PeerDesk version", VERSION)]
    tables = [
        ranking_sheet(ranking, workshop, is_for_people=path.suffix.lower() == ".xlsx"),
        OutputTable(
            "Reviews",
            ["paper", "reviewer", "grade", "prediction", "confidence", *criteria],
            reviews,
            _FORMATS,
        ),
    ]
    if leniency:
        header = ["Reviewer", "Reviews", "Leniency", "Standard error"]
        tables.append(OutputTable("Leniency", header, leniency, _FORMATS, titles=_ABOUT_LENIENCY))
    if (extras := ExtraColumns(workshop.papers, project.round.extra_columns)).header:
        papers = [[paper.id, paper.title, *extras.cells(paper)] for paper in workshop.papers]
        tables.append(OutputTable("By paper", ["Paper", "Title", *extras.header], papers))
    tables.append(OutputTable("Settings", ["Setting", "Value"], settings))
    write_tables(path, tables)


def ranking_sheet(ranking: Ranking, workshop: Workshop, *, is_for_people: bool) -> OutputTable:
    """A workbook is for people. Programs read the text file, and rely on its headers and their order."""
    has_tracks = any(row.track for row in ranking.rows)
    lines = [_line(ranking, row, workshop, has_tracks) for row in ranking.rows_by_contest]
    header = [name for name in lines[0] if name != "why_discuss"]
    titles = {**_TITLES, "score": "Calibrated grade" if ranking.method == POOLED else "Score"}
    if is_for_people:
        header = [name for name in lines[0] if name in titles and name not in _UNPRINTED]
        header += [name for name in _UNPRINTED if name in lines[0]]
    rows = [[line[name] for name in header] for line in lines]
    unprinted = [name for name in header if name in _UNPRINTED]
    return OutputTable("Ranking", header, rows, _FORMATS, titles=titles, unprinted=unprinted)


def _line(ranking: Ranking, row: RankedPaper, workshop: Workshop, has_tracks: bool) -> dict[str, Cell]:
    line: dict[str, Cell] = {
        "rank": row.rank,
        "paper": row.paper,
        "title": workshop.title_of(row.paper),
    }
    if has_tracks:
        line["track"] = row.track
    line |= {
        "score": _number_or(row.score, calibrated_words(ranking, row)),
        "average": row.average,
        "average_rank": row.average_rank,
        "move": row.move,
        "reviews": len(row.reviews),
        "grades": "; ".join(map(grade_text, row.grades)),
        "spread": round(max(row.grades) - min(row.grades), 9),
    }
    if row.surprisal:
        line["surprisal"] = _number_or(row.surprisal.score, surprisal_words(ranking, row))
    if row.rank_range:
        line |= {
            "best_rank": row.rank_range[0],
            "worst_rank": row.rank_range[1],
            "top_chance": row.top_chance,
        }
    line |= {
        "flags": "; ".join(row.flags),
        "explanation": explanation(ranking, row),
        "above_the_line": _ABOVE_THE_LINE[row.position.side],
        "methods_near_the_line": agreement_label(row),
        "why_discuss": why_discuss(row),
    }
    if ranking.before_the_discussion:
        line["discussion"] = after_the_discussion(ranking, row)
    return line


def _number_or_text(text: str) -> Cell:
    return parse_number(text, decimal_comma=True) if is_number(text) else text


def _number_or(score: float | None, words: str) -> Cell:
    return score if score is not None and math.isfinite(score) else words
