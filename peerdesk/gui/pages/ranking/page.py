"""The Ranking step."""

from functools import partial

from PySide6.QtWidgets import QTabWidget

from peerdesk.gui.dialogs.files import TABLES
from peerdesk.gui.pages.page import Page
from peerdesk.gui.pages.ranking.acceptance_line import LineControls
from peerdesk.gui.pages.ranking.columns import RankingColumns
from peerdesk.gui.pages.ranking.controls import RankingControls
from peerdesk.gui.pages.ranking.criteria import CriteriaDialog
from peerdesk.gui.pages.ranking.lists import RankedTable, SideBySide
from peerdesk.gui.pages.ranking.paper import PaperPane
from peerdesk.gui.plots.leniency import LeniencyChart
from peerdesk.gui.plots.slope import SlopeChart
from peerdesk.gui.widgets.availability import allow_unless
from peerdesk.gui.widgets.banner import Action, Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, keep_room_when_hidden, row
from peerdesk.gui.widgets.lazy import Lazy
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import search_box
from peerdesk.gui.widgets.text import Hint, label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.wording import quoted
from peerdesk.workflow.data.answering import step_with_questions, why_incomplete
from peerdesk.workflow.ranking.choosing import confirm_scale
from peerdesk.workflow.ranking.choosing_criteria import has_criteria
from peerdesk.workflow.ranking.export import export_ranking
from peerdesk.workflow.ranking.ranked import AVERAGE, Ranking
from peerdesk.workflow.ranking.rubric import ranks_by_criteria
from peerdesk.workflow.ranking.score_column import score_columns
from peerdesk.workflow.ranking.words import ADVICE, LIMITS, agreement_legend, grade_in_words, ranking_summary
from peerdesk.workflow.steps import Step

_DISCLOSURE = {False: "▸ Settings and details", True: "▾ Settings and details"}


class RankingPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.RANKING, "What did calibration change, and why?")
        self._ranker = desk.ranker
        self._drawn_from: object = None
        self.chosen_paper = ""
        self.lines, self.controls, self.banner = LineControls(desk), RankingControls(desk), Banner()
        self.summary, self.grade = label(role="heading", wrap=True), Hint()
        self.lists, self.paper = SideBySide(), PaperPane()
        self.figures = RankedTable("Every figure of the ranking", sortable=True)
        self.slope, self.leniency = Lazy(self._build_slope), Lazy(LeniencyChart)
        self.tabs = QTabWidget(documentMode=True)
        self._tables = self.lists.by_average, self.lists.calibrated, self.figures
        self._criteria, self._advice = (
            button("Criteria…", self._ask_for_criteria),
            label(role="muted", wrap=True),
        )
        self._disclosure = button("", lambda: self.show_details(self.controls.isHidden()))
        self._add_reviews = button("Add reviews…", desk.opener.choose_reviews)
        self._save_chart = button("Save chart…", self._save)
        self.export_button = button("Export…", self._export, primary=True)
        self._lay_out()
        self.lists.paper_chosen.connect(self._choose)
        self.figures.row_chosen.connect(lambda n: self._choose(str(self.figures.source.keys[n])))
        self.lines.track.currentIndexChanged.connect(self._show_state)
        self.tabs.currentChanged.connect(self._show_chart)
        self._ranker.changed.connect(self._show_state)
        self.show_details(False)

    def _lay_out(self) -> None:
        self.header.addWidget(ProgressStrip(self._ranker.task))
        self.header.addWidget(self._add_reviews)
        for widget, title in (
            (self.lists, "Side by side"),
            (self.figures, "All numbers"),
            (self.slope, "Moves"),
            (self.leniency, "Harsh and lenient reviewers"),
        ):
            self.tabs.addTab(widget, title)
        self.tabs.tabBar().setDrawBase(False)
        self._save_chart.hide()
        top = row(self.summary, search_box(*self._tables), grow=self.summary)
        bottom = row(
            self._advice,
            self._save_chart,
            self.export_button,
            self.next_button_to(Step.DECISIONS),
            grow=self._advice,
        )
        self._results = boxed(
            column(top, self.grade, self.tabs, self.paper, bottom, grow=self.tabs, spacing=6)
        )
        keep_room_when_hidden(self._results)
        choices = row(self.lines, STRETCH, self._criteria, self._disclosure)
        self.set_body(
            column(choices, self.controls, self.banner, self._results, grow=self._results, spacing=6)
        )

    @property
    def ranking(self) -> Ranking | None:
        return self._ranker.latest

    def show_details(self, are_shown: bool) -> None:
        self._disclosure.setText(_DISCLOSURE[are_shown])
        self.controls.setVisible(are_shown)
        self.tabs.tabBar().setVisible(are_shown)
        if are_shown:
            self.controls.show_settings(self.ranking)
        else:
            self.tabs.setCurrentWidget(self.lists)

    def start_afresh(self) -> None:
        super().start_afresh()
        self.chosen_paper = ""
        self.show_details(False)

    def refresh(self) -> None:
        self._ranker.update()
        self._add_reviews.setVisible(self._ranker.has_reviews)
        if self._ranker.has_reviews:
            self.show_body()
            self._show_state()
        else:
            text = "A ranking needs reviews: the answers to your review form, or your judges' score sheets."
            self.show_need_for_reviews(text, Step.RANKING)

    def _show_state(self) -> None:
        project, ranker, ranking = self.desk.project, self._ranker, self._ranker.latest
        if self.need or not self.isVisible() or not ranker.has_reviews:
            return
        self.lines.show_settings(ranking)
        if ranking and (ranking, project.workshop, self.lines.shown_track) != self._drawn_from:
            self._show_ranking(ranking)
        if not self.controls.isHidden():
            self.controls.show_settings(ranking)
        self._criteria.setVisible(has_criteria(project))
        self._results.setVisible(ranking is not None and not ranker.error)
        allow_unless("" if ranker.current else "The ranking is not ready yet.", self.export_button)
        self.banner.say(*self._message())

    def _message(self) -> tuple[str, str, list[Action]]:
        project, ranker, ranking = self.desk.project, self._ranker, self._ranker.latest
        change: Action = ("Change the scale", partial(self.show_details, True))
        to_criteria: Action = ("Change the criteria…", self._ask_for_criteria)
        if ranker.error:
            to_reviews: Action = ("Go to Reviews", partial(self.desk.go_to, Step.REVIEWS))
            return "error", ranker.error, [to_reviews, to_criteria if ranks_by_criteria(project) else change]
        if not ranker.current and not ranker.task.busy:
            again = ("Rank again", partial(ranker.update, again=True))
            return "caution", "Ranking was stopped, so this step is out of date.", [again]
        if ranking is None:
            return "info", "", []
        notes = " ".join(ranking.notes)
        if not project.ledger.grading.chosen.is_confirmed:
            confirm = ("The scale is right", partial(self.desk.change, "Confirm scale", confirm_scale))
            header = "" if ranking.criteria else score_columns(project)[0]
            source = f"The grade is the column {quoted(header)}." if header else ""
            return (
                "caution",
                f"{source} {ranking.scale} {notes}".strip(),
                [confirm, to_criteria if ranking.doubts_its_criteria else change],
            )
        if why_incomplete(project):
            step = step_with_questions(project)
            return "caution", notes, [(f"Go to {step}", partial(self.desk.go_to, step))]
        return "info", notes, []

    def _show_ranking(self, ranking: Ranking) -> None:
        workshop, track = self.desk.project.workshop, self.lines.shown_track
        # A paper that the chair chose stays chosen. The first of the list is only a start.
        chosen = "" if self.figures.current_row == 0 else self.chosen_paper
        self._drawn_from = ranking, workshop, track
        self.summary.setText(ranking_summary(ranking))
        chosen_column, columns = score_columns(self.desk.project)
        by_column = f"The grade is the column {quoted(chosen_column)}." if len(columns) > 1 else ""
        self.grade.setText(grade_in_words(ranking) or by_column)
        self.grade.setVisible(bool(ranking.criteria or by_column))
        legend = agreement_legend(ranking)
        self._advice.setText(f"{ADVICE} {legend}")
        self._advice.setToolTip(tooltip(f"{LIMITS} {legend}"))
        self.lists.show_ranking(ranking, track, workshop)
        rows = self.figures.take(ranking, track)
        papers = [each.paper for each in rows]
        self.figures.fill(RankingColumns(ranking, rows, workshop).every_figure(), papers)
        self.tabs.setTabVisible(self.tabs.indexOf(self.slope), ranking.method != AVERAGE)
        self.tabs.setTabVisible(self.tabs.indexOf(self.leniency), bool(ranking.leniency))
        self.chosen_paper = ""
        self._choose(chosen if chosen in papers else papers[0])
        self._show_chart()

    def _build_slope(self) -> SlopeChart:
        chart = SlopeChart(lambda paper: self.desk.project.workshop.paper_label(paper))
        chart.paper_clicked.connect(self._choose)
        return chart

    def _show_chart(self) -> None:
        """Only the one on the open tab is drawn."""
        ranking, tab = self.ranking, self.tabs.currentWidget()
        self._save_chart.setVisible(isinstance(tab, Lazy))
        if ranking and tab is self.slope:
            self.slope.content.show_ranking(ranking, self.lines.shown_track)
            self.slope.content.choose(self.chosen_paper)
        elif ranking and tab is self.leniency:
            names = [self.desk.project.workshop.reviewer_name(each.reviewer) for each in ranking.leniency]
            self.leniency.content.show_leniency(ranking.leniency, names)

    def _choose(self, paper: str) -> None:
        ranking = self.ranking
        found = next((each for each in ranking.rows if each.paper == paper), None) if ranking else None
        if ranking is None or found is None or paper == self.chosen_paper:
            return
        self.chosen_paper = paper
        for table in self._tables:
            table.choose_paper(paper)
        self.paper.show_paper(ranking, found, self.desk.project.workshop)
        if self.tabs.currentWidget() is self.slope:
            self.slope.content.choose(paper)

    def _ask_for_criteria(self) -> None:
        CriteriaDialog(self, self.desk).open()

    def _save(self) -> None:
        chart = self.tabs.currentWidget()
        assert isinstance(chart, Lazy)
        self.desk.exporter.save_figure(chart.content)

    def _export(self) -> None:
        ranking, workshop = self.ranking, self.desk.project.workshop
        assert ranking is not None
        self.desk.exporter.save_file(
            "Export the ranking", "ranking", TABLES, lambda path, _: export_ranking(ranking, workshop, path)
        )
