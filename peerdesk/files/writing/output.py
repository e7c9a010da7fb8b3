"""A table that is to be written."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from peerdesk.files.writing.cells import Cell


@dataclass(frozen=True)
class OutputTable:
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    formats: Mapping[str, str] = field(default_factory=dict)
    """Excel number formats, by header."""
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Drop-down lists, by header."""
    preamble: Sequence[str] = ()
    """Lines above the header, in a workbook."""
    links: Sequence[str] = ()
    """Headers of the columns whose web addresses can be clicked."""
    to_fill: Sequence[str] = ()
    """Headers of the columns that somebody is to fill in."""
    spacious: Sequence[str] = ()
    """Headers of the columns that need room for a pen, although they may be empty."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """By header, a chair's words for it. A workbook has these, and a CSV file the header itself."""
    unprinted: Sequence[str] = ()
    """Headers of the columns that are left off the paper. They come last, and make no row taller."""

    @property
    def titles_for_people(self) -> list[str]:
        return [self.titles.get(name, name) for name in self.header]
