"""Asks, on one screen for each side, about the names that could not be matched for certain."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from peerdesk.files.checks.look_alikes import LookAlike, look_alikes
from peerdesk.files.choices import Choices, NameAnswer, Naming
from peerdesk.files.mapping import PAPER_ROLES
from peerdesk.files.notices import (
    Item,
    Notice,
    NoticeKind,
    Option,
    layout_question,
    name_answer,
    note,
    role_answer,
    skip_option,
)
from peerdesk.files.read.contents import Contents
from peerdesk.files.read.directory import Directory
from peerdesk.files.read.findings import Findings, Tally
from peerdesk.files.read.table import Table
from peerdesk.files.values import is_number, split_id_and_title, title_likeness
from peerdesk.model.people import likeness, plain_words
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Paper, Reviewer

_MOST_CANDIDATES = 5
_MANY = 8
_CLEAR_LEAD = 0.05
_LEAST_FOR_A_PAPER = 0.65
_MOST_COMPARED = 400
_BY_A_SURNAME = 0.5
_WHO_HAS_A_CONFLICT = (
    "These answers say who must not review a paper. Which reviewer does each one mean? Choose "
    '"Leave it out" only if it means nobody on your committee, or is no conflict.'
)
_WEIGHT_OF_AN_ADDRESS = 0.8
"""Two people may both be wei@, so an address says less than a name."""


def name_questions(directory: Directory, contents: Contents, findings: Findings) -> list[Notice]:
    tallies, tables, paper_ids = list(directory.unmatched.values()), contents.tables, contents.papers.ids
    items = [
        _unmatched_item(tally, directory, findings, paper_ids, is_compared=n < _MOST_COMPARED)
        for n, tally in enumerate(tallies)
    ]
    questions = []
    strangers = [
        item for item in items if item.options[0].answer == name_answer(directory.noun, item.text, Naming.NEW)
    ]
    for table in tables:
        own = [item for item in strangers if findings.table_at(item.places[0]) is table]
        if len(own) > _MANY and len(own) > _mentions_in(table, directory.noun) / 2:
            questions.append(_mostly_strangers(table, own, directory))
            asked_about = {item.text for item in own}
            items = [item for item in items if item.text not in asked_about]
    if directory.noun == "reviewer":
        items += [_look_alike_item(pair, directory) for pair in look_alikes(directory, tables, findings)]
    declared = [item for item in items if _is_declared_by_authors(item.places[0], findings)]
    if others := [item for item in items if not _is_declared_by_authors(item.places[0], findings)]:
        questions.append(_who_is_meant(others[:_MOST_COMPARED], directory, findings))
    if declared:
        asked = tuple(declared[:_MOST_COMPARED])
        questions.append(
            Notice(NoticeKind.WHO, _WHO_HAS_A_CONFLICT, asked[0].places[0], asked, True, affects_ranking=True)
        )
    return questions


def _is_declared_by_authors(place: Place, findings: Findings) -> bool:
    table = findings.table_at(place)
    return table.kind == "papers" and place.column in table.columns.get("conflict", ())


def _unmatched_item(
    tally: Tally, directory: Directory, findings: Findings, paper_ids: Sequence[str], *, is_compared: bool
) -> Item:
    side, ids = directory.noun, directory.ids
    entries = zip(ids, directory.names, strict=True) if is_compared else ()
    scores = [_likeness(tally.text, id_, names, side) for id_, names in entries]
    if is_compared and not any(scores) and _is_declared_by_authors(tally.places[0], findings):
        for position in chain.from_iterable(directory.surnames_in(tally.text).values()):
            scores[position] = _BY_A_SURNAME
    best = sorted((p for p, score in enumerate(scores) if score), key=lambda p: -scores[p])[:_MOST_CANDIDATES]
    options = [_same_as(tally.text, position, directory) for position in best]
    others = [
        Option(f"A new {side}", name_answer(side, tally.text, Naming.NEW)),
        Option("Leave it out", name_answer(side, tally.text, Naming.IGNORED)),
    ]
    # A column of advisors also names people who are not reviewers, and should not become reviewers by it.
    place = tally.places[0]
    is_barred = side == "reviewer" and findings.table_at(place).kind == "papers"
    options += others[::-1] if is_barred else others
    is_clear = len(best) < 2 or scores[best[0]] - scores[best[1]] >= _CLEAR_LEAD
    # One word is more often a nickname for somebody on the list than a newcomer.
    may_be_a_nickname = side == "reviewer" and not best and tally.text.isalpha()
    # A platform makes no typing errors, so the paper is either newer than the list or withdrawn from it.
    may_be_withdrawn = side == "paper" and not best and bool(findings.table_at(place).mapping.platform)
    # In a reviewer's own cell, "2/3" is neither a new paper nor paper 2 alone.
    is_in_a_list = side == "paper" and findings.table_at(place).kind == "reviewers"
    may_be_several = is_in_a_list and len(re.findall(r"\d+", tally.text)) > 1
    may_be_retitled = (
        side == "paper" and not best and directory.position(split_id_and_title(tally.text)[0]) is not None
    )
    is_proposed = is_clear and not (
        may_be_a_nickname or may_be_withdrawn or may_be_several or may_be_retitled
    )
    papers = tuple(map(paper_ids.__getitem__, tally.papers))
    return Item(
        tally.text, tuple(options), is_proposed, tuple(tally.places), tally.count, side, papers=papers
    )


def _likeness(text: str, id_: str, names: Sequence[str], side: str) -> float:
    number, title = split_id_and_title(text) if side == "paper" else ("", "")
    # Beside another paper's title, the number may be an old one.
    has_its_number = _loose_id(number) == _loose_id(id_) and not (title and names)
    if _loose_id(text) == _loose_id(id_) or has_its_number:
        return 0.9
    if side == "reviewer":
        by_name = [likeness(text, name) for name in names if "@" not in name]
        by_address = [likeness(text, name) * _WEIGHT_OF_AN_ADDRESS for name in (*names, id_) if "@" in name]
        return max([*by_name, *by_address], default=0)
    if is_number(text):
        return 0
    best = max((title_likeness(title or text, name) for name in names), default=0)
    return best if best >= _LEAST_FOR_A_PAPER else 0


def _loose_id(text: str) -> str:
    """Without case, punctuation or leading zeros; and "P-07" is also 7."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", "".join(plain_words(text)))


