"""The two rankings, side by side. They scroll together, and a paper that is chosen is chosen in both."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QWidget

from peerdesk.gui.pages.ranking.columns import RankingColumns
from peerdesk.gui.theme import colours
from peerdesk.gui.widgets.layouts import STRETCH, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.text import label
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.ranking.ranked import AVERAGE, Contest, RankedPaper, Ranking

_JOINS_WIDTH = 80
_KEY = "⚑ Discuss this one"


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

    def place_of_the_line(self) -> int:
        """Of the last paper above the first acceptance line."""
        return next((place for place, is_the_cut in self.lines(range(len(self._blocks))) if is_the_cut), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        first, height = max(self.rowAt(0), 0), self.verticalHeader().defaultSectionSize()
        with QPainter(self.viewport()) as painter:
            for place, is_the_cut in self.lines(range(first, first + self.height() // height + 1)):
                colour, width = (colours().alert, 3) if is_the_cut else (colours().muted, 1)
                y = self.rowViewportPosition(place) + height - 1
                # The rim sets the line off from a selected row.
                for pen in (QPen(QColor(colours().base), width + 2), QPen(QColor(colour), width)):
                    painter.setPen(pen)
                    painter.drawLine(0, y, self.viewport().width(), y)


def _in_order(contest: Contest, by_average: bool) -> Sequence[RankedPaper]:
    # A tie of averages keeps the calibrated order, so that it doesn't look like a move.
    return sorted(contest.rows, key=lambda each: each.average_rank) if by_average else contest.rows


class _Joins(QWidget):
    """Between the lists, a line from each paper's one place to its other."""

    def __init__(self, left: RankedTable, right: RankedTable) -> None:
        super().__init__()
        self._tables = left, right
        self.crossings: dict[str, int] = {}
        self.setFixedWidth(_JOINS_WIDTH)
        for table in self._tables:
            table.verticalScrollBar().valueChanged.connect(lambda: self.update())
            table.source.modelReset.connect(self.update)
            table.row_chosen.connect(lambda: self.update())

    def lines(self) -> dict[str, tuple[int, int]]:
        """By paper, the heights of its two ends. One of them at least is in view."""
        left, right = map(self._heights_in, self._tables)
        top, bottom = self._ends()
        return {
            paper: (height, right[paper])
            for paper, height in left.items()
            if paper in right and (top <= height <= bottom or top <= right[paper] <= bottom)
        }

    def _ends(self) -> tuple[int, int]:
        rows = self._tables[0].viewport()
        top = self.mapFromGlobal(rows.mapToGlobal(QPoint())).y()
        return top, top + rows.height()

    def _heights_in(self, table: RankedTable) -> dict[str, int]:
        pitch, keys = table.verticalHeader().defaultSectionSize(), table.source.keys
        first = self._ends()[0] + table.rowViewportPosition(0) + pitch // 2
        return {str(keys[line]): first + place * pitch for place, line in enumerate(table.source.rows)}

    def paintEvent(self, _event: QPaintEvent) -> None:
        theme, (top, bottom), lines = colours(), self._ends(), self.lines()
        pens = {
            0: QPen(QColor(theme.muted), 0.7),
            1: QPen(QColor(theme.accent), 2),
            -1: QPen(QColor(theme.alert), 2, Qt.PenStyle.DashLine),
        }
        chosen = self._tables[1].selected_keys[:1]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(0, top, self.width(), bottom - top)
            for paper in sorted(lines, key=lambda each: (each in chosen, abs(self.crossings[each]))):
                painter.setPen(
                    QPen(QColor(theme.text), 3) if paper in chosen else pens[self.crossings[paper]]
                )
                painter.drawLine(0, lines[paper][0], self.width(), lines[paper][1])


class SideBySide(QWidget):
    paper_chosen = Signal(str)

    def __init__(self, method: QWidget) -> None:
        """`method` is the control that chooses the right-hand list."""
        super().__init__()
        self.by_average = RankedTable("The ranking by average", sortable=False)
        self.calibrated = RankedTable("The ranking", sortable=False)
        self.joins, self._title = (
            _Joins(self.by_average, self.calibrated),
            label("By average grade", "heading"),
        )
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(0)
        grid.setVerticalSpacing(3)
        grid.addWidget(self._title, 0, 0)
        grid.addLayout(
            row(label("Decide by", "heading", buddy=method), method, STRETCH, label(_KEY, "muted")), 0, 2
        )
        for place, widget in enumerate((self.by_average, self.joins, self.calibrated)):
            grid.addWidget(widget, 1, place)
        grid.setRowStretch(1, 1)
        grid.setColumnStretch(2, 11)
        self._grid = grid
        self.setLayout(grid)
        for table, other in ((self.by_average, self.calibrated), (self.calibrated, self.by_average)):
            self._link(table, other)

    def _link(self, table: Table, other: Table) -> None:
        table.row_chosen.connect(lambda n: self.paper_chosen.emit(table.source.keys[n]))
        bar = table.verticalScrollBar()
        bar.actionTriggered.connect(lambda: other.verticalScrollBar().setValue(bar.sliderPosition()))

    def show_ranking(self, ranking: Ranking, track: str | None, workshop: Workshop) -> None:
        is_calibrated = ranking.method != AVERAGE
        for widget in (self._title, self.by_average, self.joins):
            widget.setVisible(is_calibrated)
        self._grid.setColumnStretch(0, 9 if is_calibrated else 0)
        self.joins.crossings = {each.paper: each.crossing for each in ranking.rows}
        rows = self.by_average.take(ranking, track, by_average=True)
        self.by_average.fill(
            RankingColumns(ranking, rows, workshop).by_average(), [each.paper for each in rows]
        )
        rows = self.calibrated.take(ranking, track)
        columns = RankingColumns(ranking, rows, workshop)
        self.calibrated.fill(
            columns.calibrated() if is_calibrated else columns.uncalibrated(), [each.paper for each in rows]
        )
        self.joins.update()

    def show_the_line(self) -> None:
        line = self.calibrated.source.index(self.calibrated.place_of_the_line(), 0)
        self.calibrated.scrollTo(line, Table.ScrollHint.PositionAtCenter)
        self.by_average.verticalScrollBar().setValue(self.calibrated.verticalScrollBar().value())
