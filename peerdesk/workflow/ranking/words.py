"""A ranking in the chair's words, built from its numbers."""

import math

from peerdesk.calibrate.surprisal import Surprisal
from peerdesk.model.wording import as_sentence, counted, listed, quoted
from peerdesk.workflow.ranking.methods import METHODS
from peerdesk.workflow.ranking.methods.pooled import main_reason
from peerdesk.workflow.ranking.methods.surprisal import STATUS_WORDS
from peerdesk.workflow.ranking.ranked import AVERAGE, POOLED, Cause, Flag, RankedPaper, Ranking, Side
from peerdesk.workflow.ranking.scale import SettledScale

ADVICE = "Calibration can be wrong. Use it to choose what to discuss."
LIMITS = (
    "No sheet can tell whether a paper that everybody expects others to like benefits from a bias or is "
    "simply good, so calibration can lower the grade of a good paper. Use it to choose which papers to "
    "discuss, not to decide for you."
)
NO_TRACK = "No track"
_CORRECTED_FOR = {
    Cause.LENIENCY: "harsh and lenient reviewers",
    Cause.CONFIDENCE: "how sure each reviewer was",
    Cause.EXPECTATION: "how much they expected others to like a paper",
}
_WHY_FLAGGED = {
    Flag.SHARP_DISAGREEMENT: "Its reviewers disagree sharply.",
    Flag.TOO_FEW_REVIEWS: "It has too few reviews.",
    Flag.ODD_PREDICTIONS: "Those who like it expect less support for it than those who don't.",
}
_SIDES = {Side.IN: "above the line", Side.OUT: "below the line", Side.TIED: "in a tie at the line"}


def grade_text(grade: float) -> str:
    """A mean of criteria has more decimals than anybody wants to read."""
    return f"{round(grade, 2):g}"


def calibrated_words(ranking: Ranking, row: RankedPaper) -> str:
    return _score_words(row.score, row.status, row.surprisal, ranking.scale)


def surprisal_words(ranking: Ranking, row: RankedPaper) -> str:
    found = row.surprisal
    return _score_words(found.score, found.status, found, ranking.scale) if found else ""


def _score_words(score: float | None, status: str, found: Surprisal | None, scale: SettledScale) -> str:
    """A score, or words in place of one that is infinite or undefined."""
    if status != "unanimous" or found is None:
        return STATUS_WORDS[status] if score is None or math.isinf(score) else f"{score:z.2f}"
    is_top = found.shares[-1] == 1
    if len(found.shares) > 2:
        return "all the best grade" if is_top else "all the worst grade"
    if scale.is_of_votes:
        return "all accept" if is_top else "all reject"
    return f"{'all' if is_top else 'none'} {scale.accepting}"


def grade_in_words(ranking: Ranking) -> str:
    """Empty unless the grade comes from criteria."""
    criteria, total = ranking.criteria, sum(each.weight for each in ranking.criteria)
    if len(criteria) < 2:
        return "".join(f"The grade is {quoted(each.name)}." for each in criteria)
    if len({each.weight for each in criteria}) == 1:
        recipe = f"the mean of {listed(quoted(each.name, 40) for each in criteria)}"
    else:
        recipe = listed(f"{each.weight / total:.0%} {quoted(each.name, 40)}" for each in criteria)
    turned = [each for each in criteria if each.ends and each.ends.runs_down != ranking.scale.lower_is_better]
    if not turned:
        return f"The grade is {recipe}."
    better = "Higher" if ranking.scale.lower_is_better else "Lower"
    return f"The grade is {recipe}. {better} is better in {listed(quoted(each.name, 40) for each in turned)}."


def what_was_corrected(ranking: Ranking) -> str:
    if ranking.method == AVERAGE:
        return "The papers are ranked by their average grade, without calibration."
    if ranking.method != POOLED:
        return "A paper rises when it gets more support than its own reviewers expected."
    if causes := [words for cause, words in _CORRECTED_FOR.items() if ranking.corrects_for(cause)]:
        return f"The grades were corrected for {listed(causes)}."
    return (
        "PeerDesk could not tell which reviewers are harsh or lenient, so grades were only pulled towards "
        "the middle."
    )


def top_in_words(ranking: Ranking) -> str:
    return "the top of their track" if ranking.is_by_track else f"the top {ranking.places:,}"


def what_changed(ranking: Ranking) -> str:
    lifted, dropped = (sum(row.crossing == way for row in ranking.rows) for way in (1, -1))
    tied = [row for row in ranking.rows if row.positions[AVERAGE].side is Side.TIED]
    sentences = []
    if lifted or dropped:
        moving = counted(lifted or dropped, "paper moves", "papers move")
        also = f", and {counted(dropped, 'moves', 'move')} out" if lifted and dropped else ""
        sentences.append(f"{moving} {'into' if lifted else 'out of'} {top_in_words(ranking)}{also}.")
    elif ranking.method != AVERAGE:
        sentences.append(f"No paper moves into or out of {top_in_words(ranking)}.")
    if tied:
        is_broken = all(row.position.side is not Side.TIED for row in tied)
        ending = ", and calibration puts them in order" if is_broken else ""
        sentences.append(f"At the acceptance line, {len(tied):,} papers have the same average{ending}.")
    return " ".join(sentences)


