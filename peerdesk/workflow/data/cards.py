"""What a table's card says, and the chair's confirmation of it. The command line prints the same lines."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice

from peerdesk.files.choices import Area, Choices, MappingEdit, Naming, row_in_words
from peerdesk.files.identity.numberings import about_numbers
from peerdesk.files.mapping import LIST_ROLES, ColumnMapping, RowUse, Trust
from peerdesk.files.notices import mapping_answer, name_answer
from peerdesk.files.read.findings import Findings
from peerdesk.files.read.table import Record, Table
from peerdesk.files.read.withdrawals import is_out_of_the_running
from peerdesk.files.values import NO_VALUE, BadValue, is_conflict_mark, parse_prediction, yes_or_no
from peerdesk.files.words import role_name
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import counted, listed, natural_key, percent, quoted, shortened
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.project import Project

_MOST_RECORDS_COUNTED = 20_000
_MOST_CELLS_SAMPLED = 100_000
_VALUES_SHOWN = 3
_MOST_LINES = 40
_RECORDS_SHOWN = 50
_NOUNS = {
    "bids": ("bid", "bids", "on", "by"),
    "similarity": ("score of fit", "scores of fit", "for", "and for"),
    "conflicts": ("entry about conflicts", "entries about conflicts", "for", "and for"),
    "limits": ("limit", "limits", "for", "and for"),
    "assignment": ("pinned pair", "pinned pairs", "for", "and for"),
    "reviews": ("review", "reviews", "of", "by"),
    "authors": ("author", "authors", "of", "such as"),
    "topics": ("entry about topics", "entries about topics", "for", "for"),
    "publications": ("publication", "publications", "", "by"),
}
"""What a record of each kind is called, and the words before its papers and before its people."""
ROW_USES = {
    RowUse.ABOVE: "It is above the header.",
    RowUse.MARGIN: "It looks like a title, a remark or a total.",
    RowUse.LEFT_OUT: "You left it out.",
    RowUse.OBSOLETE: "It is an earlier version, or says nothing about this round.",
    RowUse.ANSWERED_AGAIN: "The same person answered again later.",
    RowUse.LOADS: "It gives the most papers for each reviewer.",
}
"""Why a row is not read as data."""


@dataclass(frozen=True, eq=False)
class CardView:
    table: Table
    sentence: str
    values: Mapping[int, Sequence[str]]
    header: Sequence[str]
    records: Sequence[Sequence[str]]


def card_view(table: Table) -> CardView:
    header, records = first_records(table, _RECORDS_SHOWN)
    return CardView(table, what_comes_out(table), sample_values(table), header, records)


def what_comes_out(table: Table) -> str:
    """Such as "10 reviews of 4 papers, by Marta, Luis and Inés." """
    if table.mapping.trust is Trust.NOT_MAPPED:
        return "The project has what an earlier PeerDesk read from this table."
    if not table.kind:
        return f"Not read. {table.mapping.reason}".strip()
    records = list(islice(filter(_says_something, table.records()), _MOST_RECORDS_COUNTED))
    start = "At least " if len(records) == _MOST_RECORDS_COUNTED else ""
    papers = dict.fromkeys(filter(None, (each.called("paper") for each in records)))
    people = dict.fromkeys(filter(None, (each.person_name or each.called("reviewer") for each in records)))
    names = listed((shortened(name, 30) for name in people), most=3)
    if table.kind == "papers":
        titles = (
            quoted(title, 50) for each in records if (title := each.text("title") or each.called("paper"))
        )
        count = len(papers) if "paper" in table.columns or not papers else len(records)
        example = next((f", such as {title}." for title in titles), ".")
        withdrawn = sum(is_out_of_the_running(each, Findings([table])) for each in records)
        more = f" This does not count {withdrawn:,} marked as withdrawn." if withdrawn else ""
        return f"{start}{counted(count - withdrawn, 'paper')}{example}{more}"
    if table.kind == "reviewers":
        return f"{start}{counted(len(people), 'reviewer')}" + (f": {names}." if people else ".")
    noun, plural, before_papers, before_people = _NOUNS[table.kind]
    conflicts = sum(any(map(is_conflict_mark, each.texts("grade", "bid", "keep"))) for each in records)
    count = len(records) - conflicts
    if "question" in table.columns:
        count = len({(each.called("paper"), each.called("reviewer")) for each in records})
    sentence = f"{start}{counted(count, noun, plural)}"
    if conflicts:
        sentence += f" and {counted(conflicts, 'conflict')}"
        before_papers = "for"
    if papers and before_papers:
        sentence += f" {before_papers} {counted(len(papers), 'paper')}"
    if people:
        sentence += f", {before_people} {names}"
    return sentence + (", without their reviewers' names." if table.kind == "reviews" and not people else ".")


def _says_something(record: Record) -> bool:
    """An empty cell of a grid, or a "no" under an assignment, is not counted."""
    if record.table.kind == "assignment":
        return yes_or_no(record.text("keep") or "yes") is not False
    if record.table.kind not in ("reviews", "bids"):
        return True
    return any(text.casefold() not in NO_VALUE for text in record.texts("grade", "criterion", "bid"))


def first_records(table: Table, most: int) -> tuple[list[str], list[list[str]]]:
    """A header, and the plain table that the mapping gives."""
    found = [_as_read(record) for record in islice(table.records(), most)] if table.kind else []
    header = list(dict.fromkeys(title for each in found for title, text in each.items() if text))
    return header, [[each.get(title, "") for title in header] for each in found]


def _as_read(record: Record) -> dict[str, str]:
    table, texts = record.table, {side.capitalize(): name for side, name in record.group.names.items()}
    if table.mapping.numbers_rows:
        texts["Paper"] = record.called("paper")
    for role, columns in record.group.columns.items():
        for number in columns if role != "time" else ():
            column, text = table.mapping.columns[number], record.text_in(number)
            if role in ("prediction", "grade_prediction") and text:
                with suppress(BadValue):
                    text = "" if (chance := parse_prediction(text, column.scale)) is None else percent(chance)
            is_one_of_many = role in ("criterion", "grade_prediction", "text")
            title = shortened(column.name, 40) if is_one_of_many else role_name(role).capitalize()
            text = text.replace("\n", "; ") if role in LIST_ROLES else text
            texts[title] = "; ".join(filter(None, (texts.get(title), text)))
    return texts


def sample_values(table: Table) -> dict[int, list[str]]:
    """By column, a few of its different values. Only a column with no header and no value is left out."""
    values: dict[int, list[str]] = {
        n: [] for n, each in enumerate(table.mapping.columns) if each.name or each.role
    }
    rows = table.data_rows[: _MOST_CELLS_SAMPLED // max(len(table.header), 1)]
    for cells in map(table.sheet.row, rows):
        for number, text in enumerate(cells):
            if text and len(found := values.setdefault(number, [])) < _VALUES_SHOWN and text not in found:
                found.append(text)
    return dict(sorted(values.items()))


def role_in_words(column: ColumnMapping) -> str:
    words = role_name(column.role)
    if column.is_grouped:
        words += (
            f" in group {column.group}"
            if column.group
            else f" from {column.reviewer}"
            if column.reviewer
            else f" for {column.paper}"
        )
    if column.role and column.separator:
        words += f", split at {quoted(column.separator) if column.separator.strip() else 'spaces'}"
    if column.role and (ends := column.scale.ends):
        words += f", {ends.worst:g} to {ends.best:g}"
    return words


def rows_not_read(table: Table) -> list[int]:
    return table.rows_of(*ROW_USES) if table.kind else []


def meanings_of_numbers(table: Table, workshop: Workshop) -> list[tuple[str, str]]:
    """Each number that only PeerDesk connects with a paper, and that paper's title."""
    numbers = sorted(table.bare_numbers, key=natural_key)
    return [(number, workshop.title_of(table.bare_numbers[number])) for number in numbers]


