"""What the Data step shows."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from peerdesk.files.notices import Notice
from peerdesk.files.read.table import Table
from peerdesk.workflow.chairs.naming import what_is_due
from peerdesk.workflow.data.cards import CardView, card_view
from peerdesk.workflow.data.conflicts import (
    Line,
    conflict_lines,
    reviewers_to_check,
    unchecked,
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
    conflicts: Sequence[Line]
    to_check: Set[int]
    """The reviewers with a possible conflict, or whose own words the chair has not read."""
    unchecked: str
    copy_due: str


def data_view(project: Project, earlier: DataView | None) -> DataView:
    cards = earlier.cards if earlier else {}
    return DataView(
        project,
        data_summary(project),
        {table: cards.get(table) or card_view(table) for table in project.reading.tables},
        notes_about(project),
        conflict_lines(project),
        reviewers_to_check(project),
        unchecked(project),
        what_is_due(project),
    )
