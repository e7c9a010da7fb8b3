"""A paper that its authors sent through the form again, under a title that they changed a little."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from peerdesk.files.choices import Choices, NameAnswer, Naming
from peerdesk.files.notices import Item, Notice, NoticeKind, Option, name_answer
from peerdesk.files.read.findings import MOST_LISTED
from peerdesk.files.read.forms import in_order_of_answering, sender_of
from peerdesk.files.read.table import Record, Table
from peerdesk.files.values import title_likeness
from peerdesk.model.people import plain_words
from peerdesk.model.wording import quoted

_LEAST_LIKENESS = 0.75
_MOST_OF_ONE_SENDER = 10
"""Whoever sends more is entering other people's papers."""


def with_resubmissions(table: Table, choices: Choices) -> Table:
    """Where the chair has said that two rows are one paper, the later row replaces the earlier."""
    replaced = dict(table.replaced_rows)
    for earlier, later in _similar_submissions(table):
        answer = _answer_about(earlier, choices)
        if answer and answer.naming is Naming.SAME:
            replaced = {row: later.row if by == earlier.row else by for row, by in replaced.items()}
            replaced[earlier.row] = later.row
    if replaced == table.replaced_rows:
        return table
    return replace(table, replaced_rows=replaced)


def resubmission_questions(table: Table, choices: Choices) -> list[Notice]:
    items = [
        _item(earlier, later)
        for earlier, later in _similar_submissions(table)
        if not _answer_about(earlier, choices)
    ]
    if not items:
        return []
    text = (
        "The same people sent a similar title again later. Is it one paper? If so, the later row counts, "
        "with the bids and reviews of both."
    )
    return [
        Notice(NoticeKind.WHO, text, items[0].places[0], tuple(items[:MOST_LISTED]), affects_ranking=True)
    ]


def _similar_submissions(table: Table) -> Iterator[tuple[Record, Record]]:
    """Each row with its sender's next row of a similar title, earliest first."""
    if table.kind != "papers" or not table.is_form:
        return
    by_sender = defaultdict(list)
    for record in in_order_of_answering(list(table.rows())):
        if sender := sender_of(record):
            by_sender[sender].append(record)
    for records in by_sender.values():
        if len(records) > _MOST_OF_ONE_SENDER:
            continue
        for position, earlier in enumerate(records):
            for later in records[position + 1 :]:
                if title_likeness(earlier.text("title"), later.text("title")) >= _LEAST_LIKENESS:
                    yield earlier, later
                    break


def _answer_about(record: Record, choices: Choices) -> NameAnswer | None:
    return choices.names.get(("paper", record.text("title").casefold()))


def _item(earlier: Record, later: Record) -> Item:
    old, new = earlier.text("title"), later.text("title")
    options = (
        Option(f"The same paper as {quoted(new, 80)}", name_answer("paper", old, Naming.SAME, new)),
        Option("Another paper", name_answer("paper", old, Naming.NEW)),
    )
    # A word that was added marks a new version, but one that was changed may mark "Part II".
    shorter, longer = sorted((set(plain_words(old)), set(plain_words(new))), key=len)
    return Item(old, options, shorter <= longer, (earlier.place("title"), later.place("title")))
