"""The papers, reviewers and publications tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from peerdesk.files.choices import Naming
from peerdesk.files.loads import parse_load
from peerdesk.files.mapping import RowUse
from peerdesk.files.read.combining import combined, disagreement
from peerdesk.files.read.directory import Directory
from peerdesk.files.read.findings import USE_THE_LATER_ROW, Findings
from peerdesk.files.read.table import Record, Table
from peerdesk.files.read.withdrawals import is_out_of_the_running, is_withdrawn_elsewhere
from peerdesk.files.spellings import NO_ADDRESS, NO_LIMIT
from peerdesk.files.values import (
    NO_VALUE,
    is_number,
    parse_count,
    parse_flag,
    parse_list,
    words_in,
    words_of,
)
from peerdesk.model.people import EMAIL, person_key
from peerdesk.model.problems import Place
from peerdesk.model.wording import counted, quoted
from peerdesk.model.workshop import Entry, Paper, Publication, Reviewer


def paper_in(record: Record, findings: Findings) -> Paper:
    return Paper(
        id="",
        title=record.text("title"),
        abstract=record.text("abstract"),
        authors=_authors(record),
        author_emails=_emails(record.text("author_emails")),
        affiliations=parse_list(record.text("affiliations")),
        topics=parse_list(record.text("topics")),
        track=record.text("track"),
        reviews_needed=findings.field(_optional_count, record, "reviews_needed"),
        link=record.text("link"),
        collaborators=parse_list(record.text("collaborators")),
    )


def reviewer_in(record: Record, findings: Findings) -> Reviewer:
    most = findings.field(parse_load, record, "max_load")
    least = findings.field(_optional_count, record, "min_load")
    if most is not None and not is_number(record.text("max_load")):
        findings.note(
            f"{quoted(record.text('max_load'))} was read as at most {counted(most, 'paper')}.",
            record.place("max_load"),
        )
    elif most is None and words_of(record.text("max_load")).startswith(NO_LIMIT):
        findings.note(
            f"{quoted(record.text('max_load'))} was read as the usual number of papers, which you set on the "
            "Assign step.",
            record.place("max_load"),
        )
    if least is not None and most is not None and least > most:
        place = record.place("min_load")
        message = f"The minimum load {least} is above the maximum load {most}."
        findings.bad_row("loads", message, place, findings.writing("", place, "Drop the minimum"))
        least = None
    if findings.field(parse_flag, record, "available") is False:
        findings.note(
            f"{record.person_name or record.called('reviewer')} is not willing to review, and gets "
            "no papers.",
            record.place("available"),
        )
        least, most = None, 0
    return Reviewer(
        id="",
        name=record.person_name,
        family_name=record.text("last_name"),
        email=record.email,
        affiliation=record.text("affiliation"),
        topics=parse_list(record.text("topics")),
        tracks=parse_list(record.text("track")),
        collaborators=parse_list(record.text("collaborators")),
        domains=parse_list(record.text("domains")),
        senior=bool(findings.field(_seniority, record, "senior")),
        min_load=least,
        max_load=most,
    )


def read_papers(table: Table, directory: Directory, papers: dict[int, Paper], findings: Findings) -> None:
    has_ids = "paper" in table.columns or table.mapping.numbers_rows
    numbers = {} if has_ids or directory.closed_by else _numbers_by_row(table, directory)
    rows = {}
    directory.turn_to(table)
    directory.is_numbered_by_us |= bool(numbers)
    for column in table.columns.get("paper", ()):
        directory.words_for_an_id |= set(words_in(table.header[column]))
    earlier_titles = _earlier_titles(table)
    for record in _distinct(table, findings):
        paper = replace(paper_in(record, findings), extras=_extras(record))
        (text, place), known = record.identity("paper"), None
        if text and record.row in numbers:
            text = str(numbers[record.row])
        elif not has_ids:
            if (known := directory.find(text, place)) is None:
                continue
            text, paper = directory.ids[known], replace(paper, title="")
        elif table.mapping.numbers_rows:
            text = table.row_numbers[record.row]
        elif not record.text("paper"):
            text, place = "", record.place("paper")
        elif (titled := directory.with_the_title(paper.title)) is not None:
            # A second list may still have the old numbers.
            is_the_same = paper.authors in ((), papers[titled].authors) or not papers[titled].authors
            known = titled if is_the_same and not directory.places[titled].is_on(place) else None
        aliases = [paper.title, record.text("other_id"), *earlier_titles[record.row]]
        position = _enter(record, text, place, paper, aliases, directory, papers, findings, known)
        if position is not None:
            directory.add_aliases(position, *aliases)
            rows[record.row] = position
    directory.rows[table] = rows


def _numbers_by_row(table: Table, directory: Directory) -> dict[int, int]:
    """A later answer takes the place of the one that it replaces. A known paper then gets its own id."""
    rows = dict.fromkeys(
        table.replaced_rows.get(each.row, each.row) for each in table.rows(with_replaced=True)
    )
    return {row: number for number, row in enumerate(rows, len(directory) + len(directory.left_out) + 1)}


def _earlier_titles(table: Table) -> defaultdict[int, list[str]]:
    """By the row that counts. Bids and reviews may still name a paper as it was first sent."""
    titles, replaced = defaultdict(list), table.replaced_rows
    for record in table.rows(with_replaced=True) if replaced else ():
        if record.row in replaced:
            titles[replaced[record.row]].append(record.text("title"))
    return titles


def take_out_rows_left_out(table: Table, directory: Directory) -> None:
    """A paper or reviewer whose row was left out is as if withdrawn, and must not return by another table."""
    for record in map(table.row, table.rows_of(RowUse.LEFT_OUT)):
        text = record.called(directory.noun)
        if text and directory.certain_match(text) is None:
            directory.leave_out(text, record.text("title"), record.person_name, record.text("email"))


def read_reviewers(
    table: Table, directory: Directory, reviewers: dict[int, Reviewer], findings: Findings
) -> None:
    rows, shared = {}, _shared_addresses(table)
    directory.turn_to(table)
    for record in _distinct(table, findings):
        reviewer = replace(reviewer_in(record, findings), extras=_extras(record))
        text, place = record.identity("reviewer")
        if text.casefold() in shared:
            text = record.person_name
        elif (known := _listed_elsewhere(record, directory)) is not None:
            text = directory.ids[known]
            reviewer = replace(
                reviewer,
                name=reviewers[known].name or reviewer.name,
                email=reviewers[known].email or reviewer.email,
            )
        aliases = [reviewer.name, reviewer.email]
        if (
            position := _enter(record, text, place, reviewer, aliases, directory, reviewers, findings)
        ) is not None:
            directory.add_aliases(position, *aliases)
            rows[record.row] = position
    directory.rows[table] = rows


def _shared_addresses(table: Table) -> set[str]:
    """Those that stand beside two names, and so can't be an id."""
    names = defaultdict(set)
    for record in table.rows():
        if record.email and record.person_name:
            names[record.email.casefold()].add(person_key(record.person_name))
    return {address for address, found in names.items() if len(found) > 1}


