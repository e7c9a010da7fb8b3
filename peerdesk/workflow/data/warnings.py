"""What the chair should know about the data, though nothing has to be answered."""

from collections import defaultdict
from dataclasses import dataclass

from peerdesk.evidence.declarations import Mentions
from peerdesk.evidence.people import possible_authors
from peerdesk.files.tables.soundness import cells_with_only_a_colour
from peerdesk.model.people import plain_words
from peerdesk.model.problems import NoteKind, Problem
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.standing import held_notes, unlisted_notes


@dataclass(frozen=True)
class Caution:
    kind: NoteKind
    problem: Problem


def cautions_of(project: Project) -> list[Caution]:
    workshop = project.workshop
    left_out = [*held_notes(project.standings, workshop), *unlisted_notes(project.ledger, workshop)]
    found = {
        NoteKind.POSSIBLE_AUTHOR: _possible_authors(project),
        NoteKind.DECLARATION_UNMATCHED: _unmatched_declarations(workshop),
        NoteKind.DUPLICATE_PAPER: _duplicate_papers(workshop),
        NoteKind.REVIEW_HELD: [Problem(note) for note in left_out],
        NoteKind.READING: project.reading.notes,
    }
    return [Caution(kind, problem) for kind, problems in found.items() for problem in problems]


def conflicts_not_blocked(project: Project) -> str:
    """A warning for the moment before the draw; empty if there is nothing to warn of."""
    causes = []
    if unmatched := _unmatched_declarations(project.workshop):
        causes.append(f"could not match {counted(len(unmatched), 'declared conflict')} to a paper")
    if possible := _possible_authors(project):
        causes.append(f"found {counted(len(possible), 'author')} whose name is close to a reviewer's")
    if coloured := sum(len(cells_with_only_a_colour(table)) for table in project.reading.tables):
        causes.append(f"could not read {counted(coloured, 'cell')} with a colour but no text")
    if not causes:
        return ""
    return f"PeerDesk {listed(causes)}. Before you draw, read the notes on Data and add any missing conflict."


def _possible_authors(project: Project) -> list[Problem]:
    workshop = project.workshop
    if "author" in project.detection.switched_off:
        return []
    return [
        Problem(
            f"{workshop.reviewers[reviewer].short_label} may be {quoted(name)}, an author of paper "
            f"{workshop.papers[paper].label}. This blocks nothing until you add the conflict under Conflicts."
        )
        for (paper, reviewer), name in possible_authors(workshop.papers, workshop.reviewers).items()
        if (paper, reviewer) not in workshop.conflicts
        and workshop.ids_of((paper, reviewer)) not in project.detection.dismissed
    ]


def _duplicate_papers(workshop: Workshop) -> list[Problem]:
    groups = defaultdict(list)
    for paper in workshop.papers:
        if paper.title:
            groups[plain_words(paper.title), frozenset(plain_words(" ".join(paper.authors)))].append(paper)
    return [
        Problem(
            f"Papers {listed(paper.id for paper in group)} have the same title, {quoted(group[0].title)}, "
            "and no different authors. If one paper was sent twice, remove one of them under Papers."
        )
        for group in groups.values()
        if len(group) > 1
    ]


def _unmatched_declarations(workshop: Workshop) -> list[Problem]:
    declaring = [reviewer for reviewer in workshop.reviewers if reviewer.declarations]
    mentions = Mentions(workshop.papers if declaring else ())
    return [
        Problem(
            f"{reviewer.short_label} declared {quoted(line)}, and PeerDesk could not tell which paper "
            "that concerns. It blocks nothing until you add the conflict under Conflicts."
        )
        for reviewer in declaring
        for line in reviewer.declarations
        if not mentions.found_in(line)
    ]
