"""Decides what a sheet is. Every way of reading it gets points, and a close call becomes a question."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from peerdesk.files.choices import GRID, GROUPED_ROLES
from peerdesk.files.mapping import REPEATABLE_ROLES, ROLE_OF_CELLS, ROLES
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.blocks import block_layout
from peerdesk.files.propose.candidate import NAMING_A_PERSON, Candidate, Columns
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.grids import grid_candidates
from peerdesk.files.propose.header_rows import header_at, header_rows, without_rows_of_data
from peerdesk.files.propose.headers import kinds_named
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.legends import legend_in
from peerdesk.files.propose.lists import list_candidates
from peerdesk.files.propose.margins import load_row_in, owner_in, stray_rows, surroundings
from peerdesk.files.propose.meanings import meanings_of
from peerdesk.files.propose.platforms import PLATFORMS
from peerdesk.files.propose.platforms.heading import Heading
from peerdesk.files.propose.profile import SAMPLE_ROWS, profiles_of
from peerdesk.files.propose.question_rows import question_layout
from peerdesk.files.propose.reviews import slot_roles
from peerdesk.files.propose.roles import seat_columns
from peerdesk.files.propose.totals import totals_in
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.values import is_number

IS_A_REPORT = "It is a result or a guide, not an input."
_PLATFORM_SEARCH_ROWS = 6
_CLEAR_LEAD = 1
_MOST_ALTERNATIVES = 4


def layout_of(context: Context) -> Layout:
    """The chair's roles win over everything that was recognised."""
    layout = _likeliest(context)
    if not (layout.kind and context.choice.roles):
        return layout
    header, allowed = header_of(context.sheet, layout), ("", *ROLES[layout.kind], *GROUPED_ROLES)
    roles = [cell_at(layout.roles, column) for column in range(width_of(context.sheet, layout))]
    chosen = {c: role for c in range(len(roles)) if (role := context.choice.role_of(header, c)) in allowed}
    has_several_reviews_a_row = roles.count("grade") > 1 or (layout.labels and GRID not in roles)
    displaced = (
        set() if has_several_reviews_a_row else set(chosen.values()) - REPEATABLE_ROLES - GROUPED_ROLES
    )
    roles = [chosen.get(c, "" if role in displaced else role) or "" for c, role in enumerate(roles)]
    return replace(layout, roles=tuple(roles))


def header_of(sheet: Sheet, layout: Layout) -> list[str]:
    return list(layout.header) or (header_at(sheet, layout.header_row) if layout.header_row >= 0 else [])


def width_of(sheet: Sheet, layout: Layout) -> int:
    return max(len(layout.roles), sheet.width)


def _likeliest(context: Context) -> Layout:
    sheet, choice = context.sheet, context.choice
    if sheet.failure and choice.kind != "":
        return Layout("", remark=sheet.failure, is_unclear=True)
    if not any(sheet.packed_rows):
        return Layout("", remark=sheet.remark or "It is empty.", is_needless=bool(sheet.remark))
    chosen_row = (
        None if choice.header_rows is None else min(max(choice.header_rows, default=-1), len(sheet) - 1)
    )
    platform = None if choice.kind == "" else platform_layout(sheet, choice.kind)
    if platform and choice.kind in (None, platform.kind) and chosen_row in (None, platform.header_row):
        return platform
    is_report = sheet.name in words.OWN_REPORTS or "probabilities" in context.named
    if is_report and choice.kind is None and "conflicts" not in context.named:
        return Layout("", remark=IS_A_REPORT)
    rows = without_rows_of_data(header_rows(sheet), context) if chosen_row is None else [chosen_row]
    if choice.kind == "":
        return Layout("", next(iter(rows), -1), remark="You chose not to read it.", is_needless=True)
    best: list[Candidate] = []
    for row in rows:
        found = sorted(_candidates(context, row), key=lambda each: -each.points)
        # A lower row that nothing speaks for is data, however well it would do as a header.
        if found and _is_a_header(found[0].layout) and (found[0].points > 0 or not best):
            best = found
            break
        best = best or found
    if choice.kind is not None:
        return best[0].layout if best else Layout(choice.kind, next(iter(rows), -1))
    if rows == [-1]:
        # Without a header, a single column that was understood is too little to go by.
        best = [each for each in best if _is_a_header(each.layout) or each.layout.kind in context.named]
    return _decided(best, rows[0] if rows else -1, context)


def _is_a_header(layout: Layout) -> bool:
    """One recognised word may be only the table's title, so the rows below it are tried too."""
    return sum(map(bool, layout.roles)) > 1 or not layout.kind


