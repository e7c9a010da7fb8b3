"""Tells a hand-made sheet from its headers and its name. It never guesses between two meanings."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import PurePath

from peerdesk.files.choices import SheetChoice
from peerdesk.files.recognition.grids import recognise_grid
from peerdesk.files.recognition.headers import kinds_named, role_of
from peerdesk.files.recognition.layout import ROLES, Layout
from peerdesk.files.recognition.reviews import review_roles
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.values import is_flag, words_of

HEADER_SEARCH_ROWS = 30
PERSON_ROLES = {"reviewer", "name", "last_name", "email"}
_REVIEWER_ONLY = {"max_load", "min_load", "senior"}
_PAPER_ONLY = {"title", "abstract", "authors", "author_emails", "reviews_needed"}
_VALUE_KINDS = {"bid": "bids", "similarity": "similarity", "limit": "limits"}
_OWN_REPORTS = {"By paper", "By reviewer", "Metrics", "Settings", "Read me", "Leniency", "History", "Meeting"}
_SAMPLE_ROWS = 200
_BARE_PAIRS = (
    'It lists papers with reviewers, but nothing says why. Put either "conflicts" or "assignment" in the '
    'name of the sheet or file, or add a column headed "bid", "similarity" or "grade".'
)
_TAKEN_FOR_GRADES = (
    'Its numbers were taken for grades. If they are similarities, put "similarity" in its name.'
)


def recognise_sheet(sheet: Sheet, choice: SheetChoice) -> Layout:
    """The sheet's name speaks first. The file's name helps where that leaves the sheet unexplained."""
    by_sheet, by_file = kinds_named(sheet.name), kinds_named(PurePath(sheet.file).stem)
    file_is_conflicts = by_file == ["conflicts"]
    if not file_is_conflicts and (sheet.name in _OWN_REPORTS or "probabilities" in (by_sheet or by_file)):
        return Layout("", remark="It is a result or a guide, not an input.")
    named = by_sheet or by_file
    if file_is_conflicts and set(by_sheet) - {"papers", "reviewers", "conflicts"}:
        named = [*by_sheet, "conflicts"]
    layout = _find_header(sheet, named, choice)
    is_only_ids = sum(map(bool, layout.roles)) == 1 and len(layout.roles) > 2
    if (
        by_sheet
        and by_file
        and not set(by_sheet) - {"papers", "reviewers"}
        and (not layout.kind or is_only_ids)
    ):
        second = _find_header(sheet, by_file, choice)
        return second if second.kind else layout
    return layout


def _find_header(sheet: Sheet, named: list[str], choice: SheetChoice) -> Layout:
    top = list(islice(sheet.filled_rows(), HEADER_SEARCH_ROWS))
    if not top:
        return Layout("", remark="It is empty.")
    widest = max(len(cells) for _, cells in top)
    lone_column = None
    for row, cells in top:
        is_lone = sum(map(bool, cells)) == 1 and widest > len(cells)
        layout = recognise_header(sheet, row, cells, named, choice)
        if layout and not is_lone:
            return layout
        # One word above a wider table is more likely its title than its header.
        lone_column = lone_column or layout
    if lone_column and not set(named) - {lone_column.kind}:
        return lone_column
    return Layout(
        "",
        remark='No header row was recognised. A table needs a column headed "paper", "reviewer" or both.',
        is_doubtful=(bool(kinds_named(sheet.name)) and len(top) > 1) or ("conflicts" in named and widest > 1),
    )


def recognise_header(
    sheet: Sheet, row: int, cells: list[str], named: list[str], choice: SheetChoice
) -> Layout | None:
    roles = [choice.roles.get(cell.casefold(), role_of(cell)) for cell in cells]
    found = set(roles)
    if "rank" in found:
        return Layout("", row, remark="It is a ranking: a result, not an input.")
    body = [below for _, below in islice(sheet.filled_rows(row + 1), _SAMPLE_ROWS)]
    if not set(named) - {"papers", "reviewers"} and choice.numbers_are:
        named = [*named, f"maybe {choice.numbers_are}"]
    is_expected = bool({"reviews", "maybe reviews"} & set(named))
    may_be_reviews = is_expected or "grade" in found or not set(named) - {"papers"}
    if may_be_reviews and (as_reviews := review_roles(cells, roles, body, is_expected)):
        is_guess = not is_expected and "grade" not in found
        return Layout(
            "reviews", row, fit_roles("reviews", as_reviews), remark=_TAKEN_FOR_GRADES if is_guess else ""
        )
    if named == ["assignment"] and "paper" in found and (seats := _seat_columns(cells, body)):
        roles = ["" if role in PERSON_ROLES else role for role in roles]
        roles = ["seat" if c in seats else role for c, role in enumerate(roles)]
        return Layout("assignment", row, fit_roles("assignment", roles))
    is_pair_list = bool(found & {"paper", "id"}) and "reviewer" in found
    if not is_pair_list and (grid := recognise_grid(row, cells, roles, body, named)):
        return grid
    kind = _kind_of_list(found, named)
    if kind is None:
        return None
    if not kind:
        return Layout("", row, remark=_BARE_PAIRS, is_doubtful=True)
    if named == ["conflicts"] and kind in ("similarity", "limits") and "conflict" not in found:
        return Layout(
            "",
            row,
            remark=f"Its name says conflicts, but its headers say {kind}. Change one.",
            is_doubtful=True,
        )
    return Layout(kind, row, fit_roles(kind, roles))


def _seat_columns(cells: list[str], body: list[list[str]]) -> list[int]:
    """ "Reviewer 1", "Reviewer 2" and so on. Over mere ticks, those would be people in a grid."""
    columns = [c for c, cell in enumerate(cells) if re.fullmatch(r"(reviewer|referee) ?\d+", words_of(cell))]
    are_ticks = all(is_flag(cell_at(below, column)) for below in body for column in columns)
    return [] if are_ticks or "reviewer" in map(role_of, cells) else columns


def _kind_of_list(found: set[str], named: list[str]) -> str | None:
    """The kind of table; empty if it is one but the kind is unclear; None if these are no headers."""
    has_person = bool(found & PERSON_ROLES)
    has_value = bool(found & {*_VALUE_KINDS, "score"})
    if named == ["authors"] and "paper" in found and has_person:
        return "authors"
    if (
        "topics" in named
        and "topics" in found
        and has_person != ("paper" in found)
        and len(found - {""}) <= 3
    ):
        return "topics"
    if "paper" not in found and not has_value:
        if "id" in found and ("papers" in named or found & _PAPER_ONLY) and "reviewer" not in found:
            return "papers"
        if has_person and "title" in found and "reviewers" not in named and not found & _REVIEWER_ONLY:
            return "publications"
        if "conflicts" in named and has_person and "conflict" in found and not found & _REVIEWER_ONLY:
            return "conflicts"
        return "reviewers" if has_person or ("id" in found and "reviewers" in named) else None
    if not found & {"paper", "id"}:
        return "reviewers" if has_person and "limit" in found else None
    is_about_papers = "papers" in named or bool(found & (_PAPER_ONLY - {"title"}))
    if not has_person or ("reviewer" not in found and not has_value and is_about_papers):
        is_only_conflicts = "conflicts" in named and found - {"", "title", "reason"} == {"paper", "conflict"}
        return "conflicts" if is_only_conflicts else "papers" if "paper" in found else None
    if "seed" in found:
        return "assignment"
    for role, kind in _VALUE_KINDS.items():
        if role in found:
            return kind
    pair_kinds = [kind for kind in named if kind in ("conflicts", "assignment")]
    if len(pair_kinds) == 1 and "conflict" not in found:
        return pair_kinds[0]
    if "score" in found:
        return "bids" if "bids" in named else "similarity"
    return "conflicts" if "conflict" in found or ("reason" in found and not pair_kinds) else ""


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
    if kind == "bids":
        renamed["score"] = "" if "bid" in roles else "bid"
    if kind == "reviewers":
        renamed["limit"] = "max_load"
    fitted = [renamed.get(role, role) for role in roles]
    return tuple(role if role in ROLES[kind] else "" for role in fitted)
