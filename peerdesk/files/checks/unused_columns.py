"""Asks about an unused column whose contents seem to matter, whatever its header says."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise

from peerdesk.files import spellings
from peerdesk.files.grades import leaning_of
from peerdesk.files.mapping import BID_LISTS, ROLES
from peerdesk.files.notices import (
    Item,
    Notice,
    NoticeKind,
    Option,
    layout_question,
    role_answer,
    rows_answer,
    unused_option,
)
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.headers import is_overall, plain_role, speaks_of_conflicts, suggested_roles
from peerdesk.files.propose.profile import SAMPLE_ROWS, Profile, profiles_of
from peerdesk.files.read.cell_lists import papers_mentioned, says_nothing, split_list
from peerdesk.files.read.contents import Contents
from peerdesk.files.read.directory import Directory
from peerdesk.files.read.findings import Findings
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import is_number, parse_list, without_brackets, words_in, words_of, yes_or_no
from peerdesk.files.words import role_name
from peerdesk.model.people import plain_words
from peerdesk.model.wording import counted, quoted

_MOST_COLUMNS = 40
_LARGEST_LOAD = 40
_MOST_VERDICTS = 7
_FEWEST_WORDS_OF_A_REMARK = 4
_COUNTS_PAPERS = (
    spellings.PAPER | spellings.TEAM | words.COUNT | {"review", "many", "most", "max", "limit", "slot"}
)


def ask_about_unused_columns(table: Table, contents: Contents, findings: Findings) -> None:
    has_a_row_each = (
        table.kind in ("papers", "reviewers") or table.is_grid or len(table.columns.get("grade", ())) > 1
    )
    columns = table.mapping.columns
    # "Interests" may be topics, or the papers that somebody has an interest in.
    open_columns = [
        n
        for n, column in enumerate(columns)
        if column.header
        and column.role in ("", "topics")
        and not column.is_chosen
        # A header that speaks of conflicts has been asked about already.
        and not speaks_of_conflicts(column.header)
    ]
    if table.mapping.platform or not (open_columns if has_a_row_each else table.kind == "reviews"):
        return
    body = [row.cells for row in islice(table.rows(), SAMPLE_ROWS)]
    if not has_a_row_each:
        _ask_about_the_grade(table, profiles_of(table.header[:_MOST_COLUMNS], body), findings)
        return
    others = _OtherSide(contents)
    for n in open_columns[:_MOST_COLUMNS] + open_columns[_MOST_COLUMNS:][-_MOST_COLUMNS:]:
        profile = Profile(n, columns[n].header, [cell_at(cells, n) for cells in body])
        if table.row_side == "paper" and not (columns[n].role or columns[n].is_spare):
            _ask_in_a_list_of_papers(table, profile, others, findings)
        elif table.row_side == "reviewer" and table.kind != "reviews":
            _ask_in_a_list_of_people(table, profile, others, findings)


class _OtherSide:
    """What a cell could name that would make it a conflict."""

    def __init__(self, contents: Contents) -> None:
        self.papers, self.people, self._details = contents.papers, contents.people, contents.details

    def may_declare_a_conflict(self, text: str) -> bool:
        found = set(words_in(text))
        is_a_refusal = found & spellings.NEGATION and found & words.JUDGING and found & spellings.PAPER
        is_a_relation = "my" in found and found & (spellings.RELATIONS | words.FAMILY)
        is_a_conflict = found & spellings.CONFLICT and not says_nothing(text, self.papers)
        # No list of words holds every way of putting a conflict.
        names_a_paper = len(plain_words(text)) >= _FEWEST_WORDS_OF_A_REMARK and papers_mentioned(
            text, self.papers
        )
        names_an_author = not self._authors.isdisjoint(map(frozenset, pairwise(plain_words(text))))
        return bool(is_a_refusal or is_a_relation or is_a_conflict or names_a_paper or names_an_author)

    @cached_property
    def _authors(self) -> set[frozenset[str]]:
        """Neighbouring words of the authors' cells, in either order."""
        cells = (cell for paper in self._details.papers.values() for cell in paper.authors)
        names = (plain_words(name) for cell in cells for name in without_brackets(cell).split(" and "))
        return {frozenset(pair) for name in names for pair in pairwise(name) if min(map(len, pair)) > 1}

    def shares_an_institution(self, column: Profile, side: str) -> bool:
        """Whether a cell of a table about this side holds an institution of the other."""
        names = [name for paper in self._details.papers.values() for name in paper.affiliations]
        if side == "paper":
            names = [each.affiliation for each in self._details.reviewers.values()]
        known = {plain_words(name) for name in names} - {()}
        return any(plain_words(item) in known for text in column.distinct for item in parse_list(text))