def _listed_elsewhere(record: Record, directory: Directory) -> int | None:
    """Without an id of its own, a row is about whoever an earlier table gave this email or name."""
    text, place = record.identity("reviewer")
    if (answer := directory.answer_for(text)) and answer.naming is Naming.SAME:
        return directory.certain_match(answer.same_as)
    if directory.position(text) is not None or (
        "reviewer" in record.table.columns and any(map(str.isdigit, text))
    ):
        return None
    position = directory.certain_match(text)
    if position is None and record.person_name:
        by_name = directory.certain_match(record.person_name)
        position = (
            by_name
            if by_name is not None and not any("@" in name for name in directory.names[by_name])
            else None
        )
    if position is None or directory.places[position].is_on(place):
        return None
    return position


def read_publications(table: Table, reviewers: Directory) -> list[Publication]:
    return [
        Publication(position, record.text("title"), record.text("abstract"))
        for record in table.records()
        if (position := reviewers.find_for(record)) is not None
    ]


def _distinct(table: Table, findings: Findings) -> Iterator[Record]:
    seen: dict[str, int] = {}
    for record in table.rows():
        first = seen.setdefault(table.sheet.packed_rows[record.row], record.row)
        if first == record.row:
            yield record
        elif not table.mapping.platform:
            findings.note(
                f"This row is the same as row {first + 1}, and counts once.", table.sheet.place(record.row)
            )


def _extras(record: Record) -> tuple[tuple[str, str], ...]:
    table = record.table
    if table.mapping.platform and table.kind != "papers":
        return ()
    # A form's own number and times are about the answer, and not about the paper or the person.
    return tuple(
        (column.name, text)
        for column, text in zip(table.mapping.columns, record.cells, strict=False)
        if column.name
        and text not in ("", NO_ADDRESS)
        and not (column.role or (column.is_spare and table.is_form))
    )


def _authors(record: Record) -> tuple[str, ...]:
    """The first column of first names goes with the first of last names, and so on."""
    names = list(parse_list(record.text("authors").replace("|", ";")))
    for firsts, lasts in zip_longest(record.texts("first_names"), record.texts("last_names"), fillvalue=""):
        parts = zip_longest(parse_list(firsts), parse_list(lasts), fillvalue="")
        names += [f"{first} {last}".strip() for first, last in parts]
    return tuple(dict.fromkeys(names))


def _emails(text: str) -> tuple[str, ...]:
    """People separate addresses with commas and spaces too."""
    items = [
        EMAIL.findall(item) if item.count("@") > 1 else [item]
        for item in parse_list(text)
        if item != NO_ADDRESS
    ]
    return tuple(dict.fromkeys(chain.from_iterable(items)))


def _optional_count(text: str) -> int | None:
    return None if text.casefold() in NO_VALUE - {"none"} else parse_count(text)


def _seniority(text: str) -> bool:
    words = {"senior": True, "junior": False}
    return words[text.casefold()] if text.casefold() in words else parse_flag(text)


def _enter(
    record: Record,
    text: str,
    place: Place,
    entry: Entry,
    aliases: Sequence[str],
    directory: Directory,
    entries: dict[int, Entry],
    findings: Findings,
    known: int | None = None,
) -> int | None:
    """Add an entry. A second table may add details to it, but a table may list it only once."""
    if not text:
        findings.bad_row(f"no {directory.noun}", f"The {directory.noun} is missing here.", place)
        return None
    if is_out_of_the_running(record, findings) or is_withdrawn_elsewhere(record, directory):
        directory.leave_out(text, *aliases)
        return None
    position = directory.position(text) if known is None else known
    if position is None or (position in directory.absent - directory.once_listed and known is None):
        position = directory.add(text, place) if position is None else position
        directory.take_back(position, place)
        entries[position] = entry
        return position
    if position in directory.absent:
        return position
    first, earlier = directory.places[position], entries[position]
    # A platform may repeat a person, once for each track. In a hand-made table a repeat is a slip.
    is_slip = first.is_on(place) and not record.table.mapping.platform
    detail = disagreement(earlier, entry)
    if detail or is_slip:
        message = f"The {directory.noun} {quoted(text)} is listed twice; it is also at {first}."
        if detail:
            message += f" The two rows differ in the {detail}."
        findings.bad_row("listed twice", message, place, findings.leaving_out(first, USE_THE_LATER_ROW))
    else:
        entries[position] = combined(earlier, entry)
    return position
