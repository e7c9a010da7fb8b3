"""Where the acceptance line is drawn, and which track is shown."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from peerdesk.gui.pages.decisions.places import ask_for_places
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.inputs import button, choice_box, count_box, fill_choices, show_number
from peerdesk.gui.widgets.layouts import row
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.wording import natural_key
from peerdesk.workflow.ranking.choosing import set_ranking_settings
from peerdesk.workflow.ranking.ranking import tracks_in
from peerdesk.workflow.ranking.view import RankingView
from peerdesk.workflow.ranking.words import NO_TRACK

_GROUPINGS = (("Rank all tracks together", False), ("Rank within each track", True))
_LONGEST_TRACK = 24


class LineControls(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.places, self.grouping, self.track = count_box(1, 99_999), choice_box(_GROUPINGS), choice_box()
        self.grouping.setAccessibleName("Rank together or within each track")
        self.track.setAccessibleName("The track to show")
        self._by_part = button("Limits by track…", partial(ask_for_places, self, desk))
        self.setLayout(
            row(
                label("Papers to accept", buddy=self.places),
                self.places,
                self.grouping,
                self.track,
                self._by_part,
            )
        )
        self.places.valueChanged.connect(
            lambda places: self._change("Change papers to accept", places=places)
        )
        self.grouping.currentIndexChanged.connect(
            lambda: self._change("Change how tracks are ranked", by_track=self.grouping.currentData())
        )

    @property
    def shown_track(self) -> str | None:
        """None is all of them."""
        track: str | None = self.track.currentData()
        return track

    def draw(self, view: RankingView) -> None:
        project, ranking = view.project, view.ranking
        settings = project.ranking_settings
        tracks = sorted(
            {each.track for each in ranking.rows} if ranking else (), key=lambda t: (not t, natural_key(t))
        )
        choices = [("Show all tracks", None), *((each[:_LONGEST_TRACK] or NO_TRACK, each) for each in tracks)]
        fill_choices(self.track, choices, self.shown_track if self.shown_track in tracks else None)
        fill_choices(self.grouping, _GROUPINGS, settings.by_track)
        is_by_track = settings.by_track and len(tracks) > 1
        for widget, is_shown in (
            (self.grouping, len(tracks) > 1),
            (self.track, len(tracks) > 1),
            (self._by_part, is_by_track),
        ):
            widget.setVisible(is_shown)
        is_a_sum = is_by_track and set(tracks) <= tracks_in(project).places.keys()
        allow_unless("This is the sum of the numbers for the tracks." if is_a_sum else "", self.places)
        given = None if is_a_sum else settings.places
        show_number(self.places, given or (ranking.places if ranking else 1))

    def _change(self, name: str, **changes: Any) -> None:
        settings = replace(self._desk.project.ranking_settings, **changes)
        self._desk.change(name, partial(set_ranking_settings, settings=settings))
