"""What the chair has said about how sheets are read. It is kept by name, so that it outlives a reload."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from peerdesk.files.recognition.layout import REPEATABLE_ROLES
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.model.problems import column_letters
from peerdesk.model.workshop import Bid

EVERY_SHEET = ""


@dataclass(frozen=True)
class SheetChoice:
    """None, or an absent key, leaves the matter to recognition."""

    kind: str | None = None
    header_row: int | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    """By header in lower case, or by column letters where there is no header."""
    bid_words: Mapping[str, Bid] = field(default_factory=dict)
    """By word in lower case."""
    numbers_are: str | None = None
    """Whether unnamed numbers about pairs are "similarity" or "reviews"."""

    def over(self, base: "SheetChoice") -> "SheetChoice":
        displaced = set(self.roles.values()) - REPEATABLE_ROLES - {""}
        return SheetChoice(
            base.kind if self.kind is None else self.kind,
            base.header_row if self.header_row is None else self.header_row,
            {**{key: role for key, role in base.roles.items() if role not in displaced}, **self.roles},
            {**base.bid_words, **self.bid_words},
            self.numbers_are or base.numbers_are,
        )


@dataclass(frozen=True)
class Choices:
    by_name: Mapping[str, SheetChoice] = field(default_factory=dict)
    """Keys are EVERY_SHEET, a file's name, or `Sheet.label`. The more specific wins."""

    def of(self, sheet: Sheet) -> SheetChoice:
        choice = SheetChoice()
        for name in (EVERY_SHEET, sheet.file, sheet.label):
            choice = self.by_name.get(name, SheetChoice()).over(choice)
        return choice

    def plus(self, name: str, choice: SheetChoice) -> "Choices":
        return Choices({**self.by_name, name: choice.over(self.by_name.get(name, SheetChoice()))})

    def plus_all(self, newer: "Choices") -> "Choices":
        return reduce(lambda choices, item: choices.plus(*item), newer.by_name.items(), self)

    def with_score_column(self, header: str) -> "Choices":
        others = {
            name: replace(
                choice, roles={text: role for text, role in choice.roles.items() if role != "grade"}
            )
            for name, choice in self.by_name.items()
        }
        return Choices(others).plus(EVERY_SHEET, SheetChoice(roles={header.casefold(): "grade"}))


def role_key(header: list[str], column: int) -> str:
    """How `SheetChoice.roles` refers to a column."""
    return (cell_at(header, column) or column_letters(column)).casefold()
