"""The files that a ranking is sent as."""

import math
from pathlib import Path

from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import write_tables
from peerdesk.model.version import VERSION
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.data.carried import CarriedColumns
from peerdesk.workflow.ranking.methods import METHODS
from peerdesk.workflow.ranking.ranked import RankedPaper, Ranking
from peerdesk.workflow.ranking.scale import chance_of_accept
from peerdesk.workflow.ranking.words import (
    LIMITS,
    calibrated_words,
    explanation,
    ranking_summary,
    surprisal_words,
)

_FORMATS = {
    **dict.fromkeys(("score", "average", "surprisal", "Leniency", "Standard error"), "0.00"),
    **dict.fromkeys(("top_chance", "prediction"), "0%"),
    "move": "+0;-0;0",
}


def export_ranking(ranking: Ranking, workshop: Workshop, path: Path) -> None:
    lines = [_line(ranking, row, workshop) for row in ranking.rows]
    reviews: list[list[Cell]] = [
        [each.paper, each.reviewer, each.grade, chance_of_accept(each, ranking.scale), each.confidence]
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
    if METHODS[ranking.method].weighs_expectation:
        settings.append(("Share of the expected support removed", f"{ranking.settings.expectation_weight:g}"))
    settings += [("Note", note) for note in ranking.notes]
    settings += [("Limits", LIMITS), ("PeerDesk version", VERSION)]
    tables = [
        OutputTable("Ranking", list(lines[0]), [list(line.values()) for line in lines], _FORMATS),
        OutputTable("Reviews", ["paper", "reviewer", "grade", "prediction", "confidence"], reviews, _FORMATS),
    ]
    if leniency:
        header = ["Reviewer", "Reviews", "Leniency", "Standard error"]
        tables.append(OutputTable("Leniency", header, leniency, _FORMATS))
    if (carried := CarriedColumns(workshop.papers)).header:
        papers = [[paper.id, paper.title, *carried.cells(paper)] for paper in workshop.papers]
        tables.append(OutputTable("By paper", ["Paper", "Title", *carried.header], papers))
    tables.append(OutputTable("Settings", ["Setting", "Value"], settings))
    write_tables(path, tables)


def _line(ranking: Ranking, row: RankedPaper, workshop: Workshop) -> dict[str, Cell]:
    line: dict[str, Cell] = {
        "rank": row.rank,
        "paper": row.paper,
        "title": workshop.title_of(row.paper),
        "score": _number_or(row.score, calibrated_words(row)),
        "average": row.average,
        "average_rank": row.average_rank,
        "move": row.move,
        "reviews": len(row.reviews),
        "grades": "; ".join(f"{grade:g}" for grade in row.grades),
        "spread": round(max(row.grades) - min(row.grades), 9),
    }
    if row.surprisal:
        line["surprisal"] = _number_or(row.surprisal.score, surprisal_words(row))
    if row.rank_range:
        line |= {
            "best_rank": row.rank_range[0],
            "worst_rank": row.rank_range[1],
            "top_chance": row.top_chance,
        }
    return line | {"flags": "; ".join(row.flags), "explanation": explanation(ranking, row)}


def _number_or(score: float | None, words: str) -> Cell:
    return score if score is not None and math.isfinite(score) else words
