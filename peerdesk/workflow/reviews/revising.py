"""What a second sheet does to a review, and how to say it."""

from dataclasses import replace

from peerdesk.files.values import words_of
from peerdesk.model.reviews import Review
from peerdesk.model.wording import percent


def is_finished(review: Review) -> bool:
    return review.grade is not None or review.abstained


def has_prose(review: Review) -> bool:
    return bool(review.comments or review.confidential or review.texts)


def revised_by(older: Review, newer: Review) -> Review:
    """An empty cell keeps what the older sheet had, as when a reminder's sheet brings only the grade.

    But if a finished review comes again with only confidential remarks, its author may have meant to move
    the comments out of the authors' sight. They are then kept among the confidential remarks.
    """
    graded = newer if is_finished(newer) else older
    predicted = newer if newer.prediction is not None or newer.distribution else older
    comments, confidential = newer.comments or older.comments, newer.confidential or older.confidential
    if older.comments and newer.confidential and not newer.comments:
        if f" {words_of(older.comments)} " in f" {words_of(newer.confidential)} ":
            comments = ""
        elif is_finished(older) and is_finished(newer):
            comments = ""
            confidential += (
                f"\n\nComments for the authors, which the revised sheet left out: {older.comments}"
            )
    return replace(
        graded,
        prediction=predicted.prediction,
        distribution=predicted.distribution,
        confidence=newer.confidence or older.confidence,
        comments=comments,
        confidential=confidential,
        comments_header=(newer if newer.comments else older).comments_header,
        for_authors=tuple(dict.fromkeys((*older.for_authors, *newer.for_authors))),
        subreviewer=newer.subreviewer or older.subreviewer,
        texts=tuple((dict(older.texts) | dict(newer.texts)).items()),
        criteria=tuple((dict(older.criteria) | dict(newer.criteria)).items()),
    )


def difference(old: Review, new: Review) -> str:
    before, after = _short_answers(old), _short_answers(new)
    changes = [f"{name} {before[name]} → {after[name]}" for name in before if before[name] != after[name]]
    if old.comments and not new.comments:
        changes.append("comments made confidential")
    for name, was, now in (
        ("comments", old.comments, new.comments),
        ("confidential remarks", old.confidential, new.confidential),
        ("other text", old.texts, new.texts),
        ("criteria", old.criteria, new.criteria),
    ):
        if now and was != now:
            changes.append(f"{name} {'changed' if was else 'added'}")
    return ", ".join(changes) or "spelling only"


def _short_answers(review: Review) -> dict[str, str]:
    without_grade = "abstained" if review.abstained else "none"
    return {
        "grade": without_grade if review.grade is None else f"{review.grade:g}",
        "prediction": "none" if review.prediction is None else percent(review.prediction),
        "confidence": review.confidence or "none",
    }
