"""Whose reviews a sheet holds, where no column says so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from peerdesk.files.mapping import Trust
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.read.table import Table
from peerdesk.files.values import words_in
from peerdesk.model.people import likeness


def with_owners(tables: Sequence[Table], named_above: Sequence[str]) -> list[Table]:
    """One person's sheet is named after them, or has their name above its header."""
    personal = [table for table in tables if _could_be_one_reviewers(table)]
    lists = (
        [table for table in tables if table.kind in ("reviewers", "bids", "similarity")] if personal else []
    )
    known = {text for table in lists for text in _people_in(table)}
    owned = []
    for table, above in zip(tables, named_above, strict=True):
        name = (above or _name_in(table)) if table in personal else ""
        if name and (
            above or (len(personal) > 1 and not lists) or any(likeness(name, each) for each in known)
        ):
            table = replace(table, mapping=replace(table.mapping, reviewer=name, trust=Trust.PROPOSED))
        owned.append(table)
    return owned


def _people_in(table: Table) -> Iterator[str]:
    yield from (column.reviewer for column in table.mapping.columns)
    for row in table.rows():
        yield from (row.text("reviewer"), row.person_name, row.email)


def _could_be_one_reviewers(table: Table) -> bool:
    is_settled = table.mapping.reviewer or table.mapping.trust is Trust.CONFIRMED
    if table.kind != "reviews" or is_settled or table.groups or table.listing_columns:
        return False
    if any(row.called("reviewer") for row in table.rows()):
        return False
    papers = [(row.called("paper"), row.text("question")) for row in table.rows()]
    return len(set(papers)) == len(papers)


def _name_in(table: Table) -> str:
    name = table.sheet.name
    if all(word in words.UNNAMED_SHEETS or word.isdigit() for word in words_in(name)):
        name = PurePath(table.sheet.file).stem
    if "@" in name:
        return name
    kept = [
        part
        for part in re.split(r"[\s_]+", name)
        if words_in(part) and not set(words_in(part)) <= words.UNNAMED_SHEETS
    ]
    return " ".join(kept) or name
