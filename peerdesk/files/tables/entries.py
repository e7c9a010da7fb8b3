"""The papers, reviewers and publications tables."""

from dataclasses import replace
from typing import TypeVar

from peerdesk.files.recognition.layout import Record, Table
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.files.values import NO_VALUE, parse_count, parse_flag, parse_list
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Paper, Publication, Reviewer

Entry = TypeVar("Entry", Paper, Reviewer)


def read_papers(table: Table, directory: Directory, papers: dict[int, Paper], findings: Findings) -> None:
    for record in table.records():
        paper = Paper(
            id="",
            title=record.text("title"),
            abstract=record.text("abstract"),
            authors=parse_list(record.text("authors")),
            author_emails=parse_list(record.text("author_emails")),
            affiliations=parse_list(record.text("affiliations")),
            topics=parse_list(record.text("topics")),
            track=record.text("track"),
            reviews_needed=findings.field(_optional_count, record, "reviews_needed"),
        )
        _enter(record, paper, directory, papers, findings)


def read_reviewers(
    table: Table, directory: Directory, reviewers: dict[int, Reviewer], findings: Findings
) -> None:
    for record in table.records():
        reviewer = Reviewer(
            id="",
            name=record.person_name,
            email=record.text("email"),
            affiliation=record.text("affiliation"),
            topics=parse_list(record.text("topics")),
            tracks=parse_list(record.text("track")),
            collaborators=parse_list(record.text("collaborators")),
            domains=parse_list(record.text("domains")),
            senior=bool(findings.field(_seniority, record, "senior")),
            min_load=findings.field(_optional_count, record, "min_load"),
            max_load=findings.field(_optional_count, record, "max_load"),
        )
        least, most = reviewer.min_load, reviewer.max_load
        if least is not None and most is not None and least > most:
            findings.problem(
                f"The minimum load {least} is above the maximum load {most}.", record.place("min_load")
            )
        position = _enter(record, reviewer, directory, reviewers, findings)
        if position is not None:
            directory.add_aliases(position, reviewer.name, reviewer.email)


def read_publications(table: Table, reviewers: Directory) -> list[Publication]:
    return [
        Publication(position, record.text("title"), record.text("abstract"))
        for record in table.records()
        if (position := reviewers.find(*record.identity("reviewer"))) is not None
    ]


def _optional_count(text: str) -> int | None:
    # "none" could mean no papers or no limit, so it is refused with the other non-numbers.
    return None if text.casefold() in NO_VALUE - {"none"} else parse_count(text)


def _seniority(text: str) -> bool:
    words = {"senior": True, "junior": False}
    return words[text.casefold()] if text.casefold() in words else parse_flag(text)


def _enter(
    record: Record, entry: Entry, directory: Directory, entries: dict[int, Entry], findings: Findings
) -> int | None:
    """Add an entry. A second table may add details to it, but a table may list it only once."""
    text, place = record.identity(directory.noun)
    if not text:
        findings.problem(f"The {directory.noun} is missing here.", place)
        return None
    if findings.field(parse_flag, record, "left_out"):
        directory.leave_out(text)
        return None
    position = directory.position(text)
    if position is None and directory.noun == "reviewer" and "reviewer" not in record.table.columns:
        # Without an id column, the row is about whoever an earlier table gave this email or name.
        position = directory.alias_from_elsewhere(text, place)
    if position is None:
        position = directory.add(text, place)
        entries[position] = entry
        return position
    first, earlier = directory.places[position], entries[position]
    blank = vars(type(entry)(""))
    given = {name: value for name, value in vars(entry).items() if value != blank[name]}
    disagrees = any(getattr(earlier, name) not in (value, blank[name]) for name, value in given.items())
    # A platform may repeat a person, once for each track. In a hand-made table a repeat is a slip.
    is_slip = (first.file, first.sheet) == (place.file, place.sheet) and not record.table.layout.platform
    if disagrees or is_slip:
        findings.problem(
            f"The {directory.noun} {quoted(text)} is listed twice; it is also at {first}.", place
        )
    else:
        entries[position] = replace(earlier, **given)
    return position
