"""The two rankings, side by side. They scroll together, and a paper that is chosen is chosen in both."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from peerdesk.gui.pages.ranking.columns import RankingColumns
from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.layouts import boxed, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.text import label
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.ranking.ranked import AVERAGE, Contest, RankedPaper, Ranking


class RankedTable(Table):
    """Draws the acceptance line, and a thinner one between two tracks."""

    def __init__(self, name: str, *, sortable: bool) -> None:
        super().__init__(name, whole_rows=True, sortable=sortable)
        self.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self._blocks: list[tuple[str, bool]] = []

    def take(self, ranking: Ranking, track: str | None, *, by_average: bool = False) -> list[RankedPaper]:
        """The rows to fill it with. None is every track."""
        rows, self._blocks = [], []
        for contest in ranking.contests:
            for place, each in enumerate(_in_order(contest, by_average)):
                if track in (None, each.track):
                    rows.append(each)
                    self._blocks.append((contest.track, place < contest.places))
        return rows

    def choose_paper(self, paper: str) -> None:
        if paper in self.source.keys and (
            self.current_row is None or self.source.keys[self.current_row] != paper
        ):
            self.choose(self.source.keys.index(paper))

    def lines(self, places: range) -> list[tuple[int, bool]]:
        """The places on screen that have a line below them, and whether it is the acceptance line."""
        if (
            self.horizontalHeader().isSortIndicatorShown()
            and self.horizontalHeader().sortIndicatorSection() >= 0
        ):
            return []
        found, shown = [], self.source.rows
        for place in places:
            if 0 <= place < len(shown) - 1:
                above, below = self._blocks[shown[place]], self._blocks[shown[place + 1]]
                if above != below:
                    found.append((place, above[0] == below[0]))
        return found

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        first, height = max(self.rowAt(0), 0), self.verticalHeader().defaultSectionSize()
        with QPainter(self.viewport()) as painter:
            for place, is_the_cut in self.lines(range(first, first + self.height() // height + 1)):
                colour, width = (colours().alert, 3) if is_the_cut else (colours().muted, 1)
                painter.setPen(QPen(QColor(colour), width))
                y = self.rowViewportPosition(place) + height - 1
                painter.drawLine(0, y, self.viewport().width(), y)


def _in_order(contest: Contest, by_average: bool) -> Sequence[RankedPaper]:
    # A tie of averages keeps the calibrated order, so that it doesn't look like a move.
    return sorted(contest.rows, key=lambda each: each.average_rank) if by_average else contest.rows


class SideBySide(QWidget):
    paper_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.by_average = RankedTable("The ranking by average", sortable=False)
        self.calibrated = RankedTable("The ranking", sortable=False)
        self._title = label(role="heading")
        self._left = boxed(column(label("By average grade", "heading"), self.by_average, spacing=3))
        both = row(self._left, column(self._title, self.calibrated, spacing=3), spacing=12)
        both.setStretch(0, 9)
        both.setStretch(1, 11)
        self.setLayout(both)
        for table, other in ((self.by_average, self.calibrated), (self.calibrated, self.by_average)):
            self._link(table, other)

    def _link(self, table: Table, other: Table) -> None:
        table.row_chosen.connect(lambda n: self.paper_chosen.emit(table.source.keys[n]))
        bar = table.verticalScrollBar()
        bar.actionTriggered.connect(lambda: other.verticalScrollBar().setValue(bar.sliderPosition()))

    def show_ranking(self, ranking: Ranking, track: str | None, workshop: Workshop) -> None:
        is_calibrated = ranking.method != AVERAGE
        self._left.setVisible(is_calibrated)
        self._title.setText("After calibration" if is_calibrated else "By average grade")
        rows = self.by_average.take(ranking, track, by_average=True)
        self.by_average.fill(
            RankingColumns(ranking, rows, workshop).by_average(), [each.paper for each in rows]
        )
        rows = self.calibrated.take(ranking, track)
        columns = RankingColumns(ranking, rows, workshop)
        self.calibrated.fill(
            columns.calibrated() if is_calibrated else columns.uncalibrated(), [each.paper for each in rows]
        )
