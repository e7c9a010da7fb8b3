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
