"""What the chair should know about the data, though nothing has to be answered."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from peerdesk.files.recognition.headers import without_brackets
from peerdesk.model.people import plain_words
from peerdesk.model.problems import NoteKind, Problem
from peerdesk.model.wording import listed, quoted
from peerdesk.model.workshop import Paper, Workshop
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
            # A second version may add "(corrected)" to its title.
            groups[plain_words(without_brackets(paper.title))].append(paper)
    twins = (_with_the_same_authors(group) for group in groups.values() if len(group) > 1)
    return [
        f"Papers {listed(paper.id for paper in group)} may be one paper, {quoted(group[0].title)}, that was "
        "sent twice. If so, remove one of them under Papers. The one that stays must name all the authors."
        for group in twins
        if group
    ]


def _with_the_same_authors(papers: Sequence[Paper]) -> list[Paper]:
    """A second version may add or drop an author."""
    authors = [set(plain_words(" ".join(paper.authors))) for paper in papers]
    return [
        paper
        for paper, own in zip(papers, authors, strict=True)
        if any(other is not own and (own <= other or other <= own) for other in authors)
    ]
