"""Asks for the places of each decision and each track."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.widgets.inputs import count_box
from peerdesk.gui.widgets.layouts import boxed, scrolling
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.round import ALL
from peerdesk.workflow.decisions.places import set_places_by_part, tracks_of

_NO_LIMIT = -1
_ADVICE = (
    "You can limit the papers for each decision and each track. Fill in only the limits that you have. A "
    "track with a limit gets its own acceptance line. To have talks and posters, name them under Workshop "
    "settings."
)


def ask_for_places(parent: QWidget, desk: Desk) -> None:
    project, grid, boxes = desk.project, QGridLayout(), {}
    labels, tracks = (*project.round.settings.accept_labels, ALL), (*tracks_of(project), ALL)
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
