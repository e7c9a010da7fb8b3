"""The raw average."""

from peerdesk.model.monitor import Monitor
from peerdesk.workflow.ranking.methods.evidence import Evidence, Scored


def score(evidence: Evidence, _monitor: Monitor) -> Scored:
    return evidence.as_grades(evidence.averages)
