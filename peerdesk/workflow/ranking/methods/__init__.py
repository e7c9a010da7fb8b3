"""The ranking methods. To add one, write its module and give it a row here."""

from collections.abc import Callable
from dataclasses import dataclass

from peerdesk.model.monitor import Monitor
from peerdesk.workflow.ranking.methods import average, pooled, surprisal
from peerdesk.workflow.ranking.methods.evidence import Evidence, Scored
from peerdesk.workflow.ranking.ranked import AVERAGE, POOLED, SURPRISAL, RankedPaper, Ranking


@dataclass(frozen=True)
class Method:
    title: str
    phrase: str
    """Its name within a sentence."""
    score: Callable[[Evidence, Monitor], Scored]
    explain: Callable[[Ranking, RankedPaper], list[str]] | None = None
    """Why a paper has its score, in sentences. None where nothing is calibrated."""
    needs_predictions: bool = False


METHODS = {
    AVERAGE: Method("Average", "the average", average.score),
    POOLED: Method("Calibrated grade", "the calibrated grade", pooled.score, pooled.explain),
    SURPRISAL: Method(
        "Surprisal-based Score (Lu and Kong)",
        "the Surprisal-based Score",
        surprisal.score,
        surprisal.explain,
        needs_predictions=True,
    ),
    "sp": Method(
        "SP-inspired score",
        "the SP-inspired score",
        surprisal.sp_score,
        surprisal.explain,
        needs_predictions=True,
    ),
}

AUTOMATIC = "auto"
METHOD_TITLES = {AUTOMATIC: "Automatic", **{name: method.title for name, method in METHODS.items()}}
