"""Checks of whole tables: those that are not read, the rows that are left out, and tables that overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from peerdesk.files.choices import Choices, MappingEdit, row_in_words, row_keys
from peerdesk.files.mapping import PAPER_ROLES, PERSON_ROLES, ROLES, RowUse, Trust
from peerdesk.files.notices import (
    Notice,
    Option,
    answer_for,
    kind_option,
    layout_question,
    note,
    rows_answer,
    skip_option,
)
from peerdesk.files.propose.context import reference_key
from peerdesk.files.propose.headers import kinds_named, plain_role
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.proposing import Proposal
from peerdesk.files.read.forms import who_answered_again
from peerdesk.files.read.table import Table
from peerdesk.files.values import is_conflict_mark
from peerdesk.files.words import KIND_NAMES
from peerdesk.model.wording import counted, listed, quoted

_FEWEST_CELLS_OF_A_FULL_ROW = 3


def about_unread(proposals: Sequence[Proposal]) -> Iterator[Notice]:
    useful_paths = {
        each.table.sheet.path for each in proposals if each.table.kind or each.layout.alternatives
    }
    for proposal in proposals:
        table, layout = proposal.table, proposal.layout
        if table.kind or (proposal.is_the_chairs and not table.mapping.replaced_by):
            continue
        is_open = table.mapping.trust is not Trust.CONFIRMED
        gives_nothing = not layout.is_needless and table.sheet.path not in useful_paths
        if layout.alternatives:
            yield _which_of(table, layout.alternatives)
        elif is_open and (layout.is_unclear or gives_nothing):
            yield _what_is_it(table)
        elif table.mapping.replaced_by:
            yield note(layout.remark, table.sheet.place())
        elif len(table.sheet) or table.sheet.remark:
            yield note(f"Not read. {table.mapping.reason}", table.sheet.place())


def _which_of(table: Table, alternatives: Sequence[Layout]) -> Notice:
    likeliest = alternatives[0]
    options: dict[str, Option] = {}
    for layout in alternatives:
        header_rows = (layout.header_row,) if layout.header_row >= 0 else ()
        options.setdefault(layout.kind, kind_option(table, layout.kind, header_rows))
    headers = zip(table.header, likeliest.roles, strict=False)
    by = [quoted(header, 30) for header, role in headers if header and role in (*PAPER_ROLES, *PERSON_ROLES)]
    text = f"This looks like {KIND_NAMES[likeliest.kind]}"
    if by:
        text += f", by {listed(by[:2])}"
    if rivals := [KIND_NAMES[kind] for kind in options if kind != likeliest.kind]:
        text += f", but it could also be {listed(rivals, last='or')}"
    rest = [kind_option(table, kind) for kind in ROLES if kind not in options]
    # Any list of pairs could be conflicts, but a column that is left over says that it is something else.
    is_doubtful = likeliest.kind == "conflicts" and "conflicts" not in kinds_named(table.sheet.label)
    answers = [*options.values(), *rest, skip_option(table)]
    return layout_question(
        table, f"{text}. What is it?", answers, is_proposed=all(likeliest.roles) or not is_doubtful
    )


def _what_is_it(table: Table) -> Notice:
    if not any(table.sheet.packed_rows):
        return layout_question(table, f"This can't be read. {table.mapping.reason}", [skip_option(table)])
    options = [*(kind_option(table, kind) for kind in ROLES), skip_option(table)]
    return layout_question(table, f"{table.mapping.reason} What is this sheet?", options, is_proposed=False)


def about_rows(proposal: Proposal) -> Iterator[Notice]:
    """Every filled row is data or header, or is listed as left out."""
    table, sheet = proposal.table, proposal.table.sheet
    if rows := sorted(row for row, use in table.mapping.rows.items() if use is RowUse.MARGIN):
        texts = listed((quoted(row_in_words(sheet, row), 50) for row in rows), most=3)
        yield note(
            f"These lines were taken for headings, totals or notes, and not read: {texts}.",
            sheet.place(rows[0]),
        )
    if table.replaced_rows:
        yield note(who_answered_again(table), sheet.place())
    for row in proposal.layout.doubted_rows:
        options = [
            Option("Read it like the other rows", rows_answer(table, [row], is_left_out=False)),
            Option("Leave the row out", rows_answer(table, [row])),
        ]
        text = (
            f"The row {quoted(next(filter(None, sheet.row(row))), 40)} may be a total or a remark. "
            "Should it be read?"
        )
        yield layout_question(table, text, options, sheet.place(row), is_proposed=False)
    if not table.mapping.platform and proposal.edit.header_rows is None and not proposal.edit.mapping:
        yield from _about_full_rows_above(table)
    yield from _about_moved_rows(table, proposal.edit)
    yield from _about_lapsed_edits(table, proposal.edit)


def _about_full_rows_above(table: Table) -> Iterator[Notice]:
    sheet, header_row = table.sheet, table.mapping.header_row
    width = max(sum(map(bool, table.header)), _FEWEST_CELLS_OF_A_FULL_ROW)
    above = (
        row
        for row in range(header_row)
        if table.use_of(row) is RowUse.ABOVE and row not in table.mapping.rows
    )
    for row in [row for row in above if sum(map(bool, sheet.row(row))) >= width][:1]:
        options = [
            Option(f"Row {each + 1}", answer_for(table, MappingEdit(header_rows=(each,))))
            for each in (row, header_row)
        ]
        text = (
            f"Row {header_row + 1} was taken for the header, "
            f"but row {row + 1} above it is as wide as the table. "
            "Nothing above the header is read. Which row is the header?"
        )
        yield layout_question(table, text, options, sheet.place(row), is_proposed=False)


def _about_moved_rows(table: Table, edit: MappingEdit) -> Iterator[Notice]:
    """A mapping's file names a row by its number and its contents, which may no longer go together."""
    keys = {*edit.left_out, *(cell.row for cell in edit.cells), edit.load_row or ""}
    sheet, quoted_keys = table.as_in_file, sorted(key for key in keys if ":" in key)
    for number, _, contents in (key.partition(":") for key in quoted_keys):
        rows = [row for row in range(len(sheet)) if row_in_words(sheet, row) == contents]
        is_answered = any(str(row + 1) in keys for row in rows or [int(number) - 1])
        if int(number) - 1 in rows or is_answered:
            continue
        text = f"The mapping expects {quoted(contents)} in row {number}, but the file has changed."
        row = str(rows[0] + 1) if rows else number
        options = [
            Option(label, Choices({sheet.label: MappingEdit(left_out={row: is_left_out})}))
            for label, is_left_out in ((f"Read row {row} as it is", False), (f"Leave row {row} out", True))
        ]
        now = f" That is now row {row}." if rows else ""
        yield layout_question(table, f"{text}{now} What should happen?", options, is_proposed=False)


