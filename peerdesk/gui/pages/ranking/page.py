"""The Ranking step."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from peerdesk.gui.dialogs.files import TABLES
from peerdesk.gui.pages.page import Page
from peerdesk.gui.pages.ranking.columns import ranking_columns
from peerdesk.gui.pages.ranking.controls import RankingControls
from peerdesk.gui.pages.shared_columns import review_columns
from peerdesk.gui.plots.leniency import LeniencyChart
from peerdesk.gui.plots.slope import SlopeChart
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import boxed, column, keep_room_when_hidden, row, split
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.reviews import RankingSettings, Scale
from peerdesk.workflow.data.answering import step_with_questions, why_incomplete
from peerdesk.workflow.data.importing import choose_score_column
from peerdesk.workflow.ranking.choosing import confirm_scale, set_ranking_settings, set_scale
from peerdesk.workflow.ranking.export import export_ranking
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.words import LIMITS, explanation, ranking_summary


class RankingPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Ranking", "What did calibration change, and why?")
        self._ranker = desk.ranker
        self._drawn_from: object = None
        self.controls, self.banner, self.summary = (
            RankingControls(),
            Banner(),
            label(role="heading", wrap=True),
        )
        self.table, self.reviews = Table("Ranking", whole_rows=True), Table("The chosen paper's reviews")
        self.why = label(wrap=True)
        self.why.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.slope, self.leniency, self.charts = SlopeChart(), LeniencyChart(), QTabWidget()
        self.charts.addTab(self.slope, "Moves")
        self.charts.addTab(self.leniency, "Leniency")
        self.charts.setCornerWidget(
            button(
                "Save…",
                lambda: desk.exporter.save_figure((self.slope, self.leniency)[self.charts.currentIndex()]),
            )
        )
        self.export_button = button("Export…", self._export, primary=True)
        self.header.addWidget(ProgressStrip(self._ranker.task))
        self.header.addWidget(button("Add reviews…", desk.opener.choose_reviews))
        self.reviews.setFixedHeight(self.reviews.verticalHeader().defaultSectionSize() * 4 + 6)
        top = row(self.summary, search_box(self.table), grow=self.summary)
        middle = split(self.table, self.charts)
        middle.setSizes([870, 250])
        detail = row(self.why, self.reviews, spacing=16)
        detail.setStretch(0, 1)
        detail.setStretch(1, 1)
        limits = label(LIMITS, "muted", wrap=True)
        self._results = boxed(
            column(top, middle, detail, row(limits, self.export_button, grow=limits), grow=middle, spacing=6)
        )
        keep_room_when_hidden(self._results)
        self.set_body(column(self.controls, self.banner, self._results, grow=self._results, spacing=6))
        self.controls.changed.connect(self._set_settings)
        self.controls.scale_changed.connect(self._set_scale)
        self.controls.column_chosen.connect(self._choose_column)
        self.table.row_chosen.connect(self._show_paper)
        self.slope.row_clicked.connect(self.table.choose)
        self._ranker.changed.connect(self._show_state)

    @property
    def ranking(self) -> Ranking | None:
        return self._ranker.latest

    def refresh(self) -> None:
        self._ranker.update()
        if self._ranker.has_reviews:
            self.show_body()
            self._show_state()
        else:
            text = "A ranking needs reviews: the answers to your review form, or your judges' score sheets."
            self.show_need_for_reviews(text, "Ranking")

    def _show_state(self) -> None:
        project, ranker, ranking = self.desk.project, self._ranker, self._ranker.latest
        if self.need or not ranker.has_reviews:
            return
        if ranking and (ranking, project.workshop) != self._drawn_from:
            self._show_ranking(ranking)
        self.controls.show_settings(project, ranking)
        self._results.setVisible(ranking is not None and not ranker.error)
        self.export_button.setEnabled(ranker.current is not None)
        if ranker.error:
            self.banner.say("error", ranker.error)
        elif not ranker.current and not ranker.task.busy:
            again = ("Rank again", partial(ranker.update, again=True))
            self.banner.say("caution", "Ranking was stopped, so this step is out of date.", [again])
        elif ranking and not project.ledger.grading.chosen.is_confirmed:
            confirm = ("That is right", partial(self.desk.change, "Confirm scale", confirm_scale))
            self.banner.say(
                "caution", " ".join([f"{ranking.scale} If not, change it above.", *ranking.notes]), [confirm]
            )
        elif ranking and why_incomplete(project):
            step = step_with_questions(project)
            self.banner.say(
                "caution", " ".join(ranking.notes), [(f"Go to {step}", partial(self.desk.go_to, step))]
            )
        else:
            self.banner.say("info", " ".join(ranking.notes) if ranking else "")

    def _show_ranking(self, ranking: Ranking) -> None:
        workshop = self.desk.project.workshop
        self._drawn_from = ranking, workshop
        self.summary.setText(ranking_summary(ranking))
        self.slope.show_ranking(ranking)
        self.table.fill(ranking_columns(ranking, workshop), [each.paper for each in ranking.rows])
        self.leniency.show_leniency(
            ranking.leniency, [workshop.reviewer_name(each.reviewer) for each in ranking.leniency]
        )
        self.charts.setTabVisible(1, bool(ranking.leniency))
        if self.table.current_row is None:
            self.table.choose(0)
        self._show_paper(self.table.current_row or 0)

    def _show_paper(self, index: int) -> None:
        if self.ranking and index < len(self.ranking.rows):
            paper = self.ranking.rows[index]
            flags = f" To discuss: {', '.join(paper.flags)}." if paper.flags else ""
            self.why.setText(f"{paper.paper}. {explanation(self.ranking, paper)}{flags}")
            columns, keys = review_columns(self.desk.project.workshop, paper.reviews)
            self.reviews.fill(columns[1:], keys)
            self.slope.choose(index)

    def _set_settings(self, settings: RankingSettings) -> None:
        self.desk.change("Change ranking settings", partial(set_ranking_settings, settings=settings))

    def _set_scale(self, scale: Scale) -> None:
        self.desk.change("Change scale", partial(set_scale, scale=scale))

    def _choose_column(self, header: str) -> None:
        self.desk.opener.reread(
            "Choose score column", partial(choose_score_column, self.desk.project, header), "Ranking"
        )

    def _export(self) -> None:
        ranking, workshop = self.ranking, self.desk.project.workshop
        assert ranking is not None
        self.desk.exporter.save_file(
            "Export the ranking", "ranking", TABLES, lambda path, _: export_ranking(ranking, workshop, path)
        )
