"""What every page may ask of the window: the workspace, and the work that steps share."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from peerdesk.gui.import_lock import wait_for_libraries
from peerdesk.gui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from peerdesk.gui.workspace.co_chairs import CoChairs
    from peerdesk.gui.workspace.exporter import Exporter
    from peerdesk.gui.workspace.opener import Opener
    from peerdesk.workflow.ranking.ranking import Ranker


class Desk(Workspace):
    """Its helpers load on first use, so that the first window waits for none of them."""

    @cached_property
    def opener(self) -> Opener:
        wait_for_libraries()
        from peerdesk.gui.workspace.opener import Opener

        return Opener(self)

    @cached_property
    def exporter(self) -> Exporter:
        wait_for_libraries()
        from peerdesk.gui.workspace.exporter import Exporter

        return Exporter(self)

    @property
    def co_chairs(self) -> CoChairs:
        return self.opener.co_chairs

    @cached_property
    def ranker(self) -> Ranker:
        wait_for_libraries()
        from peerdesk.workflow.ranking.ranking import Ranker

        return Ranker()
