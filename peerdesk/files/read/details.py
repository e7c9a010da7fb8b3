"""What other tables add to papers and reviewers: authors, topics, and the names and titles beside ids."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from peerdesk.files.loads import load_in_header, parse_load
from peerdesk.files.mapping import PERSON_ROLES, RowUse
from peerdesk.files.notices import Option, layout_question, role_answer, skip_option
from peerdesk.files.read.directory import Directory
from peerdesk.files.read.entries import paper_in, reviewer_in
from peerdesk.files.read.findings import Findings
from peerdesk.files.read.table import Record, Table, name_place
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import parse_list
from peerdesk.model.people import likeness
from peerdesk.model.problems import Place
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.model.workshop import Entry, Pair, Paper, Reviewer

_NO_PAPER = Paper("")
_DETAILS = {"title", "authors", "author_emails", "link", "track"}


class Details:
    def __init__(self, directories: dict[str, Directory], findings: Findings) -> None:
        self.papers: dict[int, Paper] = defaultdict(lambda: Paper(""))
        self.reviewers: dict[int, Reviewer] = defaultdict(lambda: Reviewer(""))
        self._directories, self._findings = directories, findings
        self._read_beside_ids: set[Table] = set()

    def read_beside_ids(self, table: Table) -> None:
        """Keep the titles, names and emails that stand beside the ids."""
        if table in self._read_beside_ids:
            return
        self._read_beside_ids.add(table)
        papers, reviewers = self._directories.values()
        rows, strangers, seen = 0, [], set()
        roles = table.shared.columns.keys()
        has_details = "paper" in table.row_sides and roles & _DETAILS
        has_sign_up = roles & {"affiliation", "topics", "max_load", "available"}
        has_names = roles & {"name", "first_name", "last_name", "email"}
        is_about_people = "reviewer" in table.row_sides and (has_sign_up or has_names)
        for record in table.rows() if has_details else ():
            if (paper := papers.find_for(record)) is not None:
                self._add_to_paper(paper, record)
        for record in table.distinct_rows(PERSON_ROLES) if is_about_people else ():
            name, email, who = record.person_name, record.text("email"), record.identity("reviewer")
            if not who[0] or not (name or email or has_sign_up) or (who[0], name) in seen:
                continue
            seen.add((who[0], name))
            if (position := reviewers.find_for(record)) is None:
                continue
            known, rows = self.reviewers[position], rows + 1
            if name and known.name and name != known.name and not likeness(name, known.name):
                strangers.append((name, known.name, *who))
            elif not known.name:
                self.reviewers[position] = replace(
                    known, name=name, family_name=record.text("last_name"), email=known.email or record.email
                )
                reviewers.add_aliases(position, name, self.reviewers[position].email)
            if has_sign_up and table.is_grid:
                self.reviewers[position] = _filled_in(
                    self.reviewers[position], reviewer_in(record, self._findings)
                )
        if strangers:
            name, known_name, id_, place = strangers[0]
            message = f"Reviewer {quoted(id_)} is {quoted(name)} here, but {quoted(known_name)} elsewhere."
            if len(strangers) * 2 > rows > 1 and "reviewer" in table.columns:
                text = (
                    f"{message} Most names differ, so these tables number people differently. "
                    "What should happen?"
                )
                by_name = Option("Trust the names", role_answer(table, table.columns["reviewer"][0], ""))
                self._findings.questions.append(
                    layout_question(table, text, [by_name, skip_option(table)], place)
                )
            else:
                self._findings.note(message, place)

    def read_loads_of_a_grid(self, table: Table) -> None:
        """They stand in a row of their own, or in brackets after each name."""
        load_rows = [row for row, use in table.mapping.rows.items() if use is RowUse.LOADS]
        row = next(iter(load_rows), max(table.mapping.header_row, 0))
        cells = table.sheet.row(row) if load_rows else [load_in_header(cell) for cell in table.header]
        groups = [each for each in table.groups if "reviewer" in each.names and cell_at(cells, each.own[0])]
        for group in groups:
            column, place = group.own[0], name_place(table, group, "reviewer")
            if (position := self._directories["reviewer"].find(group.names["reviewer"], place)) is not None:
                most = self._findings.parsed(parse_load, cells[column], table.sheet.place(row, column))
                self.reviewers[position] = _filled_in(self.reviewers[position], Reviewer("", max_load=most))
        if groups:
            self._findings.note(
                "The most papers for each reviewer were read from this row.", table.sheet.place(row)
            )

    def _add_to_paper(self, position: int, record: Record) -> None:
        known, directory = self.papers.get(position, _NO_PAPER), self._directories["paper"]
        has_new_track = record.text("track") and not known.track
        if known.title and "authors" not in record.table.columns and not has_new_track:
            return
        given = paper_in(record, self._findings)
        if not record.text("paper"):
            given = replace(given, title="")
        if given.title and not known.title:
            directory.add_aliases(position, given.title)
        self.papers[position] = given if known is _NO_PAPER else _filled_in(known, given)

    def read_authors(self, table: Table) -> None:
        found = defaultdict(list)
        for record in table.records():
            if (paper := self._directories["paper"].find_for(record)) is not None:
                found[paper].append((record.person_name, record.text("email"), record.text("affiliation")))
        for paper, authors in found.items():
            names, emails, affiliations = (tuple(filter(None, part)) for part in zip(*authors, strict=True))
            self.papers[paper] = replace(
                self.papers[paper], authors=names, author_emails=emails, affiliations=affiliations
            )

    def read_topics(self, table: Table) -> None:
        side = "paper" if "paper" in table.columns else "reviewer"
        directory = self._directories[side]
        strangers: dict[str, Place] = {}
        found: dict[int, list[str]] = defaultdict(list)
        for record in table.records():
            text = record.called(side)
            # Exports keep the topics of people who have since left.
            if table.mapping.platform and directory.closed_by and not directory.knows(text):
                strangers.setdefault(*record.identity(side))
            elif (position := directory.find_for(record)) is not None:
                found[position].append(record.text("topics"))
        entries: dict[int, Any] = self.papers if side == "paper" else self.reviewers
        for position, texts in found.items():
            topics = [*entries[position].topics, *parse_list("\n".join(texts))]
            entries[position] = replace(entries[position], topics=tuple(dict.fromkeys(topics)))
        if strangers:
            message = (
                f"The topics of {counted(len(strangers), f'unknown {side}')} were ignored: "
                f"{listed(strangers)}."
            )
            self._findings.note(message, next(iter(strangers.values())))

    def share_conflicts_between_namesakes(self, conflicts: dict[Pair, str]) -> None:
        """Two reviewers with one email address are one person, so what bars one bars the other."""
        by_email = defaultdict(list)
        for position, person in self.reviewers.items():
            if person.email:
                by_email[person.email.casefold()].append(position)
        twins = {position: group for group in by_email.values() if len(group) > 1 for position in group}
        for (paper, reviewer), reason in list(conflicts.items()):
            for twin in twins.get(reviewer, ()):
                conflicts.setdefault((paper, twin), reason)


def _filled_in(known: Entry, given: Entry) -> Entry:
    blank = vars(type(known)(""))
    return replace(
        known, **{name: value for name, value in vars(given).items() if getattr(known, name) == blank[name]}
    )


def with_topics_split(entries: Sequence[Entry], whole: Container[str]) -> tuple[Entry, ...]:
    """Keywords are often typed with commas. A topic in `whole` is known to have a comma of its own."""

    def split(items: tuple[str, ...]) -> tuple[str, ...]:
        if len(items) != 1 or items[0] in whole:
            return items
        parts = [part.strip() for part in re.split(r",(?![^(]{0,300}\))", items[0]) if part.strip()]
        topics = []
        while parts:
            length = next((n for n in range(len(parts), 1, -1) if ", ".join(parts[:n]) in whole), 1)
            topics.append(", ".join(parts[:length]))
            del parts[:length]
        return tuple(topics)

    return tuple(replace(each, topics=split(each.topics)) for each in entries)


def topics_with_commas(tables: Sequence[Table]) -> set[str]:
    """Those that a platform lists, or that stand in a list separated by ; or by line breaks."""
    whole: set[str] = set()
    for table in tables:
        is_exact = table.kind == "topics" or table.mapping.platform not in ("", "EasyChair")
        is_exact |= any(table.mapping.columns[column].separator for column in table.columns.get("topics", ()))
        for record in table.distinct_rows(["topics"]) if "topics" in table.columns else ():
            text = record.text("topics")
            if "," in text and (is_exact or ";" in text or "\n" in text):
                whole.update(parse_list(text))
    return whole
