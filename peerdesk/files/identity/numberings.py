"""What a bare number means, once a list has been numbered anew."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import digits

from peerdesk.files.choices import Answers, NameAnswer
from peerdesk.files.identity.register import Register
from peerdesk.files.mapping import BID_LISTS
from peerdesk.files.read.table import Table
from peerdesk.files.values import id_key


def unclear_numbers(numberings: Sequence[Mapping[str, str]]) -> dict[str, list[str]]:
    """Those that have changed hands, each with its id in each numbering, or "". Our ids come first."""
    keys = {
        number
        for numbering in numberings
        for key, id_ in numbering.items()
        # An address that changed, or "1" in place of "P1", can mean only one entry.
        if key != id_key(id_) and key.rstrip(digits) == id_key(id_).rstrip(digits)
        for number in (key, id_key(id_))
    }
    known = {id_key(id_) for numbering in numberings for id_ in numbering.values()}
    keys |= {key for key in known if any(id_key(each.get(key, key)) != key for each in numberings)}
    return {key: [key, *(numbering.get(key, "") for numbering in numberings)] for key in keys}


def about_numbers(table: Table, numberings: int) -> str:
    """The key for which numbering a table follows, from 1. Each new one makes it a new question."""
    return f"numbering of {table.sheet.label}, out of {numberings}".casefold()


class Numbers:
    """Of the papers or the reviewers, in one reading."""

    def __init__(
        self, side: str, numberings: Sequence[Mapping[str, str]], answers: dict[tuple[str, str], NameAnswer]
    ) -> None:
        self._side, self._answers, self._count = side, answers, len(numberings) + 1
        self.meanings = unclear_numbers(numberings)
        self.unclear: dict[Table, str] = {}
        """The tables whose numbering the chair has not given, each with a number that it uses."""

    def id_meant(self, number: str, table: Table) -> str:
        if not self._answer(table, self._count):
            self.unclear.setdefault(table, number)
        return self.meanings[number][self.followed_by(table)]

    def followed_by(self, table: Table) -> int:
        """Counted from 0. Until the chair says, it is the one that the table had."""
        answers = (self._answer(table, count) for count in range(self._count, 1, -1))
        return next(filter(None, answers), 1) - 1

    def _answer(self, table: Table, count: int) -> int:
        key = self._side, about_numbers(table, count)
        if (answer := self._answers.get(key)) is None or answer.same_as not in map(str, range(1, count + 1)):
            return 0
        self._answers[key] = replace(answer, instead_of="")
        return int(answer.same_as)


def handed_on(
    answers: Answers, before: Sequence[Table], now: Sequence[Table], registers: Mapping[str, Register]
) -> Answers:
    """A table's answer goes to its next download, unless that has lost a number, and may be renumbered."""
    kept, tables = dict(answers), {each.sheet.label: each for each in now}
    for side, register in registers.items():
        for count in range(2, len(register.numberings) + 2):
            for old in before:
                answer = answers.get(key := (side, about_numbers(old, count)))
                if answer is None or answer.instead_of is None:
                    continue
                del kept[key]
                new = tables.get(old.sheet.label)
                new = tables.get(new.mapping.replaced_by, new) if new else None
                if new and not _has_lost_a_number(old, new, side):
                    kept.setdefault((side, about_numbers(new, count)), answer)
    return kept


def _has_lost_a_number(old: Table, new: Table, side: str) -> bool:
    if old.sheet.packed_rows == new.sheet.packed_rows:
        return False
    was, now = (
        Counter((each.called(side), *each.texts("conflict", *BID_LISTS)) for each in table.records())
        for table in (old, new)
    )
    return bool(was - now)
