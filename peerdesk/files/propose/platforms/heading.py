"""A row that may be a platform's header, with the means to describe the table below it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from peerdesk.files.propose.layout import Layout
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.values import words_of

Row = dict[str, str]
"""A row's cells, by the words of their headers."""


@dataclass(frozen=True)
class Heading:
    sheet: Sheet
    row: int
    cells: list[str]
    is_first: bool
    chosen_kind: str | None = None

    @cached_property
    def keys(self) -> list[str]:
        return [words_of(cell).removeprefix("# ") for cell in self.cells]

    @property
    def name(self) -> str:
        return words_of(self.sheet.label.rpartition("/")[2])

    def has(self, *keys: str) -> bool:
        return all(key in self.keys for key in keys)

    def rows(self) -> Iterator[tuple[int, Row]]:
        return ((row, self._named(cells)) for row, cells in self.sheet.filled_rows(self.row + 1))

    def layout(
        self,
        kind: str,
        roles: Mapping[str, str],
        derived: Mapping[str, tuple[str, Callable[[Row], str]]] | None = None,
        *,
        skip: frozenset[int] = frozenset(),
        remark: str = "",
    ) -> Layout:
        """`roles` are by key. `derived` gives columns that are computed, each as its role and its text.

        One whose key is a header replaces that column; the others are added at the right.
        """
        derived = derived or {}
        added = [key for key in derived if key not in self.keys]
        keys = [*self.keys, *added]
        places = {keys.index(key): compute for key, (_, compute) in derived.items()}
        all_roles = tuple(derived[key][0] if key in derived else roles.get(key, "") for key in keys)

        def rewrite(cells: list[str]) -> list[str]:
            row, width = self._named(cells), len(self.keys)
            rewritten = [
                *(cell_at(cells, column) for column in range(width)),
                *[""] * len(added),
                *cells[width:],
            ]
            for column, compute in places.items():
                rewritten[column] = compute(row)
            return rewritten

        return Layout(
            kind,
            self.row,
            all_roles,
            ignored=frozenset(column for column, role in enumerate(all_roles) if not role),
            remark=remark,
            header=(*self.cells, *added),
            rewrite=rewrite if derived else None,
            skipped_rows=skip,
        )

    def _named(self, cells: list[str]) -> Row:
        return {key: cell_at(cells, column) for column, key in enumerate(self.keys)}


def yes_if(holds: bool) -> str:
    return "yes" if holds else "no"
