"""The chosen paper: why it stands where it does, and its reviews."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from peerdesk.gui.plots.steps import StepsChart
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.prose import ProsePane
from peerdesk.gui.widgets.text import Hint
from peerdesk.model.prose import Part, Style
from peerdesk.model.reviews import Review
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.ranking.methods.pooled import cause_label, noticeable_changes
from peerdesk.workflow.ranking.ranked import RankedPaper, Ranking
from peerdesk.workflow.ranking.words import after_the_discussion, in_two_sentences, why_discuss
from peerdesk.workflow.reviews.amendments import short_answers


class PaperPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = Hint()
        self.title.setProperty("role", "heading")
        self.why, self.chart = ProsePane("Why the chosen paper stands here"), StepsChart()
        self.reviews = ProsePane("The chosen paper's reviews")
        self._chart_box = boxed(column(STRETCH, self.chart, STRETCH))
        panes = row(self.why, self._chart_box, self.reviews, spacing=12)
        panes.setStretch(0, 1)
        panes.setStretch(2, 1)
        self.setLayout(column(self.title, panes, grow=panes, spacing=4))
        self.setFixedHeight(self.fontMetrics().height() * 10 + 8)

    def show_paper(self, ranking: Ranking, paper: RankedPaper, workshop: Workshop) -> None:
        self.title.setText(f"Paper {workshop.paper_label(paper.paper)}")
        parts = [Part(in_two_sentences(ranking, paper))]
        if changes_made := after_the_discussion(ranking, paper):
            parts.append(Part(f"The discussion: {changes_made}."))
        if reason := why_discuss(paper):
            parts.append(Part(f"⚑ Discuss this one. {reason}", Style.STRONG))
        self.why.show_parts(parts)
        self._chart_box.setVisible(bool(paper.changes))
        if paper.changes and paper.score is not None:
            changes, scale = noticeable_changes(ranking, paper), ranking.scale
            steps = [(cause_label(ranking, paper, cause), change) for cause, change in changes.items()]
            self.chart.show_steps(
                paper.average, steps, paper.score, scale.sign * (scale.highest - scale.lowest)
            )
        self.reviews.show_parts(_grades_then_texts(paper.reviews, workshop))


def _grades_then_texts(reviews: Sequence[Review], workshop: Workshop) -> list[Part]:
    grades, texts = [], []
    for review in reviews:
        who = workshop.reviewer_name(review.reviewer) or "An unnamed reviewer"
        grades.append(Part(f"{who} · {short_answers(review)}"))
        written = [("Comments", review.comments), *review.texts, ("Confidential", review.confidential)]
        for header, text in written:
            if text:
                texts += [Part(f"{who}: {header}", Style.HEADING), Part(text)]
    return grades + texts
