"""Lu and Kong's Surprisal-based Score, and the SP-inspired score that they compare it with."""

from peerdesk.calibrate.surprisal import sort_values
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import percent
from peerdesk.workflow.ranking.methods.evidence import Evidence, Scored
from peerdesk.workflow.ranking.ranked import RankedPaper, Ranking

STATUS_WORDS = {
    "negative_determinant": "odd predictions",
    "zero_determinant": "equal predictions",
    "extreme_prediction": "0% or 100% predicted",
    "missing_prediction": "prediction missing",
    "missing_grade": "not every grade given",
}
_NO_PREDICTIONS = (
    "This score needs predictions, and there are none. Papers are ordered by their share of accepts."
)


def score(evidence: Evidence, _monitor: Monitor) -> Scored:
    return _scored(evidence, sp=False)


def sp_score(evidence: Evidence, _monitor: Monitor) -> Scored:
    return _scored(evidence, sp=True)


def _scored(evidence: Evidence, *, sp: bool) -> Scored:
    keys = sort_values(evidence.surprisals, evidence.grade_values, sp=sp)
    scores = [found.sp if sp else found.score for found in evidence.surprisals]
    statuses = [found.status for found in evidence.surprisals]
    return Scored(keys, scores, statuses, [] if evidence.prediction_count else [_NO_PREDICTIONS])


def explain(_ranking: Ranking, row: RankedPaper) -> list[str]:
    found = row.surprisal
    assert found is not None
    if found.status == "unanimous":
        end = "first" if found.shares[-1] == 1 else "last"
        return [
            f"Its reviewers are all on one side, and such papers come {end}, in the order of their averages."
        ]
    if row.score is None or found.prior is None:
        return [
            f"It has no score ({STATUS_WORDS[found.status]}), so its votes are compared with the typical "
            "prediction."
        ]
    if len(found.shares) > 2:
        return [
            f"Its grades are {'better' if row.score > 0 else 'worse'} than its reviewers' predictions "
            f"imply they expected."
        ]
    return [
        f"{percent(found.shares[1])} of its reviewers accept it, where their predictions imply they "
        f"expected {percent(found.prior[1])}."
    ]
