"""Recognises a grid, its kind, and which way round it is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.grades import is_grade
from peerdesk.files.recognition.headers import kinds_named, role_of
from peerdesk.files.recognition.layout import GRID, MARGINS, ROLES, Layout, Table
from peerdesk.files.recognition.reviews import are_similarities
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.directory import id_key
from peerdesk.files.values import NO_VALUE, bid_for, is_number, words_of
from peerdesk.model.workshop import Bid

_SAMPLE_COLUMNS = 200
_GRID_KINDS = [kind for kind, roles in ROLES.items() if GRID in roles]
_STATISTIC = re.compile(
    r"(total|sum|average|avg|mean|median|final|overall|std|stdev|sd|variance|spread|rank|ranking|decision|#|n"
    r"|number of)"
    r"( "
    r"(score|grade|rating|rank|dev|reviews|bids))+|avg|median|std|stdev|variance|spread|rank|ranking|decision"
)
_ALSO_NAMES = {"max_load", "min_load", "first_name", "last_name", "senior"}
_BESIDE_THE_ID = {"title", "name", "email", "abstract", "authors", "track", "topics", "affiliation"}


def recognise_grid(
    row: int, cells: list[str], roles: list[str], body: list[list[str]], named: list[str]
) -> Layout | None:
    """The layout if this row heads a grid: a corner, perhaps a title column, then one column an id."""
    first = next((c for c in range(len(cells)) if cells[c] or any(cell_at(below, c) for below in body)), 0)
    start = first
    if roles.count("paper") == 1:
        first = roles.index("paper")
    if not body or start + 1 >= len(cells):
        return None
    if _side_named_by(cells[first]) != "reviewer":
        # Across the top, Max and Min are people.
        roles = [role if role not in _ALSO_NAMES else "" for role in roles]
    margins = {
        c
        for c, cell in enumerate(cells)
        if cell.casefold().rstrip(":") in MARGINS or _STATISTIC.fullmatch(words_of(cell))
    }
    columns = [
        c
        for c in range(start, len(cells))
        if c != first and cells[c] and roles[c] not in _BESIDE_THE_ID and c not in margins
    ]
    beside = {c: roles[c] for c in columns if roles[c]}
    if set(beside.values()) & {"paper", "reviewer", "bid", "similarity", "limit"} or len(beside) * 2 >= len(
        columns
    ):
        return None
    columns = [c for c in columns if c not in beside]
    if cells[first] and not roles[first] and not _side_named_by(cells[first]) and len(columns) < 2:
        return None
    if any(role_of(cell) in ("paper", "reviewer") for cell in body[0]):
        return None
    values = [
        cell_at(below, c)
        for below in body
        if cell_at(below, first).casefold() not in MARGINS
        for c in columns[:_SAMPLE_COLUMNS]
    ]
    kind = _kind_of_grid([value for value in values if value.casefold() not in NO_VALUE], len(values), named)
    if kind is None:
        return None
    side = _side_named_by(cells[first]) or ("reviewer" if "@" in cell_at(body[0], first) else "paper")
    grid_roles = [role if role in ("title", "name", "email", "conflict") else "" for role in roles]
    grid_roles[first] = side
    for column in columns:
        grid_roles[column] = GRID
    if not kind:
        remark = (
            'It is a grid, but its name speaks of two things. Name it "bids", "similarity" or "conflicts".'
        )
        return Layout("", row, remark=remark, is_doubtful=True)
    return Layout(kind, row, tuple(grid_roles))


def _side_named_by(corner: str) -> str:
    """In "reviewer / paper", the first word names the rows."""
    for word in [corner, *words_of(corner).split()]:
        if (role := role_of(word)) in ("paper", "reviewer", "name", "email"):
            return "paper" if role == "paper" else "reviewer"
    return ""


def _kind_of_grid(values: list[str], cells: int, named: list[str]) -> str | None:
    kinds = [kind for kind in named if kind in _GRID_KINDS]
    if not kinds and len({"papers", "reviewers"} & set(named)) == 1:
        return None
    numbers = sum(map(is_number, values))
    bids = [bid for value in values if (bid := bid_for(value)) is not None]
    grades = sum(map(is_grade, values))
    if max(numbers + len(bids), grades) * 2 <= len(values) and not kinds:
        return None
    if "reviews" in kinds and len(kinds) == 1 and grades * 2 > len(values):
        return "reviews"
    if "conflicts" in kinds and len(kinds) == 1:
        return "conflicts"
    if kinds and set(kinds) <= {"limits", "assignment"}:
        return kinds[0]
    if bids and set(bids) == {Bid.CONFLICT} and not numbers:
        return "conflicts"
    # Under a name that speaks of conflicts too, a bare "yes" could mark one.
    if "conflicts" in kinds and not {Bid.MAYBE, Bid.CONFLICT} & set(bids):
        return ""
    if len(bids) > numbers and set(bids) != {Bid.CONFLICT}:
        return "bids"
    if not set(kinds) - {"reviews"}:
        is_sparse = len(values) * 2 < cells and not are_similarities(values) and set(values) != {"1"}
        if (
            grades > 2 * numbers
            or "maybe reviews" in named
            or (is_sparse and "maybe similarity" not in named)
        ):
            return "reviews"
    # Whole numbers under the name "bids" are codes, whose meaning the chair must give.
    has_fractions = any("." in value or "," in value or "%" in value for value in values)
    return "bids" if "bids" in kinds and not has_fractions else "similarity"


def known_labels(tables: Sequence[Table]) -> dict[str, set[str]]:
    """How the lists refer to papers and reviewers. Read only if there is a grid to turn."""
    known: dict[str, set[str]] = {"paper": set(), "reviewer": set()}
    if not any(table.is_grid for table in tables):
        return known
    for table in tables:
        if table.kind and not table.is_grid:
            for record in table.records():
                known["paper"].add(_label(record.text("paper")))
                names = record.text("reviewer"), record.text("email"), record.person_name
                known["reviewer"].update(map(_label, names))
    return {side: labels - {""} for side, labels in known.items()}


def _label(text: str) -> str:
    return id_key(text).casefold()


def settle_grids(table: Table, known: dict[str, set[str]], tables: Sequence[Table], is_chosen: bool) -> Table:
    """Correct a grid's layout by what the other tables say."""
    if not table.is_grid or table.layout.platform or not {"paper", "reviewer"} & set(table.columns):
        return table
    layout, sheet = table.layout, table.sheet
    side = "paper" if "paper" in table.columns else "reviewer"
    other = "reviewer" if side == "paper" else "paper"
    down = {_label(record.text(side)) for record in table.records()}
    across = {_label(table.header[column]) for column in table.columns[GRID]}
    as_is = len(down & known[side]) + len(across & known[other])
    turned = len(down & known[other]) + len(across & known[side])
    if turned > as_is:
        layout = replace(layout, roles=tuple(other if role == side else role for role in layout.roles))
    elif turned == as_is and not _side_named_by(table.header[table.columns[side][0]]):
        remark = f'The rows were taken for {side}s. If they are {other}s, write "{other}" in the corner cell.'
        layout = replace(layout, remark=remark)
    is_named = is_chosen or "similarity" in kinds_named(f"{sheet.name} {sheet.file}")
    if table.kind == "similarity" and not is_named and _holds_only_marks(table):
        remark = (
            'This grid of 0 and 1 could be similarities or conflicts. Put "similarity" or "conflicts" in '
            "its name."
        )
        if any(rival is not table and rival.kind in ("bids", "similarity") for rival in tables):
            return Table(sheet, Layout("", layout.header_row, remark=remark, is_doubtful=True))
        layout = replace(layout, remark=f"{remark} It was read as similarities.")
    return Table(sheet, layout)


def _holds_only_marks(table: Table) -> bool:
    seen = set()
    for record in table.records():
        seen |= {cell_at(record.cells, column) for column in table.columns[GRID]}
        if not seen <= {"", "0", "1", "0.0", "1.0"}:
            return False
    return bool(seen & {"1", "1.0"}) and len(seen) > 1
