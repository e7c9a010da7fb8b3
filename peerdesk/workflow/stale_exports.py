"""Whether what has left PeerDesk still says what the project says, and for which papers it doesn't."""

import hashlib
from collections import defaultdict
from dataclasses import replace

from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.project import Export, Project

_OUT_OF_DATE = {
    Export.PANELS: "Since you exported the file for your platform, the reviewers have changed for {papers}. "
    "Export it again.",
    Export.DECISIONS: "Since you exported the file for HotCRP, the decision has changed for {papers}. "
    "Export it again.",
}
_Line = tuple[str, ...]
"""One thing that an export says. It starts with the paper's id."""


def with_export_noted(project: Project, export: Export, made_from: Project) -> Project:
    return replace(project, exports={**project.exports, export: _fingerprints(made_from, export)})


def why_out_of_date(project: Project, export: Export) -> str:
    """Empty if it is up to date, or was never written."""
    papers = _changed_papers(project, export)
    return _OUT_OF_DATE[export].format(papers=project.workshop.papers_phrase(papers)) if papers else ""


def _changed_papers(project: Project, export: Export) -> list[str]:
    if export not in project.exports:
        return []
    then, now = project.exports[export], _fingerprints(project, export)
    return [
        paper
        for paper in {**now, **then}
        if then.get(paper) != now.get(paper)
        and (export is Export.DECISIONS or paper not in project.workshop.elsewhere)
    ]


def _fingerprints(project: Project, export: Export) -> dict[str, str]:
    by_paper = defaultdict(list)
    for line in _lines_of(project, export):
        by_paper[line[0]].append(line)
    return {
        paper: hashlib.sha256(ascii(sorted(lines)).encode()).hexdigest()[:16]
        for paper, lines in by_paper.items()
    }


def _lines_of(project: Project, export: Export) -> list[_Line]:
    if export is Export.PANELS:
        return [
            *project.seats_in_force,
            *((paper, "lead", lead) for paper, lead in project.leads_in_force.items()),
        ]
    return [(paper, each.label) for paper, each in decided(project).items()]
