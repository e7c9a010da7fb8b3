"""What the chair should know about the data, though nothing has to be answered."""

from collections import defaultdict
from dataclasses import dataclass

from peerdesk.model.people import plain_words
from peerdesk.model.problems import NoteKind, Problem
from peerdesk.model.wording import listed, quoted
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.data.doubts import reviews_in_doubt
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
        NoteKind.DUPLICATE_PAPER: [Problem(note) for note in duplicate_papers(workshop)],
        NoteKind.REVIEW_HELD: [Problem(note) for note in left_out],
        NoteKind.REVIEW_IN_DOUBT: [Problem(note) for note in reviews_in_doubt(project)],
        NoteKind.READING: project.reading.notes,
    }
    return [Caution(kind, problem) for kind, problems in found.items() for problem in problems]


def duplicate_papers(workshop: Workshop) -> list[str]:
    groups = defaultdict(list)
    for paper in workshop.papers:
        if paper.title:
            groups[plain_words(paper.title), frozenset(plain_words(" ".join(paper.authors)))].append(paper)
    return [
        f"Papers {listed(paper.id for paper in group)} have the same title, {quoted(group[0].title)}, "
        "and no different authors. If one paper was sent twice, remove one of them under Papers."
        for group in groups.values()
        if len(group) > 1
    ]
