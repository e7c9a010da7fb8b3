"""Predictions: 0.7, 70% or 70, with the unit decided for a whole table."""

from collections.abc import Sequence

from peerdesk.files.recognition.layout import Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import NO_VALUE, BadValue, is_number, parse_number


class PredictionUnit:
    def __init__(self, table: Table, more: Sequence[str] = ()) -> None:
        """`more` are predictions that stand in no column of their own."""
        columns = [*table.columns.get("prediction", ()), *table.columns.get("grade_prediction", ())]
        texts = [cell_at(record.cells, column) for record in table.records() for column in columns]
        texts += more
        bare = [
            parse_number(text, decimal_comma=True)
            for text in texts
            if is_number(text) and not text.endswith("%")
        ]
        fractions, percents = sum(0 < number < 1 for number in bare), sum(number > 1 for number in bare)
        # The majority decides, so that it is the odd cell that gets reported.
        self._is_percent = percents > fractions
        self._is_unclear = not (percents or fractions) and any(text.endswith("%") for text in texts)

    def parse(self, text: str) -> float | None:
        if text.casefold() in NO_VALUE:
            return None
        number = parse_number(text, decimal_comma=True)
        if self._is_unclear and number == 1 and not text.endswith("%"):
            raise BadValue("could mean 1% or 100%")
        if self._is_percent and not text.endswith("%"):
            if 0 < number < 1:
                raise BadValue(
                    f"is in a column of percentages, so it could mean {number * 100:g}% or {number:g}%"
                )
            number /= 100
        if not 0 <= number <= 1:
            unit = (
                "0 to 100%"
                if self._is_percent or text.endswith("%")
                else "0 to 1, like the others in its column"
            )
            raise BadValue(f"is not a prediction from {unit}")
        return number
