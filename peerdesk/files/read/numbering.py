"""Numbers for papers that have no ids. A paper keeps its number when its form grows, or is sorted."""

from collections import Counter
from collections.abc import Mapping

from peerdesk.files.read.forms import is_time
from peerdesk.files.read.table import Table
from peerdesk.files.values import words_of


class Numbering:
    def __init__(self, given: Mapping[str, int]) -> None:
        self.given = dict(given)
        """By a paper's title, and by the time at which it was submitted."""
        self._in_use: set[int] = set()

    def numbers_for(self, table: Table) -> dict[int, int]:
        """By row. On a first reading, a paper's number is its place in the table."""
        numbers: dict[int, int] = {}
        seen: Counter[str] = Counter()
        for record in table.rows(with_replaced=True):
            # A later answer takes the number of the one that it replaces.
            row = table.replaced_rows.get(record.row, record.row)
            if row in numbers:
                continue
            title = words_of(record.text("title"))
            seen[title] += 1
            keys = [f"title {seen[title]}: {title}"]
            if table.is_form:
                keys += [f"time: {cell}" for cell in record.cells[:2] if is_time(cell) and ":" in cell][:1]
            earlier = (self.given[key] for key in keys if key in self.given)
            number = next((each for each in earlier if each not in self._in_use), None)
            numbers[row] = number or max(self.given.values(), default=0) + 1
            self._in_use.add(numbers[row])
            self.given |= dict.fromkeys(keys, numbers[row])
        return numbers
