"""The chair's corrections, applied to a review. The review as it came is never changed."""

from collections.abc import Iterable
from dataclasses import replace

from peerdesk.evidence.conflicts.cells import read_cell
from peerdesk.files.grades import ABSTENTIONS, is_grade, parse_grade, plain_mean
from peerdesk.model.ledger import Amendment
from peerdesk.model.reviews import Review
from peerdesk.model.wording import percent

FIELD_NAMES = {
    "grade": "Grade",
    "confidence": "Confidence",
    "prediction": "Prediction",
    "subreviewer": "Subreviewer",
    "comments": "Comments for the authors",
    "confidential": "Confidential remarks",
    "remark": "A remark",
}
REMARK = "remark"
"""From the discussion. It follows the confidential remarks, whatever becomes of those.

An empty one only says that the reviewer has answered.
"""
CRITERION, TEXT = "criterion: ", "text: "
"""These start the names of the fields that have their sheet's header."""


def fields_of(review: Review) -> dict[str, str]:
    """All that can be corrected, as the chair would type it."""
    return {
        "grade": "abstain" if review.abstained else review.overall_grade,
        "confidence": review.confidence,
        "prediction": "" if review.prediction is None else percent(review.prediction),
        **{CRITERION + header: text for header, text in review.criteria},
        "subreviewer": review.subreviewer,
        "comments": review.comments,
        **{TEXT + header: text for header, text in review.texts},
        "confidential": review.confidential,
    }


def subreviewers_of(review: Review) -> list[str]:
    """Their names, without any address or remark."""
    return [person.text for person in read_cell(review.subreviewer).people] if review.subreviewer else []


def field_name(field: str) -> str:
    return FIELD_NAMES.get(field) or field.partition(": ")[2]


def short_answers(review: Review) -> str:
    """All but the prose and the names, in one line."""
    fields = fields_of(review).items()
    short = ("grade", "confidence", "prediction")
    answers = (
        f"{field_name(name)}: {text}".replace("?: ", "? ", 1)
        for name, text in fields
        if text and (name in short or name.startswith(CRITERION))
    )
    return " · ".join(answers) or "No grade"


def with_field(review: Review, field: str, text: str) -> Review:
    """The text must have been checked."""
    if field == "grade":
        if review.overall and text not in ABSTENTIONS:
            return replace(review, overall=text)
        grade = parse_grade(text)
        label = text if grade and grade.words else ""
        return replace(
            review, grade=grade.value if grade else None, label=label, abstained=text in ABSTENTIONS
        )
    if field == REMARK:
        confidential = f"{review.confidential}\n\nIn the discussion: {text}".strip()
        return replace(review, confidential=confidential) if text else review
    if field == "prediction":
        return replace(review, prediction=float(text.removesuffix("%")) / 100 if text else None)
    header = field.partition(": ")[2]
    if field.startswith(CRITERION):
        review = replace(review, criteria=tuple((dict(review.criteria) | {header: text}).items()))
        if review.is_mean_of_criteria and not review.abstained:
            grades = [parse_grade(answer) for _, answer in review.criteria if is_grade(answer)]
            review = replace(review, grade=plain_mean(grades))
        return review
    if field.startswith(TEXT):
        return replace(review, texts=tuple((dict(review.texts) | {header: text}).items()))
    return replace(review, **{field: text})  # type: ignore[arg-type]


def is_same_grade(first: str, second: str) -> bool:
    grades = [parse_grade(text) if is_grade(text) else None for text in (first, second)]
    return grades[0].value == grades[1].value if grades[0] and grades[1] else first == second


def amended(review: Review, amendments: Iterable[Amendment]) -> tuple[Review, tuple[Amendment, ...]]:
    """The review as corrected, and the corrections that apply.

    One lapses when its field no longer has the text that was corrected: a newer sheet has the last word.
    """
    applied = []
    for amendment in amendments:
        present = fields_of(review).get(amendment.field, "")
        is_respelt = amendment.is_from_the_discussion and is_same_grade(present, amendment.before)
        if present == amendment.before or is_respelt:
            review = with_field(review, amendment.field, amendment.after)
            applied.append(amendment)
    return review, tuple(applied)
