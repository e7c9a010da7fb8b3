"""The three plain choices that lead the step. Their costs fill in as they are solved."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import Button
from peerdesk.gui.widgets.layouts import column
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness
from peerdesk.workflow.assignment.presets import PRESET_NAMES, Preset, presets_for
from peerdesk.workflow.project import Project


class PresetCard(Button):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.preset: Preset | None = None
        self._name, self._title, self.details = name, label(name, "heading"), label()
        self.setCheckable(True)
        self.setAccessibleName(name)
        self.setProperty("role", "choice")
        layout = column(self._title, self.details, spacing=0)
        layout.setContentsMargins(10, 4, 4, 4)
        self.setLayout(layout)
        for each in (self._title, self.details):
            each.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 2 + 12)
        self.show_preset(None)

    def show_preset(self, preset: Preset | None) -> None:
        self.preset = preset
        self.details.setText(preset.words if preset else "Calculating…")
        self.setAccessibleDescription(self.details.text())

    def mark(self, request: Randomness) -> None:
        is_chosen = self.preset is not None and self.preset.request == request
        self.setChecked(is_chosen)
        self._title.setText(f"{'●' if is_chosen else '○'} {self._name}")


class PresetCards(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._task, self._request = Task(self), Randomness()
        self._asked: object = None
        self.cards = {name: PresetCard(name) for name in PRESET_NAMES}
        self.setLayout(column(*self.cards.values(), spacing=4))
        for card in self.cards.values():
            card.clicked.connect(partial(self._choose, card))

    def show_project(self, project: Project, *, may_solve: bool) -> None:
        """They wait for the chair's own request, which then has the machine to itself."""
        self._request = project.settings.randomness
        wanted = project.workshop.fingerprint, replace(project.settings, randomness=Randomness())
        if wanted != self._asked and may_solve:
            self._asked = wanted
            self._start(project)
        elif wanted != self._asked:
            self.stop()
        allow_unless(
            "" if wanted == self._asked else "These choices wait for the first result.", *self.cards.values()
        )
        self._mark()

    def stop(self) -> None:
        self._asked = None
        self._task.cancel()

    def _start(self, project: Project) -> None:
        def work(monitor: Monitor) -> None:
            for preset in presets_for(project, monitor):
                self._task.post(monitor, partial(self._add, preset))

        for card in self.cards.values():
            card.show_preset(None)
        self._task.start(work, lambda _: None, lambda _: self._give_up())

    def _give_up(self) -> None:
        for name, card in self.cards.items():
            card.show_preset(card.preset or Preset(name, None))

    def _add(self, preset: Preset) -> None:
        self.cards[preset.name].show_preset(preset)
        self._mark()

    def _mark(self) -> None:
        for card in self.cards.values():
            card.mark(self._request)

    def _choose(self, card: PresetCard, _is_checked: bool = False) -> None:
        if card.preset and card.preset.request:
            self.chosen.emit(card.preset.request)
        self._mark()
