"""The letters to the authors, and the chair's approval of each. No other code gives them a review's text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from peerdesk.evidence.conflicts.cells import read_cell
from peerdesk.files.values import NO_VALUE, is_number, without_brackets
from peerdesk.files.writing.mail import addresses
from peerdesk.model.ledger import Origin, Status
from peerdesk.model.mail import Dispatch, Fate, Kind
from peerdesk.model.people import EMAIL, IN_BRACKETS, each_name_once
from peerdesk.model.reviews import Review, ReviewKey
from peerdesk.model.round import Decision, Rewording
from peerdesk.model.wording import digest_of, listed, quoted
from peerdesk.model.workshop import Paper, ids_among
from peerdesk.workflow.decisions.deciding import decided, decision_on, set_meta_review
from peerdesk.workflow.mail.audiences import columns_of, is_for_authors
from peerdesk.workflow.mail.rewording import reword, reworded
from peerdesk.workflow.mail.templates import Contents, letter_kind
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.grading import means_of_criteria, scale_of_grades
from peerdesk.workflow.ranking.rubric import ranks_by_criteria
from peerdesk.workflow.ranking.words import grade_text
from peerdesk.workflow.reviews.amendments import TEXT
from peerdesk.workflow.reviews.common_scale import Yardstick
from peerdesk.workflow.reviews.review_status import Standing

_GRADE, _HEADING = "grade", "heading: "
_CORRECTION = (
    "If we have already written to you about this submission, this message replaces the earlier one."
)
_ABOUT_THE_REVIEWS = "You will find the reviews below. We hope that they help you in your work."


@dataclass(frozen=True)
class Piece:
    """One text of a review that the chair can change for the letter."""

    key: ReviewKey
    part: str
    original: str
    text: str

    @property
    def digest(self) -> tuple[str, str]:
        return self.key[0], digest_of(self.key, self.part, self.text.strip())


@dataclass(frozen=True)
class Letter:
    """Without a decision, it is only the reviews, as the other reviewers get them in a discussion."""

    paper: Paper
    decision: Decision
    to: tuple[str, ...]
    reviews: tuple[tuple[Piece, ...], ...]
    legend: str
    earlier: tuple[Dispatch, ...]
    """The letters about this paper that have gone, or may have gone."""

    @property
    def pieces(self) -> list[Piece]:
        return [piece for review in self.reviews for piece in review]

    @property
    def texts(self) -> list[str]:
        """All that the chair can change: the meta-review, and then each piece."""
        return [self.decision.meta_review, *(piece.text for piece in self.pieces)]

    def with_texts(self, texts: Sequence[str]) -> "Letter":
        meta_review, *others = texts
        pieces = iter(others)
        reviews = tuple(tuple(replace(each, text=next(pieces)) for each in review) for review in self.reviews)
        return replace(self, decision=replace(self.decision, meta_review=meta_review), reviews=reviews)

    @property
    def has_review_text(self) -> bool:
        return any(piece.part.startswith(TEXT) and piece.text.strip() for piece in self.pieces)

    @cached_property
    def digest(self) -> str:
        """Of what it tells the authors, whatever the template."""
        texts = [[piece.text.strip() for piece in review] for review in self.reviews]
        return digest_of(self.decision.label, self.decision.meta_review.strip(), texts)

    @property
    def told(self) -> tuple[tuple[str, str], ...]:
        return ("letter", self.digest), ("decision", self.decision.label)

    @property
    def replaces(self) -> list[Dispatch]:
        return [each for each in self.earlier if each.told != self.told]

    @property
    def change_of_mind(self) -> str:
        """A sentence, if the authors' last letter had another decision."""
        last = dict(self.earlier[-1].told).get("decision") if self.earlier else None
        return f"The authors were last told {quoted(last)}." if last and last != self.decision.label else ""

    def template_in(self, project: Project) -> str:
        """A paper that comes off the waiting list gets a letter of its own."""
        settings = project.round.settings
        last = dict(self.replaces[-1].told).get("decision", "") if self.replaces else ""
        is_a_promotion = last in settings.waiting_labels and project.round.accepts(self.decision)
        return letter_kind(self.decision.label, is_a_promotion=is_a_promotion)

    @property
    def approval(self) -> str:
        """An undo must not bring back an approval from before another letter went out."""
        return digest_of(self.digest, sorted(map(str.casefold, self.to)), [each.id for each in self.replaces])

    def has_approved_text_in(self, project: Project) -> bool:
        """Whatever has become of the grades since."""
        prose = [each for each in self.pieces if each.part != _GRADE]
        return bool(prose) and all(each.digest in project.round.approved_texts for each in prose)

    def is_approved_in(self, project: Project) -> bool:
        if not self.decision.label:
            return all(each.digest in project.round.approved_texts for each in self.pieces)
        return project.round.approvals.get(self.paper.id) == self.approval


