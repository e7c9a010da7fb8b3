"""A workbook also holds a timetable, a budget or the sponsors, which can look like more papers or people."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from peerdesk.files import vocabulary as words
from peerdesk.files.recognition.context import reference_key
from peerdesk.files.recognition.headers import kinds_named, plain_role, words_in
from peerdesk.files.recognition.layout import Layout, Table, Unread
from peerdesk.files.recognition.profile import SAMPLE_ROWS
from peerdesk.files.values import is_number, split_id_and_title

_OF_ANY_LIST = {
    "papers": {"paper", "title", "other_id", "status", "affiliations", "track"},
    "reviewers": {"name", "first_name", "last_name", "email", "affiliation", "status"},
}
"""Roles that a list of other things, or of other people, could have too."""


def with_side_sheets_marked(tables: Sequence[Table]) -> list[Table]:
    marked = []
    for table in tables:
        if table.kind in _OF_ANY_LIST and _is_bare(table) and (main := _main_table(table, tables)):
            marked.append(_marked(table, main))
        elif table.layout.alternatives and _is_unrelated(table, tables):
            remark = "It names no paper and no person of the other sheets."
            marked.append(Table(table.sheet, Layout("", remark=remark, unread=Unread.UNRELATED)))
        else:
            marked.append(table)
    return marked


def _main_table(bare: Table, tables: Sequence[Table]) -> Table | None:
    """A fuller list of the same kind, or else scores or bids for quite other papers."""
    main_lists = [each for each in tables if each.kind == bare.kind and not _is_bare(each)]
    if any(each.header == bare.header for each in main_lists):
        # With the columns of a main list, it goes on with that list.
        return None
    if main_lists:
        return main_lists[0]
    judged = [each for each in tables if each.kind in ("reviews", "bids") and each.names_papers]
    if bare.kind != "papers" or not judged:
        return None
    own = _papers_on(bare)
    return None if any(own & _papers_on(each) for each in judged) else judged[0]


def _papers_on(table: Table) -> set[str]:
    texts = [record.text(role) for record in table.records() for role in ("paper", "title", "other_id")]
    return {reference_key(part) for text in texts for part in (text, *split_id_and_title(text)) if part}


def _is_unrelated(table: Table, tables: Sequence[Table]) -> bool:
    """Its rows start with words, and no word on it is on a sheet that was read."""
    name, others = table.sheet.name, [each for each in tables if each.kind]
    if not (name and others) or kinds_named(name) or kinds_named(name, words.KIND_HINTS):
        return False
    starts = [cells[0] for _, cells in islice(table.sheet.filled_rows(), SAMPLE_ROWS)]
    own = _words_on(table)
    return not any(map(is_number, starts)) and not any(own & _words_on(each) for each in others)


def _words_on(table: Table) -> set[str]:
    rows = islice(table.sheet.filled_rows(max(table.layout.header_row, 0)), SAMPLE_ROWS)
    found = {word for _, cells in rows for cell in cells for word in words_in(cell) if not word.isdigit()}
    return found - words.FILLER


def _is_bare(table: Table) -> bool:
    """Neither its name nor any column says that it is about the papers or their reviewers."""
    name = table.sheet.name
    if not name or table.layout.is_chosen or table.layout.platform or table.layout.is_form:
        return False
    if table.kind in (*kinds_named(name), *kinds_named(name, words.KIND_HINTS)):
        return False
    has_plain_papers = any(plain_role(header) in ("paper", "title") for header in table.header)
    return not has_plain_papers and table.columns.keys() - {""} <= _OF_ANY_LIST[table.kind]


def _marked(table: Table, main_list: Table) -> Table:
    if table.kind == "papers":
        remark = f"The papers are in {main_list.sheet.label}, and this seems to be a list of something else."
        return Table(table.sheet, Layout("", remark=remark, unread=Unread.NOT_NEEDED))
    # People are kept, because their bids and conflicts may be in other sheets.
    remark = (
        f"These people were added to the reviewers in {main_list.sheet.label}. "
        "If they do not review, leave this sheet out."
    )
    return Table(table.sheet, replace(table.layout, remark=remark))
