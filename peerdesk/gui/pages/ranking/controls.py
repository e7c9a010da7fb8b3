"""How the grades are read and calibrated. All but the method wait behind the disclosure."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import NumberBox, check_box, choice_box, fill_choices, show_number
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.ledger import Origin
from peerdesk.model.reviews import Ends
from peerdesk.workflow.data.importing import choose_score_column
from peerdesk.workflow.ranking.choosing import chosen_scale, set_ranking_settings, set_scale
from peerdesk.workflow.ranking.methods import AUTOMATIC, METHODS
from peerdesk.workflow.ranking.ranked import POOLED
from peerdesk.workflow.ranking.scale import SettledScale
from peerdesk.workflow.ranking.view import RankingView
from peerdesk.workflow.ranking.words import grade_text
from peerdesk.workflow.steps import Step

_DIRECTIONS = (("Higher", False), ("Lower", True))
_WEIGHTS = (("Do not correct", 0.0), ("Correct by half", 0.5), ("Correct in full", 1.0))
_WEIGHT_HINT = (
    "Reviewers may expect others to like a paper because of a bias, or because it is good. No sheet can tell "
    "which, so PeerDesk usually takes off half of what they expected. It does this only for a paper "
    "that has both an accept and a reject."
)
_CONFIDENCE_HINT = "The most confident review counts five times as much as the least confident one."
_TOPIC_HINT = (
    "A reviewer who was given the papers of a strong topic only looks lenient. With this on, papers that "
    "share reviewers are taken to be a little alike."
)
_COLUMN_IS_FIXED = "You have collected reviews, and their grades belong to this column."
_MOST_STEPS = 20
_NO_PREDICTIONS = "Your review form did not ask reviewers to predict what the others will say."


class RankingControls(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.score_column, self.accept_from, self.method = choice_box(), choice_box(), choice_box()
        self.direction, self.weight = choice_box(_DIRECTIONS), choice_box(_WEIGHTS)
        self.lowest, self.highest, self.least_sure, self.most_sure = (NumberBox() for _ in range(4))
        self.confidence = check_box("A confident review counts more")
        self.topics = check_box("Allow for strong and weak topics")
        for widget, hint in (
            (self.weight, _WEIGHT_HINT),
            (self.confidence, _CONFIDENCE_HINT),
            (self.topics, _TOPIC_HINT),
        ):
            widget.setToolTip(tooltip(hint))
        for choices in (self.score_column, self.accept_from):
            choices.setMaximumWidth(self.fontMetrics().height() * 12)
        self.method.setAccessibleName("The method of the ranking")
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        def titled(title: str, box: QWidget) -> QLayout:
            return column(label(title, "muted", buddy=box), box, spacing=1)

        grades = row(
            titled("Column of the grade", self.score_column),
            titled("Scale from", self.lowest),
            titled("to", self.highest),
            titled("Better is", self.direction),
            titled("Accept starts at", self.accept_from),
        )
        method = titled("Bias that the predictions show", self.weight)
        self._confidence_ends = boxed(
            row(
                *(label("Least sure", "muted", buddy=self.least_sure), self.least_sure),
                *(label("Most sure", "muted", buddy=self.most_sure), self.most_sure),
            )
        )
        options = row(self.confidence, self._confidence_ends, 16, self.topics, STRETCH)
        self.setLayout(column(row(grades, STRETCH, method), options, spacing=4))

    def _connect(self) -> None:
        for box in (self.lowest, self.highest):
            box.valueChanged.connect(self._change_ends)
        for box in (self.least_sure, self.most_sure):
            box.valueChanged.connect(self._change_confidence_ends)
        self.score_column.currentIndexChanged.connect(self._choose_column)
        self.direction.currentIndexChanged.connect(
            lambda: self._change_scale(lower_is_better=self.direction.currentData(), accept_from=None)
        )
        self.accept_from.currentIndexChanged.connect(
            lambda: self._change_scale(accept_from=self.accept_from.currentData())
        )
        self.method.currentIndexChanged.connect(lambda: self.choose_method(self.method.currentData()))
        self.weight.currentIndexChanged.connect(
            lambda: self._change(expectation_weight=self.weight.currentData())
        )
        self.confidence.clicked.connect(lambda is_on: self._change(weigh_confidence=is_on))
        self.topics.clicked.connect(lambda is_on: self._change(topic_effects=is_on))

    def draw(self, view: RankingView, scale: SettledScale) -> None:
        project, ranking, settings = view.project, view.ranking, view.project.ranking_settings
        self._show_source(view)
        self._show_scale(view, scale)
        has_predictions = any(each.prediction is not None or each.distribution for each in project.reviews)
        chosen = settings.method
        if chosen == AUTOMATIC:
            chosen = ranking.method if ranking else POOLED
        offered = [
            key
            for key, each in METHODS.items()
            if has_predictions or key == chosen or not each.needs_predictions
        ]
        fill_choices(self.method, [(METHODS[key].title, key) for key in offered], chosen)
        fill_choices(self.weight, _WEIGHTS, settings.expectation_weight)
        is_pooled = ranking is not None and ranking.method == POOLED
        not_pooled = "" if is_pooled else "This is only for the calibrated grade."
        allow_unless(not_pooled or ("" if has_predictions else _NO_PREDICTIONS), self.weight)
        self.confidence.setChecked(settings.weigh_confidence)
        has_confidence = any(each.confidence for each in project.reviews)
        allow_unless(
            not_pooled or ("" if has_confidence else "No review gives a confidence."), self.confidence
        )
        self.topics.setChecked(settings.topic_effects)
        allow_unless(not_pooled, self.topics)
        ends = settings.confidence_ends or (ranking.confidence_ends if ranking else None)
        self._confidence_ends.setVisible(ends is not None)
        is_unused = "" if settings.weigh_confidence else "The confidence of a review is not used now."
        allow_unless(not_pooled or is_unused, self._confidence_ends)
        if ends:
            show_number(self.least_sure, ends.worst)
            show_number(self.most_sure, ends.best)

    def _show_source(self, view: RankingView) -> None:
        project, chosen, headers = view.project, view.score_column, view.score_columns
        choices = [(header[:30], header) for header in headers]
        if view.ranks_by_criteria:
            choices, chosen = [*choices, ("The criteria", "")], ""
        fill_choices(self.score_column, choices or [("The overall score", "")], chosen)
        has_collected = bool(project.ledger.graded(Origin.COLLECTED))
        is_the_only_one = "" if len(choices) > 1 else "The reviews have only this column of grades."
        allow_unless(is_the_only_one or (_COLUMN_IS_FIXED if has_collected else ""), self.score_column)

    def _show_scale(self, view: RankingView, scale: SettledScale) -> None:
        words = {review.grade: review.label for review in view.project.reviews if review.label}
        grades = set(scale.grades)
        if view.ranks_by_criteria:
            length = scale.highest - scale.lowest
            count = round(2 * length) if 2 * length <= _MOST_STEPS and length % 0.5 == 0 else _MOST_STEPS
            words, grades = {}, {scale.lowest + length * step / count for step in range(count + 1)}
        choices = [
            (words.get(each, grade_text(each))[:24], each) for each in sorted({*grades, scale.accept_from})
        ]
        fill_choices(self.accept_from, choices, scale.accept_from)
        fill_choices(self.direction, _DIRECTIONS, scale.lower_is_better)
        show_number(self.lowest, scale.lowest)
        show_number(self.highest, scale.highest)

    def choose_method(self, method: str) -> None:
        self._change(method=method)

    def _choose_column(self) -> None:
        if header := self.score_column.currentData():
            work = partial(choose_score_column, self._desk.project, header)
            self._desk.opener.reread("Choose score column", work, Step.RANKING)

    def _change_ends(self) -> None:
        is_scale = self.lowest.value() < self.highest.value()
        self._change_scale(
            **({"lowest": self.lowest.value(), "highest": self.highest.value()} if is_scale else {})
        )

    def _change_confidence_ends(self) -> None:
        # The two are equal for a moment while the chair swaps them.
        if self.least_sure.value() != self.most_sure.value():
            self._change(confidence_ends=Ends(self.least_sure.value(), self.most_sure.value()))

    def _change_scale(self, **changes: Any) -> None:
        scale = replace(chosen_scale(self._desk.project), **changes)
        self._desk.change("Change scale", partial(set_scale, scale=scale))

    def _change(self, **changes: Any) -> None:
        settings = replace(self._desk.project.ranking_settings, **changes)
        self._desk.change("Change ranking settings", partial(set_ranking_settings, settings=settings))
