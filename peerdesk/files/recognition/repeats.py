"""Sheets that only repeat others: an earlier download of a file, and a summary of the score sheets."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import PurePath

from peerdesk.files import vocabulary as words
from peerdesk.files.choices import download_family
from peerdesk.files.recognition.candidate import PERSON_ROLES
from peerdesk.files.recognition.forms import Moment, latest_answers
from peerdesk.files.recognition.headers import words_in
from peerdesk.files.recognition.layout import Layout, Record, Table, Unread
from peerdesk.files.values import words_of
from peerdesk.model.wording import counted


def without_repeats(tables: Sequence[Table]) -> list[Table]:
    kept = list(tables)
    for earlier, later in earlier_downloads(tables).items():
        remark = f"PeerDesk reads a later download in its place: {tables[later].sheet.label}."
        if lacking := len(_rows_of(tables[earlier]) - _rows_of(tables[later])):
            remark += f" The later one lacks {counted(lacking, 'row')} of this one."
        kept[earlier] = Table(tables[earlier].sheet, Layout("", remark=remark, unread=Unread.REPLACED))
    kept = list(_with_namesakes_noted(kept))
    score_sheets = [table for table in kept if table.kind == "reviews" and not _is_summary(table)]
    for number, table in enumerate(kept):
        is_unsigned = not (PERSON_ROLES & table.columns.keys() or table.layout.owner)
        is_beside = any(other.sheet.path == table.sheet.path for other in score_sheets)
        if (
            score_sheets
            and table.kind == "reviews"
            and _is_summary(table)
            and is_unsigned
            and (is_beside or not table.is_grid)
        ):
            remark = "It seems to sum up the other score sheets, whose reviews would then count twice."
            kept[number] = Table(table.sheet, Layout("", remark=remark, unread=Unread.NOT_NEEDED))
    return kept


def _with_namesakes_noted(tables: Sequence[Table]) -> Iterator[Table]:
    """Two forms of one name that share no answer are both read."""
    first_of_its_name: dict[tuple[str, str, str], Table] = {}
    for table in tables:
        sheet, layout = table.sheet, table.layout
        first = first_of_its_name.setdefault((table.kind, download_family(sheet.file), sheet.name), table)
        if layout.is_form and first is not table:
            remark = (
                f"{first.sheet.label} is read too. If that is an earlier download, remove it under Files."
            )
            yield Table(sheet, replace(layout, remark=f"{layout.remark} {remark}".strip()))
        else:
            yield table


def _is_summary(table: Table) -> bool:
    name = set(words_in(table.sheet.name or PurePath(table.sheet.file).stem))
    return (
        not table.layout.is_chosen
        and bool(name & words.SUMMARY_NAMES)
        and all(
            word in words.SUMMARY_NAMES | words.SCORE | words.FILLER | {"overall"} or word.isdigit()
            for word in name
        )
    )


def earlier_downloads(tables: Sequence[Table]) -> dict[int, int]:
    """For each sheet that a later download replaces, which one does."""
    groups = defaultdict(list)
    for number, table in enumerate(tables):
        is_signed = table.kind != "reviews" or table.is_grid or PERSON_ROLES & table.columns.keys()
        if table.kind and is_signed and not table.sheet.is_pasted:
            name = "a form" if table.layout.is_form else download_family(table.sheet.file)
            groups[table.kind, name, "" if table.layout.is_form else table.sheet.name].append(number)
    replaced = {}
    for group in groups.values():
        for earlier, later in combinations(_oldest_first(group, tables), 2):
            if _continues(tables[earlier], tables[later]):
                replaced[earlier] = later
    return replaced


def _oldest_first(group: Sequence[int], tables: Sequence[Table]) -> list[int]:
    """Length says nothing, since answers can be deleted."""
    if len(group) < 2:
        return list(group)
    has_one_name = len({download_family(tables[number].sheet.file) for number in group}) == 1
    answers = dict(zip(group, latest_answers([tables[number] for number in group]), strict=True))

    def age(number: int) -> tuple[int, int, Moment, float]:
        sheet = tables[number].sheet
        copy = _download_number(sheet.file) if has_one_name else 0
        return sheet.addition, copy, answers[number], sheet.changed_at

    return sorted(group, key=age)


def _download_number(file: str) -> int:
    """A browser names the next download "name (1).csv"."""
    match = re.search(r"\((\d+)\)$", PurePath(file).stem)
    return int(match[1]) if match else 0


def _continues(earlier: Table, later: Table) -> bool:
    """Whether the later has the same columns, and most of the same rows."""
    if (earlier.sheet.path, earlier.sheet.file) == (later.sheet.path, later.sheet.file) or not set(
        earlier.header
    ) <= set(later.header):
        return False
    old, new = _rows_of(earlier), _rows_of(later)
    # A review that was deleted on the platform must not live on in an earlier download.
    may_shrink = earlier.layout.is_form or (earlier.layout.platform and earlier.kind == "reviews")
    # A list of pairs that lacks a row may be a second list, and that row may be a conflict.
    lists_pairs = earlier.has_a_pair_a_row and earlier.kind not in ("papers", "reviewers")
    needed = len(old) if lists_pairs and not may_shrink else len(old) / 2 + 0.1
    if earlier.layout.is_form and download_family(earlier.sheet.file) == download_family(later.sheet.file):
        # Most of its first answers may have been tests.
        needed = 1
    return bool(old) and len(old & new) >= needed


def _rows_of(table: Table) -> set[tuple[str, ...]]:
    return set(map(_row_identity, table.records(with_replaced=True)))


def _row_identity(record: Record) -> tuple[str, ...]:
    return record.text("paper"), words_of(record.text("title")), record.identity("reviewer")[0]
