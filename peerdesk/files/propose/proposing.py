"""Gives every sheet a mapping: the one that the chair saved, or else a proposal with their edits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from peerdesk.files.choices import Choices, MappingEdit
from peerdesk.files.mapping import PAPER_ROLES, ROLES, ColumnMapping, RowUse, TableMapping, Trust
from peerdesk.files.propose.context import Context, Known
from peerdesk.files.propose.editing import edited_rows, with_saved, with_values
from peerdesk.files.propose.grouping import mapping_of
from peerdesk.files.propose.header_rows import rows_of_the_header
from peerdesk.files.propose.headers import plain_role
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.owners import with_owners
from peerdesk.files.propose.profile import SAMPLE_ROWS, profiles_of
from peerdesk.files.propose.reasons import with_reasons
from peerdesk.files.propose.scales import with_scales
from peerdesk.files.propose.side_sheets import why_aside
from peerdesk.files.propose.splitting import one_table_each
from peerdesk.files.propose.weighing import IS_A_REPORT, layout_of
from peerdesk.files.read.forms import with_latest_answers
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import Sheet, pack
from peerdesk.files.values import words_of
from peerdesk.model.wording import listed, quoted

_MOST_ROWS_COMPARED = 2000
_COLUMNS_SEARCHED = 12
_HEADERS_THAT_TELL_A_KIND = 4


@dataclass(frozen=True)
class Proposal:
    table: Table
    layout: Layout
    """With what was unclear, for the checks."""
    edit: MappingEdit

    @property
    def is_the_chairs(self) -> bool:
        return self.edit.is_whole or self.edit.kind is not None

    def with_mapping(self, mapping: TableMapping) -> "Proposal":
        return replace(self, table=replace(self.table, mapping=mapping))

    def set_aside(self, reason: str) -> "Proposal":
        columns = tuple(ColumnMapping("", each.header, each.above) for each in self.table.mapping.columns)
        mapping = TableMapping(
            "", self.table.mapping.header_rows, columns, trust=Trust.PROPOSED, reason=reason
        )
        return replace(self.with_mapping(mapping), layout=Layout("", remark=reason, is_needless=True))


def propose(sheets: Sequence[Sheet], choices: Choices) -> list[Proposal]:
    """Twice: the first round finds the lists of papers and people, which the second can then refer to."""
    parts = [(part, _edit_of(part.sheet, choices)) for part in one_table_each(sheets, choices)]
    proposals = [_proposal(*part, number, Known()) for number, part in enumerate(parts)]
    read = {number for number, each in enumerate(proposals) if each.table.kind}
    unsure = [
        number
        for number, each in enumerate(proposals)
        if read - {number}
        and not (each.layout.platform or each.edit.is_whole or each.layout.remark == IS_A_REPORT)
    ]
    known = Known.from_tables([each.table for each in proposals] if unsure else [])
    for number in unsure:
        proposals[number] = _proposal(*parts[number], number, known)
    tables = [each.table for each in proposals]
    for number, each in enumerate(proposals):
        is_open = not (each.is_the_chairs or each.edit.mapping or each.layout.platform or each.table.is_form)
        if is_open and (reason := why_aside(each.table, tables)):
            proposals[number] = each.set_aside(reason)
    tables = with_owners([each.table for each in proposals], [each.layout.owner for each in proposals])
    return [_finished(replace(each, table=table)) for each, table in zip(proposals, tables, strict=True)]


def _edit_of(sheet: Sheet, choices: Choices) -> MappingEdit:
    """A table with another's header borrows its edits, unless its name says that it is of another kind."""
    own = choices.of(sheet)
    if own.mapping or not (look_alikes := choices.of_look_alikes(sheet)):
        return own
    context, lent = Context(sheet, 0, own, Known()), MappingEdit()
    layout, named = layout_of(context), context.named - {"papers", "reviewers"}
    for edit in look_alikes:
        kind = edit.mapping.kind if edit.mapping else edit.kind
        # "paper, reviewer" heads both conflicts and assignments, and "1" is not the same bid everywhere.
        is_telling = len(set(edit.header) - {""}) >= _HEADERS_THAT_TELL_A_KIND
        if not is_telling or (named and kind and kind not in named):
            values = {key: text for key, text in edit.values.items() if key[0] != "bid"}
            edit = MappingEdit(header_rows=edit.header_rows, values=values)
        elif not layout.could_be_a_form:
            # Only a form's rows, which have their time, are the same rows wherever they stand.
            mapping = edit.mapping and replace(edit.mapping, trust=Trust.PROPOSED)
            edit = replace(edit, mapping=mapping, cells={}, left_out={}, load_row=None)
        lent = edit.over(lent)
    return own.over(lent)


