"""When does calibration help? Its measured gains and losses, and Lu and Kong's experiment to play with."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QTabWidget, QWidget

from peerdesk.calibrate.experiment import Experiment
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.plots.lines import LineChart
from peerdesk.gui.widgets.dial import Dial
from peerdesk.gui.widgets.inputs import button, choice_box, count_box
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import label
from peerdesk.workflow.ranking.methods import METHOD_TITLES
from peerdesk.workflow.ranking.track_record import (
    ABOUT_THE_SIMULATIONS,
    ABOUT_THE_STUDIES,
    HOW_TO_READ,
    SIMULATIONS,
    STUDIES,
    Trial,
)

_INTRODUCTION = (
    "Two papers each get accept-or-reject votes. Noise replaces some votes by a bias, such as a known "
    "name. The chart shows how often each score puts the better paper first. Calibration gains most when "
    "the two papers' noise differs. These reviewers predict perfectly; real ones don't, and the gain can "
    "become a loss. The experiment is from Lu and Kong, NeurIPS 2023."
)
_PRIORS = (("Mostly very good or very poor", 0.5), ("Evenly spread", 1.0), ("Mostly middling", 3.0))


class ExperimentDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "When does calibration help?")
        self.prior = choice_box(_PRIORS, 1.0)
        self.bias = choice_box((("For A, against B", True), ("For both papers", False)), True)
        self.reviewers = count_box(2, 15)
        self.reviewers.setValue(3)
        self.noise = Dial(
            "Noise on paper A", "The share of A's votes that the bias decides.", 0, 0.9, as_percent=True
        )
        self.noise.show_value(0.3)
        self.chart = LineChart("Accuracy", ["Chance of the right order (%)"], "Noise on paper B (%)")
        controls = column(
            *(label("The quality of the papers", buddy=self.prior), self.prior, 6),
            *(label("Reviewers per paper", buddy=self.reviewers), self.reviewers, 6),
            *(label("Bias", buddy=self.bias), self.bias, 6, self.noise, STRETCH),
        )
        body = row(boxed(controls), self.chart, grow=self.chart, spacing=16)
        self.studies, self.simulations = _table("Study", STUDIES), _table("Committee", SIMULATIONS)
        real = column(label("Real people", "heading"), self.studies, label(ABOUT_THE_STUDIES, wrap=True))
        invented = column(
            label("Simulated committees", "heading"),
            self.simulations,
            label(ABOUT_THE_SIMULATIONS, wrap=True),
        )
        results = row(column(real, STRETCH), column(invented, STRETCH), spacing=16)
        results.setStretch(0, 3)
        results.setStretch(1, 2)
        self.tabs = QTabWidget()
        self.tabs.addTab(
            boxed(column(label(HOW_TO_READ, wrap=True), 6, results, grow=results), 12), "Gains and losses"
        )
        self.tabs.addTab(
            boxed(column(label(_INTRODUCTION, wrap=True), 6, body, grow=body), 12), "Try the idea yourself"
        )
        self.set_body(
            column(self.tabs, row(STRETCH, button("Close", self.close)), grow=self.tabs), (1060, 540)
        )
        for signal in (
            self.prior.currentIndexChanged,
            self.bias.currentIndexChanged,
            self.reviewers.valueChanged,
            self.noise.moved,
        ):
            signal.connect(self._redraw)
        self._redraw()

    def _redraw(self) -> None:
        experiment = Experiment(
            self.prior.currentData(), self.reviewers.value(), self.bias.currentData(), self.noise.value
        )
        points = {100 * noise: experiment.accuracy(noise) for noise in np.linspace(0, 0.9, 19).tolist()}
        self.chart.show_curves(
            {
                METHOD_TITLES[name]: [(x, 100 * found[name]) for x, found in points.items()]
                for name in ("surprisal", "average", "sp")
            }
        )


def _table(name: str, trials: Sequence[Trial]) -> Table:
    def gains(title: str, figures: Sequence[float | None]) -> Column:
        def emphasis(n: int) -> Emphasis | None:
            return Emphasis.ALERT if (figures[n] or 0) < 0 else None

        return Column(title, figures.__getitem__, "{:+.1f}".format, numeric=True, emphasis=emphasis)

    columns = [
        Column(name, lambda n: trials[n].name, stretch=True),
        gains("Surprisal", [each.surprisal for each in trials]),
        gains("Calibrated grade", [each.pooled for each in trials]),
    ]
    if any(figures := [each.pooled_without_predictions for each in trials]):
        columns.append(gains("Without predictions", figures))
    table = Table(name, sortable=False)
    table.fill(columns, trials)
    table.setFixedHeight(table.verticalHeader().defaultSectionSize() * (len(STUDIES) + 1) + 12)
    return table
