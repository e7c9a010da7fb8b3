"""What the Data step shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from peerdesk.files.notices import Notice
from peerdesk.files.read.table import Table
from peerdesk.model.evidence import Declaration
from peerdesk.workflow.data.cards import CardView, card_view
from peerdesk.workflow.data.possible_conflicts import (
    Doubt,
    open_doubts,
    settled_doubts,
    unmatched_declarations,
)
from peerdesk.workflow.data.warnings import notes_about
from peerdesk.workflow.data.words import data_summary
from peerdesk.workflow.project import Project


@dataclass(frozen=True, eq=False)
class DataView:
    project: Project
    summary: str
    cards: Mapping[Table, CardView]
    notes: Sequence[Notice]
    doubts: Sequence[Doubt]
    """The open ones come first."""
    unmatched: Sequence[Declaration]

    @property
    def open_doubts(self) -> int:
        return sum(doubt.verdict is None for doubt in self.doubts)


def data_view(project: Project, earlier: DataView | None) -> DataView:
    cards = earlier.cards if earlier else {}
    return DataView(
        project,
        data_summary(project),
        {table: cards.get(table) or card_view(table) for table in project.reading.tables},
        notes_about(project),
        [*open_doubts(project), *settled_doubts(project)],
        unmatched_declarations(project),
    )
