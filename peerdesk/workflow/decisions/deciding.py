"""Decisions, with their notes and meta-reviews."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from peerdesk.files.propose.platforms.hotcrp import WHERE_TO_UPLOAD, decisions_upload
from peerdesk.files.writing.uploads import write_for_platform
from peerdesk.model.errors import InputError
from peerdesk.model.round import Decision
from peerdesk.model.workshop import id_in_the_files
from peerdesk.workflow.panels.uploading import require_ids_from_the_files
from peerdesk.workflow.project import Project


def grades_by_paper(project: Project) -> dict[str, tuple[float, ...]]:
    """Sorted. A paper without any has an empty tuple."""
    grades = defaultdict(list)
    for review in project.reviews:
        if review.grade is not None:
            grades[review.paper].append(review.grade)
    return defaultdict(tuple, {paper: tuple(sorted(found)) for paper, found in grades.items()})


def decide(project: Project, papers: Iterable[str], label: str) -> Project:
    """An empty label takes the decision back."""
    decisions, grades = dict(project.round.decisions), grades_by_paper(project)
    for paper in papers:
        decisions[paper] = replace(decisions.get(paper, Decision()), label=label, grades=grades[paper])
    return replace(project, round=replace(project.round, decisions=decisions))


def set_note(project: Project, paper: str, note: str) -> Project:
    return _with(project, paper, replace(decision_on(project, paper), note=note))


def set_meta_review(project: Project, paper: str, text: str) -> Project:
    return _with(project, paper, replace(decision_on(project, paper), meta_review=text))


def decision_on(project: Project, paper: str) -> Decision:
    return project.round.decisions.get(paper, Decision())


def _with(project: Project, paper: str, decision: Decision) -> Project:
    if decision == decision_on(project, paper):
        return project
    decisions = {**project.round.decisions, paper: decision}
    return replace(project, round=replace(project.round, decisions=decisions))


def decided(project: Project) -> dict[str, Decision]:
    decisions = ((paper.id, decision_on(project, paper.id)) for paper in project.workshop.papers)
    return {paper: decision for paper, decision in decisions if decision.label}


def undecided(project: Project) -> list[str]:
    return [paper.id for paper in project.workshop.papers if not decision_on(project, paper.id).label]


def about_hotcrp_decisions(project: Project) -> str:
    advice = (
        f"{WHERE_TO_UPLOAD} If you use decisions other than Accept and Reject, add them there first. HotCRP "
        "still has every review in full. Before you let the authors read the reviews there, remove what you "
        "kept out of the letters."
    )
    if papers := undecided(project):
        advice += f" The file leaves out what you have not decided: {project.workshop.papers_phrase(papers)}."
    present = project.workshop.paper_positions
    labelled = (paper for paper, each in project.round.decisions.items() if each.label)
    if gone := [paper for paper in labelled if paper not in present]:
        advice += f" It leaves out what is withdrawn: {project.workshop.papers_phrase(gone, len(gone))}."
    return advice


def export_hotcrp_decisions(project: Project, path: Path) -> None:
    if not (decisions := decided(project)):
        raise InputError("No paper has a decision yet.")
    require_ids_from_the_files(project)
    labels = {id_in_the_files(project.workshop.paper(paper)): each.label for paper, each in decisions.items()}
    write_for_platform(decisions_upload(labels), path)