def _about_lapsed_edits(table: Table, edit: MappingEdit) -> Iterator[Notice]:
    """An edit goes by its row's contents, and so ends when the file changes that row."""
    edited = {cell.row for cell in edit.cells} | edit.left_out.keys()
    keys = {key for key in edited if key.startswith("#") and edit.left_out.get(key, True)}
    if not (lapsed := keys and keys.difference(row_keys(table.as_in_file))):
        return
    text = f"The file has changed or lost {counted(len(lapsed), 'row')} that you had corrected or left out."
    cells = [(cell.column, new) for cell, new in edit.cells.items() if cell.row in lapsed]
    if any(is_conflict_mark(new) or table.role_at(column) == "conflict" for column, new in cells):
        seen = answer_for(table, MappingEdit(left_out=dict.fromkeys(lapsed, False)))
        text += " You had entered a conflict there. If it still holds, enter it again."
        yield replace(layout_question(table, text, [Option("I have checked it", seen)]), stops_draw=True)
    else:
        yield note(f"{text} Your change no longer applies.", table.sheet.place())


def about_second_tables(proposals: Sequence[Proposal]) -> Iterator[Notice]:
    """Two tables of one kind are joined only where that can't count anything twice, or add strangers."""
    asked: set[Table] = set()
    for kind, overlap_of in (
        ("papers", _overlap_of_lists),
        ("reviewers", _overlap_of_lists),
        ("reviews", _overlap_of_reviews),
    ):
        own = [each for each in proposals if each.table.kind == kind and each.table.data_rows]
        entries = {each.table: _Entries.of(each.table) for each in own} if len(own) > 1 else {}
        for first, second in combinations(own, 2):
            is_settled = any(each.is_the_chairs or each.table.mapping.platform for each in (first, second))
            if is_settled or asked & {first.table, second.table}:
                continue
            if overlap := overlap_of(entries[first.table], entries[second.table]):
                asked.add(second.table)
                options = [
                    replace(kind_option(second.table, kind), label="Read both"),
                    *(
                        skip_option(each.table, f"Do not read {each.table.sheet.label}")
                        for each in (second, first)
                    ),
                ]
                yield layout_question(second.table, f"{overlap} Should both be read?", options)
            elif kind == "reviewers" and not entries[second.table].count_in(entries[first.table]):
                text = (
                    f"These people were added to the reviewers in {first.table.sheet.label}. "
                    "If they do not review, read this table as nothing."
                )
                yield note(text, second.table.sheet.place())


