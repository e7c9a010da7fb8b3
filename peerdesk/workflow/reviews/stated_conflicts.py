"""Finds where a reviewer says, within the text of a review, that they have a conflict."""

import re
from functools import lru_cache

from peerdesk.model.reviews import Review

_BETWEEN_CLAUSES = re.compile(r"[.!?;,\n]")
_A_CONFLICT = re.compile(
    r"\bconflicts? of interests?\b|\bcoi\b|\brecus"
    r"|\bi(?: \w+){0,2} (?:have|had|declare) (?:\w+ ){0,2}conflict\b"
    r"|\bi(?: am|['\u2019]m| \w+ be) (?:\w+ )?(?:conflicted|in conflict)\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:no|not|none|without)\b|n['\u2019]t\b", re.IGNORECASE)


def words_about_a_conflict(review: Review) -> str:
    """The first clause that speaks of one and does not deny it. Only the chair can judge it."""
    texts = review.confidential, review.comments, *(text for _, text in review.texts)
    return next(filter(None, map(_clause_about_a_conflict, texts)), "")


@lru_cache(maxsize=1 << 16)
def _clause_about_a_conflict(text: str) -> str:
    """Remembered, because each edit derives the standing of every review again."""
    clauses = _BETWEEN_CLAUSES.split(text) if _A_CONFLICT.search(text) else ()
    found = (clause for clause in clauses if _A_CONFLICT.search(clause) and not _DENIAL.search(clause))
    return next(found, "").strip()
