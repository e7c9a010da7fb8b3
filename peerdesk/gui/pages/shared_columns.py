"""The columns of tables that several steps and dialogs show."""

from collections.abc import Sequence
from functools import partial

from peerdesk.gui.widgets.table_model import Column, Contents
from peerdesk.model.problems import Problem
from peerdesk.model.reviews import Review
from peerdesk.model.wording import percent
from peerdesk.model.workshop import Workshop


def text_of(entries: Sequence[object], field: str, row: int) -> str | int | None:
    found = getattr(entries[row], field)
    return (
        "; ".join(found) if isinstance(found, tuple) else "yes" * found if isinstance(found, bool) else found
    )


def review_columns(workshop: Workshop, reviews: Sequence[Review]) -> Contents:
    def grade(row: int) -> str:
        review = reviews[row]
        return "abstained" * review.abstained if review.grade is None else review.label or f"{review.grade:g}"

    def prediction(row: int) -> str:
        review = reviews[row]
        by_grade = ", ".join(f"{grade:g}: {percent(chance)}" for grade, chance in review.distribution)
        return by_grade if review.prediction is None else percent(review.prediction)

    texts = {"confidence": "Confidence", "comments": "Comments", "confidential": "Confidential"}
    return [
        Column("Paper", lambda row: reviews[row].paper),
        Column(
            "Reviewer", lambda row: workshop.reviewer_label(reviews[row].reviewer), placeholder="not named"
        ),
        Column("Grade", grade, numeric=True, tip=lambda row: str(reviews[row].place or "")),
        Column("Prediction", prediction, numeric=True),
        *(
            Column(title, partial(text_of, reviews, field), stretch=field != "confidence")
            for field, title in texts.items()
            if any(getattr(review, field) for review in reviews)
        ),
    ], len(reviews)


def problem_columns(problems: Sequence[Problem], title: str) -> Contents:
    return [
        Column("Where", lambda row: str(problems[row].place or "")),
        Column(title, lambda row: problems[row].message, stretch=True),
    ], len(problems)
