"""Finds the earlier downloads of a file, whose place a later one takes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import PurePath

from peerdesk.files.choices import download_family
from peerdesk.files.mapping import PERSON_ROLES, Trust
from peerdesk.files.notices import Notice, note
from peerdesk.files.propose.proposing import Proposal
from peerdesk.files.read.forms import Moment, latest_answers
from peerdesk.files.read.table import Record, Table
from peerdesk.files.values import words_of
from peerdesk.model.wording import counted


def without_earlier_downloads(proposals: Sequence[Proposal]) -> list[Proposal]:
    kept, tables = list(proposals), [each.table for each in proposals]
    for earlier, later in _earlier_downloads(tables).items():
        label = tables[later].sheet.label
        reason = f"PeerDesk reads a later download in its place: {label}."
        if lacking := _rows_lacking(tables[earlier], tables[later]):
            reason += f" The later one lacks {counted(lacking, 'row')} of this one."
        aside = kept[earlier].set_aside(reason)
        kept[earlier] = aside.with_mapping(replace(aside.table.mapping, replaced_by=label, trust=Trust.KNOWN))
    return kept


def namesakes_among(tables: Sequence[Table]) -> Iterator[Notice]:
    """Two forms of one name that share no answer are both read."""
    first_of_its_name: dict[tuple[str, str, str], Table] = {}
    for table in tables:
        sheet = table.sheet
        first = first_of_its_name.setdefault((table.kind, download_family(sheet.file), sheet.name), table)
        if table.is_form and first is not table:
            text = f"{first.sheet.label} is read too. If that is an earlier download, remove it under Files."
            yield note(text, sheet.place())


def _earlier_downloads(tables: Sequence[Table]) -> dict[int, int]:
    """For each sheet that a later download replaces, which one does."""
    groups = defaultdict(list)
    for number, table in enumerate(tables):
        is_signed = table.kind != "reviews" or table.is_grid or table.columns.keys() & PERSON_ROLES
        if table.kind and is_signed and not table.sheet.is_pasted:
            name = "a form" if table.is_form else download_family(table.sheet.file)
            groups[table.kind, name, "" if table.is_form else table.sheet.name].append(number)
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
    is_one_form = earlier.is_form and download_family(earlier.sheet.file) == download_family(later.sheet.file)
    is_one_file = (earlier.sheet.path, earlier.sheet.file) == (later.sheet.path, later.sheet.file)
    # A form's questions may be reworded or deleted between two downloads.
    has_its_answers = is_one_form and not _times_in(earlier).isdisjoint(_times_in(later))
    if is_one_file or not (has_its_answers or set(earlier.header) <= set(later.header)):
        return False
    old = _rows_of(earlier)
    # A review that was deleted on the platform must not live on in an earlier download.
    may_shrink = earlier.is_form or (earlier.mapping.platform and earlier.kind == "reviews")
    # A list of pairs that lacks a row may be a second list, and that row may be a conflict.
    lists_pairs = earlier.has_a_pair_a_row and earlier.kind not in ("papers", "reviewers")
    needed = len(old) if lists_pairs and not may_shrink else len(old) / 2 + 0.1
    if is_one_form:
        # Most of its first answers may have been tests.
        needed = 1
    return bool(old) and len(old) - _rows_lacking(earlier, later) >= needed


def _times_in(table: Table) -> set[str]:
    return {time for each in table.rows(with_replaced=True) if ":" in (time := each.text("time"))}


def _rows_lacking(earlier: Table, later: Table) -> int:
    new = set[tuple[str, ...]]().union(*_rows_of(later))
    return sum(new.isdisjoint(keys) for keys in _rows_of(earlier))


def _rows_of(table: Table) -> set[frozenset[tuple[str, ...]]]:
    return set(map(_row_keys, table.rows(with_replaced=True)))


def _row_keys(record: Record) -> frozenset[tuple[str, ...]]:
    """One is enough to know the row again, since a number, a title or an address may have changed."""
    paper = words_of(record.text("title")) or record.text("paper")
    people = {record.person_name, record.email} - {""} or {record.called("reviewer")}
    keys = {(paper, person) for person in people}
    if record.table.kind == "papers":
        details = ("time", "abstract") if record.table.is_form else ("authors", "abstract")
        keys |= {(role, text) for role in details if (text := record.text(role))}
    return frozenset(keys)