def _candidates(context: Context, row: int) -> list[Candidate]:
    sheet, chosen = context.sheet, context.choice.kind
    totals, kept = totals_in(sheet, row, context.knows_either), context.rows_taken_back
    strays = stray_rows(sheet, row, totals.certain).union(totals.certain) - kept
    load_row = None if (found_row := load_row_in(sheet, row)) in kept else found_row
    columns = _columns(context, row, strays.union([] if load_row is None else [load_row]))
    if chosen is None and (unneeded := _why_not_needed(columns)):
        return [Candidate(Layout("", row, remark=unneeded, is_needless=True), math.inf)]
    lines = surroundings(sheet, row, strays)
    legend = legend_in([*lines, [each.header for each in columns.profiles[:1]]])
    may_be_reviews = chosen in (None, "reviews") and not columns.has(GRID)
    blocks = question_layout(columns) or block_layout(columns, lines) if may_be_reviews else None
    has_numbered_columns = slot_roles(columns) or (context.named == {"assignment"} and seat_columns(columns))
    found = [] if blocks or has_numbered_columns or row < 0 else grid_candidates(columns, legend)
    # Once there is evidence for a grid, it is not also a list with many unused columns.
    if found and chosen in (None, *ROLE_OF_CELLS):
        strays |= set() if load_row is None else {load_row}
    else:
        found = [Candidate(blocks, math.inf)] if blocks else list(list_candidates(columns))
        load_row = None
    around = partial(
        replace,
        skipped_rows=strays,
        doubted_rows=tuple(sorted(totals.doubted - strays - kept)),
        is_form=columns.is_form,
        legend=legend,
        owner=owner_in(lines),
        load_row=load_row,
    )
    return [
        Candidate(around(each.layout), each.points) for each in found if chosen in (None, each.layout.kind)
    ]


def _columns(context: Context, row: int, skipped: frozenset[int]) -> Columns:
    repeated = context.sheet.row(row) if row >= 0 else []
    rows = (
        cells
        for each, cells in context.sheet.filled_rows(row + 1)
        if each not in skipped and cells != repeated
    )
    body = list(islice(rows, SAMPLE_ROWS))
    header = header_at(context.sheet, row) if row >= 0 else [""] * max(map(len, body), default=0)
    profiles = profiles_of(header, body)
    return Columns(context, row, profiles, meanings_of(profiles, context))


def _why_not_needed(columns: Columns) -> str:
    if columns.has("rank"):
        return "It is a ranking: a result, not an input."
    if columns.meanings[:1] == ["topics"] and not columns.has("paper", "id", "title", *NAMING_A_PERSON):
        return "It is a list of topics, which PeerDesk does not need."
    return ""


def _decided(candidates: Sequence[Candidate], first_row: int, context: Context) -> Layout:
    """The best reading, or a sheet that waits for the chair's answer."""
    best = candidates[0] if candidates else None
    second = candidates[1].points if len(candidates) > 1 else 0
    if best and best.points >= max(second, 0) + _CLEAR_LEAD:
        return best.layout
    alternatives = tuple(each.layout for each in candidates[:_MOST_ALTERNATIVES] if each.points > 0)
    if not alternatives and best and best.layout.labels:
        alternatives = tuple(each.layout for each in candidates if each.layout.kind in ("bids", "reviews"))
    if alternatives:
        return Layout("", alternatives[0].header_row, is_unclear=True, alternatives=alternatives)
    remark = "PeerDesk found no column of papers or reviewers."
    return Layout("", first_row, remark=remark, is_unclear=_seems_to_matter(context))


def _seems_to_matter(context: Context) -> bool:
    """By its name, or because it mentions the papers and people of the other tables."""
    sheet = context.sheet
    rows = [cells for _, cells in islice(sheet.filled_rows(), 30)]
    is_wide = max(map(len, rows)) > 1
    if (kinds_named(sheet.name) and len(rows) > 1) or ("conflicts" in context.named and is_wide):
        return True
    mentions = sum(
        any(context.knows_either(cell) for cell in cells[:4] if not is_number(cell)) for cells in rows
    )
    return is_wide and not sheet.name and mentions * 2 > len(rows) > 2


def platform_layout(sheet: Sheet, chosen_kind: str | None) -> Layout | None:
    for index, (row, cells) in enumerate(islice(sheet.filled_rows(), _PLATFORM_SEARCH_ROWS)):
        heading = Heading(sheet, row, cells, index == 0, chosen_kind)
        for platform in PLATFORMS:
            if layout := platform.recognise(heading):
                return replace(layout, platform=platform.name, has_exact_ids=platform.has_exact_ids)
    return None
