"""The trade-off curves of the five metrics, which fill in as their points arrive."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from peerdesk.gui.plots.lines import LineChart, Point
from peerdesk.gui.widgets.layouts import column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.assignment.assigning import set_settings
from peerdesk.workflow.assignment.tradeoff import TradeoffPoint, curves_through, tradeoff_points
from peerdesk.workflow.assignment.words import RANDOMNESS_GUIDES, what_pm_buys
from peerdesk.workflow.project import Outcome

_REDRAW_EVERY_MS = 600
_ADVICE = "To use a point's settings, click it."


class TradeoffView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._task = desk, Task(self)
        self._outcome: Outcome | None = None
        self._asked: object = None
        self._points: list[TradeoffPoint] = []
        self._curves: dict[str, list[TradeoffPoint]] = {}
        titles = [
            f"{guide.name}{' (%)' if guide.pattern == '%' else ''}<br>{guide.better.capitalize()} is better"
            for guide in RANDOMNESS_GUIDES
        ]
        self.chart = LineChart("Trade-off", titles, "Share of the best fit (%)")
        self.chart.allow_choosing()
        self.hint, progress = label(role="muted", wrap=True), ProgressStrip(self._task)
        self._pause = QTimer(self, singleShot=True, interval=_REDRAW_EVERY_MS)
        self._pause.timeout.connect(self._redraw)
        layout = column(self.chart, row(self.hint, progress, grow=self.hint), grow=self.chart, spacing=2)
        layout.setContentsMargins(4, 4, 4, 4)
        self.setLayout(layout)
        self.chart.point_clicked.connect(self._adopt)
        progress.cancelled.connect(self._forget)

    def show_outcome(self, outcome: Outcome) -> None:
        self._outcome, perturbation = outcome, outcome.settings.randomness.perturbation
        if self._asked != (outcome.planner, perturbation):
            self._asked, self._points = (outcome.planner, perturbation), []

            def work(monitor: Monitor) -> None:
                for point in tradeoff_points(outcome.planner, perturbation, monitor):
                    self._task.post(monitor, partial(self._add, point))

            self._task.start(work, lambda _: self._redraw(), self._desk.show_error)
        self._redraw()

    def _forget(self) -> None:
        self._asked = None

    def _add(self, point: TradeoffPoint) -> None:
        self._points.append(point)
        if not self._pause.isActive():
            self._pause.start()

    def _redraw(self) -> None:
        self._pause.stop()
        if (outcome := self._outcome) is not None:
            present = TradeoffPoint(outcome.settings.randomness, outcome.plan.drawn_metrics)
            self._curves = curves_through(self._points, present)
            self.hint.setText(f"{what_pm_buys(outcome)} {_ADVICE}".strip())
            curves = {name: list(map(_position_of, points)) for name, points in self._curves.items()}
            self.chart.show_curves(curves, _position_of(present))

    def _adopt(self, curve: str, index: int) -> None:
        settings = replace(self._desk.project.settings, randomness=self._curves[curve][index].request)
        self._desk.change("Change settings", partial(set_settings, settings=settings))


def _position_of(point: TradeoffPoint) -> Point:
    heights = (
        getattr(point.metrics, guide.field) * (100 if guide.pattern == "%" else 1)
        for guide in RANDOMNESS_GUIDES
    )
    return 100 * point.metrics.relative_quality, *heights
