"""When does calibration help? Lu and Kong's experiment, to play with."""

import numpy as np
from PySide6.QtWidgets import QWidget

from peerdesk.calibrate.experiment import Experiment
from peerdesk.gui.dialogs.dialog import Dialog
from peerdesk.gui.plots.lines import LineChart
from peerdesk.gui.widgets.dial import Dial
from peerdesk.gui.widgets.inputs import button, choice_box, count_box
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.text import label
from peerdesk.workflow.ranking.methods import METHOD_TITLES

_INTRODUCTION = (
    "Two papers each get accept-or-reject votes. Noise replaces some votes by a bias, such as a known "
    "name. The chart shows how often each score puts the better paper first. Calibration gains most when "
    "the two papers' noise differs. These reviewers predict perfectly; with real ones the gain is smaller."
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
        self.chart = LineChart("Accuracy", "Chance of the right order (%)", "Noise on paper B (%)")
        controls = column(
            *(label("Papers' quality (the prior)", buddy=self.prior), self.prior, 6),
            *(label("Reviewers a paper", buddy=self.reviewers), self.reviewers, 6),
            *(label("Bias", buddy=self.bias), self.bias, 6, self.noise, STRETCH),
        )
        body = row(boxed(controls), self.chart, grow=self.chart, spacing=16)
        source = label("The experiment of Lu and Kong, NeurIPS 2023.", "muted")
        layout = column(
            label(_INTRODUCTION, wrap=True),
            6,
            body,
            row(source, STRETCH, button("Close", self.close)),
            grow=body,
        )
        self.set_body(layout, (900, 540))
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