def _ask_in_a_list_of_people(table: Table, column: Profile, others: _OtherSide, findings: Findings) -> None:
    mapped = table.mapping.columns[column.index]
    rows = () if mapped.role else table.rows(with_replaced=True)
    # A person's own name, given once more, may well be an author's.
    remarks = (text for row in rows if (text := row.text_in(column.index)) not in ("", row.person_name))
    if remark := next(filter(others.may_declare_a_conflict, remarks), ""):
        finding = f"has a remark that may declare a conflict: {quoted(remark, 200)}"
        _ask(table, column, finding, ("conflict",), findings)
    elif not mapped.is_spare and column.share(_names_one_of(others.papers)) >= (0.6 if mapped.role else 0.25):
        _ask(table, column, "names some of the papers", ("conflict", *BID_LISTS), findings)
    elif mapped.role:
        return
    elif _may_be_loads(table, column):
        _ask(table, column, "holds numbers of papers", ("max_load",), findings)
    elif mapped.is_spare:
        return
    elif _may_be_single_ids(column, others.papers):
        _ask(table, column, "may hold the ids of papers", ("conflict", *BID_LISTS), findings)
    elif others.shares_an_institution(column, "reviewer"):
        roles = ("conflict",) if "affiliation" in table.columns else ("affiliation", "conflict")
        _ask(table, column, "names an institution of some authors", roles, findings)
    elif table.kind == "reviewers":
        _ask_about_withdrawals(table, column, findings)


def _ask_in_a_list_of_papers(table: Table, column: Profile, others: _OtherSide, findings: Findings) -> None:
    if _ask_about_withdrawals(table, column, findings) or table.kind == "reviews":
        return
    if share := column.share(_names_one_of(others.people)):
        # Among authors there would be many who are not reviewers.
        roles = ("conflict", "authors") if share > 0.8 else ("authors", "conflict")
        _ask(table, column, "names some of the reviewers", (*roles, *BID_LISTS), findings)
    elif column.holds_emails and "author_emails" not in table.columns:
        _ask(table, column, "holds email addresses", ("author_emails",), findings)
    elif others.shares_an_institution(column, "paper"):
        _ask(table, column, "names an institution of some reviewers", ("affiliations",), findings)


def _ask_about_withdrawals(table: Table, column: Profile, findings: Findings) -> bool:
    is_about_eligibility = bool({"eligible", "eligibility"} & set(words_in(column.header)))

    # A paper that was "declined" has had its decision, where a person has turned down the invitation.
    signs = spellings.WITHDRAWN if table.row_side == "paper" else spellings.OUT_OF_THE_RUNNING

    def says_so(text: str) -> bool:
        is_refused = is_about_eligibility and bool(text) and yes_or_no(text) is False
        return is_refused or words_of(text[:40]).startswith(signs)

    rows = [record.row for record in table.rows() if says_so(cell_at(record.cells, column.index))]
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
    findings.questions.append(Notice(NoticeKind.VALUE, text, places[0], (item,), affects_ranking=True))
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
    has_ids = any(plain_role(header) == "reviewer" for header in table.header) and not table.is_form
    if "max_load" in table.columns or table.kind == "reviews" or has_ids:
        return False
    is_a_tally = table.is_grid and table.mapping.columns[column.index].is_spare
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
    question = layout_question(
        table, text, options, table.sheet.place(table.mapping.header_row, column.index)
    )
    findings.questions.append(
        replace(question, stops_draw=not {"conflict", "affiliations"}.isdisjoint(roles))
    )


def _ask_about_the_grade(table: Table, profiles: Sequence[Profile], findings: Findings) -> None:
    """A column that is not used may be the real one."""
    columns = table.mapping.columns
    rivals = [
        each
        for each in profiles
        if columns[each.index].role in ("", "text", "title")
        and not (columns[each.index].is_chosen or columns[each.index].is_spare)
        and 1 < len(each.distinct) <= _MOST_VERDICTS
        and not each.holds_sentences
    ]
    if "grade" not in table.columns:
        # The mean of the criteria must not stand in for a verdict that is only in unusual words.
        for column in (each for each in rivals if "grade" in suggested_roles(each.header)):
            _ask(table, column, "seems to hold the overall recommendation", ("grade",), findings)
        return
    number = table.columns["grade"][0]
    rivals = [each for each in rivals if each.is_full and not columns[each.index].role]
    if not rivals or columns[number].is_chosen or number >= len(profiles):
        return
    if not (is_overall(columns[number].header) or profiles[number].share(leaning_of)):
        options = [
            Option(quoted(each.header, 80), role_answer(table, each.index, "grade"))
            for each in (profiles[number], *rivals)
        ]
        text = "Which column holds the overall grade, by which the papers are ranked?"
        place = table.sheet.place(table.mapping.header_row, number)
        findings.questions.append(layout_question(table, text, options, place, is_proposed=False))
