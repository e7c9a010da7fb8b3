"""A ranking in the chair's words, built from its numbers."""

import math

from peerdesk.model.wording import counted
from peerdesk.workflow.ranking.methods import METHODS
from peerdesk.workflow.ranking.methods.surprisal import STATUS_WORDS
from peerdesk.workflow.ranking.ranked import Flag, RankedPaper, Ranking

LIMITS = (
    "No sheet can tell whether a paper that everybody expects to please is riding on a bias or is simply "
    "good, so calibration can mark down real merit. Use it to choose which papers to discuss, not to "
    "decide for you."
)


def score_words(score: float | None, status: str, accepted: bool) -> str:
    """A score, or words in place of one that is infinite or undefined."""
    if status == "unanimous":
        return "all accept" if accepted else "all reject"
    return STATUS_WORDS[status] if score is None or math.isinf(score) else f"{score:.2f}"


def calibrated_words(row: RankedPaper) -> str:
    return score_words(row.score, row.status, row.surprisal is not None and row.surprisal.shares[-1] == 1)


def surprisal_words(row: RankedPaper) -> str:
    found = row.surprisal
    return score_words(found.score, found.status, found.shares[-1] == 1) if found else ""


def ranking_summary(ranking: Ranking) -> str:
    lifted = sum(ranking.crossing(row) > 0 for row in ranking.rows)
    dropped = sum(ranking.crossing(row) < 0 for row in ranking.rows)
    sentences = [f"{METHODS[ranking.method].title} of {counted(len(ranking.rows), 'paper')}."]
    if lifted or dropped:
        sentences.append(
            f"Against the average: {lifted:,} into the top {ranking.places:,}, {dropped:,} out of it."
        )
    elif METHODS[ranking.method].explain:
        sentences.append(f"No paper crosses the line under the top {ranking.places:,}.")
    if ranking.tied_at_line:
        sentences.append(
            f"By raw average, {ranking.average_ties[ranking.tied_at_line]:,} papers tie at the line."
        )
    return " ".join(sentences)


def explanation(ranking: Ranking, row: RankedPaper) -> str:
    if row.move:
        direction = "up" if row.move > 0 else "down"
        sentences = [
            f"Moved {direction} {counted(abs(row.move), 'place')}, from {row.average_rank} to {row.rank}."
        ]
    else:
        sentences = [f"Stays at rank {row.rank}."]
    if explain := METHODS[ranking.method].explain:
        sentences += explain(ranking, row)
    if ties := ranking.average_ties[row.average_rank] - 1:
        sentences.append(f"Its average ties with {counted(ties, 'other paper')}.")
    if Flag.ODD_PREDICTIONS in row.flags:
        sentences.append("Worth discussing: those who like it expect less support than those who don't.")
    return " ".join(sentences)
