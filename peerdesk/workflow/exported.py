"""Whether what has left PeerDesk still says what the project says."""

import hashlib
from dataclasses import replace

from peerdesk.workflow.decisions.audiences import columns_of, is_for_authors
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.decisions.letters import goes_into_the_letter
from peerdesk.workflow.decisions.redacting import redactions
from peerdesk.workflow.project import Export, Project

OUT_OF_DATE = {
    Export.PANELS: "The panels have changed since you exported the file for your platform. Export it again.",
    Export.DECISIONS: "The decisions have changed since you exported the file for HotCRP. Export it again.",
    Export.LETTERS: "A decision or a review has changed since you wrote the letters.",
}


def with_export_noted(project: Project, export: Export, made_from: Project) -> Project:
    return replace(project, exports={**project.exports, export: _fingerprint(made_from, export)})


def why_out_of_date(project: Project, *exports: Export) -> str:
    """Empty if these are up to date, or were never written."""
    return " ".join(
        OUT_OF_DATE[each]
        for each in exports
        if each in project.exports and project.exports[each] != _fingerprint(project, each)
    )


def _fingerprint(project: Project, export: Export) -> str:
    lines: list[tuple[str, ...]]
    if export is Export.PANELS:
        lines = [*project.seats, *(("lead", *pair) for pair in project.leads.items())]
    elif export is Export.DECISIONS:
        lines = [(paper, each.label) for paper, each in decided(project).items()]
    else:
        lines = _what_the_letters_say(project)
    return hashlib.sha256(ascii(sorted(lines)).encode()).hexdigest()[:16]


def _what_the_letters_say(project: Project) -> list[tuple[str, ...]]:
    decisions = decided(project)
    lines: list[tuple[str, ...]] = [
        (paper, each.label, each.meta_review) for paper, each in decisions.items()
    ]
    for each in project.standings:
        if each.review.paper in decisions and goes_into_the_letter(each):
            texts = (column.text for column in columns_of(each) if is_for_authors(project, column))
            lines.append((each.review.paper, each.review.overall_grade, *texts))
    lines += [("removed", *each) for each in redactions(project) if each[0] in decisions]
    return lines
