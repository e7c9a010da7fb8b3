"""Finds a grid: a column of papers or people, and headers that there is reason to take for the other side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from peerdesk.files import spellings
from peerdesk.files.choices import GRID
from peerdesk.files.mapping import ROLE_OF_CELLS
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.candidate import NAMING_A_PERSON, Columns, points_for
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.derived import derived_columns, only_called_computed
from peerdesk.files.propose.grid_columns import COLUMNS_JUDGED, is_like_a_person, labels_across
from peerdesk.files.propose.headers import form_label, is_criterion, is_numbered_person, plain_role
from peerdesk.files.propose.profile import Profile, is_name
from peerdesk.files.values import split_id_and_title, words_in

_EVIDENCE = {
    "the chair says so": 99,
    "a form's grid": 9,
    "other tables know the headers": 4,
    "the headers are shaped like the other side": 2,
    "the cells are answers": 2,
    "named as a grid": 2,
    "named as a list": -2,
    "few columns beside a grade": -2,
    "one column of a list": -4,
    "the headers are what is judged": -4,
    "the rows repeat": -4,
    "the header is a row of data": -9,
}
_ENOUGH = 4
"""A grid is never the fallback."""
_NAMES_A_ROW = ("paper", "id", "title", "team", "reviewer", "email", "name")


@dataclass(frozen=True)
class Axes:
    corner: Profile
    side: str
    """What the rows are: "paper" or "reviewer"."""
    is_side_guessed: bool
    cells: Sequence[Profile]
    labels: Mapping[int, str]
    derived: Sequence[Profile]
    """Totals and the like, which stand among the cells."""
    doubted: Sequence[Profile]
    """Columns that may be totals or cells of the grid, which the chair is asked about."""


def find_axes(columns: Columns) -> Axes | None:
    context, corner = columns.context, _corner(columns)
    if corner is None or not corner.cells or _lists_pairs(columns):
        return None
    side = _side_named_by(corner, columns)
    labels = labels_across(columns, corner, side)
    cells = [columns.profiles[index] for index in sorted(labels)]
    derived, doubted = list[Profile](), list[Profile]()
    if 2 < len(cells) <= COLUMNS_JUDGED and not columns.is_form:
        derived, doubted = derived_columns(
            cells, lambda each: columns.meaning(each) == GRID or context.knows_either(labels[each.index])
        )
    cells = [each for each in cells if each not in derived]
    left_out = [each for each in columns.profiles if each.index not in labels and each is not corner]
    doubted += only_called_computed([each for each in left_out if columns.meaning(each) != "unused"], cells)
    labels = {each.index: labels[each.index] for each in cells}
    across = list(labels.values())[:COLUMNS_JUDGED]
    if not cells or points_for(_evidence(corner, side, cells, across, columns), _EVIDENCE) < _ENOUGH:
        return None
    as_papers, as_people = (_support(each, corner, across, context) for each in ("paper", "reviewer"))
    is_guessed = as_papers == as_people and not side
    if as_papers != as_people and not columns.is_form:
        side = "paper" if as_papers > as_people else "reviewer"
    side = side or ("reviewer" if corner.holds_emails else "paper")
    return Axes(corner, side, is_guessed, cells, labels, derived, doubted)


def _lists_pairs(columns: Columns) -> bool:
    """Each row names both a paper and a person, or has a column for one pair's value."""
    names_a_paper = columns.has("paper", "title", "team")
    if columns.is_form:
        subjects = columns.having("paper", "title", "team")
        return any(each.header == form_label(each.header) and not each.holds_bid_phrases for each in subjects)
    has_person = any(not is_numbered_person(each.header) for each in columns.having("reviewer"))
    has_value = any(
        plain_role(each.header) in ("bid", "similarity", "limit") and not is_name(each.header)
        for each in columns.profiles
    )
    return has_value or (
        has_person and (names_a_paper or (columns.has("id") and columns.has("score", "grade")))
    )