def _same_as(text: str, position: int, directory: Directory) -> Option:
    id_, name = directory.ids[position], directory.name_at(position)
    label = Reviewer(id_, name).label if directory.noun == "reviewer" else Paper(id_, name).label
    return Option(label, name_answer(directory.noun, text, Naming.SAME, id_))


def _look_alike_item(pair: LookAlike, directory: Directory) -> Item:
    text = directory.ids[pair.rare]
    options = (
        _same_as(text, pair.usual, directory),
        Option("Another person", name_answer("reviewer", text, Naming.NEW)),
    )
    return Item(text, options, places=(directory.places[pair.rare],), role="reviewer")


def _who_is_meant(items: Sequence[Item], directory: Directory, findings: Findings) -> Notice:
    side = directory.noun
    if directory.unmatched:
        these = "This was" if len(items) == 1 else "These were"
        where = f" in {directory.closed_by}" if directory.closed_by else ""
        text = f"Which {side} is meant? {these} not found{where}, or found more than once."
        if side == "paper":
            text += ' If a paper was withdrawn, choose "Leave it out".'
    else:
        text = "Is this one person under two spellings?"
    kinds = {findings.table_at(place).kind for item in items for place in item.places}
    has_grid = any(findings.table_at(item.places[0]).is_grid for item in items)
    stops_draw = kinds != {"reviews"} or has_grid
    return Notice(
        NoticeKind.WHO,
        text,
        items[0].places[0],
        tuple(items),
        stops_draw,
        bool(kinds & {"reviews", "conflicts"}),
    )


def _mentions_in(table: Table, side: str) -> int:
    if table.is_grid and side != table.row_side:
        return len(table.groups)
    return len({record.called(side) for record in table.records()})


def _mostly_strangers(table: Table, items: Sequence[Item], directory: Directory) -> Notice:
    side = directory.noun
    answer = Choices(names={(side, item.text.casefold()): NameAnswer(Naming.NEW) for item in items})
    text = (
        f"Most of the {side}s here, such as {quoted(items[0].text)}, are not in {directory.closed_by}. "
        f"The wrong column may have been taken for the {side}. What should happen?"
    )
    return layout_question(
        table, text, [skip_option(table), Option(f"Add them as new {side}s", answer)], is_proposed=False
    )


def about_numbers_and_titles(papers: Directory) -> Iterator[Notice]:
    for record in papers.renumbered.values():
        text = (
            f"This table numbers the papers in its own way: {quoted(record.text('title'))} is not paper "
            f"{quoted(record.text('paper'))} elsewhere. The titles decided."
        )
        yield note(text, record.place("paper"))
    for table, record in papers.clashing.items():
        number, title = (table.columns[role][0] for role in PAPER_ROLES)
        text = (
            f"Paper {quoted(record.text('paper'))} is {quoted(record.text('title'))} here, but another paper "
            "elsewhere. The tables may number the papers differently. What should happen?"
        )
        options = [
            Option("Trust the titles", role_answer(table, number, "")),
            Option("Trust the numbers", role_answer(table, title, "")),
        ]
        if not (table.mapping.platform or table.mapping.columns[title].is_chosen):
            yield layout_question(table, text, options, record.place("paper"))
