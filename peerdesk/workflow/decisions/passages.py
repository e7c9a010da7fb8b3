"""Finds the passages that the authors perhaps must not see, and keeps them out until they are passed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

from rapidfuzz.distance import LCSseq

from peerdesk.evidence.conflicts.institutions import institutions_in
from peerdesk.files.confidential import start_of_remarks
from peerdesk.model.people import (
    PARTICLES,
    Match,
    compare_names,
    emails_in,
    name_in,
    name_words,
    person_key,
    plain_words,
    without_umlaut,
)
from peerdesk.model.workshop import Reviewer
from peerdesk.workflow.decisions.redacting import Span, redactions, spans_of, without
from peerdesk.workflow.decisions.revealing_phrases import giveaway_in, is_a_bare_name, is_a_sign_off
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.amendments import subreviewers_of

LEFT_OUT = "[…]"
# Not after an initial or an abbreviation, so that "Dr. A. Lee et al. 2020" stays in one sentence.
_BETWEEN_SENTENCES = re.compile(
    r"((?<!\b[A-Z]\.)(?<!\b[DM][rs]\.)(?<!\bProf\.)(?<!\bal\.)(?<!\.\w\.)(?<=[.!?])[ \t]+"
    r"|(?:(?<!\s)[^\S\n]++)?\n\s*)"
)
_WORD = re.compile(r"[^\W_]+")
_UNPUNCTUATED_FIRST_WORD = re.compile(r"^[^\w@]*\w++(?! ?[,:\u2013\u2014-])")
_LONGEST_SIGNATURE = 4
_FEWEST_SHARED_WORDS = 3
_LONGEST_BY_CHANCE = 3


@dataclass(frozen=True)
class Passage:
    text: str
    why: str


class Screen:
    def __init__(self, project: Project) -> None:
        workshop, self._rulings = project.workshop, project.round.rulings
        self._redacted, self._rulings_by_paper = defaultdict(list), defaultdict(list)
        for (paper, passage), is_passed in self._rulings.items():
            self._rulings_by_paper[paper].append((passage, is_passed))
        for paper, passage in redactions(project):
            self._redacted[paper].append(passage)
        self._own_names: dict[str, set[str]] = defaultdict(set)
        """By paper: its reviewers, their subreviewers and its lead, of whom one name is enough."""
        self._own_places: dict[str, dict[frozenset[str], str]] = defaultdict(dict)
        """By paper: the institutions of its reviewers and its lead, by their distinctive words."""
        people = [*workshop.reviewers, *workshop.former_reviewers.values()]
        places = {each.id: _places_of(each) for each in people}
        # As they would sign, now or earlier, and without what tells namesakes apart on the screen.
        names = {each.id: (each.short_label, *each.identity.aliases) for each in people}
        reviews = [each.review for each in project.standings]
        for paper, reviewer in (
            *project.seats,
            *project.leads.items(),
            *((r.paper, r.reviewer) for r in reviews),
        ):
            self._own_names[paper].update(names.get(reviewer, [reviewer]))
            self._own_places[paper] |= places.get(reviewer, {})
        self._confidential: dict[str, list[str]] = defaultdict(list)
        for review in reviews:
            if review.confidential:
                self._confidential[review.paper].append(review.confidential)
            self._own_names[review.paper].update(subreviewers_of(review))
        self._committee = defaultdict(list)
        for text in chain.from_iterable(names.values()):
            if len((name := name_in(text)).words) > 1 and not any(map(str.isdigit, name.text)):
                self._committee[without_umlaut(name.words[-1])].append((name, text))
        everybody = (*chain.from_iterable(names.values()), project.round.settings.chair)
        self._first_names = _by_first_name(everybody)
        self._screened = _memory_for(everybody)

    def for_authors(self, paper: str, text: str) -> tuple[str, list[Passage]]:
        """The text as the authors would get it now, and the passages in it that wait for the chair."""
        key = (
            text,
            tuple(self._rulings_by_paper[paper]),
            frozenset(self._own_names[paper]),
            tuple(self._own_places[paper].items()),
            tuple(self._confidential[paper]),
        )
        if (found := self._screened.get(key)) is None:
            found = self._screened[key] = self._screen(paper, text)
        return found[0], list(found[1])

    def _screen(self, paper: str, text: str) -> tuple[str, list[Passage]]:
        # Everything is found in the untouched text, so that no cut can undo another.
        waiting, cuts = [], self._redacted_in(paper, text)
        if (start := start_of_remarks(text)) is not None:
            remarks = text[start:].strip()
            if (paper, remarks) not in self._rulings:
                waiting.append(Passage(remarks, "It seems to be meant for the chairs."))
            if not self._rulings.get((paper, remarks)):
                text = text[:start].rstrip()
        for (start, end), why in list(self._telling(paper, text, cuts)):
            if not self._rulings.get((paper, text[start:end])):
                waiting.append(Passage(text[start:end], why))
                cuts.append((start, end))
        return without(text, cuts, LEFT_OUT).strip(), waiting

    def masked(self, paper: str, text: str, *, names: bool, remarks: bool) -> str:
        """For a projector."""
        cuts = self._redacted_in(paper, text) if remarks else []
        if remarks and (start := start_of_remarks(text)) is not None:
            cuts.append((start, len(text)))
        if names:
            cuts += [span for span, _ in self._telling(paper, text, cuts)]
        return without(text, cuts, "[hidden]")

    def _redacted_in(self, paper: str, text: str) -> list[Span]:
        return [span for passage in self._redacted[paper] for span in spans_of(passage, text)]

    def _telling(self, paper: str, text: str, cuts: Sequence[Span]) -> Iterator[tuple[Span, str]]:
        """The sentences that give somebody or something away, even after the cuts."""
        edges = [0, *(edge for gap in _BETWEEN_SENTENCES.finditer(text) for edge in gap.span()), len(text)]
        sentences = list(zip(edges[::2], edges[1::2], strict=True))
        if len(sentences) > 1 and is_a_sign_off(text[sentences[-2][0] :]):
            sentences[-2:] = [(sentences[-2][0], len(text.rstrip()))]
        lapsed = [passage for passage in self._redacted[paper] if not spans_of(passage, text)]
        for start, end in sentences:
            rest = without(text[start:end], ((first - start, last - start) for first, last in cuts), " ")
            may_be_a_signature = (start, end) in sentences[-2:] and len(rest.split()) <= _LONGEST_SIGNATURE
            capitalised = _capitalised(rest)
            if why := giveaway_in(rest):
                yield (start, end), why
            elif name := self._name_in(paper, rest, capitalised, may_be_a_signature):
                yield (start, end), f"It may name the reviewer {name}."
            elif name := self._first_name_in(rest):
                yield (start, end), f"It has the first name of {name}."
            elif place := self._place_in(paper, capitalised):
                yield (start, end), f"It may name a reviewer's institution, {place}."
            elif is_a_sign_off(rest) or (start > 0 and not text[end:].strip() and is_a_bare_name(rest)):
                yield (start, end), "It seems to be a signature."
            elif self._is_confidential_too(paper, rest):
                yield (start, end), "The same words are in the confidential remarks."
            elif any(_resembles(rest, passage) for passage in lapsed):
                yield (start, end), "It is similar to text that you removed from the letter."

    def _is_confidential_too(self, paper: str, sentence: str) -> bool:
        """It was pasted into both boxes. A short one, such as "Nice work.", is there by chance."""
        is_long = len(sentence.split()) > _LONGEST_BY_CHANCE
        return is_long and any(sentence.strip(" .") in remarks for remarks in self._confidential[paper])

    def _place_in(self, paper: str, capitalised: set[str]) -> str:
        return next((place for words, place in self._own_places[paper].items() if words <= capitalised), "")

    def _first_name_in(self, sentence: str) -> str:
        """Authors are cited by surname. A first word has its capital anyway, as in "Mark the axes"."""
        inner = _capitalised(_UNPUNCTUATED_FIRST_WORD.sub("", sentence))
        return next((self._first_names[word] for word in sorted(inner & self._first_names.keys())), "")

    def _name_in(self, paper: str, sentence: str, capitalised: set[str], may_be_a_signature: bool) -> str:
        named = [
            name
            for name in sorted(self._own_names[paper])
            if _may_name(sentence, capitalised, name.partition("@")[0], may_be_a_signature)
        ]
        if named:
            # Two on a panel may share a first name.
            return max(named, key=lambda name: len(capitalised.intersection(name_words(name))))
        words = plain_words(sentence)
        for before, surname in pairwise(("", *words)):
            for name, label in self._committee.get(without_umlaut(surname), ()):
                mention = name_in(f"{before} {surname}")
                if name.words[0] in words or compare_names(mention, name) is Match.CERTAIN:
                    return label
        return ""


@lru_cache(maxsize=1)
def _memory_for(_committee: tuple[str, ...]) -> dict[object, tuple[str, list[Passage]]]:
    """Results by everything else that they depend on, so that one ruling doesn't screen all reviews again."""
    return {}


