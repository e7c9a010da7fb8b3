"""How the grades are read and ranked. These choices are always on show."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QLayout, QWidget

from peerdesk.gui.widgets.inputs import choice_box, count_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.model.ledger import Origin
from peerdesk.model.reviews import RankingSettings, Scale
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.methods import METHOD_TITLES, METHODS
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.scale import settle_scale, stated_scale
from peerdesk.workflow.ranking.score_column import score_columns

_DIRECTIONS = (("Higher", False), ("Lower", True))
_WEIGHTS = (("Ignore", 0.0), ("Remove half", 0.5), ("Remove all", 1.0))
_WEIGHT_HINT = (
    "Reviewers may expect support for a paper because of a bias, or because it is good. No sheet can tell "
    "which, so the pooled grade removes half of it."
)


_COLUMN_IS_FIXED = "You have collected reviews, and their grades go with this column."


class RankingControls(QWidget):
    changed = Signal(object)
    scale_changed = Signal(object)
    column_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._settings, self._scale = RankingSettings(), Scale()
        self.score_column, self.accept_from, self.method = choice_box(), choice_box(), choice_box()
        self.direction = choice_box(_DIRECTIONS)
        self.weight = choice_box(_WEIGHTS)
        self.weight.setToolTip(tooltip(_WEIGHT_HINT))
        self.lowest, self.highest = (
            QDoubleSpinBox(minimum=-9999, maximum=9999, decimals=1) for _ in range(2)
        )
        for choices in (self.score_column, self.accept_from):
            choices.setMaximumWidth(self.fontMetrics().height() * 12)
        self.places = count_box(1, 99_999)

        def titled(title: str, box: QWidget) -> QLayout:
            return column(label(title, "muted", buddy=box), box, spacing=1)

        self.setLayout(
            row(
                *(
                    titled("Score column", self.score_column),
                    titled("Scale from", self.lowest),
                    titled("to", self.highest),
                ),
                *(titled("Better is", self.direction), titled("Accept from", self.accept_from), STRETCH),
                *(
                    titled("Method", self.method),
                    titled("Expected support", self.weight),
                    titled("Places", self.places),
                ),
            )
        )
        for box in (self.lowest, self.highest):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._change_ends)
        self.score_column.currentIndexChanged.connect(
            lambda: self.column_chosen.emit(self.score_column.currentData())
        )
        self.direction.currentIndexChanged.connect(
            lambda: self._change_scale(lower_is_better=self.direction.currentData(), accept_from=None)
        )
        self.accept_from.currentIndexChanged.connect(
            lambda: self._change_scale(accept_from=self.accept_from.currentData())
        )
        self.method.currentIndexChanged.connect(lambda: self._change(method=self.method.currentData()))
        self.weight.currentIndexChanged.connect(
            lambda: self._change(expectation_weight=self.weight.currentData())
        )
        self.places.valueChanged.connect(lambda places: self._change(places=places))

    def show_settings(self, project: Project, ranking: Ranking | None) -> None:
        settings = self._settings = project.ranking_settings
        reviews, grading = project.reviews, project.ledger.grading
        self._scale = grading.chosen.scale
        scale = settle_scale(reviews, self._scale, stated_scale(grading))
        chosen, headers = score_columns(project)
        fill_choices(
            self.score_column, [(header[:30], header) for header in headers] or [("the only one", "")], chosen
        )
        has_collected = bool(project.ledger.graded(Origin.COLLECTED))
        self.score_column.setEnabled(len(headers) > 1 and not has_collected)
        self.score_column.setToolTip(tooltip(_COLUMN_IS_FIXED if has_collected else ""))
        words = {review.grade: review.label for review in reviews if review.label}
        grades = sorted({*scale.grades, scale.accept_from})
        fill_choices(
            self.accept_from,
            [(words.get(grade, f"{grade:g}")[:24], grade) for grade in grades],
            scale.accept_from,
        )
        fill_choices(self.direction, _DIRECTIONS, scale.lower_is_better)
        fill_choices(self.method, [(name, key) for key, name in METHOD_TITLES.items()], settings.method)
        fill_choices(self.weight, _WEIGHTS, settings.expectation_weight)
        self.weight.setEnabled(
            ranking is not None
            and METHODS[ranking.method].weighs_expectation
            and ranking.rows[0].surprisal is not None
        )
        with QSignalBlocker(self.lowest), QSignalBlocker(self.highest), QSignalBlocker(self.places):
            self.lowest.setValue(scale.lowest)
            self.highest.setValue(scale.highest)
            self.places.setValue(settings.places or (ranking.places if ranking else 1))

    def _change_ends(self) -> None:
        is_scale = self.lowest.value() < self.highest.value()
        self._change_scale(
            **({"lowest": self.lowest.value(), "highest": self.highest.value()} if is_scale else {})
        )

    def _change_scale(self, **changes: Any) -> None:
        self.scale_changed.emit(replace(self._scale, **changes))

    def _change(self, **changes: Any) -> None:
        self.changed.emit(replace(self._settings, **changes))
