"""The columns of the ranking table."""

from collections import Counter

from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import flagged
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.words import calibrated_words, surprisal_words


def ranking_columns(ranking: Ranking, workshop: Workshop) -> list[Column]:
    rows = ranking.rows
    sizes = Counter(row.rank for row in rows)

    def name(row: int) -> str:
        title = workshop.title_of(rows[row].paper)
        return f"{rows[row].paper}: {title}" if title else rows[row].paper

    def move(row: int) -> str:
        places, crossing = rows[row].move, {1: " in", -1: " out", 0: ""}[ranking.crossing(rows[row])]
        return f"{'▲' if places > 0 else '▼'} {abs(places)}{crossing}" if places else "–"

    def surprisal(row: int) -> float | None:
        found = rows[row].surprisal
        return found.score if found else None

    def rank_text(rank: int, ties: Counter[int]) -> str:
        return f"={rank}" if ties[rank] > 1 else str(rank)

    columns = [
        Column(
            "Rank",
            lambda row: rows[row].rank,
            lambda rank: rank_text(rank, sizes),
            True,
            hint="= marks a tie",
        ),
        Column(
            "Paper",
            name,
            stretch=True,
            words=lambda row: flagged(name(row), bool(rows[row].flags)),
            hint="⚑ marks a paper to discuss",
            tip=lambda row: "\n".join([name(row), *(f"To discuss: {flag}" for flag in rows[row].flags)]),
        ),
        Column(
            "Calibrated",
            lambda row: -rows[row].rank,
            numeric=True,
            words=lambda row: calibrated_words(rows[row]),
        ),
        Column("Average", lambda row: rows[row].average, "{:.2f}".format, True),
        Column(
            "Avg rank",
            lambda row: rows[row].average_rank,
            lambda rank: rank_text(rank, ranking.average_ties),
            True,
            hint="The rank by average, before calibration",
        ),
        Column(
            "Move",
            lambda row: rows[row].move,
            numeric=True,
            words=move,
            hint='Places gained over the average. "in" and "out" cross the acceptance line.',
            emphasis=lambda row: {1: Emphasis.STRONG, -1: Emphasis.ALERT}.get(ranking.crossing(rows[row])),
        ),
        Column("Grades", lambda row: "  ".join(f"{grade:g}" for grade in rows[row].grades), numeric=True),
        Column(
            "Spread",
            lambda row: max(rows[row].grades) - min(rows[row].grades),
            "{:.3g}".format,
            True,
            hint="Highest grade less lowest",
        ),
    ]
    if rows[0].surprisal:
        hint = "Lu and Kong's Surprisal-based Score: support beyond what the paper's own reviewers expected"
        columns.append(
            Column(
                "Surprisal", surprisal, numeric=True, words=lambda row: surprisal_words(rows[row]), hint=hint
            )
        )
    if rows[0].rank_range:
        hint = "Allows for review noise only"
        columns += [
            Column(
                f"Top {ranking.places}",
                lambda row: rows[row].top_chance,
                "{:.0%}".format,
                True,
                hint=f"The chance of one of the places. {hint}",
            ),
            Column(
                "Range",
                lambda row: rows[row].rank_range,
                lambda ends: f"{ends[0]}–{ends[1]}",
                True,
                hint=f"The 90% range of its rank. {hint}",
            ),
        ]
    return columns