def asking_for_its_numbers(table: Table, project: Project) -> Choices:
    """What takes back the answer about which numbering a table follows. Empty if there is only one."""
    count = len(project.reading.register_of("paper").numberings)
    return name_answer("paper", about_numbers(table, count + 1), Naming.NEW) if count else Choices()


def card_in_lines(table: Table, workshop: Workshop) -> list[str]:
    lines = [f"{table.sheet.label}: {what_comes_out(table)}"]
    values, rows = sample_values(table) if table.kind else {}, rows_not_read(table)
    for number, texts in islice(values.items(), _MOST_LINES):
        column = table.mapping.columns[number]
        header = f" {quoted(column.header or column.above, 80)}" if column.name else ""
        examples = ", ".join(shortened(text, 20) for text in texts) or "empty"
        lines.append(
            f"  {column_letters(number)}{header} ({examples}): {role_in_words(column)}. {column.reason}"
        )
    for row in rows[:_MOST_LINES]:
        lines.append(
            f"  Row {row + 1}, {quoted(row_in_words(table.sheet, row))}, is not data. "
            f"{ROW_USES[table.use_of(row)]}"
        )
    meanings = meanings_of_numbers(table, workshop)
    lines += [f"  {number} means {quoted(title, 80)}." for number, title in meanings[:_MOST_LINES]]
    for noun, count in (("column", len(values)), ("row", len(rows)), ("number", len(meanings))):
        if count > _MOST_LINES:
            lines.append(f"  … and {counted(count - _MOST_LINES, f'more {noun}')}.")
    return lines