@dataclass(frozen=True)
class _Entries:
    table: Table
    keys: list[set[str]]
    """For each of its papers or people, all that they are called."""
    reviewers: set[str]

    @classmethod
    def of(cls, table: Table) -> "_Entries":
        keys, reviewers = set(), set()
        for record in table.records():
            texts = [record.called("paper"), record.text("title")]
            if table.kind == "reviewers":
                texts = [record.text("reviewer"), record.person_name, record.email]
            keys.add(frozenset(map(reference_key, filter(None, texts))))
            reviewers.add(record.called("reviewer"))
        return cls(table, [set(each) for each in keys], reviewers)

    def count_in(self, other: "_Entries") -> int:
        known = set[str]().union(*other.keys)
        return sum(not known.isdisjoint(each) for each in self.keys)


def _overlap_of_lists(first: _Entries, second: _Entries) -> str:
    shorter, longer = sorted((first, second), key=lambda each: len(each.keys))
    shared, label = shorter.count_in(longer), first.table.sheet.label
    is_within = shared == len(shorter.keys)
    adds_details = is_within and shorter.table.columns.keys() - longer.table.columns.keys()
    if is_within and shared == len(longer.keys):
        return ""
    if first.table.kind == "papers":
        return f"{label} also lists {shared:,} of these papers." if shared and not adds_details else ""
    # Otherwise the longer list may name everybody, and the shorter those who review.
    if adds_details and "reviewer" in map(plain_role, longer.table.header):
        return ""
    if not shared and len(second.keys) >= len(first.keys):
        return ""
    return (
        f"This lists {counted(len(second.keys), 'person', 'people')}, and {label} lists {len(first.keys):,}. "
        f"They have {shared or 'nobody'} in common. If both are read, all of them become reviewers."
    )


def _overlap_of_reviews(first: _Entries, second: _Entries) -> str:
    sheets = first.table.sheet, second.table.sheet
    are_personal = all(len(each.reviewers) == 1 and "" not in each.reviewers for each in (first, second))
    are_separate_files = (sheets[0].path, sheets[0].file) != (sheets[1].path, sheets[1].file)
    if are_personal or (are_separate_files and first.table.header == second.table.header):
        return ""
    shared = second.count_in(first)
    return (
        f"This has grades for {counted(shared, 'paper')} that {sheets[0].label} has grades for too."
        if shared
        else ""
    )
