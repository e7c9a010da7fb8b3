"""Asks about what a reviewer wrote beside or under their bids, since it may declare a conflict."""

from collections.abc import Iterator

from peerdesk.files import vocabulary as words
from peerdesk.files.questions import Item, Option, Question, QuestionKind, cell_answer
from peerdesk.files.recognition.headers import plain_role
from peerdesk.files.recognition.layout import Record, Table
from peerdesk.files.sheet import cell_at
from peerdesk.model.people import plain_words
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Workshop

_MAY_TELL_OF_A_TIE = words.CONFLICT | words.RELATIONS | {"i", "me", "my", "we", "us", "our"}


def about_stray_remarks(table: Table, workshop: Workshop) -> list[Question]:
    """One question for the sheet, or none."""
    if (
        table.kind != "bids"
        or table.layout.platform
        or not (table.has_a_pair_a_row and "bid" in table.columns)
    ):
        return []
    records = {record.row: record for record in table.records()}
    items = tuple(
        _item(table, row, column, [records[row]] if row in records else list(records.values()), workshop)
        for row, column in _unread_cells(table, set(records))
    )
    if not items:
        return []
    text = f"The reviewer also wrote {quoted(items[0].text, 300)}. Does this declare a conflict?"
    if len(items) > 1:
        text = f"The reviewer also wrote {len(items):,} remarks. Does any of them declare a conflict?"
    return [Question(QuestionKind.VALUE, text, items[0].places[0], items, stops_draw=True)]


def _unread_cells(table: Table, rows_read: set[int]) -> Iterator[tuple[int, int]]:
    layout = table.layout
    # The abstract is not read either, but PeerDesk wrote it.
    known = {c for c, header in enumerate(table.header) if layout.roles[c] or plain_role(header)}
    for row, cells in table.sheet.filled_rows(layout.header_row + 1):
        if cells == table.header or row in layout.replaced_rows:
            continue
        for column, text in enumerate(cells):
            is_unread = row not in rows_read or not (column in known or column in layout.ignored)
            if is_unread and any(map(str.isalpha, text)):
                yield row, column


def _item(table: Table, row: int, column: int, papers: list[Record], workshop: Workshop) -> Item:
    """`papers` are the rows that the remark may be about."""
    text, dealt_with = cell_at(table.sheet.row(row), column), cell_answer(table, row, column, "")
    conflicts = [
        Option(
            f"A conflict with {workshop.paper_phrase(record.identity('paper')[0])}",
            dealt_with.plus_all(cell_answer(table, record.row, table.columns["bid"][0], "conflict")),
        )
        for record in papers
    ]
    return Item(
        text,
        (Option("No conflict", dealt_with), *conflicts),
        is_proposed=_MAY_TELL_OF_A_TIE.isdisjoint(plain_words(text)),
        places=(table.sheet.place(row, column),),
        about=f"Cell {column_letters(column)}{row + 1}",
    )
