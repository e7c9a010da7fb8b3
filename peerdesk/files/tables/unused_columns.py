"""Asks about an unused column whose contents seem to matter, whatever its header says."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from peerdesk.files import vocabulary as words
from peerdesk.files.questions import (
    Item,
    Option,
    Question,
    QuestionKind,
    layout_question,
    role_answer,
    rows_answer,
    unused_option,
)
from peerdesk.files.recognition.headers import plain_role, speaks_of_conflicts, words_in
from peerdesk.files.recognition.layout import BID_LISTS, ROLES, Table
from peerdesk.files.recognition.profile import SAMPLE_ROWS, Profile, profiles_of
from peerdesk.files.recognition.words import role_name
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.cell_lists import split_list
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.files.tables.grade_column import ask_about_the_grade
from peerdesk.files.tables.remarks import Remarks
from peerdesk.files.values import is_number, words_of, yes_or_no
from peerdesk.model.people import plain_words
from peerdesk.model.wording import counted, quoted
from peerdesk.model.workshop import Paper

_MOST_COLUMNS = 40
_LARGEST_LOAD = 40
_COUNTS_PAPERS = words.PAPER | words.TEAM | words.COUNT | {"review", "many", "most", "max", "limit", "slot"}


def ask_about_unused_columns(
    table: Table, directories: Mapping[str, Directory], papers: Collection[Paper], findings: Findings
) -> None:
    layout = table.layout
    has_a_row_each = table.kind in ("papers", "reviewers") or table.is_grid or table.has_several_reviews_a_row
    if layout.platform or not (has_a_row_each or table.kind == "reviews"):
        return
    body = [record.cells for record in islice(table.records(), SAMPLE_ROWS)]
    profiles = profiles_of(table.header[:_MOST_COLUMNS], body)
    if not has_a_row_each:
        ask_about_the_grade(table, profiles, findings)
        return
    asked = []
    if table.row_side == "reviewer":
        asked = _ask_about_remarks(table, Remarks(directories["paper"], papers), findings)
    for column in profiles:
        role, is_chosen = layout.roles[column.index], column.index in layout.chosen_columns
        # "Interests" may be topics, or the papers that somebody has an interest in.
        is_open = role == "topics" or not (role or column.index in layout.ignored)
        # A header that speaks of conflicts has been asked about already.
        if is_chosen or not column.header or speaks_of_conflicts(column.header):
            continue
        if column.index in asked:
            continue
        if table.row_side == "paper":
            if is_open and not role:
                _ask_in_a_list_of_papers(table, column, directories["reviewer"], findings)
        elif table.has_blocks:
            continue
        elif is_open and column.share(_names_one_of(directories["paper"])) >= (0.6 if role else 0.25):
            _ask(table, column, "names some of the papers", ("conflict", *BID_LISTS), findings)
        elif not role and _may_be_loads(table, column):
            _ask(table, column, "holds numbers of papers", ("max_load",), findings)
        elif is_open and not role and _may_be_single_ids(column, directories["paper"]):
            _ask(table, column, "may hold the ids of papers", ("conflict", *BID_LISTS), findings)
        elif is_open and not role and table.kind == "reviewers":
            _ask_about_withdrawals(table, column, findings)


def _ask_about_remarks(table: Table, remarks: Remarks, findings: Findings) -> list[int]:
    """The columns asked about. "Anything else?" comes last, so every column is looked at."""
    layout, asked = table.layout, []
    for index, header in enumerate(table.header):
        is_unused = not cell_at(list(layout.roles), index) and index not in layout.chosen_columns
        if header and is_unused and table.kind != "reviews" and not speaks_of_conflicts(header):
            texts = (record.text_in(index) for record in table.records(with_replaced=True))
            if remark := next(filter(remarks.may_declare_a_conflict, texts), ""):
                finding = f"has a remark that may declare a conflict: {quoted(remark, 200)}"
                _ask(table, profiles_of(table.header, [])[index], finding, ("conflict",), findings)
                asked.append(index)
    return asked


def _ask_in_a_list_of_papers(table: Table, column: Profile, people: Directory, findings: Findings) -> None:
    if _ask_about_withdrawals(table, column, findings) or table.kind == "reviews":
        return
    if share := column.share(_names_one_of(people)):
        # Among authors there would be many who are not reviewers.
        roles = ("conflict", "authors") if share > 0.8 else ("authors", "conflict")
        _ask(table, column, "names some of the reviewers", (*roles, *BID_LISTS), findings)
    elif column.holds_emails and "author_emails" not in table.columns:
        _ask(table, column, "holds email addresses", ("author_emails",), findings)


def _ask_about_withdrawals(table: Table, column: Profile, findings: Findings) -> bool:
    is_about_eligibility = bool({"eligible", "eligibility"} & set(words_in(column.header)))

    # A paper that was "declined" has had its decision, where a person has turned down the invitation.
    signs = words.WITHDRAWN if table.row_side == "paper" else words.OUT_OF_THE_RUNNING

    def says_so(text: str) -> bool:
        is_refused = is_about_eligibility and bool(text) and yes_or_no(text) is False
        return is_refused or words_of(text[:40]).startswith(signs)

    rows = [record.row for record in table.records() if says_so(cell_at(record.cells, column.index))]
    if not rows:
        return False
    places = tuple(table.sheet.place(row, column.index) for row in rows)
    options = (
        Option("Leave them out", rows_answer(table, rows)),
        Option("Keep them", role_answer(table, column.index, "")),
    )
    text = (
        f"The column {quoted(column.header, 80)} seems to rule out {counted(len(rows), table.row_side)}: "
        f"it says {quoted(cell_at(table.sheet.row(rows[0]), column.index))}. What should happen?"
    )
    item = Item("", options, places=places, count=len(rows))
    findings.questions.append(Question(QuestionKind.VALUE, text, places[0], (item,), affects_ranking=True))
    return True


def _names_one_of(directory: Directory) -> Callable[[str], bool]:
    is_people = directory.noun == "reviewer"
    known = [name for names in directory.names for name in names if "@" not in name] if is_people else []
    single_names = {(word,) for name in known for word in plain_words(name) if len(word) > 2}

    def names_one(text: str) -> bool:
        """A single number could be anything."""
        parts = [] if is_number(text) or len(text) > 300 else split_list(text, directory)
        telling = [part for part in parts if not (is_people and is_number(part) and len(parts) == 1)]
        is_by_one_name = bool(telling) and all(plain_words(part) in single_names for part in telling)
        return is_by_one_name or any(directory.certain_match(part) is not None for part in telling)

    return names_one


def _may_be_single_ids(column: Profile, papers: Directory) -> bool:
    """Everybody has a room or an age. A number that only some people have may be a paper to avoid."""
    are_ids = column.share(lambda text: is_number(text) and papers.position(text) is not None) == 1
    return are_ids and len(column.texts) <= 0.7 * len(column.cells)


def _may_be_loads(table: Table, column: Profile) -> bool:
    """A table of ids was made by a program, whose counts of papers are seldom limits."""
    has_ids = any(plain_role(header) == "reviewer" for header in table.header) and not table.layout.is_form
    if "max_load" in table.columns or table.kind == "reviews" or has_ids:
        return False
    is_a_tally = table.is_grid and column.index in table.layout.ignored
    counts_papers = set(words_in(column.header)) & _COUNTS_PAPERS
    is_small = column.holds_loads and column.largest_number <= _LARGEST_LOAD
    return bool(counts_papers) and is_small and not is_a_tally and not column.counts_the_rows


def _ask(table: Table, column: Profile, finding: str, roles: Sequence[str], findings: Findings) -> None:
    roles = [role for role in roles if role in ROLES[table.kind]]
    if not roles:
        return
    options = [Option(role_name(role).capitalize(), role_answer(table, column.index, role)) for role in roles]
    options.append(unused_option(table, column.index))
    text = f"The column {quoted(column.header, 80)} {finding}. What does this column hold?"
    question = layout_question(table, text, options, table.sheet.place(table.layout.header_row, column.index))
    findings.questions.append(replace(question, stops_draw="conflict" in roles))
