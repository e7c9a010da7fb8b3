"""The chair's rulings on passages. They change only what others are shown, and never the review."""

import re
from collections.abc import Iterable
from dataclasses import replace

from peerdesk.model.errors import InputError
from peerdesk.model.verdicts import with_verdict
from peerdesk.workflow.project import Project

Span = tuple[int, int]


def rule_on(project: Project, passages: Iterable[tuple[str, str]], is_passed: bool | None) -> Project:
    """`passages` are a paper and a text. True lets the authors see it, False redacts it, None asks again."""
    rulings = with_verdict(project.round.rulings, passages, is_passed)
    return replace(project, round=replace(project.round, rulings=rulings))


def redact(project: Project, paper: str, selected: str, texts: Iterable[str]) -> Project:
    """What the chair selected, in any of these texts."""
    passage = selected.strip()
    if not passage or not any(spans_of(passage, text) for text in texts):
        raise InputError("Select whole words within one of the review's texts, and then remove them.")
    return rule_on(project, [(paper, passage)], False)


def redactions(project: Project) -> list[tuple[str, str]]:
    """Each as a paper and a passage."""
    return [key for key, is_passed in project.round.rulings.items() if not is_passed]


def redactions_in(project: Project, paper: str, text: str) -> list[str]:
    return [passage for each, passage in redactions(project) if each == paper and spans_of(passage, text)]


def spans_of(passage: str, text: str) -> list[Span]:
    """Whole words only, so that redacting "Ann" leaves "Annual" alone."""
    start = r"(?<![A-Za-z])" if passage[0].isalpha() else ""
    end = r"(?![A-Za-z])" if passage[-1].isalpha() else ""
    pattern = start + r"\s+".join(map(re.escape, passage.split())) + end
    return [match.span() for match in re.finditer(pattern, text)]


def without(text: str, spans: Iterable[Span], mark: str) -> str:
    """The spans may overlap, and may reach past either end of the text."""
    pieces, kept_from = list[str](), 0
    for start, end in sorted(span for span in spans if span[0] < len(text) and span[1] > 0):
        if start > kept_from or not pieces:
            pieces += [text[kept_from : max(start, 0)], mark]
        kept_from = max(kept_from, end)
    return "".join([*pieces, text[kept_from:]])
