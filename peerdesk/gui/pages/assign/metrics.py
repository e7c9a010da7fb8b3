"""The table of metrics: the chosen method beside the other two."""

from functools import partial

from PySide6.QtCore import Qt

from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.model.settings import METHOD_NAMES
from peerdesk.workflow.assignment.words import METRIC_GUIDES, RANDOMNESS_GUIDES, metrics_title
from peerdesk.workflow.project import Outcome

_GUIDES = METRIC_GUIDES[0], *RANDOMNESS_GUIDES


class MetricsTable(Table):
    def __init__(self) -> None:
        super().__init__("Metrics", sortable=False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 2)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_outcome(self, outcome: Outcome) -> None:
        def value(method: str, row: int) -> str:
            guide, plan = _GUIDES[row], outcome.plans.get(method)
            return guide.text(getattr(plan.drawn_metrics, guide.field)) if plan else "–"

        def emphasis(method: str, _row: int) -> Emphasis:
            return Emphasis.STRONG if method == outcome.method else Emphasis.MUTED

        basis = "the same share of the best fit" if outcome.settings.randomness.target else "the same Q"
        hint = f"The chosen method is in bold. PLRA and PM are compared at {basis}."
        columns = [
            Column(
                metrics_title(outcome),
                lambda row: _GUIDES[row].name,
            ),
            *(
                Column(
                    name, partial(value, method), numeric=True, hint=hint, emphasis=partial(emphasis, method)
                )
                for method, name in reversed(METHOD_NAMES.items())
            ),
            Column("Better", lambda row: _GUIDES[row].better),
            Column("Meaning", lambda row: _GUIDES[row].meaning, stretch=True),
        ]
        self.fill(columns, _GUIDES)
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + self.verticalHeader().length() + 2)
