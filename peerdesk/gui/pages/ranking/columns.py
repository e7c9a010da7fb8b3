"""The columns of the Ranking step's tables."""

from collections.abc import Sequence

from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import flagged
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.ranking.ranked import AVERAGE, POOLED, RankedPaper, Ranking
from peerdesk.workflow.ranking.words import (
    after_the_discussion,
    calibrated_words,
    grade_text,
    surprisal_words,
    why_discuss,
)

_TIES = "= marks a tie"
_NOISE_ONLY = "It covers only the luck of which reviewers the paper got."


class RankingColumns:
    def __init__(self, ranking: Ranking, rows: Sequence[RankedPaper], workshop: Workshop) -> None:
        self._ranking, self._rows, self._workshop = ranking, rows, workshop

    def by_average(self) -> list[Column]:
        return [self._average_rank("Rank"), self._paper(), *self._track(), self._average()]

    def calibrated(self) -> list[Column]:
        track = self._track() if self._ranking.is_by_track else []
        return [self._rank(), self._paper(), *track, self._score(), self._move(), *self._discussion()]

    def uncalibrated(self) -> list[Column]:
        return [*self.by_average(), self._grades(), *self._discussion()]

    def every_figure(self) -> list[Column]:
        columns = [self._rank(), self._paper(), *self._track(), self._average()]
        if self._ranking.method != AVERAGE:
            columns += [self._average_rank("By average"), self._score(), self._move()]
        columns += [self._grades(), *self._discussion()]
        return [*columns, self._spread(), *self._surprisal(), *self._uncertainty()]

    def _rank(self) -> Column:
        rows = self._rows
        return Column(
            "Rank", lambda n: rows[n].rank, numeric=True, words=lambda n: str(rows[n].position), hint=_TIES
        )

    def _average_rank(self, title: str) -> Column:
        rows = self._rows
        return Column(
            title,
            lambda n: rows[n].average_rank,
            numeric=True,
            words=lambda n: str(rows[n].positions[AVERAGE]),
            hint=f"The rank by average; {_TIES}",
        )

    def _paper(self) -> Column:
        rows = self._rows

        def name(n: int) -> str:
            return self._workshop.paper_label(rows[n].paper)

        return Column(
            "Paper",
            name,
            stretch=True,
            words=lambda n: flagged(name(n), bool(why_discuss(rows[n]))),
            hint="⚑ marks a paper to discuss",
            tip=lambda n: f"{name(n)}\n{why_discuss(rows[n])}".strip(),
        )

    def _track(self) -> list[Column]:
        has_tracks = any(row.track for row in self._ranking.rows)
        return [Column("Track", lambda n: self._rows[n].track)] if has_tracks else []

    def _average(self) -> Column:
        return Column("Average", lambda n: self._rows[n].average, "{:.2f}".format, True)

    def _score(self) -> Column:
        ranking, rows = self._ranking, self._rows
        return Column(
            "Calibrated" if ranking.method == POOLED else "Score",
            lambda n: -rows[n].rank,
            numeric=True,
            words=lambda n: calibrated_words(ranking, rows[n]),
        )

    def _move(self) -> Column:
        rows = self._rows

        def words(n: int) -> str:
            places, crossing = rows[n].move, {1: ", now in", -1: ", now out", 0: ""}[rows[n].crossing]
            return f"{'▲' if places > 0 else '▼'} {abs(places)}{crossing}" if places else "–"

        return Column(
            "Move",
            lambda n: rows[n].move,
            numeric=True,
            words=words,
            hint=(
                "How many ranks it moved up or down, and whether it crossed the acceptance line. Breaking a "
                "tie is not a move."
            ),
            emphasis=lambda n: {1: Emphasis.STRONG, -1: Emphasis.ALERT}.get(rows[n].crossing),
        )

    def _discussion(self) -> list[Column]:
        hint = "The grades that the discussion changed, and the paper's rank before it"
        column = Column(
            "Discussion", lambda n: after_the_discussion(self._ranking, self._rows[n]) or None, hint=hint
        )
        return [column] if self._ranking.before_the_discussion else []

    def _grades(self) -> Column:
        return Column("Grades", lambda n: "  ".join(map(grade_text, self._rows[n].grades)), numeric=True)

    def _spread(self) -> Column:
        rows = self._rows
        hint = "The highest grade minus the lowest grade"
        return Column(
            "Spread", lambda n: max(rows[n].grades) - min(rows[n].grades), grade_text, True, hint=hint
        )

    def _surprisal(self) -> list[Column]:
        ranking, rows = self._ranking, self._rows

        def score(n: int) -> float | None:
            found = rows[n].surprisal
            return found.score if found else None

        hint = (
            "Lu and Kong's Surprisal-based Score: how much more support the paper got than its own "
            "reviewers expected"
        )
        column = Column(
            "Surprisal", score, numeric=True, words=lambda n: surprisal_words(ranking, rows[n]), hint=hint
        )
        return [column] if ranking.rows[0].surprisal else []

    def _uncertainty(self) -> list[Column]:
        rows = self._rows
        if not self._ranking.rows[0].rank_range:
            return []
        chance = f"The chance that it belongs above the line. {_NOISE_ONLY}"
        return [
            Column("Chance", lambda n: rows[n].top_chance, "{:.0%}".format, True, hint=chance),
            Column(
                "Likely ranks",
                lambda n: rows[n].rank_range,
                lambda ends: f"{ends[0]}–{ends[1]}",
                True,
                hint=f"Its rank would be in this range 9 times out of 10. {_NOISE_ONLY}",
            ),
        ]
