"""Finds the reviewers among the authors."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from peerdesk.model.people import EMAIL, TITLES, UMLAUTS, are_forms_of_one_name, emails_in, plain_words
from peerdesk.model.workshop import Pair, Paper, Reviewer, Workshop

# The slash in "Ravi s/o Kumar" is part of one name.
_BETWEEN_PEOPLE = re.compile(r"\s+(?:and|&|\+|/)\s+|(?<=\w\w)/(?=\w\w)")


@lru_cache(maxsize=1 << 16)
def names_in(text: str) -> tuple[str, ...]:
    """Every name that the text may hold, without accents, order, titles or middle names.

    A missed conflict is worse than a false one, which the chair can dismiss, so commas are read every way:
    "Lee, Ann" is one name, "A B, C D" two, and "Lee, Ann, Wu, Bo" two.
    """
    names = []
    for mention in _mentions_in(text):
        parts = mention.split(",")
        surname_first = [" ".join(parts[start : start + 2][::-1]) for start in range(0, len(parts), 2)]
        for name in [*surname_first, *(part for part in parts if len(part.split()) > 1)]:
            for spelling in (name, re.sub(r"(?<=\w)-(?=\w)", "", name), name.casefold().translate(UMLAUTS)):
                words = [word for word in plain_words(spelling) if word not in TITLES]
                full = [word for word in words if len(word) > 1]
                names.append(" ".join(sorted(full if len(full) > 1 else words)))
                if len(full) == len(name.split()) == 3 and (len(parts) == 1 or name in parts):
                    names.append(" ".join(sorted(full[::2])))
    return tuple(dict.fromkeys(filter(None, names)))


def _mentions_in(text: str) -> list[str]:
    """Without addresses, brackets and footnote marks. Commas are left, since one may stand within a name."""
    return _BETWEEN_PEOPLE.split(re.sub(r"\([^)]*\)|[¹²³⁴⁵†‡]", "", EMAIL.sub("", text)))


def author_keys(paper: Paper) -> dict[str, str]:
    """Each way of knowing one of the authors, with the text that it came from."""
    return {
        key: text
        for text in (*paper.author_emails, *paper.authors)
        for key in (*emails_in(text), *names_in(text))
    }


def reviewer_keys(reviewer: Reviewer) -> list[str]:
    # An OpenReview id is a name with a number: ~Ann_Lee1.
    id_ = reviewer.id.rstrip("0123456789") if reviewer.id.startswith("~") else reviewer.id
    return [*emails_in(f"{reviewer.email} {reviewer.id}"), *names_in(reviewer.name or id_)]


def papers_by_key(workshop: Workshop) -> dict[str, list[tuple[int, str]]]:
    index = defaultdict(list)
    for position, paper in enumerate(workshop.papers):
        for key, text in author_keys(paper).items():
            index[key].append((position, text))
    return dict(index)


# The window asks after every edit, and most edits change neither list.
@lru_cache(maxsize=2)
def possible_authors(papers: tuple[Paper, ...], reviewers: tuple[Reviewer, ...]) -> dict[Pair, str]:
    """Each pair in which an author has a form of the reviewer's name, with that form."""
    by_word = defaultdict(list)
    for position, paper in enumerate(papers):
        for name in _written_names(paper):
            for word in {word for word in plain_words(name) if len(word) > 1} - TITLES:
                by_word[word].append((position, name))
    found = {}
    for reviewer, person in enumerate(reviewers):
        for word in plain_words(person.short_label):
            for position, name in by_word.get(word, ()):
                if are_forms_of_one_name(name, person.short_label):
                    found[position, reviewer] = name
    return found


def _written_names(paper: Paper) -> Iterator[str]:
    for text in paper.authors:
        for mention in _mentions_in(text):
            parts = [part.strip(" <>") for part in mention.split(",")]
            is_surname_first = len(parts) == 2 and len(parts[0].split()) == 1
            yield from [mention.strip()] if is_surname_first else (p for p in parts if len(p.split()) > 1)


def papers_by_reviewer(workshop: Workshop) -> dict[int, list[int]]:
    """The submissions of each reviewer who has any."""
    index = papers_by_key(workshop)
    found = (
        sorted({paper for key in reviewer_keys(each) for paper, _ in index.get(key, ())})
        for each in workshop.reviewers
    )
    return {reviewer: papers for reviewer, papers in enumerate(found) if papers} if index else {}