def _by_first_name(names: Sequence[str]) -> dict[str, str]:
    people = (name for name in names if "@" not in name and not any(map(str.isdigit, name)))
    first_words = ((word, name) for name in people for word in person_key(name).split()[:1])
    return {word: name for word, name in first_words if len(word) > 1 and word != "the"}


def _places_of(reviewer: Reviewer) -> dict[frozenset[str], str]:
    places = {}
    for each in institutions_in(
        [reviewer.affiliation], emails_in(" ".join((reviewer.email, *reviewer.identity.aliases)))
    ):
        # Two letters are too often a word, such as "It".
        acronyms = (frozenset(form.split()) for form in each.short_forms if len(form.rstrip(".")) > 2)
        for words in filter(None, (*(name.distinctive for name in each.names), *acronyms)):
            places[words] = each.text
    return places


def _capitalised(sentence: str) -> set[str]:
    return {plain for word in _WORD.findall(sentence) if not word.islower() for plain in plain_words(word)}


def _resembles(sentence: str, passage: str) -> bool:
    """Whether it has most words of one of the passage's sentences, in their order."""
    words = plain_words(sentence)
    for redacted in map(plain_words, _BETWEEN_SENTENCES.split(passage)):
        shared = LCSseq.similarity(redacted, words)
        if shared >= _FEWEST_SHARED_WORDS and shared * 2 > len(redacted):
            return True
    return False


def _may_name(sentence: str, capitalised: set[str], name: str, may_be_a_signature: bool) -> bool:
    """By all of the name, by one word of it that has a capital, or in a signature by its initials."""
    own = name_words(name)
    # "Reviewer 2" and "R2" are no names, and are how reviews speak of each other.
    if not own or any(map(str.isdigit, name)):
        return False
    if len(own) > 1 and f" {' '.join(own)} " in f" {' '.join(plain_words(sentence))} ":
        return True
    # Chinese and Japanese put no space around a name.
    if not name.isascii() and name.replace(" ", "") in sentence:
        return True
    proper = set(map(without_umlaut, plain_words(sentence) if may_be_a_signature else capitalised))
    if any(len(word) > 1 and without_umlaut(word) in proper for word in set(own) - PARTICLES):
        return True
    if not may_be_a_signature:
        return False
    capitals = "".join(word for word in _WORD.findall(sentence)[-2:] if word.isupper())
    return len(own) > 1 and capitals.casefold() in (own[0][0] + own[-1][0], "".join(word[0] for word in own))
