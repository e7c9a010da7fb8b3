"""Decides what each sheet is. Every way of reading it gets points, and a close call becomes a question."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from peerdesk.files import vocabulary as words
from peerdesk.files.choices import Choices, SheetChoice, rows_taken_back, with_corrections
from peerdesk.files.recognition.blocks import block_layout
from peerdesk.files.recognition.candidate import PERSON_ROLES, Candidate, Columns
from peerdesk.files.recognition.context import Context, Known
from peerdesk.files.recognition.forms import with_latest_answers
from peerdesk.files.recognition.grids import grid_candidates
from peerdesk.files.recognition.header_rows import header_at, header_rows, without_rows_of_data
from peerdesk.files.recognition.headers import kinds_named
from peerdesk.files.recognition.layout import GRID, GRID_KINDS, REPEATABLE_ROLES, ROLES, Layout, Table, Unread
from peerdesk.files.recognition.legends import legend_in
from peerdesk.files.recognition.lists import list_candidates
from peerdesk.files.recognition.margins import (
    load_row_in,
    owner_in,
    stray_rows,
    surroundings,
)
from peerdesk.files.recognition.meanings import meanings_of
from peerdesk.files.recognition.platforms import PLATFORMS
from peerdesk.files.recognition.platforms.heading import Heading
from peerdesk.files.recognition.profile import SAMPLE_ROWS, profiles_of
from peerdesk.files.recognition.question_rows import question_layout
from peerdesk.files.recognition.repeats import without_repeats
from peerdesk.files.recognition.reviews import slot_roles
from peerdesk.files.recognition.roles import seat_columns
from peerdesk.files.recognition.side_sheets import with_side_sheets_marked
from peerdesk.files.recognition.totals import totals_in
from peerdesk.files.sheet import Sheet
from peerdesk.files.values import is_number

_PLATFORM_SEARCH_ROWS = 6
_CLEAR_LEAD = 1
_MOST_ALTERNATIVES = 4


def recognise(sheets: Sequence[Sheet], choices: Choices) -> list[Table]:
    """Twice: the first round finds the lists of papers and people, which the second can then refer to."""
    chosen = [choices.of(sheet) for sheet in sheets]
    corrected = [with_corrections(sheet, choice) for sheet, choice in zip(sheets, chosen, strict=True)]

    def table_of(number: int, known: Known) -> Table:
        return _table(Context(corrected[number], number, chosen[number], known))

    tables = [table_of(number, Known()) for number in range(len(sheets))]
    if len(sheets) > 1:
        known = Known.from_tables(tables)
        tables = [table if table.layout.platform else table_of(n, known) for n, table in enumerate(tables)]
    return without_repeats(with_side_sheets_marked(tables))


def _table(context: Context) -> Table:
    sheet, choice = context.sheet, context.choice
    layout = _layout(context)
    if layout.kind:
        layout = _as_chosen(Table(sheet, layout), choice)
        if layout.is_form:
            layout = with_latest_answers(Table(sheet, layout))
    return Table(sheet, layout)


def _layout(context: Context) -> Layout:
    sheet, choice = context.sheet, context.choice
    if choice.kind == "":
        return Layout("", unread=Unread.BY_CHOICE)
    if sheet.failure:
        return Layout("", remark=sheet.failure, unread=Unread.UNCLEAR)
    if not any(sheet.packed_rows):
        return Layout(
            "",
            remark=sheet.remark or "It is empty.",
            unread=Unread.NOT_NEEDED if sheet.remark else Unread.NO_TABLE,
        )
    platform = _platform_layout(sheet, choice)
    if platform and choice.kind in (None, platform.kind) and choice.header_row in (None, platform.header_row):
        return platform
    is_report = sheet.name in words.OWN_REPORTS or "probabilities" in context.named
    if is_report and choice.kind is None and "conflicts" not in context.named:
        return Layout("", remark="It is a result or a guide, not an input.", unread=Unread.NO_TABLE)
    if choice.header_row is None:
        rows = without_rows_of_data(header_rows(sheet), context)
    else:
        rows = [min(choice.header_row, len(sheet) - 1)]
    best: list[Candidate] = []
    for row in rows:
        found = sorted(_candidates(context, row), key=lambda each: -each.points)
        # A lower row that nothing speaks for is data, however well it would do as a header.
        if found and _is_a_header(found[0].layout) and (found[0].points > 0 or not best):
            best = found
            break
        best = best or found
    if choice.kind is not None and best:
        return best[0].layout
    if rows == [-1]:
        # Without a header, a single column that was understood is too little to go by.
        best = [each for each in best if _is_a_header(each.layout) or each.layout.kind in context.named]
    return _decided(best, rows[0] if rows else -1, context)


def _is_a_header(layout: Layout) -> bool:
    """One recognised word may be only the table's title, so the rows below it are tried too."""
    return sum(map(bool, layout.roles)) > 1 or not layout.kind