def confirmation_of(table: Table) -> Choices:
    return mapping_answer(table, replace(table.mapping, trust=Trust.CONFIRMED))


def confirmed_with(table: Table, tables: Sequence[Table]) -> list[Table]:
    """One look is enough for the tables that have the same columns, such as each judge's sheet."""
    return [
        each
        for each in tables
        if each is table
        or (
            each.mapping.trust is Trust.PROPOSED
            and each.kind
            and table.header
            and _looks(each) == _looks(table)
        )
    ]


def _looks(table: Table) -> tuple[object, ...]:
    columns = [
        (each.header, each.role, each.group_key, each.values, each.scale) for each in table.mapping.columns
    ]
    return table.kind, columns, RowUse.MARGIN in table.mapping.rows.values() and table.sheet.label


def confirm(project: Project, tables: Sequence[Table]) -> Project:
    """The mappings stay as they are, so nothing needs to be read again."""
    if not tables:
        return project
    choices = reduce(Choices.plus_all, map(confirmation_of, tables), project.choices)
    confirmed = tuple(
        replace(each, mapping=replace(each.mapping, trust=Trust.CONFIRMED)) if each in tables else each
        for each in project.reading.tables
    )
    return replace(project, choices=choices, reading=replace(project.reading, tables=confirmed))


def ending_at(table: Table, tables: Sequence[Table], last_row: int) -> Choices:
    """The rows below it become a table of their own. `last_row` is counted from 1."""
    whole = table.whole or table.as_in_file
    areas = [
        each.area for each in tables if each is table or (each.whole and each.whole.label == whole.label)
    ]
    place = areas.index(table.area)
    later = [each for each in areas[place + 1 :] if (each.end_row or len(whole)) > last_row]
    if table.area.end_row is None and not later:
        later = [Area(name=f"{whole.name} below row {last_row}".strip())]
    end, first_row = next(
        ((row, whole.packed_rows[row]) for row, _ in whole.filled_rows(last_row)), (last_row, "")
    )
    if later and later[0].left == table.area.left:
        later[0] = replace(later[0], top=end, first_row=first_row)
    areas = [*areas[:place], replace(table.area, end_row=end), *later]
    return Choices({whole.label: MappingEdit(areas=tuple(areas))})
