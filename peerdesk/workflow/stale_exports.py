"""Whether what has left PeerDesk still says what the project says, and for which papers it doesn't."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from peerdesk.workflow.decisions.audiences import columns_of, is_for_authors
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.decisions.letters import goes_into_the_letter
from peerdesk.workflow.decisions.redacting import redactions
from peerdesk.workflow.project import Export, Project

_OUT_OF_DATE = {
    Export.PANELS: "Since you exported the file for your platform, the reviewers have changed for {papers}. "
    "Export it again.",
    Export.DECISIONS: "Since you exported the file for HotCRP, the decision has changed for {papers}. "
    "Export it again.",
    Export.LETTERS: "The letters are out of date. The decision, a review or an address has changed for "
    "{papers}. Write the letters again.",
}
_Line = tuple[str, ...]
"""One thing that an export says. It starts with the paper's id."""


def with_export_noted(project: Project, export: Export, made_from: Project) -> Project:
    return replace(project, exports={**project.exports, export: _fingerprints(made_from, export)})


def why_out_of_date(project: Project, *exports: Export) -> str:
    """Empty if these are up to date, or were never written."""
    return " ".join(
        _OUT_OF_DATE[each].format(papers=project.workshop.papers_phrase(papers))
        for each in exports
        if (papers := _changed_papers(project, each))
    )


def about_earlier_letters(project: Project) -> str:
    """What to say once new letters are written. Empty if the earlier ones said the same."""
    if not (papers := _changed_papers(project, Export.LETTERS)):
        return ""
    return (
        "The letters that you wrote earlier are out of date, so do not use that folder. If you have already "
        f"sent them, send only the new letters for {project.workshop.papers_phrase(papers, most=8)}."
    )


def _changed_papers(project: Project, export: Export) -> list[str]:
    if export not in project.exports:
        return []
    then, now = project.exports[export], _fingerprints(project, export)
    return [paper for paper in {**now, **then} if then.get(paper) != now.get(paper)]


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
    if export is Export.DECISIONS:
        return [(paper, each.label) for paper, each in decided(project).items()]
    return list(_what_the_letters_say(project))


def _what_the_letters_say(project: Project) -> Iterator[_Line]:
    decisions, workshop = decided(project), project.workshop
    for paper, decision in decisions.items():
        addresses = workshop.papers[workshop.paper_positions[paper]].author_emails
        yield paper, decision.label, decision.meta_review, *addresses
    for each in project.standings:
        if each.review.paper in decisions and goes_into_the_letter(each):
            texts = (column.text for column in columns_of(each) if is_for_authors(project, column))
            yield each.review.paper, each.review.overall_grade, *texts
    for paper, passage in redactions(project):
        if paper in decisions:
            yield paper, "removed", passage