def _proposal(unmapped: Table, edit: MappingEdit, number: int, known: Known) -> Proposal:
    part = unmapped.sheet
    rows, saved, hints = edited_rows(part, edit), edit.mapping, edit
    if saved:
        hints = replace(edit, kind=saved.kind, header_rows=saved.header_rows)
    taken_back = {row for row, use in rows.uses.items() if use is RowUse.DATA}
    context = Context(rows.without_those_left_out, number, hints, known, taken_back)
    if saved and edit.is_whole and not saved.platform:
        layout = Layout(saved.kind, min(saved.header_row, len(part) - 1), is_needless=True)
    else:
        layout = layout_of(context)
    chosen_rows = tuple(row for row in hints.header_rows or () if row < len(part))
    header_rows = chosen_rows if len(chosen_rows) > 1 else rows_of_the_header(part, layout)
    mapping = mapping_of(layout, context, header_rows)
    if saved:
        mapping = with_saved(mapping, edit)
    uses = {**mapping.rows, **rows.uses}
    if edit.load_row is not None:
        uses = {row: use for row, use in uses.items() if use is not RowUse.LOADS or row in rows.uses}
    mapping = replace(
        with_values(mapping, edit), rows={r: use for r, use in uses.items() if use is not RowUse.DATA}
    )
    sheet = _rewritten(rows.sheet, layout)
    proposal = Proposal(
        replace(unmapped, sheet=sheet, mapping=mapping, source=None if sheet is part else part), layout, edit
    )
    return proposal if saved or layout.platform else _without_false_ids(_with_known_titles(proposal, context))


def _rewritten(sheet: Sheet, layout: Layout) -> Sheet:
    """A platform's sheet as a plain one."""
    if not (layout.rewrite or layout.header):
        return sheet
    rows, header = list(sheet.packed_rows), sheet.row(layout.header_row) if layout.header else []
    for row, cells in sheet.filled_rows(max(layout.header_row, 0)):
        if cells == header:
            rows[row] = pack(layout.header)
        elif layout.rewrite and row not in layout.skipped_rows:
            rows[row] = pack(layout.rewrite(cells))
    return sheet if tuple(rows) == sheet.packed_rows else replace(sheet, packed_rows=tuple(rows))


def _with_known_titles(proposal: Proposal, context: Context) -> Proposal:
    """Beside a number, the titles say which paper is meant, whatever their header."""
    table = proposal.table
    if "paper" not in table.shared.columns or "title" in table.columns or "title" not in ROLES[table.kind]:
        return proposal
    body = [row.cells for row in islice(table.rows(), SAMPLE_ROWS)]
    for column in profiles_of(table.header[:_COLUMNS_SEARCHED], body):
        mapped = table.mapping.columns[column.index]
        is_free = mapped.role in ("", "text") and not mapped.is_chosen
        if is_free and column.holds_words and column.mostly(partial(context.knows, "paper")):
            title = replace(mapped, role="title", reason="It holds the titles that another table has.")
            return proposal.with_mapping(table.mapping.with_columns({column.index: title}))
    return proposal


def _without_false_ids(proposal: Proposal) -> Proposal:
    """A column that gives one value to many different titles is not the papers' id."""
    table = proposal.table
    if not set(PAPER_ROLES) <= table.shared.columns.keys():
        return proposal
    number = table.shared.columns["paper"][0]
    column, rows = table.mapping.columns[number], islice(table.rows(), _MOST_ROWS_COMPARED)
    named = ((row.text("paper"), row.text("title")) for row in rows)
    pairs = {(id_, words_of(title)) for id_, title in named if id_ and title}
    ids = {id_ for id_, _ in pairs}
    # One number that stands twice is a slip, which is asked about.
    are_words = not plain_role(column.header) and not any(sign.isdigit() for id_ in ids for sign in id_)
    is_shared = len(ids) < len(pairs) if are_words else 2 * len(ids) <= len(pairs) > 2
    if column.is_chosen or not is_shared:
        return proposal
    reason = "Different titles share its values, so it is not the papers' id."
    remark = f"The column {quoted(column.header, 80)} was not used. {reason}"
    unused = ColumnMapping("", column.header, column.above, reason=reason)
    layout = replace(proposal.layout, remark=f"{proposal.layout.remark} {remark}".strip())
    return replace(proposal.with_mapping(table.mapping.with_columns({number: unused})), layout=layout)


def _finished(proposal: Proposal) -> Proposal:
    table, layout = proposal.table, proposal.layout
    if not table.kind:
        is_sure = not any(table.sheet.packed_rows) or layout.remark == IS_A_REPORT or proposal.is_the_chairs
        return proposal.with_mapping(replace(table.mapping, trust=Trust.KNOWN)) if is_sure else proposal
    mapping = with_scales(table, layout)
    pairs = list(zip(mapping.columns, table.mapping.columns, strict=True))
    marks = {key: text for new, old in pairs for key, text in new.values.items() if key not in old.values}
    if mapping.platform or (_has_only_plain_headers(table) and not (marks or proposal.edit.mapping)):
        mapping = replace(mapping, trust=Trust.KNOWN)
    elif marks and not proposal.edit.is_whole:
        mapping = replace(mapping, trust=Trust.PROPOSED)
    if marks and "bid" in table.columns and not mapping.platform:
        read_as = listed(f"{quoted(mark)} as {bid}" for mark, bid in marks.items())
        layout = replace(layout, remark=f"{layout.remark} Its marks were read like this: {read_as}.".strip())
    table = replace(table, mapping=mapping)
    return Proposal(with_latest_answers(replace(table, mapping=with_reasons(table))), layout, proposal.edit)


def _has_only_plain_headers(table: Table) -> bool:
    mapping = table.mapping
    has_guesses = (
        table.groups or mapping.reviewer or mapping.paper or table.whole or "question" in table.columns
    )
    are_plain = all(plain_role(each.header) or not (each.header or each.role) for each in mapping.columns)
    return are_plain and not has_guesses and RowUse.MARGIN not in mapping.rows.values()
