"""The words that people use for columns, and for kinds of table."""

import re

from peerdesk.files.values import words_of

_SYNONYMS = {
    "paper": "paper, papers, paper id, paper #, paper no, paper number, paper nr, submission, submission id, "
    "submission #, submission no, submission number, pid, forum, proposal, proposal id, manuscript, "
    "manuscript id",
    "reviewer": "reviewer, reviewers, reviewer id, reviewer #, reviewer no, reviewer number, rev id, rid, "
    "referee, referee id, pc member, member, member id, member #, bidder, username, user",
    "id": "id, #, no, nr, number",
    "title": "title, paper title, submission title, publication title, paper name",
    "abstract": "abstract, summary",
    "authors": "authors, author, author names, author s",
    "author_emails": "author emails, author email, authors emails, contact email",
    "affiliation": "affiliation, affiliations, institution, institutions, organization, organisation, "
    "university, author affiliations",
    "topics": "topics, topic, keywords, subject areas, areas, interests, research interests, expertise areas",
    "track": "track, tracks, track name",
    "reviews_needed": "reviews needed, reviewers needed, reviews required, per paper, reviewers per paper",
    "name": "name, full name, reviewer name, member name, your name",
    "first_name": "first name, given name, first, forename",
    "last_name": "last name, family name, last, surname",
    "email": "email, mail, email address, reviewer email",
    "senior": "senior, is senior, seniority",
    "min_load": "min load, minimum load, min, minimum, min papers, minimum papers, min reviews",
    "max_load": "max load, maximum load, max, maximum, max papers, maximum papers, max reviews, quota, "
    "capacity, load",
    "bid": "bid, bids, preference, pref, interest",
    "similarity": "similarity, similarity score, affinity, affinity score, fit, match, match score, "
    "sim, tpms",
    "conflict": "conflict, conflicts, coi, cois, conflict of interest, conflicts of interest, is conflict, "
    "conflicted, conflicted reviewers, conflicted papers",
    "reason": "reason, conflict reason, conflict type, why",
    "limit": "limit, q, cap, probability limit, max probability",
    "collaborators": "collaborators",
    "score": "score, scores",
    "grade": "grade, overall, overall score, overall grade, overall rating, overall evaluation, "
    "overall merit, ove mer, overall recommendation, rating, recommendation, vote, verdict, evaluation, "
    "review score",
    "prediction": "prediction, predictions, pred, predicted, forecast, predicted acceptance, "
    "predicted support",
    "confidence": "confidence, reviewer confidence, reviewer s confidence, conf",
    "comments": "comments, comment, comments for authors, comments for the authors, comments to authors, "
    "review text",
    "confidential": "confidential, confidential remarks, confidential comments, comments for pc, comments "
    "to chair",
    "rank": "average rank",
    "draw": "draw",
    "seed": "seed",
}
_ROLE_OF = {word.replace(" ", ""): role for role, words in _SYNONYMS.items() for word in words.split(", ")}

_KIND_WORDS = {
    "conflicts": "conflict conflicts conflicted coi cois forbid forbidden exclude excluded exclusions "
    "avoid apart blocked banned never not",
    "limits": "limit limits caps",
    "probabilities": "probabilities marginals",
    "publications": "publication publications",
    "bids": "bid bids bidding preferences prefs",
    "similarity": "similarity similarities affinity affinities fit sim",
    "assignment": "assignment assignments keep kept pinned",
    "authors": "author authors",
    "topics": "topic topics",
    "reviews": "review reviews grades ratings votes marks",
    "reviewers": "reviewers committee pc referees members people",
    "papers": "papers submissions",
}


def role_of(header: str) -> str:
    """What a header usually means, or empty. A remark in brackets is passed over."""
    if header.casefold().startswith("criterion:"):
        return "criterion"
    for text in (header, re.sub(r"\s*[(\[].*[)\]]\s*$", "", header)):
        key = words_of(text).replace(" ", "")
        if role := _ROLE_OF.get(key) or _ROLE_OF.get(key.removeprefix("#")):
            return role
    # A long header that is no question is a paper's title, in which the word may mean anything.
    if speaks_of_conflicts(header) and (len(header.split()) <= 4 or header.endswith("?")):
        return "conflict"
    if words_of(header).startswith("which paper "):
        return "paper"
    return "prediction" if "other reviewers will" in words_of(header) else ""


def speaks_of_conflicts(header: str) -> bool:
    return bool(
        re.search(
            r"\b(conflict(s|ed)?|coi|can ?(no|’|')?t review)\b", re.sub(r"[\d_]", " ", header.casefold())
        )
    )


def kinds_named(name: str) -> list[str]:
    """The kinds of table that a sheet's or file's name speaks of."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\d+", " ", name)
    words = set(words_of(spaced).split())
    return [kind for kind, spellings in _KIND_WORDS.items() if words & set(spellings.split())]