def what_the_discussion_changed(ranking: Ranking) -> str:
    if not (before := ranking.before_the_discussion):
        return ""
    grades = sum(each.first_grade is not None for row in ranking.rows for each in row.reviews)
    moves = [
        f"{counted(count, 'paper')} {way}"
        for sides, way in (((Side.OUT, Side.IN), "above"), ((Side.IN, Side.OUT), "below"))
        if (count := sum((before[row.paper].side, row.position.side) == sides for row in ranking.rows))
    ]
    effect = f"put {listed(moves)} the line" if moves else "moved no paper across the line"
    unused = "" if ranking.method in (AVERAGE, POOLED) else " This score goes by the first grades."
    return f"The discussion changed {counted(grades, 'grade')}, which {effect}.{unused}"


def after_the_discussion(ranking: Ranking, row: RankedPaper) -> str:
    """Such as "2 → 4, was rank 17". Empty if its grades and its side of the line are as they were."""
    before = ranking.before_the_discussion.get(row.paper, row.position)
    changes = [
        f"{grade_text(each.first_grade)} → {grade_text(each.grade or 0)}"
        for each in row.reviews
        if each.first_grade is not None
    ]
    return (
        ", ".join([*changes, f"was rank {before}"]) if changes or before.side is not row.position.side else ""
    )


def ranking_summary(ranking: Ranking) -> str:
    sentences = what_was_corrected(ranking), what_changed(ranking), what_the_discussion_changed(ranking)
    return " ".join(filter(None, sentences))


def agreement_label(row: RankedPaper) -> str:
    """Empty far from the line, and where there is only one method to ask."""
    if not row.is_near_line or len(row.positions) < 2:
        return ""
    sides = {each.side for each in row.positions.values()}
    if row.is_disputed:
        return "disagree"
    if Side.TIED in sides:
        return "tied" if row.position.side is Side.TIED else "tie broken"
    return "agree"


def agreement(row: RankedPaper) -> str:
    if not agreement_label(row):
        return ""
    clauses = []
    for side, where in _SIDES.items():
        names = [METHODS[name].phrase for name, each in row.positions.items() if each.side is side]
        if names:
            clauses.append(f"{listed(names)} {'puts' if len(names) == 1 else 'put'} it {where}")
    return as_sentence("; ".join(clauses))


def movement(ranking: Ranking, row: RankedPaper) -> str:
    before = row.positions[AVERAGE]
    where = " in its track" if ranking.is_by_track else ""
    is_tied = before.last > before.first
    start = f"a tie for ranks {before.first} to {before.last}" if is_tied else f"rank {before.first}"
    was = f"shared the ranks {before.first} to {before.last}" if is_tied else f"had {start}"
    if row.move:
        way = "up" if row.move > 0 else "down"
        return f"It {was} by average, and moves {way} to rank {row.rank}{where}."
    if before == row.position:
        return (
            f"It {'is' if ranking.method == AVERAGE else 'stays'} {'in' if is_tied else 'at'} {start}{where}."
        )
    return f"It {was} by average, and now has rank {row.rank}{where}."


def reasons(ranking: Ranking, row: RankedPaper) -> str:
    explain = METHODS[ranking.method].explain
    return " ".join(explain(ranking, row)) if explain else ""


def in_two_sentences(ranking: Ranking, row: RankedPaper) -> str:
    """How it moved, and the main reason. The chart has the others."""
    reason = main_reason(ranking, row) if ranking.method == POOLED else reasons(ranking, row)
    return f"{movement(ranking, row)} {reason}".strip()


def why_discuss(row: RankedPaper) -> str:
    """Empty for a paper that needs no mark."""
    sentences = [_WHY_FLAGGED[flag] for flag in row.flags]
    if row.crossing:
        sentences.insert(0, "The two rankings put it on different sides of the acceptance line.")
    elif row.is_disputed:
        sentences.insert(0, "Another method puts it on the other side of the acceptance line.")
    elif row.position.side is Side.TIED:
        sentences.insert(0, "It is in a tie at the acceptance line.")
    return " ".join(sentences)


def doubts(row: RankedPaper) -> str:
    sentences = [agreement(row)]
    if row.rank_range and row.rank_range[0] < row.rank_range[1]:
        best, worst = row.rank_range
        sentences.append(f"With other reviewers, it might be anywhere from rank {best} to {worst}.")
    if Flag.ODD_PREDICTIONS in row.flags:
        sentences.append(_WHY_FLAGGED[Flag.ODD_PREDICTIONS])
    return " ".join(filter(None, sentences))


def explanation(ranking: Ranking, row: RankedPaper) -> str:
    return " ".join(filter(None, (movement(ranking, row), reasons(ranking, row), doubts(row))))