@dataclass(frozen=True)
class _Grades:
    spellings: Mapping[float, str]
    """So that "4" and "4 (accept)" read alike."""
    means: Mapping[Review, float | None]
    legend: str
    """What the scale is, for grades that are bare numbers."""

    def of(self, standing: Standing) -> str:
        review = standing.review
        if review in self.means:
            return "" if (mean := self.means[review]) is None else grade_text(mean)
        if review.overall is None and review.grade is not None and standing.entry.origin is Origin.COLLECTED:
            return self.spellings.get(review.grade, review.overall_grade)
        return review.overall_grade


def letters(project: Project, papers: Iterable[str] | None = None) -> list[Letter]:
    """Of these papers, or of all that have a decision."""
    to_write = (paper for paper in decided(project) if paper not in project.workshop.elsewhere)
    standings = {paper: list[Standing]() for paper in (to_write if papers is None else papers)}
    for standing in project.standings:
        if standing.review.paper in standings and goes_into_the_letter(standing):
            standings[standing.review.paper].append(standing)
    rewordings = defaultdict(list)
    for each in project.round.rewordings:
        rewordings[each.key].append(each)
    earlier, present_ids = defaultdict(list), ids_among(project.workshop.papers)
    for dispatch in project.sent.values():
        if dispatch.kind is Kind.LETTER and dispatch.fate is not Fate.NOT_SENT:
            earlier[present_ids.get(dispatch.about)].append(dispatch)
    grades = _Grades(_spellings_of_the_packets(project), means_of_criteria(project), _legend(project))
    found = []
    for id_, own in standings.items():
        paper = project.workshop.paper(id_)
        reviews = (_pieces(project, each, grades, rewordings[each.key]) for each in in_reading_order(own))
        to = addresses_of_authors(paper)
        legend = grades.legend if any(is_number(grades.of(each)) for each in own) else ""
        found.append(
            Letter(paper, decision_on(project, id_), to, tuple(reviews), legend, tuple(earlier[id_]))
        )
    return found


def discussion_texts(project: Project, papers: Iterable[str]) -> list[Letter]:
    return [replace(each, decision=Decision()) for each in letters(project, papers)]


def keep_changes(project: Project, letter: Letter) -> Project:
    """Store what the chair has typed into this letter."""
    for piece in letter.pieces:
        if piece.text != reworded(piece.original, project.round.rewordings, piece.key, piece.part):
            project = reword(project, piece.key, piece.part, piece.original, piece.text)
    if not letter.decision.label:
        return project
    return set_meta_review(project, letter.paper.id, letter.decision.meta_review)


def approve(project: Project, read: Sequence[Letter]) -> Project:
    """The approval is for these letters as they are, even if the project has moved on."""
    approvals = {
        **project.round.approvals,
        **{each.paper.id: each.approval for each in read if each.decision.label},
    }
    texts = project.round.approved_texts.union(piece.digest for each in read for piece in each.pieces)
    return replace(project, round=replace(project.round, approvals=approvals, approved_texts=texts))


def goes_into_the_letter(standing: Standing) -> bool:
    """A review without any grade is unfinished."""
    review = standing.review
    has_a_grade = review.grade is not None or bool(review.overall)
    return standing.status is Status.COUNTS and has_a_grade and not review.abstained


def in_reading_order(standings: Iterable[Standing]) -> list[Standing]:
    """The meeting and the letter number a paper's reviews alike, so that a meta-review can refer to them.

    They go by content, since the order of the reviewers could give them away.
    """

    def key(standing: Standing) -> tuple[bool, float, str, str]:
        review = standing.review
        return goes_into_the_letter(standing), review.grade or 0, review.comments, str(review.texts)

    return sorted(standings, key=key, reverse=True)


