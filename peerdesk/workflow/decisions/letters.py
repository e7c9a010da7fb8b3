"""The letters to the authors. All their prose passes the screen, whatever the template asks for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from peerdesk.files.values import NO_VALUE, is_number, without_brackets
from peerdesk.files.writing.mail import Draft, addresses
from peerdesk.model.ledger import Origin, Status
from peerdesk.model.monitor import Monitor
from peerdesk.model.people import EMAIL, IN_BRACKETS, each_name_once
from peerdesk.model.reviews import Review
from peerdesk.model.wording import listed
from peerdesk.model.workshop import Paper
from peerdesk.workflow.decisions.audiences import columns_of, is_for_authors
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.decisions.passages import LEFT_OUT, Passage, Screen
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.grading import means_of_criteria, scale_of_grades
from peerdesk.workflow.ranking.rubric import ranks_by_criteria
from peerdesk.workflow.ranking.words import grade_text
from peerdesk.workflow.reviews.common_scale import Yardstick
from peerdesk.workflow.reviews.review_status import Standing
from peerdesk.workflow.reviews.templates import drafted, letter_kind, template_of


@dataclass(frozen=True)
class Letter:
    paper: str
    label: str
    draft: Draft
    waiting: tuple[Passage, ...]
    """They are left out of the draft."""
    has_review_text: bool
    fields: Mapping[str, str]
    """What a template may use. They have passed the screen."""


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


def letters(project: Project, monitor: Monitor | None = None) -> list[Letter]:
    workshop, screen, standings = project.workshop, Screen(project), defaultdict(list)
    for standing in project.standings:
        if goes_into_the_letter(standing):
            standings[standing.review.paper].append(standing)
    grades = _Grades(_spellings_of_the_packets(project), means_of_criteria(project), _legend(project))
    return [
        _letter(project, screen, grades, workshop.papers[workshop.paper_positions[paper]], standings[paper])
        for paper in (monitor or Monitor()).over(list(decided(project)))
    ]


def redrafted(project: Project, letter: Letter) -> Draft:
    """By the template as it is now. This is quick, since nothing is screened again."""
    template = template_of(project, letter_kind(letter.label))
    return drafted(project, template, letter.draft.about, letter.draft.to, letter.fields)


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


def _letter(
    project: Project, screen: Screen, grades: _Grades, paper: Paper, standings: list[Standing]
) -> Letter:
    decision, waiting = project.round.decisions[paper.id], []

    def screened(text: str) -> str:
        public, passages = screen.for_authors(paper.id, text)
        waiting.extend(passages)
        return "" if public == LEFT_OUT else public

    reviews = []
    for standing in in_reading_order(standings):
        columns = [each for each in columns_of(standing) if is_for_authors(project, each)]
        texts = [(each.header, text) for each in columns if (text := screened(each.text))]
        prose = [
            f"{screened(_heading(header))}\n{text}" if len(columns) > 1 else text for header, text in texts
        ]
        reviews.append((screened(grades.of(standing)), "\n\n".join(prose)))
    blocks = [
        "\n".join(filter(None, (f"Review {number}", f"Grade: {grade}" if grade else "", prose)))
        for number, (grade, prose) in enumerate(reviews, 1)
    ]
    has_bare_grades = any(is_number(grade) for grade, _ in reviews)
    fields = {
        "authors": _greeted(paper),
        "paper": paper.id,
        "title": paper.title or f"paper {paper.id}",
        "track": project.workshop.tracks[paper.id],
        "decision": decision.label,
        "meta_review": screened(decision.meta_review),
        "reviews": "\n\n".join(filter(None, [grades.legend if has_bare_grades else "", *blocks])),
    }
    to = addresses(*paper.author_emails, *EMAIL.findall(" ".join((*paper.author_emails, *paper.authors))))
    template = template_of(project, letter_kind(decision.label))
    draft = drafted(project, template, project.workshop.paper_phrase(paper.id), to, fields)
    return Letter(
        paper.id,
        decision.label,
        draft,
        tuple(dict.fromkeys(waiting)),
        any(prose for _, prose in reviews),
        fields,
    )


def _legend(project: Project) -> str:
    """Empty unless the chair has confirmed the scale, and the letters' grades are on it."""
    if not project.ledger.grading.chosen.is_confirmed or not project.reviews or ranks_by_criteria(project):
        return ""
    scale = scale_of_grades(project)
    better = "lower" if scale.lower_is_better else "higher"
    return f"The grades run from {scale.lowest:g} to {scale.highest:g}, and a {better} grade is better."


def _greeted(paper: Paper) -> str:
    """Brackets after a name hold its institution, which has no place in a greeting."""
    names = [name for text in author_names(paper) if (name := IN_BRACKETS.sub("", text))]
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
