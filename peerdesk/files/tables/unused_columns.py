"""Asks about an unused column whose contents seem to matter, whatever its header says."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from peerdesk.files import vocabulary as words
from peerdesk.files.loads import is_load
from peerdesk.files.questions import Option, layout_question, role_answer
from peerdesk.files.recognition.headers import speaks_of_conflicts, words_in
from peerdesk.files.recognition.layout import BID_LISTS, ROLES, Table
from peerdesk.files.recognition.profile import SAMPLE_ROWS, Profile, profiles_of
from peerdesk.files.recognition.words import role_name
from peerdesk.files.tables.cell_lists import split_list
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.files.values import is_number
from peerdesk.model.wording import quoted

_MOST_COLUMNS = 40
_LARGEST_LOAD = 40


def ask_about_unused_columns(table: Table, directories: Mapping[str, Directory], findings: Findings) -> None:
    layout = table.layout
    if layout.platform or not (table.kind in ("papers", "reviewers") or table.is_grid):
        return
    body = [record.cells for record in islice(table.records(), SAMPLE_ROWS)]
    for column in profiles_of(table.header[:_MOST_COLUMNS], body):
        is_settled = layout.roles[column.index] or column.index in layout.ignored
        # A header that speaks of conflicts has been asked about already.
        if is_settled or not column.header or speaks_of_conflicts(column.header):
            continue
        if table.row_side == "paper":
            share = column.share(_names_one_of(directories["reviewer"]))
            if share and table.kind != "reviews":
                # Among authors there would be many who are not reviewers.
                roles = ("conflict", "authors") if share > 0.8 else ("authors", "conflict")
                _ask(table, column, "names some of the reviewers", roles, findings)
        elif column.share(_names_one_of(directories["paper"])) >= 0.25:
            _ask(table, column, "names some of the papers", ("conflict", *BID_LISTS), findings)
        elif layout.is_form and "max_load" not in table.columns and _may_be_loads(column):
            _ask(table, column, "holds numbers of papers", ("max_load",), findings)


def _names_one_of(directory: Directory) -> Callable[[str], bool]:
    def names_one(text: str) -> bool:
        """A single number could be anything."""
        parts = [] if is_number(text) or len(text) > 300 else split_list(text, directory)
        telling = [part for part in parts if directory.noun == "paper" or not is_number(part)]
        return any(directory.certain_match(part) is not None for part in telling)

    return names_one


def _may_be_loads(column: Profile) -> bool:
    counts_papers = set(words_in(column.header)) & (
        words.PAPER | words.TEAM | {"review", "many", "most", "max"}
    )
    return bool(counts_papers) and column.mostly(is_load) and column.largest_number <= _LARGEST_LOAD


def _ask(table: Table, column: Profile, finding: str, roles: Sequence[str], findings: Findings) -> None:
    roles = [role for role in roles if role in ROLES[table.kind]]
    if not roles:
        return
    options = [Option(role_name(role).capitalize(), role_answer(table, column.index, role)) for role in roles]
    options.append(Option("Do not use this column", role_answer(table, column.index, "")))
    text = f"The column {quoted(column.header, 80)} {finding}, but was not read. What is it?"
    question = layout_question(table, text, options, table.sheet.place(table.layout.header_row, column.index))
    findings.questions.append(replace(question, stops_draw="conflict" in roles))
