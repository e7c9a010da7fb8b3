"""The places of each decision and each track: how full they are, and the question for their limits."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QScrollArea, QWidget

from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.inputs import count_box
from peerdesk.gui.widgets.layouts import boxed, scrolling
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.round import ALL, PlaceKey
from peerdesk.model.wording import shortened
from peerdesk.workflow.decisions.places import Count, set_places_by_part, tracks_of

_NO_LIMIT = -1
_MOST_TRACKS = 4
_ADVICE = (
    "You can limit the papers for each decision and each track. Fill in only the limits that you have. A "
    "track with a limit gets its own acceptance line. To have talks and posters, name them under Workshop "
    "settings."
)


class PlacesTable(QScrollArea):
    """It is as large as its cells, and scrolls only with many tracks."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self._role = role
        self.cells: dict[PlaceKey, QLabel] = {}
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setAccessibleName("Places")

    def show_counts(self, counts: Mapping[PlaceKey, Count]) -> None:
        labels, tracks = (list(dict.fromkeys(key[side] for key in counts)) for side in (0, 1))
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(0)
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        for place, name in enumerate(labels, 1):
            grid.addWidget(label(shortened(name, 16) or "Accepted", "muted"), 0, place, right)
        for line, track in enumerate(tracks if len(tracks) > 1 else (), 1):
            grid.addWidget(label(shortened(track, 20) or "All tracks", "muted"), line, 0)
        self.cells = {key: label(str(count), self._role) for key, count in counts.items()}
        for (name, track), cell in self.cells.items():
            grid.addWidget(cell, tracks.index(track) + 1, labels.index(name) + 1, right)
        self.setWidget(table := boxed(grid))
        table.ensurePolished()
        size = table.sizeHint()
        most = size.height() * (_MOST_TRACKS + 2) // (len(tracks) + 1)
        bar = self.verticalScrollBar().sizeHint().width() if size.height() > most else 0
        self.setFixedSize(size.width() + bar, min(size.height(), most))


def ask_for_places(parent: QWidget, desk: Desk) -> None:
    project, grid, boxes = desk.project, QGridLayout(), {}
    settings, tracks = project.round.settings, (*tracks_of(project), ALL)
    labels = *settings.accept_labels, ALL, *settings.waiting_labels
    for line, track in enumerate(tracks, 1):
        grid.addWidget(label(track or "All tracks"), line, 0)
        for place, name in enumerate(labels, 1):
            if line == 1:
                grid.addWidget(label(name or "Accepted in all", "heading"), 0, place)
            if name or track:
                box = boxes[name, track] = count_box(_NO_LIMIT, 99_999, "no limit")
                box.setValue(project.round.places.get((name, track), _NO_LIMIT))
                box.setAccessibleName(f"{name or 'Accepted'} in {track or 'all tracks'}")
                grid.addWidget(box, line, place)
    grid.setRowStretch(len(tracks) + 1, 1)

    def accept() -> None:
        places = {key: box.value() for key, box in boxes.items() if box.value() != _NO_LIMIT}
        desk.apply("Change papers to accept", partial(set_places_by_part, places=places))

    area = scrolling(boxed(grid))
    area.setMinimumSize(min(130 * (len(labels) + 1), 1000), min(36 * (len(tracks) + 1), 420))
    FormDialog(parent, "Papers to accept", [("", label(_ADVICE, wrap=True)), ("", area)], accept).open()
