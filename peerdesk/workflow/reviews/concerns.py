"""The reviews and papers that need attention. It goes by counts and numbers, and never by phrases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from statistics import fmean, median

from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Status
from peerdesk.model.wording import counted, digest_of, listed, quoted
from peerdesk.workflow.decisions.deciding import decided, grades_by_paper
from peerdesk.workflow.mail.audiences import columns_of
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.calibration import disagree_sharply
from peerdesk.workflow.ranking.grading import grade_reviews
from peerdesk.workflow.ranking.rubric import settle_rubric
from peerdesk.workflow.ranking.scale import settle_scale
from peerdesk.workflow.ranking.words import grade_text
from peerdesk.workflow.reviews.discussion import discussed_papers, remarks_from_the_discussion
from peerdesk.workflow.reviews.missing_reviews import SeatState, awaiting_an_extra_review, tallies
from peerdesk.workflow.reviews.queries import open_queries
from peerdesk.workflow.reviews.review_status import Standing

_SHORT_BYTES = 100
"""About 17 English words. In bytes, a Chinese sign weighs as much as three letters."""
_SHORT_SHARE = 1 / 8
"""Of the usual length."""
_FEWEST_WITH_TEXT = 1 / 4
"""Below this share of the reviews, text was not asked for."""
_FAR = 0.5
"""As a share of the scale."""


class Trouble(Enum):
    """With what the reviewer is asked, where they can mend it."""

    SHORT = "The authors would learn much from more detail. Could you say more about your reasons?"
    SAME_TEXT = "Another paper has a review with the same text. Could you check that it is the right one?"
    FAR_FROM_CRITERIA = "Your grade is far from your grades for the criteria. Could you check both?"
    TOO_FEW = "too few"
    DISAGREEMENT = "disagreement"
    REMARK = "remark"

    @property
    def question(self) -> str:
        can_be_asked = self in (Trouble.SHORT, Trouble.SAME_TEXT, Trouble.FAR_FROM_CRITERIA)
        return self.value if can_be_asked else ""


@dataclass(frozen=True)
class Concern:
    trouble: Trouble
    paper: str
    words: str
    standing: Standing | None = None
    """None if it is about the whole paper."""
    evidence: object = ()
    """When this changes, a dismissed concern comes back."""
    remedy_under_way: str = ""
    is_dismissed: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.paper, digest_of(
            self.trouble.name, self.standing.key if self.standing else self.paper, self.evidence
        )

    @property
    def is_open(self) -> bool:
        return not (self.is_dismissed or self.remedy_under_way)


def concerns(project: Project) -> list[Concern]:
    """Those that are open come first."""
    counting = [each for each in project.standings if each.status is Status.COUNTS]
    if not counting:
        return []
    decisions, queries, awaiting = decided(project), open_queries(project), awaiting_an_extra_review(project)
    discussed = discussed_papers(project)
    of_papers = (*_disagreements(project), *_with_too_few(project))

    def remedy_of(concern: Concern) -> str:
        if concern.standing:
            is_asked = concern.trouble.question and concern.standing.entry.ids in queries
            return "You are asking again." if is_asked else ""
        if concern.paper in awaiting:
            return "You have added a reviewer."
        is_discussed = concern.trouble is Trouble.DISAGREEMENT and concern.paper in discussed
        return "You have chosen it for the discussion." if is_discussed else ""

    found = [
        replace(
            each, remedy_under_way=remedy_of(each), is_dismissed=each.key in project.round.dismissed_concerns
        )
        for each in (
            *_remarks(counting),
            *_about_texts(project, counting),
            *_far_from_criteria(project, counting),
            *(each for each in of_papers if each.paper not in decisions),
        )
        if each.paper not in project.workshop.elsewhere
    ]
    return sorted(found, key=lambda each: (each.is_dismissed, not each.is_open))


def papers_with_an_unread_remark(project: Project) -> set[str]:
    """It may be a new grade, or a conflict."""
    found = _remarks([each for each in project.standings if each.status is Status.COUNTS])
    unread = {each.paper for each in found if each.key not in project.round.dismissed_concerns}
    return unread - project.workshop.elsewhere


def set_dismissed(project: Project, chosen: Iterable[Concern], is_dismissed: bool) -> Project:
    keys, before = {each.key for each in chosen}, project.round.dismissed_concerns
    dismissed = before | keys if is_dismissed else before - keys
    return replace(project, round=replace(project.round, dismissed_concerns=dismissed))


def _remarks(counting: Sequence[Standing]) -> Iterator[Concern]:
    for each in counting:
        for text in remarks_from_the_discussion(each):
            words = f"The reviewer wrote to you in the discussion: {quoted(text, 200)}"
            yield Concern(Trouble.REMARK, each.review.paper, words, each, text)


def _about_texts(project: Project, counting: Sequence[Standing]) -> Iterator[Concern]:
    graded = [each for each in counting if each.review.grade is not None]
    texts = [" ".join(c.text for c in columns_of(each) if not c.is_confidential) for each in graded]
    sizes = [len(text.encode(errors="replace")) for text in texts]
    if not any(sizes) or sum(map(bool, sizes)) < _FEWEST_WITH_TEXT * len(sizes):
        return
    least, papers_with = max(_SHORT_BYTES, _SHORT_SHARE * median(sizes)), defaultdict(list)
    plain = [" ".join(text.casefold().split()) for text in texts]
    for each, text in zip(graded, plain, strict=True):
        papers_with[text].append(each.review.paper)
    for each, text, size, same in zip(graded, texts, sizes, plain, strict=True):
        paper = each.review.paper
        if size < least:
            words = f"The review is very short: {quoted(text, 120)}" if text else "The review has no text."
            yield Concern(Trouble.SHORT, paper, words, each, text)
        elif others := [other for other in papers_with[same] if other != paper]:
            words = f"The same text is in a review of {project.workshop.papers_phrase(others, 1)}."
            yield Concern(Trouble.SAME_TEXT, paper, words, each, text)


def _far_from_criteria(project: Project, counting: Sequence[Standing]) -> Iterator[Concern]:
    if not any(each.review.criteria for each in counting):
        return
    criteria = settle_rubric(project).criteria
    overall = next((each for each in criteria if each.answers.is_overall), None)
    for number, grade in overall.answers.values.items() if overall else ():
        answered = [each for each in criteria if each is not overall and number in each.answers.values]
        shares = [each.ends.share(each.answers.values[number]) for each in answered]
        standing = counting[number]
        # After a discussion, the grade may well have left its criteria behind.
        is_as_written = not any(each.is_from_the_discussion for each in standing.amendments)
        if overall and shares and is_as_written and abs(overall.ends.share(grade) - fmean(shares)) > _FAR:
            answers = listed(f"{each.answers.texts[number]} for {quoted(each.name, 30)}" for each in answered)
            words = f"The grade is {standing.review.overall_grade}, but the review gives {answers}."
            yield Concern(Trouble.FAR_FROM_CRITERIA, standing.review.paper, words, standing, words)


def _disagreements(project: Project) -> Iterator[Concern]:
    try:
        graded = grade_reviews(project)
    except InputError:
        # The Ranking step says what is wrong.
        return
    grades, scale = defaultdict(list), settle_scale(graded.reviews, graded.chosen, graded.hinted)
    for review in graded.reviews:
        if review.grade is not None:
            grades[review.paper].append(review.grade)
    for paper, own in grades.items():
        if disagree_sharply(own, scale):
            words = f"Its reviewers disagree sharply: {listed(map(grade_text, sorted(own)), 12)}."
            yield Concern(Trouble.DISAGREEMENT, paper, words, evidence=sorted(own))


def _with_too_few(project: Project) -> Iterator[Concern]:
    """A review that is still owed is a concern only once most papers have all of theirs."""
    papers, grades = project.workshop.papers, grades_by_paper(project)
    usual = int(median(len(grades[each.id]) for each in papers))
    asked_for = (
        project.settings.loads.per_paper if project.draw else min(usual, project.settings.loads.per_paper)
    )
    for paper, tally in zip(papers, tallies(project)[0], strict=True):
        have, owed = len(grades[paper.id]), len(tally[SeatState.MISSING]) + len(tally[SeatState.IN_QUESTION])
        needed = asked_for if paper.reviews_needed is None else paper.reviews_needed
        if have + owed < needed or (have < needed and usual >= asked_for):
            coming = f"You are waiting for {counted(owed, 'more', 'more')}." if owed else "No more will come."
            words = f"It has {have} of its {counted(needed, 'review')}. {coming if project.draw else ''}"
            yield Concern(Trouble.TOO_FEW, paper.id, words.strip(), evidence=have)
