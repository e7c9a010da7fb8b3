"""What the words and marks in one table of bids mean."""

from functools import cached_property

from peerdesk.files.recognition.layout import Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import bid_for, is_mark
from peerdesk.files.vocabulary import QUALITY_WORDS
from peerdesk.model.workshop import Bid


class BidMarks:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.assumed: dict[str, Bid] = {}
        """The meanings that came from the sheet's legend, or from its other marks."""

    @cached_property
    def words(self) -> list[str]:
        """In lower case."""
        table = self._table
        columns = [c for c in range(len(table.layout.roles)) if table.role_of_cells(c) == "bid"]
        return sorted(
            {cell_at(record.cells, c).casefold() for record in table.records() for c in columns} - {""}
        )

    def meaning_of(self, text: str) -> Bid | None:
        layout, key = self._table.layout, text.casefold().removesuffix(".0")
        if key in layout.bid_words:
            return layout.bid_words[key]
        if key == "high" and self._is_topped_by_high:
            return None
        usual = bid_for(text)
        if usual is not None and (len(key) > 1 or layout.legend.get(key, usual) is usual):
            return usual
        meaning = layout.legend.get(key, self._meaning_of_mark(key))
        if meaning is not None:
            self.assumed[key] = meaning
        return meaning

    @cached_property
    def _is_topped_by_high(self) -> bool:
        """On OpenReview, "high" is the second best. On a scale of the chair's own, it may be the best."""
        levels = [word for word in self.words if word in QUALITY_WORDS]
        return "very high" not in self.words and any(bid_for(word) is None for word in levels)

    def _meaning_of_mark(self, key: str) -> Bid | None:
        if key == "?":
            return Bid.MAYBE
        if not is_mark(key):
            return None
        # Beside a word for yes, or a second kind of tick, an x may well mean no or a conflict.
        rivals = [
            word
            for word in self.words
            if word != key and (bid_for(word) is Bid.YES or (is_mark(word) and word != "?"))
        ]
        return None if rivals else Bid.YES
