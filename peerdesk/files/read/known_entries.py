"""Compares the papers and people of one reading with those that the project already knows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from peerdesk.files.choices import Answers, NameAnswer, Naming, row_keys
from peerdesk.files.identity.answers import about_entry, merges_among
from peerdesk.files.identity.identifying import Identification, in_their_earlier_order
from peerdesk.files.identity.merging import Merges, rearranged
from peerdesk.files.identity.register import Register, Sighting
from peerdesk.files.read.directory import Directory
from peerdesk.files.read.table import Record, Table
from peerdesk.model.workshop import SIDES, AnyEntry, Paper, Reviewer, Workshop


class Roll:
    def __init__(self, tables: Sequence[Table], registers: Mapping[str, Register], answers: Answers) -> None:
        """`tables` are all that there are, also those that are not read."""
        self._tables, self.answers = tables, dict(answers)
        self.registers = {side: registers.get(side, Register()) for side in SIDES}
        """By side. `finished` brings them up to date."""
        self.found: dict[str, Identification] = {}

    def call(self, directory: Directory, details: Mapping[int, AnyEntry]) -> None:
        """Give these entries their ids. Only the first call for each side counts."""
        if (side := directory.noun) in self.found:
            return
        records = {
            position: table.row(row)
            for table, rows in reversed(directory.rows.items())
            for row, position in reversed(rows.items())
        }
        keys, rows = directory.ids, []
        for position, key in enumerate(keys):
            file = directory.places[position].file
            blank = Paper(key, directory.name_at(position)) if side == "paper" else Reviewer(key)
            entry = replace(details.get(position, blank), id="" if directory.is_numbered_by_us else key)
            rows.append(
                _sighting_in(records[position], entry) if position in records else Sighting(entry, file=file)
            )
        register = self.registers[side]
        if records and not register.worked_on and not any(each.latest.row for each in register.entries):
            # The first list gives better ids to those whom only other tables have named.
            self.registers[side] = Register()
        found = Identification(side, rows, keys, self.registers[side], self.answers, self._is_lost)
        self.found[side] = found
        self._merge_second_answers(found, records)
        ids = dict.fromkeys([*found.ids, *(each.id for each in found.absent)])
        directory.take_ids(found, merges_among(ids, side, self.answers))

    def _merge_second_answers(self, found: Identification, records: Mapping[int, Record]) -> None:
        """Where the chair has said that two rows of a form are one paper, and has already worked on both."""
        absent = {each.latest.row: each.id for each in found.absent}
        for position, record in records.items() if absent and not found.is_open else ():
            id_ = absent.get(row_keys(record.table.as_in_file)[record.row])
            if id_ and record.row in record.table.replaced_rows.values():
                same = NameAnswer(Naming.SAME, found.ids[position])
                self.answers.setdefault((found.side, about_entry(id_)), same)

    def _is_lost(self, sighting: Sighting) -> bool:
        """Otherwise the chair has removed its file, or its row is still there and is no longer read."""
        is_open = any(table.sheet.file == sighting.file for table in self._tables)
        return is_open and bool(sighting.row) and sighting.row not in self._rows_in_the_files

    @cached_property
    def _rows_in_the_files(self) -> set[str]:
        files = {each.latest.file for register in self.registers.values() for each in register.entries}
        tables = (each for each in self._tables if each.sheet.file in files and not each.mapping.replaced_by)
        return {key for table in tables for key in row_keys(table.as_in_file)}

    def finished(self, read: Workshop, directories: Mapping[str, Directory]) -> Workshop:
        """With the identities, in the order that the project knows, and with the chair's merges."""
        entries: dict[str, Any] = {}
        orders: dict[str, list[str]] = {}
        merges: dict[str, Merges] = {}
        for side, directory in directories.items():
            ids, earlier = directory.ids, [each.id for each in self.registers[side].entries]
            entries[side], self.registers[side] = self.found[side].finished(
                read.entries(side), directory.absent
            )
            orders[side] = in_their_earlier_order(ids, earlier)
            merges[side] = merges_among(dict.fromkeys(ids), side, self.answers)
        identified = replace(read, papers=tuple(entries["paper"]), reviewers=tuple(entries["reviewer"]))
        return rearranged(identified, orders, merges)


def _sighting_in(record: Record, entry: AnyEntry) -> Sighting:
    """Whoever answers a form again is still known by their first answer."""
    answers = record.with_earlier_answers()
    times = tuple(filter(None, (each.text("time") for each in answers)))
    return Sighting(entry, times, record.table.sheet.file, row_keys(record.table.as_in_file)[answers[0].row])