def _corner(columns: Columns) -> Profile | None:
    """The column that names the rows."""
    if columns.is_form:
        people = [each for each in columns.having("email", "name", "reviewer") if not each.is_empty]
        return max(people, key=lambda each: (each.is_full, each.holds_emails), default=None)
    if plain := [each for each in columns.having("paper") if plain_role(each.header)]:
        return plain[0]
    start = [each for each in columns.profiles[:10] if each.header or not each.is_empty][:3]
    naming = [
        each
        for each in start
        if columns.meaning(each) in _NAMES_A_ROW and not each.is_empty and not is_numbered_person(each.header)
    ]
    if not naming or (not columns.meaning(start[0]) and start[0].could_be_ids):
        return start[0] if start else None
    people = [each for each in naming if columns.meaning(each) in ("reviewer", "email")]
    return people[0] if people and columns.meaning(naming[0]) == "id" else naming[0]


def _side_named_by(corner: Profile, columns: Columns) -> str:
    """What the rows are, if the headers say. In "reviewer / paper", the first word names them."""
    if columns.meaning(corner) in NAMING_A_PERSON:
        return "reviewer"
    if columns.meaning(corner) in ("paper", "team", "authors") or columns.has("title", "paper", "team"):
        return "paper"
    for word in words_in(corner.header):
        if word in spellings.PAPER | spellings.TEAM:
            return "paper"
        if word in words.PERSON | words.NAME:
            return "reviewer"
    return ""


def _evidence(
    corner: Profile, side: str, cells: Sequence[Profile], across: Sequence[str], columns: Columns
) -> dict[str, object]:
    context = columns.context
    filled = [each for each in cells[:COLUMNS_JUDGED] if not each.is_empty]
    answering = [each for each in filled if each.holds_answers]
    is_named = (context.named | context.named_by_file) & ROLE_OF_CELLS.keys()
    if side == "reviewer":
        are_shaped = not all(
            label.endswith("?") or (is_criterion(label) and len(label.split()) < 3) for label in across
        )
    else:
        are_shaped = sum(
            is_like_a_person(label) or bool(split_id_and_title(label)[1]) for label in across
        ) >= 0.7 * len(across)
    has_a_grade = any(plain_role(each.header) in ("grade", "score") for each in columns.profiles)
    has_details = columns.has("grade", "score", "total", "abstract", "authors", "email", "max_load") or not (
        side or not corner.header
    )
    return {
        "the chair says so": columns.has(GRID)
        or (context.choice.kind in ROLE_OF_CELLS and are_shaped and not has_a_grade),
        "a form's grid": columns.is_form,
        "other tables know the headers": sum(
            context.knows_either(label) and not label.isdigit() for label in across
        )
        * 2
        > len(across),
        "the headers are shaped like the other side": are_shaped,
        "the cells are answers": len(answering) * 2 > len(filled),
        "named as a grid": is_named,
        "named as a list": not is_named and len(context.named & {"papers", "reviewers"}) == 1,
        "few columns beside a grade": has_a_grade and len(cells) < 3,
        "one column of a list": len(cells) == 1 and has_details,
        "the headers are what is judged": (side != "reviewer" or has_a_grade)
        and sum(is_criterion(label) and not context.knows_either(label) for label in across) * 2
        >= len(across),
        "the rows repeat": not columns.is_form and len(corner.distinct) <= 0.6 * len(corner.texts),
        "the header is a row of data": not columns.meaning(corner) and context.knows_either(corner.header),
    }


def _support(side: str, corner: Profile, across: Sequence[str], context: Context) -> int:
    """How many of the rows' and columns' labels the other tables know, if the rows are `side`s."""
    other = "reviewer" if side == "paper" else "paper"
    down = sum(context.knows(side, text) for text in corner.distinct)
    return down + sum(context.knows(other, label) for label in across)
