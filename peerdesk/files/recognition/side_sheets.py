"""A workbook also holds a timetable, a budget or the sponsors, which can look like more papers or people."""

from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files import vocabulary as words
from peerdesk.files.recognition.headers import kinds_named, plain_role
from peerdesk.files.recognition.layout import Layout, Table, Unread

_OF_ANY_LIST = {
    "papers": {"paper", "title", "other_id", "status", "affiliations", "track"},
    "reviewers": {"name", "first_name", "last_name", "email", "affiliation", "status"},
}
"""Roles that a list of other things, or of other people, could have too."""


def with_side_sheets_marked(tables: Sequence[Table]) -> list[Table]:
    main_lists = [table for table in tables if table.kind in _OF_ANY_LIST and not _is_bare(table)]
    marked = []
    for table in tables:
        same_kind = [each for each in main_lists if each.kind == table.kind]
        is_beside = same_kind and all(each.header != table.header for each in same_kind)
        marked.append(_marked(table, same_kind[0]) if is_beside and _is_bare(table) else table)
    return marked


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
