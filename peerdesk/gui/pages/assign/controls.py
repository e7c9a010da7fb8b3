"""The Assign step's settings: loads, method and dials."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from peerdesk.gui.dialogs.rules import ask_for_rules
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.dial import Dial
from peerdesk.gui.widgets.inputs import button, check_box, choice_box, count_box, fill_choices, show_number
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.text import label, tooltip
from peerdesk.model.settings import DEFAULT_STRENGTH, MAX_STRENGTH, Loads, Randomness, Settings
from peerdesk.workflow.assignment.words import load_sentence, rule_names
from peerdesk.workflow.project import Outcome

_AUTOMATIC = -1
_METHODS = (
    ("Spread the chances (PM)", "pm"),
    ("Only limit the chances (PLRA)", "plra"),
    ("Best match, no randomness", "best"),
)
_DISCLOSURE = {False: "▸ More", True: "▾ More"}
_METHOD_HINTS = {
    "pm": "All the reviewers who fit a paper about equally well get a chance.",
    "plra": "This finds the best fit in which no pairing is more likely than Q.",
    "best": "This finds the best fit. Anybody who knows the bids can predict it.",
}


class AssignControls(QWidget):
    """The dial that the chair moved last is the one that holds; the others show what follows from it."""

    changed = Signal(object)
    """A function of the settings, since those on screen may be a moment behind the project's."""
    released = Signal()

    def __init__(self, *more: QWidget) -> None:
        """`more` waits behind the disclosure, with the strength."""
        super().__init__()
        self._settings = Settings()
        self.drag: object = None
        """Stands for the drag in progress, if any."""
        self._rules = button("", self._edit_rules)
        self.per_paper = count_box(1, 999)
        self.min_load, self.max_load = (count_box(_AUTOMATIC, 99_999, "auto") for _ in range(2))
        self.method, self.exponential = choice_box(_METHODS), check_box("Use the exponential form of PM")
        self.method.setAccessibleName("Method")
        self.quality = Dial(
            "Share of the best fit to keep",
            "Fit says how well the reviewers suit their papers. PeerDesk chooses Q and the strength to keep "
            "this share of it.",
            0.5,
            1,
            as_percent=True,
        )
        self.q = Dial(
            "Highest chance of any pairing (Q)",
            "No reviewer gets any paper with a higher chance. 0.5 means 50%, and you can type either.",
            0.001,
            1,
        )
        self.strength = Dial(
            "How evenly to spread (strength)",
            "A higher number makes the chances more even, but the fit a little worse.",
            0,
            1,
        )
        self._loads_hint, self._mode_hint = (label(role="muted", wrap=True) for _ in range(2))
        self._floor_hint = label(role="muted")
        self._even_share = 0
        self._more = boxed(column(self.strength, self.exponential, self._mode_hint, *more, spacing=6))
        self._disclosure = button("", lambda: self.show_more(self._more.isHidden()))
        self.show_more(False)
        loads = (
            row(label(text, buddy=box), STRETCH, box)
            for text, box in (
                ("Reviewers per paper", self.per_paper),
                ("Minimum load", self.min_load),
                ("Maximum load", self.max_load),
            )
        )
        dials = self.method, self.quality, self.q, self._floor_hint
        ends = row(self._disclosure, STRETCH, self._rules), self._more
        self.setLayout(column(*loads, self._loads_hint, 4, *dials, *ends, spacing=4))
        for box in (self.per_paper, self.min_load, self.max_load):
            box.setFixedWidth(self.q.box.minimumWidth())
            box.valueChanged.connect(self._change_loads)
        self.method.currentIndexChanged.connect(self._change_method)
        self.exponential.clicked.connect(self._change_method)
        self.quality.moved.connect(lambda share: self._change(quality=share, q=None, strength=None))
        self.q.moved.connect(self._change_dials)
        self.strength.moved.connect(self._change_dials)
        for dial in (self.quality, self.q, self.strength):
            dial.slider.sliderPressed.connect(self._start_drag)
            dial.slider.sliderReleased.connect(self._end_drag)

    def show_more(self, is_shown: bool) -> None:
        self._disclosure.setText(_DISCLOSURE[is_shown])
        self._more.setVisible(is_shown)

    def _start_drag(self) -> None:
        self.drag = object()

    def _end_drag(self) -> None:
        self.drag = None
        self.released.emit()

    def _edit_rules(self) -> None:
        ask_for_rules(
            self, self._settings.rules, lambda rules: self.changed.emit(partial(replace, rules=rules))
        )

    def show_settings(self, settings: Settings, outcome: Outcome | None, sketch: Outcome | None) -> None:
        self._settings = settings
        request, loads = settings.randomness, settings.loads
        for box, value in zip(
            (self.per_paper, self.min_load, self.max_load), vars(loads).values(), strict=True
        ):
            show_number(box, _AUTOMATIC if value is None else value)
        fill_choices(self.method, _METHODS, request.method)
        self.exponential.setChecked(request.perturbation == "exponential")
        self.strength.set_range(0, MAX_STRENGTH[request.perturbation])
        plan = sketch.plan if sketch else outcome.plan if outcome else None
        self.quality.show_value(request.target or (plan.metrics.relative_quality if plan else 1))
        self.q.show_value(request.q or (plan.q if plan else 1))
        tuned_strength = plan.strength if plan else DEFAULT_STRENGTH
        self.strength.show_value(tuned_strength if request.strength is None else request.strength)
        allow_unless(
            "Best match has no randomness." if request.method == "best" else "", self.quality, self.q
        )
        allow_unless(
            "" if request.method == "pm" else "Only the method PM spreads the chances.",
            self.strength,
            self.exponential,
        )
        lowest = outcome.lowest_q if outcome and request.method != "best" else None
        self.q.slider.mark_impossible_below(lowest or 0)
        self._floor_hint.setText(f"Q cannot be lower than {lowest:g}." if lowest else "")
        self._even_share = plan.instance.max_load.shared if plan else 0
        self._loads_hint.setText(
            load_sentence(outcome)
            if outcome
            else 'With "auto", everybody gets about the same number of papers.'
        )
        rules = rule_names(settings.rules)
        self._rules.setText(f"Panel rules ({len(rules)})…" if rules else "Panel rules…")
        self._rules.setToolTip(tooltip("\n".join(rules)))
        self.method.setToolTip(tooltip(_METHOD_HINTS[request.method]))
        self._mode_hint.setText(_mode_hint(request))

    def _change_loads(self) -> None:
        before = self._settings.loads
        least, most = (
            None if box.value() == _AUTOMATIC else box.value() for box in (self.min_load, self.max_load)
        )
        if most == 0:
            # The step between "auto" and 1: nobody means a maximum of 0 for everybody.
            most = (self._even_share or 1) if before.max_load is None else None
        if least is not None and most is not None and least > most:
            least = most = least if least != before.min_load else most
        self.changed.emit(partial(replace, loads=Loads(self.per_paper.value(), least, most)))

    def _change_method(self) -> None:
        method = self.method.currentData()
        perturbation = "exponential" if method == "pm" and self.exponential.isChecked() else "quadratic"
        strength = self._settings.randomness.strength
        strength = strength and min(strength, MAX_STRENGTH[perturbation])
        self._change(method=method, perturbation=perturbation, strength=strength)

    def _change_dials(self) -> None:
        is_pm = self._settings.randomness.method == "pm"
        self._change(quality=None, q=self.q.value, strength=self.strength.value if is_pm else None)

    def _change(self, **changes: Any) -> None:
        self.changed.emit(lambda now: replace(now, randomness=replace(now.randomness, **changes)))


def _mode_hint(request: Randomness) -> str:
    if request.method == "best":
        return ""
    dials, them = ("Q and the strength", "them") if request.method == "pm" else ("Q", "it")
    if request.target:
        return f"PeerDesk chooses {dials} for you. You can also set {them} yourself."
    return f"PeerDesk now keeps {dials} fixed. Move the first slider to let PeerDesk choose {them} again."
