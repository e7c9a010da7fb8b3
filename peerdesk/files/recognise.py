"""Decides what each sheet is, from its headers and its name. It never guesses between two meanings."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import PurePath

from peerdesk.files.headers import kinds_named, role_of
from peerdesk.files.layout import ROLES, Layout, Table
from peerdesk.files.recognise_grid import known_labels, recognise_grid, settle_grids
from peerdesk.files.sheet import Sheet

_HEADER_SEARCH_ROWS = 30
_PERSON_ROLES = {"reviewer", "name", "last_name", "email"}
_REVIEWER_ONLY = {"max_load", "min_load", "senior"}
_PAPER_ONLY = {"title", "abstract", "authors", "author_emails", "reviews_needed"}
_VALUE_KINDS = {"bid": "bids", "similarity": "similarity", "limit": "limits"}
_OWN_REPORTS = {"By paper", "By reviewer", "Metrics", "Settings", "Read me"}

Choices = Mapping[tuple[str, str, str], Layout]
"""The chair's own layouts, by `Sheet.key`."""


def recognise(sheets: Sequence[Sheet], choices: Choices) -> list[Table]:
    tables = [Table(sheet, choices.get(sheet.key) or _recognise_sheet(sheet)) for sheet in sheets]
    known = known_labels(tables)
    return [table if table.sheet.key in choices else settle_grids(table, known, tables) for table in tables]


def _recognise_sheet(sheet: Sheet) -> Layout:
    named = kinds_named(sheet.name) or kinds_named(PurePath(sheet.file).stem)
    top = list(islice(sheet.filled_rows(), _HEADER_SEARCH_ROWS))
    if not top:
        return Layout("", remark="It is empty.")
    if sheet.name in _OWN_REPORTS or "probabilities" in named:
        return Layout("", remark="It is a result or a guide, not an input.")
    widest = max(len(cells) for _, cells in top)
    lone_column = None
    for row, cells in top:
        is_lone = sum(map(bool, cells)) == 1 and widest > len(cells)
        layout = _recognise_header(sheet, row, cells, named)
        if layout and not is_lone:
            return layout
        # One word above a wider table is more likely its title than its header.
        lone_column = lone_column or layout
    if lone_column:
        return lone_column
    return Layout(
        "",
        remark='No header row was recognised. A table needs a column headed "paper", "reviewer" or both.',
        is_doubtful=bool(kinds_named(sheet.name)) and len(top) > 1,
    )


def _recognise_header(sheet: Sheet, row: int, cells: list[str], named: list[str]) -> Layout | None:
    roles = [role_of(cell) for cell in cells]
    found = set(roles)
    is_pair_list = bool(found & {"paper", "id"}) and "reviewer" in found
    if not is_pair_list and (grid := recognise_grid(sheet, row, cells, roles, named)):
        return grid
    kind = _kind_of_list(found, named)
    if kind is None:
        return None
    if not kind:
        remark = (
            'It lists papers with reviewers, but nothing says why. Put "conflicts" or "assignment" in '
            'the name of the sheet or file, or add a column headed "bid" or "similarity".'
        )
        return Layout("", row, remark=remark, is_doubtful=True)
    return Layout(kind, row, fit_roles(kind, roles))


def _kind_of_list(found: set[str], named: list[str]) -> str | None:
    """The kind of table; empty if it is one but the kind is unclear; None if these are no headers."""
    has_person = bool(found & _PERSON_ROLES)
    has_value = bool(found & {*_VALUE_KINDS, "score"})
    if "paper" not in found and not has_value:
        if "id" in found and ("papers" in named or found & _PAPER_ONLY) and "reviewer" not in found:
            return "papers"
        if has_person and "title" in found and "reviewers" not in named and not found & _REVIEWER_ONLY:
            return "publications"
        return "reviewers" if has_person or ("id" in found and "reviewers" in named) else None
    if not found & {"paper", "id"}:
        return "reviewers" if has_person and "limit" in found else None
    is_about_papers = "papers" in named or bool(found & (_PAPER_ONLY - {"title"}))
    if not has_person or ("reviewer" not in found and not has_value and is_about_papers):
        return "papers" if "paper" in found else None
    if "seed" in found:
        return "assignment"
    for role, kind in _VALUE_KINDS.items():
        if role in found:
            return kind
    if "score" in found and "similarity" in named:
        return "similarity"
    pair_kinds = [kind for kind in named if kind in ("conflicts", "assignment")]
    if len(pair_kinds) == 1 and "conflict" not in found:
        return pair_kinds[0]
    return "conflicts" if found & {"conflict", "reason"} else ""


def fit_roles(kind: str, roles: Sequence[str]) -> tuple[str, ...]:
    """The usual meanings of the headers, as this kind of table uses them."""
    own_id = "reviewer" if kind in ("reviewers", "publications") else "paper"
    renamed = {
        "id": "" if own_id in roles else own_id,
        "score": "" if "similarity" in roles else "similarity",
    }
    if kind == "papers":
        renamed |= {"affiliation": "affiliations", "email": "author_emails"}
        renamed["name"] = "" if "title" in roles else "title"
    if kind == "reviewers":
        renamed["limit"] = "max_load"
    fitted = [renamed.get(role, role) for role in roles]
    return tuple(role if role in ROLES[kind] else "" for role in fitted)
