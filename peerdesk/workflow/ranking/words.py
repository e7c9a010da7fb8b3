"""A ranking in the chair's words, built from its numbers."""

import math

from peerdesk.model.reviews import RANKING_METHODS
from peerdesk.model.wording import counted, listed, percent
from peerdesk.workflow.ranking.ranked import ODD_PREDICTIONS, RankedPaper, Ranking

LIMITS = (
    "No sheet can tell whether a paper that everybody expects to please is riding on a bias or is simply "
    "good, so calibration can mark down real merit. Use it to choose which papers to discuss, not to "
    "decide for you."
)
_STATUS_WORDS = {
    "negative_determinant": "odd predictions",
    "zero_determinant": "equal predictions",
    "extreme_prediction": "0% or 100% predicted",
    "missing_prediction": "prediction missing",
    "missing_grade": "not every grade given",
}
_NOTICEABLE = 0.005


def score_words(score: float | None, status: str, accepted: bool) -> str:
    """A score, or words in place of one that is infinite or undefined."""
    if status == "unanimous":
        return "all accept" if accepted else "all reject"
    return _STATUS_WORDS[status] if score is None or math.isinf(score) else f"{score:.2f}"


def calibrated_words(row: RankedPaper) -> str:
    return score_words(row.score, row.status, row.surprisal is not None and row.surprisal.shares[-1] == 1)


def surprisal_words(row: RankedPaper) -> str:
    found = row.surprisal
    return score_words(found.score, found.status, found.shares[-1] == 1) if found else ""


def ranking_summary(ranking: Ranking) -> str:
    lifted = sum(ranking.crossing(row) > 0 for row in ranking.rows)
    dropped = sum(ranking.crossing(row) < 0 for row in ranking.rows)
    sentences = [f"{RANKING_METHODS[ranking.method]} of {counted(len(ranking.rows), 'paper')}."]
    if lifted or dropped:
        sentences.append(
            f"Against the average: {lifted:,} into the top {ranking.places:,}, {dropped:,} out of it."
        )
    elif ranking.method != "average":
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
    if row.rank_range:
        sentences += _why_pooled(ranking, row)
    elif ranking.method in ("surprisal", "sp"):
        sentences.append(_why_surprisal(row))
    if ties := ranking.average_ties[row.average_rank] - 1:
        sentences.append(f"Its average ties with {counted(ties, 'other paper')}.")
    if ODD_PREDICTIONS in row.flags:
        sentences.append("Worth discussing: those who like it expect less support than those who don't.")
    return " ".join(sentences)


def _why_pooled(ranking: Ranking, row: RankedPaper) -> list[str]:
    assert row.score is not None
    assert row.rank_range is not None
    sign = ranking.scale.sign
    caution = row.score - row.average - row.leniency_change - row.expectation_change
    causes = [
        (
            row.leniency_change,
            f"its reviewers being {'harsh' if sign * row.leniency_change > 0 else 'lenient'}",
        ),
        (
            row.expectation_change,
            f"their expecting {'less' if sign * row.expectation_change > 0 else 'more'} support than usual",
        ),
        (caution, f"a pull towards the middle, since it rests on {counted(len(row.reviews), 'review')}"),
    ]
    parts = [f"{change:+.2f} for {cause}" for change, cause in causes if abs(change) >= _NOTICEABLE]
    return [
        f"Its average of {row.average:.2f} becomes {row.score:.2f}{': ' * bool(parts)}{listed(parts)}.",
        f"Other reviewers might have put it anywhere from {row.rank_range[0]} to {row.rank_range[1]}.",
    ]


def _why_surprisal(row: RankedPaper) -> str:
    found = row.surprisal
    assert found is not None
    if found.status == "unanimous":
        end = "first" if found.shares[-1] == 1 else "last"
        return f"Its reviewers are unanimous, and such papers come {end}, in the order of their averages."
    if row.score is None or found.prior is None:
        return (
            f"It has no score ({_STATUS_WORDS[found.status]}), so its votes are set against the typical "
            f"expectation."
        )
    if len(found.shares) > 2:
        return (
            f"Its grades are {'better' if row.score > 0 else 'worse'} than its reviewers' predictions "
            f"imply they expected."
        )
    return (
        f"{percent(found.shares[1])} of its reviewers accept it, where their predictions imply they "
        f"expected {percent(found.prior[1])}."
    )
