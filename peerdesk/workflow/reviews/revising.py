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
    """An empty cell keeps what the older sheet had, as when a reminder's sheet brings only the grade."""
    graded = newer if is_finished(newer) else older
    predicted = newer if newer.prediction is not None or newer.distribution else older
    prose, confidential = _revised_prose(older, newer)
    with_comments = [review for review in (older, newer) if review.comments]
    for_authors = [header for each in with_comments for header in (each.comments_header, *each.for_authors)]
    for_authors = [header for header in dict.fromkeys(for_authors) if header in prose]
    first = next(iter(for_authors), None)
    return replace(
        graded,
        prediction=predicted.prediction,
        distribution=predicted.distribution,
        confidence=newer.confidence or older.confidence,
        confidence_header=(newer if newer.confidence else older).confidence_header,
        comments="" if first is None else prose[first],
        confidential=confidential,
        comments_header=first or "",
        for_authors=tuple(for_authors[1:]),
        subreviewer=newer.subreviewer or older.subreviewer,
        texts=tuple((header, text) for header, text in prose.items() if header != first),
        criteria=tuple((dict(older.criteria) | dict(newer.criteria)).items()),
    )


def _revised_prose(older: Review, newer: Review) -> tuple[dict[str, str], str]:
    """The texts by header, and the confidential remarks.

    If a finished review comes again with confidential remarks and no comments, its author may have meant to
    move the text out of the authors' sight. It is then kept among the confidential remarks.
    """
    old, new = _prose_of(older), _prose_of(newer)
    confidential = newer.confidential or older.confidential
    # Another form may call the comments something else.
    if older.comments and newer.comments and newer.comments_header not in old:
        del old[older.comments_header]
    may_be_withdrawn = newer.confidential and not newer.comments and is_finished(older) and is_finished(newer)
    for header, text in list(old.items()):
        if header in new:
            continue
        if any(
            f" {words_of(text)} " in f" {words_of(other)} "
            for other in (newer.confidential, *new.values())
            if other
        ):
            del old[header]
        elif may_be_withdrawn:
            confidential += f"\n\nText that the revised sheet left out: {old.pop(header)}"
    return old | new, confidential


def _prose_of(review: Review) -> dict[str, str]:
    return ({review.comments_header: review.comments} if review.comments else {}) | dict(review.texts)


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
