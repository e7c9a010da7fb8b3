"""Finds the passages that the authors perhaps must not see, and keeps them out until they are passed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from peerdesk.files.confidential import start_of_remarks
from peerdesk.model.errors import InputError
from peerdesk.model.people import EMAIL, PARTICLES, name_words, plain_words
from peerdesk.workflow.project import Project

LEFT_OUT = "[…]"
# Not after an initial or a title, so that "Dr. A. Lee" stays in one sentence.
_BETWEEN_SENTENCES = re.compile(r"((?<!\b[A-Z]\.)(?<!\b[DM][rs]\.)(?<!\bProf\.)(?<=[.!?])[ \t]+|\s*\n\s*)")
_WORD = re.compile(r"[^\W_]+")
_LONGEST_SIGNATURE = 4


@dataclass(frozen=True)
class Passage:
    text: str
    why: str


class Screen:
    def __init__(self, project: Project) -> None:
        workshop, self._rulings = project.workshop, project.round.rulings
        self._redacted = defaultdict(list)
        for (paper, passage), is_passed in self._rulings.items():
            if not is_passed:
                self._redacted[paper].append(passage)
        self._own_names: dict[str, set[str]] = defaultdict(set)
        """By paper: its reviewers, their subreviewers and its lead, of whom one name is enough."""
        reviews = [each.review for each in project.standings]
        for paper, reviewer in (
            *project.seats,
            *project.leads.items(),
            *((r.paper, r.reviewer) for r in reviews),
        ):
            self._own_names[paper].add(workshop.reviewer_name(reviewer))
        for review in reviews:
            self._own_names[review.paper].update(re.split(r"\s*(?:[,;&]|\band\b)\s*", review.subreviewer))
        self._committee = defaultdict(list)
        for each in workshop.reviewers:
            if len(words := name_words(each.short_label)) > 1:
                self._committee[words[-1]].append((words[0], each.short_label))

    def for_authors(self, paper: str, text: str) -> tuple[str, list[Passage]]:
        """The text as the authors would get it now, and the passages in it that wait for the chair."""
        waiting = []
        if (start := start_of_remarks(text)) is not None:
            remarks = text[start:].strip()
            if (paper, remarks) not in self._rulings:
                waiting.append(Passage(remarks, "It reads as meant for the chairs."))
            if not self._rulings.get((paper, remarks)):
                text = text[:start].rstrip()
        for passage in self._redacted[paper]:
            text = re.sub(_whole(passage), LEFT_OUT, text)
        pieces = _BETWEEN_SENTENCES.split(text)
        for number, why in self._telling(paper, pieces):
            if not self._rulings.get((paper, pieces[number])):
                waiting.append(Passage(pieces[number], why))
                pieces[number] = LEFT_OUT
        return "".join(pieces).strip(), waiting

    def masked(self, paper: str, text: str, *, names: bool, remarks: bool) -> str:
        """For a projector."""
        if remarks and (start := start_of_remarks(text)) is not None:
            text = f"{text[:start]}[a remark for the chairs is hidden]"
        pieces = _BETWEEN_SENTENCES.split(text)
        for number, _ in self._telling(paper, pieces) if names else ():
            pieces[number] = "[a sentence with a name is hidden]"
        return "".join(pieces)

    def _telling(self, paper: str, pieces: list[str]) -> list[tuple[int, str]]:
        """The sentences that give somebody away. `pieces` alternate with what separates them."""
        found = []
        for number in range(0, len(pieces), 2):
            sentence = pieces[number]
            may_be_a_signature = number >= len(pieces) - 3 and len(sentence.split()) <= _LONGEST_SIGNATURE
            if EMAIL.search(sentence):
                found.append((number, "It holds an email address."))
            elif name := self._name_in(paper, sentence, may_be_a_signature):
                found.append((number, f"It may name the reviewer {name}."))
        return found

    def _name_in(self, paper: str, sentence: str, may_be_a_signature: bool) -> str:
        for name in sorted(self._own_names[paper]):
            if _may_name(sentence, name.partition("@")[0], may_be_a_signature):
                return name
        words = plain_words(sentence)
        for word in words:
            for given, name in self._committee.get(word, ()):
                if given in words and not any(map(str.isdigit, name)):
                    return name
        return ""


def _may_name(sentence: str, name: str, may_be_a_signature: bool) -> bool:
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
    written = _WORD.findall(sentence)
    proper = {
        plain for word in written if may_be_a_signature or not word.islower() for plain in plain_words(word)
    }
    if any(len(word) > 1 and word in proper for word in set(own) - PARTICLES):
        return True
    capitals = "".join(word for word in written[-2:] if word.isupper())
    return may_be_a_signature and len(own) > 1 and capitals.casefold() == own[0][0] + own[-1][0]


def _whole(passage: str) -> str:
    """So that redacting "Ann" leaves "Annual" alone."""
    start = r"(?<![A-Za-z])" if passage[0].isalpha() else ""
    end = r"(?![A-Za-z])" if passage[-1].isalpha() else ""
    return start + r"\s+".join(map(re.escape, passage.split())) + end


def rule_on(project: Project, passages: Iterable[tuple[str, str]], is_passed: bool | None) -> Project:
    """`passages` are a paper and a text. True lets the authors see it, False redacts it, None asks again."""
    rulings = dict(project.round.rulings)
    for key in passages:
        if is_passed is None:
            rulings.pop(key, None)
        else:
            rulings[key] = is_passed
    return replace(project, round=replace(project.round, rulings=rulings))


def redact(project: Project, paper: str, selected: str, texts: Iterable[str]) -> Project:
    """What the chair selected, in any of these texts. The review itself keeps it."""
    passage = selected.strip()
    if not passage or not any(re.search(_whole(passage), text) for text in texts):
        raise InputError("Select whole words within one of the review's texts, and then redact them.")
    return rule_on(project, [(paper, passage)], False)


def redactions_in(project: Project, paper: str, text: str) -> list[str]:
    rulings = project.round.rulings.items()
    passages = (passage for (each, passage), is_passed in rulings if each == paper and not is_passed)
    return [passage for passage in passages if re.search(_whole(passage), text)]
