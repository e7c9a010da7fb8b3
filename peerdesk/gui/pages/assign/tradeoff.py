"""The trade-off curves, which fill in as their points arrive."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from peerdesk.gui.plots.lines import LineChart, Point
from peerdesk.gui.widgets.inputs import choice_box
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.text import Hint
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.assignment.assigning import set_settings
from peerdesk.workflow.assignment.tradeoff import CURVES, TradeoffPoint, tradeoff_points
from peerdesk.workflow.assignment.words import METRIC_GUIDES
from peerdesk.workflow.project import Outcome

_REDRAW_EVERY_MS = 400
_RANDOMNESS = {guide.field: guide for guide in METRIC_GUIDES if "quality" not in guide.field}


class TradeoffView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._task = desk, Task(self)
        self._outcome: Outcome | None = None
        self._points: list[TradeoffPoint] = []
        self._is_complete = False
        self.metric_box = choice_box(
            [(guide.name, field) for field, guide in _RANDOMNESS.items()], "max_probability"
        )
        self.metric_box.setAccessibleName("Metric")
        self.chart = LineChart("Trade-off", "Metric", "Share of the best fit (%)")
        self.chart.allow_choosing()
        self._hint = Hint()
        self._pause = QTimer(self, singleShot=True, interval=_REDRAW_EVERY_MS)
        self._pause.timeout.connect(self._redraw)
        self._shown: list[TradeoffPoint] = []
        layout = column(
            row(self.metric_box, STRETCH, ProgressStrip(self._task)),
            self._hint,
            self.chart,
            grow=self.chart,
            spacing=4,
        )
        layout.setContentsMargins(6, 6, 6, 6)
        self.setLayout(layout)
        self.metric_box.currentIndexChanged.connect(self._redraw)
        self.chart.point_clicked.connect(self._adopt)

    def show_outcome(self, outcome: Outcome) -> None:
        is_same_curve = self._outcome is not None and self._outcome.planner is outcome.planner
        self._outcome = outcome
        if not is_same_curve or not (self._is_complete or self._task.busy):
            self._points, self._is_complete = [], False

            def work(monitor: Monitor) -> None:
                for point in tradeoff_points(outcome.planner, monitor):
                    self._task.post(monitor, partial(self._add, point))

            self._task.start(work, self._finish, self._desk.show_error)
        self._redraw()

    def _finish(self, _result: None) -> None:
        self._is_complete = True
        self._redraw()

    def _add(self, point: TradeoffPoint) -> None:
        self._points = sorted([*self._points, point], key=lambda each: each.metrics.relative_quality)
        if not self._pause.isActive():
            self._pause.start()

    def _on(self, curve: str) -> list[TradeoffPoint]:
        return [point for point in self._shown if point.curve == curve]

    def _redraw(self) -> None:
        if self._outcome is None:
            return
        self._shown = self._points
        guide = _RANDOMNESS[self.metric_box.currentData()]

        def position(metrics: object) -> Point:
            values = vars(metrics)
            return 100 * values["relative_quality"], values[guide.field] * (
                100 if guide.pattern == "%" else 1
            )

        self._hint.setText(
            f"{guide.better.capitalize()} is better. To use a point's settings, click it, or choose it with "
            "the arrow keys and Enter."
        )
        self.chart.plot.setLabel("left", f"{guide.name} (%)" if guide.pattern == "%" else guide.name)
        curves = {curve: [position(point.metrics) for point in self._on(curve)] for curve in CURVES}
        self.chart.show_curves(curves, position(self._outcome.plan.drawn_metrics))

    def _adopt(self, curve: str, index: int) -> None:
        request = self._on(curve)[index].request
        settings = replace(self._desk.project.settings, randomness=request)
        self._desk.change("Change settings", partial(set_settings, settings=settings))
