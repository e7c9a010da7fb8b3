"""Review sheets with a row for each question, so that one review takes up several rows."""

from collections import defaultdict
from dataclasses import replace

from peerdesk.files import spellings
from peerdesk.files.grades import is_grade
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.candidate import Columns
from peerdesk.files.propose.headers import (
    is_overall,
    plain_role,
    prose_role,
    suggested_roles,
)
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.profile import SAMPLE_ROWS, Profile
from peerdesk.files.propose.roles import list_layout, subject_of
from peerdesk.files.values import words_in

_FEWEST_GRADES = 0.3
"""The other answers may be prose."""
_SHORT_ANSWERS = ("prediction", "confidence", "conflict", "no_conflict")


def question_layout(columns: Columns) -> Layout | None:
    subject = subject_of(columns)
    if subject is None:
        return None
    questions = next((each for each in columns.profiles if _holds_questions(each, subject, columns)), None)
    answers = [each for each in _answers(columns) if each not in (questions, subject)]
    if questions is None or not answers:
        return None
    meanings = list(columns.meanings)
    meanings[questions.index] = "unused"
    meanings[answers[0].index] = "grade"
    listed = list_layout("reviews", replace(columns, meanings=meanings))
    roles = ["" if role in ("grade", "criterion") else role for role in listed.roles]
    roles[questions.index], roles[answers[0].index] = "question", "grade"
    remark = "It has a row for each question. One reviewer's rows about a paper make one review."
    return replace(listed, roles=tuple(roles), remark=remark)


def _holds_questions(column: Profile, subject: Profile, columns: Columns) -> bool:
    if column is subject or columns.meaning(column) in ("unused", "time", "reviewer", "last_name", "email"):
        return False
    header = set(words_in(column.header))
    is_called_so = (
        bool(header & words.QUESTION) and header <= words.QUESTION | words.NAME | words.ABOUT_A_QUESTION
    )
    is_sorted_by_it = len(column.distinct) == 1 and len(column.cells) >= SAMPLE_ROWS
    is_fitting = is_called_so and column.is_full and column.holds_words and not column.holds_grades
    return columns.meaning(column) == "question" or (
        is_fitting and (is_sorted_by_it or _varies_within(column, subject))
    )


def _varies_within(column: Profile, subject: Profile) -> bool:
    """A paper has several questions, but only one track."""
    by_paper = defaultdict(set)
    for paper, text in zip(subject.cells, column.cells, strict=True):
        by_paper[paper].add(text)
    # In a long sheet that is sorted by question, the sampled rows show few papers twice.
    needed = 1 if len(column.cells) >= SAMPLE_ROWS else len(by_paper) / 2
    return sum(len(texts) > 1 for texts in by_paper.values()) >= needed


def _answers(columns: Columns) -> list[Profile]:
    """Best first. A total or an overall score beside them is the same in all of a review's rows."""
    found = [
        each
        for each in columns.profiles
        if (set(words_in(each.header)) & (words.SCORE | words.ANSWER) or columns.meaning(each) == "grade")
        and columns.meaning(each) not in ("unused", "confidence", "prediction", "max_load")
        and spellings.ID.isdisjoint(words_in(each.header))
        and each.share(is_grade) >= _FEWEST_GRADES
    ]
    return sorted(
        found, key=lambda each: not words.STATISTIC.union(words.OVERALL).isdisjoint(words_in(each.header))
    )


def role_of_question(answers: Profile) -> str:
    """What a column with the question as its header would be."""
    question = answers.header
    plain, suggested = plain_role(question), suggested_roles(question)
    if plain in (*_SHORT_ANSWERS, "comments", "confidential", "criterion"):
        return plain
    declared = [role for role in suggested if role in ("conflict", "no_conflict")]
    if declared and answers.holds_flags:
        return declared[0]
    if "confidence" in suggested and not answers.holds_sentences:
        return "confidence"
    if answers.holds_grades:
        return "grade" if is_overall(question) else "criterion"
    return prose_role(question)
