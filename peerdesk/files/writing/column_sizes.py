"""How wide a workbook's columns are, in characters, and how many lines their text then takes."""

from collections.abc import Sequence
from textwrap import wrap

from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable

SCREEN_WIDTH = 170
"""What Excel shows on a laptop whose screen is 1,366 pixels wide."""
PAGE_WIDTH = 165
"""What a landscape page holds at 80% of the size, which is 9 points."""
_WIDEST = 60
_NARROWEST_TEXT = 18
_NARROWEST = 10
_WIDEST_ID = 14


def widths_of(table: OutputTable, rows: Sequence[Sequence[Cell]]) -> list[int]:
    """A header may take several lines, so only its longest word counts."""
    widths = []
    for column, name in enumerate(table.titles_for_people):
        texts = [cell for row in rows if column < len(row) and isinstance(cell := row[column], str)]
        lines = (line for text in texts for line in text.split("\n"))
        word = max(map(len, [name] if table.to_fill else name.split()), default=0)
        least = _WIDEST if table.header[column] in table.spacious else 6
        widths.append(min(max([word + 1, least, *map(len, lines)]) + 2, _WIDEST))
    if table.to_fill:
        return _fitted_to_a_screen(table, widths)
    printed = len(widths) - len(table.unprinted)
    return [*_fitted_to_a_page(widths[:printed]), *widths[printed:]]


def _fitted_to_a_page(natural: Sequence[int]) -> list[int]:
    """The widest texts wrap first. What does not fit even so takes several pages side by side."""
    for most in range(_WIDEST, _NARROWEST_TEXT - 1, -1):
        widths = [min(width, most) for width in natural]
        if sum(widths) <= PAGE_WIDTH:
            return widths
    return [min(width, 2 * _NARROWEST_TEXT) for width in natural]


def _fitted_to_a_screen(table: OutputTable, natural: Sequence[int]) -> list[int]:
    """A form must not need scrolling sideways. The texts share what the lists of choices leave."""
    fixed = {}
    for column, name in enumerate(table.header):
        if name in table.choices:
            # A long question takes several lines, and so needs a little more room.
            fixed[column] = max(max(map(len, table.choices[name])) + 2, _NARROWEST + len(name) // 12)
        elif name not in table.to_fill and (natural[column] <= _WIDEST_ID or name == table.header[-1]):
            fixed[column] = min(natural[column], _NARROWEST)
    wanted = {
        column: _WIDEST if name in table.to_fill else natural[column] * 2 // 3
        for column, name in enumerate(table.header)
        if column not in fixed
    }
    wanted |= {column: 3 * _WIDEST for column in wanted if table.header[column] in table.spacious}
    scale = (SCREEN_WIDTH - sum(fixed.values())) / max(sum(wanted.values()), 1)
    widths = fixed | {
        column: max(int(width * min(scale, 1.5)), _NARROWEST) for column, width in wanted.items()
    }
    return [widths[column] for column in range(len(table.header))]


def lines_needed(text: str, width: int) -> int:
    return sum(len(wrap(line, width)) if len(line) > width else 1 for line in text.split("\n"))