def _candidates(context: Context, row: int) -> list[Candidate]:
    sheet, chosen = context.sheet, context.choice.kind
    totals, kept = totals_in(sheet, row, context.knows_either), rows_taken_back(sheet, context.choice)
    strays = stray_rows(sheet, row, totals.certain).union(totals.certain) - kept
    load_row = None if (found_row := load_row_in(sheet, row)) in kept else found_row
    columns = _columns(context, row, strays.union([] if load_row is None else [load_row]))
    if chosen is None and (unneeded := _why_not_needed(columns)):
        return [Candidate(Layout("", row, remark=unneeded, unread=Unread.NOT_NEEDED), math.inf)]
    lines = surroundings(sheet, row, strays)
    legend = legend_in([*lines, [each.header for each in columns.profiles[:1]]])
    may_be_reviews = chosen in (None, "reviews") and not columns.has(GRID)
    blocks = question_layout(columns) or block_layout(columns, lines) if may_be_reviews else None
    has_numbered_columns = slot_roles(columns) or (context.named == {"assignment"} and seat_columns(columns))
    found = [] if blocks or has_numbered_columns or row < 0 else grid_candidates(columns, legend)
    # Once there is evidence for a grid, it is not also a list with many unused columns.
    if found and chosen in (None, *GRID_KINDS):
        strays |= set() if load_row is None else {load_row}
    else:
        found = [Candidate(blocks, math.inf)] if blocks else list(list_candidates(columns))
        load_row = None
    header = [each.header for each in columns.profiles] if row >= 0 else []
    around = partial(
        replace,
        skipped_rows=strays,
        doubted_rows=tuple(sorted(totals.doubted - strays - kept)),
        is_form=columns.is_form,
        legend=legend,
        owner=owner_in(lines),
        load_row=load_row,
        header=tuple(header) if row >= 0 and header != sheet.row(row) else (),
    )
    return [
        Candidate(around(each.layout), each.points) for each in found if chosen in (None, each.layout.kind)
    ]


def _columns(context: Context, row: int, skipped: frozenset[int]) -> Columns:
    probe = Table(context.sheet, Layout("", row, skipped_rows=skipped))
    body = [record.cells for record in islice(probe.records(), SAMPLE_ROWS)]
    header = header_at(context.sheet, row) if row >= 0 else [""] * max(map(len, body), default=0)
    profiles = profiles_of(header, body)
    return Columns(context, row, profiles, meanings_of(profiles, context))


def _why_not_needed(columns: Columns) -> str:
    if columns.has("rank"):
        return "It is a ranking: a result, not an input."
    if columns.meanings[:1] == ["topics"] and not columns.has("paper", "id", "title", *PERSON_ROLES):
        return "It is a list of topics, which PeerDesk does not need."
    return ""


def _decided(candidates: Sequence[Candidate], first_row: int, context: Context) -> Layout:
    """The best reading, or a sheet that waits for the chair's answer."""
    best = candidates[0] if candidates else None
    second = candidates[1].points if len(candidates) > 1 else 0
    if best and best.points >= max(second, 0) + _CLEAR_LEAD:
        return best.layout
    alternatives = tuple(each.layout for each in candidates[:_MOST_ALTERNATIVES] if each.points > 0)
    alternatives = _headerless_pairs(context) or alternatives
    if not alternatives and best and best.layout.labels:
        alternatives = tuple(each.layout for each in candidates if each.layout.kind in ("bids", "reviews"))
    if alternatives:
        return Layout("", alternatives[0].header_row, unread=Unread.UNCLEAR, alternatives=alternatives)
    remark = "No header row was recognised: no column seems to hold papers or reviewers."
    return Layout(
        "", first_row, remark=remark, unread=Unread.UNCLEAR if _seems_to_matter(context) else Unread.NO_TABLE
    )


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


def _headerless_pairs(context: Context) -> tuple[Layout, ...]:
    """Two columns without a header, which the other tables know as papers and reviewers."""
    body = [cells for _, cells in islice(context.sheet.filled_rows(), SAMPLE_ROWS)]
    profiles = profiles_of(["", ""], body)
    if not any(map(context.knows_either, body[0][:2])):
        return ()
    for roles in (("paper", "reviewer"), ("reviewer", "paper")):
        if all(
            column.mostly(partial(context.knows, side)) for column, side in zip(profiles, roles, strict=True)
        ):
            kinds = (
                ("assignment", "conflicts")
                if context.named == {"assignment"}
                else ("conflicts", "assignment")
            )
            return tuple(Layout(kind, -1, roles) for kind in kinds)
    return ()


def _as_chosen(table: Table, choice: SheetChoice) -> Layout:
    """The chair's roles win over everything that was recognised."""
    layout, allowed = table.layout, ("", *ROLES[table.kind])
    chosen = {
        c: role for c in range(len(layout.roles)) if (role := choice.role_of(table.header, c)) in allowed
    }
    displaced = set() if table.has_several_reviews_a_row else set(chosen.values()) - REPEATABLE_ROLES
    roles = tuple(
        chosen.get(c, "" if role in displaced else role) or "" for c, role in enumerate(layout.roles)
    )
    return replace(
        layout,
        roles=roles,
        bid_words={**layout.bid_words, **choice.bid_words},
        values=choice.values,
        ignored=layout.ignored | {column for column, role in chosen.items() if not role},
        is_chosen=choice.kind is not None,
        chosen_columns=frozenset(chosen),
    )


def _platform_layout(sheet: Sheet, choice: SheetChoice) -> Layout | None:
    for index, (row, cells) in enumerate(islice(sheet.filled_rows(), _PLATFORM_SEARCH_ROWS)):
        heading = Heading(sheet, row, cells, index == 0, choice.kind)
        for platform in PLATFORMS:
            if layout := platform.recognise(heading):
                return replace(layout, platform=platform.name, has_exact_ids=platform.has_exact_ids)
    return None
