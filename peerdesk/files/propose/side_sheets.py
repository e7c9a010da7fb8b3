"""A workbook also holds a timetable, a budget or a summary, which can look like more papers or reviews."""

from collections.abc import Sequence
from pathlib import PurePath

from peerdesk.files import spellings
from peerdesk.files.mapping import PAPER_ROLES
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.context import reference_key
from peerdesk.files.propose.headers import kinds_named, plain_role
from peerdesk.files.read.table import Table
from peerdesk.files.values import split_id_and_title, words_in

_OF_ANY_LIST = {"paper", "title", "other_id", "status", "affiliations", "track"}
"""Roles that a list of other things could have too."""


def why_aside(table: Table, tables: Sequence[Table]) -> str:
    """Empty if the table should be read."""
    if _is_bare(table) and (main := _main_table(table, tables)):
        return f"The papers are in {main.sheet.label}, and this seems to be a list of something else."
    score_sheets = [each for each in tables if each.kind == "reviews" and not _is_summary(each)]
    is_signed = table.shared.has_column_for("reviewer") or table.mapping.reviewer
    is_beside = any(each.sheet.path == table.sheet.path for each in score_sheets)
    if score_sheets and _is_summary(table) and not is_signed and (is_beside or not table.is_grid):
        return "It seems to sum up the other score sheets, whose reviews would then count twice."
    return ""


def _main_table(bare: Table, tables: Sequence[Table]) -> Table | None:
    """A fuller list of papers, or else scores or bids for quite other papers."""
    main_lists = [each for each in tables if each.kind == "papers" and not _is_bare(each)]
    if main_lists:
        # With the columns of a main list, it goes on with that list.
        return None if any(each.header == bare.header for each in main_lists) else main_lists[0]
    judged = [each for each in tables if each.kind in ("reviews", "bids") and each.names_papers]
    own = _papers_on(bare)
    return None if any(own & _papers_on(each) for each in judged) else next(iter(judged), None)


def _papers_on(table: Table) -> set[str]:
    texts = [row.text(role) for row in table.rows() for role in ("paper", "title", "other_id")]
    return {reference_key(part) for text in texts for part in (text, *split_id_and_title(text)) if part}


def _is_bare(table: Table) -> bool:
    """Neither its name nor any column says that it is about the papers."""
    name = table.sheet.name
    if (
        table.kind != "papers"
        or not name
        or "papers" in (*kinds_named(name), *kinds_named(name, words.KIND_HINTS))
    ):
        return False
    has_plain_papers = any(plain_role(header) in PAPER_ROLES for header in table.header)
    return not has_plain_papers and table.columns.keys() <= _OF_ANY_LIST


def _is_summary(table: Table) -> bool:
    name = {
        word for word in words_in(table.sheet.name or PurePath(table.sheet.file).stem) if not word.isdigit()
    }
    allowed = words.SUMMARY_NAMES | words.SCORE | spellings.FILLER | {"overall"}
    return table.kind == "reviews" and bool(name & words.SUMMARY_NAMES) and name <= allowed