def _pieces(
    project: Project, standing: Standing, grades: _Grades, rewordings: Sequence[Rewording]
) -> tuple[Piece, ...]:
    texts = {_GRADE: f"Grade: {grade}"} if (grade := grades.of(standing)) else {}
    columns = [each for each in columns_of(standing) if is_for_authors(project, each)]
    for column in columns:
        if len(columns) > 1:
            texts[_HEADING + column.header] = _heading(column.header)
        texts[TEXT + column.header] = column.text
    key = standing.key
    return tuple(
        Piece(key, part, text, reworded(text, rewordings, key, part)) for part, text in texts.items()
    )


def contents_of(project: Project, letter: Letter) -> Contents:
    paper = letter.paper
    blocks = [_block(number, review) for number, review in enumerate(letter.reviews, 1)]
    fields = {
        "authors": _greeted(paper),
        "paper": paper.id,
        "title": paper.title or f"paper {paper.id}",
        "track": project.workshop.tracks[paper.id],
        "decision": letter.decision.label,
        "correction": _CORRECTION if letter.replaces else "",
        "meta_review": letter.decision.meta_review.strip(),
        "about_the_reviews": _ABOUT_THE_REVIEWS if letter.has_review_text else "",
        "reviews": "\n\n".join(filter(None, [letter.legend, *blocks])),
    }
    return Contents(letter.template_in(project), letter.to, fields)


def _block(number: int, review: Sequence[Piece]) -> str:
    return "\n".join(filter(None, (f"Review {number}", *grade_and_text(review))))


def grade_and_text(review: Sequence[Piece]) -> tuple[str, str]:
    texts = {piece.part: piece.text.strip() for piece in review}
    paragraphs = [
        f"{texts.get(_HEADING + part.removeprefix(TEXT), '')}\n{text}".strip()
        for part, text in texts.items()
        if part.startswith(TEXT) and text
    ]
    return texts.get(_GRADE, ""), "\n\n".join(paragraphs)


def _legend(project: Project) -> str:
    """Empty unless the chair has confirmed the scale, and the letters' grades are on it."""
    if not project.ledger.grading.chosen.is_confirmed or not project.reviews or ranks_by_criteria(project):
        return ""
    scale = scale_of_grades(project)
    better = "lower" if scale.lower_is_better else "higher"
    return f"The grades run from {scale.lowest:g} to {scale.highest:g}, and a {better} grade is better."


def _greeted(paper: Paper) -> str:
    """An institution after a name has no place in a greeting."""
    names = []
    for text in filter(None, (IN_BRACKETS.sub("", each) for each in author_names(paper))):
        cell = read_cell(text)
        names += [person.text for person in cell.people] if cell.institutions else [text]
    # One cell may hold several names, with an "and" or commas of its own.
    has_lists = any(re.search(", | and ", name) for name in names)
    return (", ".join(names) if has_lists else listed(names, most=99)) or "authors"


def _heading(header: str) -> str:
    """What a header has in brackets speaks to the reviewer."""
    words = without_brackets(header).strip()
    return words if words.endswith(("?", ":", ".")) else f"{words}:"


def _spellings_of_the_packets(project: Project) -> dict[float, str]:
    """Empty if no reviewer used them, since "3" on another form may not mean "borderline"."""
    yardstick = Yardstick.for_new_reviews(project.ledger)
    spellings = dict(yardstick.by_words.values()) if yardstick.set_by is None else {}
    return spellings if any(review.label in spellings.values() for review in project.reviews) else {}


def author_names(paper: Paper) -> list[str]:
    """As the file has them, less any email address or footnote mark."""
    cells = (
        re.sub(r"\s?(<\s*>|\(\s*\)|\[\s*]|[*†‡])", "", EMAIL.sub("", text)).strip(" ,")
        for text in paper.authors
    )
    # A form asks for the sender's name, and then for all the authors.
    return each_name_once([name for name in cells if name.casefold() not in NO_VALUE])


def addresses_of_authors(paper: Paper) -> tuple[str, ...]:
    return addresses(*paper.author_emails, *EMAIL.findall(" ".join((*paper.author_emails, *paper.authors))))
