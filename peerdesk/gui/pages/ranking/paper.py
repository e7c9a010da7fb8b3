"""The chosen paper: why it stands where it does, and its reviews."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from peerdesk.gui.pages.shared_columns import review_columns
from peerdesk.gui.plots.steps import StepsChart
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.prose import ProsePane
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column
from peerdesk.model.prose import Part, Style
from peerdesk.model.reviews import Criterion, Review
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.ranking.methods.pooled import cause_label, noticeable_changes
from peerdesk.workflow.ranking.ranked import RankedPaper, Ranking
from peerdesk.workflow.ranking.words import doubts, movement, reasons


class PaperPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.why, self.chart = ProsePane("Why the chosen paper stands here"), StepsChart()
        self.reviews = Table("The chosen paper's reviews")
        self._chart_box = boxed(column(STRETCH, self.chart, STRETCH))
        layout = row(self.why, self._chart_box, self.reviews, spacing=12)
        layout.setStretch(0, 4)
        layout.setStretch(2, 5)
        self.setLayout(layout)
        self.setFixedHeight(self.fontMetrics().height() * 9 + 8)

    def show_paper(self, ranking: Ranking, paper: RankedPaper, workshop: Workshop) -> None:
        title = workshop.title_of(paper.paper)
        sentences = movement(ranking, paper), doubts(paper), reasons(ranking, paper)
        parts = [Part(f"{paper.paper}: {title}" if title else f"Paper {paper.paper}", Style.STRONG)]
        if paper.flags:
            parts.append(Part(f"⚑ To discuss: {', '.join(paper.flags)}.", Style.ALERT))
        self.why.show_parts([*parts, Part(" ".join(filter(None, sentences)))])
        self._chart_box.setVisible(bool(paper.changes))
        if paper.changes and paper.score is not None:
            changes, scale = noticeable_changes(ranking, paper), ranking.scale
            steps = [(cause_label(ranking, paper, cause), change) for cause, change in changes.items()]
            self.chart.show_steps(
                paper.average, steps, paper.score, scale.sign * (scale.highest - scale.lowest)
            )
        columns, keys = review_columns(workshop, paper.reviews)
        filled = [each for each in columns[2:] if any(map(each.text, range(len(keys))))]
        self.reviews.fill([columns[1], *filled, *_criterion_columns(ranking.criteria, paper.reviews)], keys)


def _criterion_columns(criteria: Sequence[Criterion], reviews: Sequence[Review]) -> list[Column]:
    answers = [dict(review.criteria) for review in reviews]

    def answer(name: str, number: int) -> str:
        return answers[number].get(name, "")

    names = (criterion.name for criterion in criteria if any(criterion.name in each for each in answers))
    return [Column(name[:24], partial(answer, name), numeric=True, hint=name) for name in names]
