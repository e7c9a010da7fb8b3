"""How wide a workbook's columns are, in characters, and how many lines their text then takes."""

from collections.abc import Sequence

from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable

SCREEN_WIDTH = 170
"""What Excel shows on a laptop whose screen is 1,366 pixels wide."""
_WIDEST = 60
_NARROWEST = 10
_WIDEST_ID = 14


def widths_of(table: OutputTable, rows: Sequence[Sequence[Cell]]) -> list[int]:
    widths = []
    for column, name in enumerate(table.header):
        texts = [cell for row in rows if column < len(row) and isinstance(cell := row[column], str)]
        longest = max([len(name) + 2, 8, *(len(line) for text in texts for line in text.split("\n"))])
        widths.append(min(longest + 3, _WIDEST))
    return _fitted_to_a_screen(table, widths) if table.to_fill else widths


def _fitted_to_a_screen(table: OutputTable, natural: Sequence[int]) -> list[int]:
    """A form must not need scrolling sideways. The texts share what the lists of choices leave."""
    fixed = {}
    for column, name in enumerate(table.header):
        if name in table.choices:
            # A long question takes several lines, and so needs a little more room.
            fixed[column] = max(max(map(len, table.choices[name])) + 2, _NARROWEST + len(name) // 12)
        elif name not in table.to_fill and (natural[column] <= _WIDEST_ID or name == "reviewer"):
            fixed[column] = min(natural[column], _NARROWEST)
    wanted = {
        column: _WIDEST if name in table.to_fill else natural[column] * 2 // 3
        for column, name in enumerate(table.header)
        if column not in fixed
    }
    scale = (SCREEN_WIDTH - sum(fixed.values())) / max(sum(wanted.values()), 1)
    widths = fixed | {
        column: max(int(width * min(scale, 1.5)), _NARROWEST) for column, width in wanted.items()
    }
    return [widths[column] for column in range(len(table.header))]


def lines_needed(text: str, width: int) -> int:
    return sum(max(len(line) - 1, 0) // width + 1 for line in text.split("\n"))
