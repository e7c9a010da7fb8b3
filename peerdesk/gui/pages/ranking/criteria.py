"""Asks for the weight and the scale of each criterion."""

from functools import partial

from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QWidget

from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.inputs import NumberBox, button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, row, scrolling
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.errors import InputError
from peerdesk.model.reviews import Criterion, Ends
from peerdesk.model.wording import quoted
from peerdesk.workflow.ranking.choosing_criteria import Offer, choose_criteria, offers_in, require_a_weight
from peerdesk.workflow.steps import Step

_ADVICE = (
    "A review's grade is the weighted mean of these. A weight of 0 leaves one out. Criteria on different "
    "scales are first brought onto one. If a low number is good, as for a risk, give it as the best grade."
)
_TITLES = ("Criterion", "Answers", "Weight", "Share", "Worst grade", "Best grade")


class CriteriaDialog(FormDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        self._desk, self._offers = desk, offers_in(desk.project)
        self.weights: dict[str, QDoubleSpinBox] = {}
        self.ends: dict[str, tuple[QDoubleSpinBox, QDoubleSpinBox]] = {}
        self._shares = {each.name: label(role="muted") for each in self._offers}
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        for place, title in enumerate(_TITLES):
            grid.addWidget(label(title, "heading"), 0, place)
        for line, offer in enumerate(self._offers, 1):
            for place, widget in enumerate(self._line(offer)):
                grid.addWidget(widget, line, place)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 2)
        grid.setRowStretch(len(self._offers) + 1, 1)
        area = scrolling(boxed(grid))
        area.setMinimumSize(800, min(34 * (len(self._offers) + 1), 400))
        ways = row(button("Weigh the criteria equally", partial(self._use, overall=False)), STRETCH)
        if any(each.is_overall for each in self._offers):
            ways.insertWidget(1, button("Use the overall score alone", partial(self._use, overall=True)))
        fields = [("", label(_ADVICE, wrap=True)), ("", area), ("", boxed(ways))]
        super().__init__(parent, "Criteria", fields, self._apply)
        for box in self.weights.values():
            box.valueChanged.connect(self._show_shares)
        self._show_shares()

    def _line(self, offer: Offer) -> list[QWidget]:
        weight, worst, best = NumberBox(0), NumberBox(), NumberBox()
        for box, value, title in (
            (weight, offer.weight, "Weight"),
            (worst, offer.ends.worst, "Worst grade"),
            (best, offer.ends.best, "Best grade"),
        ):
            box.setValue(value)
            box.setAccessibleName(f"{title} of {offer.name}")
        weight.setKeyboardTracking(True)
        self.weights[offer.name], self.ends[offer.name] = weight, (worst, best)
        name = label(offer.name[:160], wrap=True)
        return [name, Hint(offer.answers), weight, self._shares[offer.name], worst, best]

    def _use(self, *, overall: bool) -> None:
        for offer in self._offers:
            is_used = offer.is_overall if overall else offer.is_read and not offer.is_overall
            self.weights[offer.name].setValue(1 if is_used else 0)

    def _show_shares(self) -> None:
        total = sum(box.value() for box in self.weights.values())
        for name, box in self.weights.items():
            self._shares[name].setText(f"{box.value() / total:.0%}" if box.value() else "")

    def _apply(self) -> None:
        criteria = [self._criterion(offer) for offer in self._offers]
        require_a_weight(criteria)
        work = partial(choose_criteria, self._desk.project, criteria)
        self._desk.opener.reread("Change criteria", work, Step.RANKING)

    def _criterion(self, offer: Offer) -> Criterion:
        worst, best = (box.value() for box in self.ends[offer.name])
        if worst == best:
            raise InputError(f"The worst and the best grade of {quoted(offer.name)} are the same.")
        # A scale that was only guessed must stay free to grow with later reviews.
        shown = round(offer.ends.worst, NumberBox.DECIMALS), round(offer.ends.best, NumberBox.DECIMALS)
        ends = Ends(worst, best) if offer.has_chosen_ends or (worst, best) != shown else None
        return Criterion(offer.name, self.weights[offer.name].value(), ends)
