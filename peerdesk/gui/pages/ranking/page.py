"""The Ranking step."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTabWidget

from peerdesk.gui.dialogs.extra_columns import after_choosing_columns
from peerdesk.gui.dialogs.files import TABLES
from peerdesk.gui.pages.page import ViewPage
from peerdesk.gui.pages.paper_pdf import offer_pdfs
from peerdesk.gui.pages.ranking.acceptance_line import LineControls
from peerdesk.gui.pages.ranking.columns import RankingColumns
from peerdesk.gui.pages.ranking.controls import RankingControls
from peerdesk.gui.pages.ranking.criteria import CriteriaDialog
from peerdesk.gui.pages.ranking.lists import RankedTable, SideBySide
from peerdesk.gui.pages.ranking.paper import PaperPane
from peerdesk.gui.plots.leniency import LeniencyChart
from peerdesk.gui.widgets.banner import Action, Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, keep_room_when_hidden, row
from peerdesk.gui.widgets.lazy import Lazy
from peerdesk.gui.widgets.table import search_box
from peerdesk.gui.widgets.text import Hint, label, tooltip
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import quoted
from peerdesk.workflow.data.answering import step_with_questions, why_incomplete
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing import confirm_scale
from peerdesk.workflow.ranking.export import export_ranking
from peerdesk.workflow.ranking.methods import AUTOMATIC
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.view import RankingView, ranking_view
from peerdesk.workflow.ranking.words import (
    ADVICE,
    LIMITS,
    grade_in_words,
    what_changed,
    what_the_discussion_changed,
    what_was_corrected,
)
from peerdesk.workflow.steps import Step

_DISCLOSURE = {False: "▸ Settings and details", True: "▾ Settings and details"}


class RankingPage(ViewPage[RankingView]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.RANKING, "What did calibration change, and why?")
        self._ranker = desk.ranker
        self.chosen_paper = ""
        self._line: object = None
        """The places and the track for which the lists were last scrolled to the acceptance line."""
        self.lines, self.controls, self.banner = LineControls(desk), RankingControls(desk), Banner()
        self.summary, self.grade = label(role="heading", wrap=True), Hint()
        self.lists, self.paper = SideBySide(self.controls.method), PaperPane()
        self.figures = RankedTable("Every figure of the ranking", sortable=True)
        self.leniency, self.tabs = Lazy(LeniencyChart), QTabWidget(documentMode=True)
        self._tables = self.lists.by_average, self.lists.calibrated, self.figures
        self._criteria = button("Criteria…", self._ask_for_criteria)
        self._disclosure = button("", lambda: self.show_details(self.controls.isHidden()))
        self._add_reviews = button("Add reviews…", desk.opener.choose_reviews)
        self._save_chart = button("Save chart…", lambda: desk.exporter.save_figure(self.leniency.content))
        self.export_button = button(
            "Export…", partial(after_choosing_columns, self, desk, ["paper"], self._export), primary=True
        )
        self._lay_out()
        offer_pdfs(desk, *self._tables)
        self.lists.paper_chosen.connect(self._choose)
        self.figures.row_chosen.connect(lambda n: self._choose(str(self.figures.source.keys[n])))
        self.lines.track.activated.connect(self.refresh)
        self.tabs.currentChanged.connect(self._show_chart)
        self.show_details(False)

    def _lay_out(self) -> None:
        self.header.addWidget(self._add_reviews)
        self.tabs.addTab(self.lists, "Side by side")
        self.tabs.addTab(self.figures, "All numbers")
        self.tabs.addTab(self.leniency, "Harsh and lenient reviewers")
        self.tabs.tabBar().setDrawBase(False)
        self._save_chart.hide()
        advice = label(ADVICE, "muted", wrap=True)
        advice.setToolTip(tooltip(LIMITS))
        top = row(self.summary, search_box(*self._tables), grow=self.summary)
        bottom = row(
            advice, self._save_chart, self.export_button, self.next_button_to(Step.DECISIONS), grow=advice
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
        return self.view.ranking

    def show_details(self, are_shown: bool) -> None:
        self._disclosure.setText(_DISCLOSURE[are_shown])
        self.controls.setVisible(are_shown)
        self.tabs.tabBar().setVisible(are_shown)
        if not are_shown:
            self.tabs.setCurrentWidget(self.lists)

    def start_afresh(self) -> None:
        super().start_afresh()
        self.chosen_paper, self._line = "", None
        self.show_details(False)

    def view_of(self, project: Project, earlier: RankingView | None, monitor: Monitor) -> RankingView:
        return ranking_view(project, self._ranker, monitor)

    def draw(self, view: RankingView) -> None:
        self._add_reviews.setVisible(view.scale is not None)
        if view.scale is None:
            text = "A ranking needs reviews: the answers to your review form, or your judges' score sheets."
            self.show_need_for_reviews(text, Step.RANKING, view.project)
            return
        self.lines.draw(view)
        self.controls.draw(view, view.scale)
        self._criteria.setVisible(view.has_criteria)
        self._results.setVisible(view.ranking is not None)
        self.banner.say(*self._message(view))
        self.show_body()
        if view.ranking:
            self._draw_ranking(view, view.ranking)

    def _message(self, view: RankingView) -> tuple[str, str, list[Action]]:
        project, ranking = view.project, view.ranking
        change: Action = ("Change the scale", partial(self.show_details, True))
        to_criteria: Action = ("Change the criteria…", self._ask_for_criteria)
        if ranking is None:
            ways: list[Action] = [
                ("Go to Reviews", partial(self.desk.go_to, Step.REVIEWS)),
                to_criteria if view.ranks_by_criteria else change,
            ]
            if project.ranking_settings.method != AUTOMATIC:
                ways.append(("Use the usual method", partial(self.controls.choose_method, AUTOMATIC)))
            return "error", view.error, ways
        notes = " ".join(ranking.notes)
        if not project.ledger.grading.chosen.is_confirmed:
            confirm = ("The scale is right", partial(self.desk.change, "Confirm scale", confirm_scale))
            header = "" if ranking.criteria else view.score_column
            source = f"The grade is the column {quoted(header)}." if header else ""
            mend = to_criteria if ranking.doubts_its_criteria else change
            return "caution", f"{source} {ranking.scale} {notes}".strip(), [confirm, mend]
        if why_incomplete(project):
            step = step_with_questions(project)
            return "caution", notes, [(f"Go to {step}", partial(self.desk.go_to, step))]
        return "info", notes, []

    def _draw_ranking(self, view: RankingView, ranking: Ranking) -> None:
        workshop, track, chosen = view.project.workshop, self.lines.shown_track, self.chosen_paper
        changed, corrected = what_changed(ranking), what_was_corrected(ranking)
        self.summary.setText(f"{changed or corrected} {what_the_discussion_changed(ranking)}".strip())
        by_column = (
            f"The grade is the column {quoted(view.score_column)}." if len(view.score_columns) > 1 else ""
        )
        self.grade.setText(f"{grade_in_words(ranking) or by_column} {corrected if changed else ''}".strip())
        self.lists.show_ranking(ranking, track, workshop)
        rows = self.figures.take(ranking, track)
        papers = [each.paper for each in rows]
        self.figures.fill(RankingColumns(ranking, rows, workshop).every_figure(), papers)
        self.tabs.setTabVisible(self.tabs.indexOf(self.leniency), bool(ranking.leniency))
        line = [each.places for each in ranking.contests], track
        if line != self._line or chosen not in papers:
            self._line, source = line, self.lists.calibrated.source
            chosen = (
                str(source.keys[source.rows[self.lists.calibrated.place_of_the_line()]])
                if source.rows
                else ""
            )
            # The lists have their height only once the page is laid out.
            QTimer.singleShot(0, self, self.lists.show_the_line)
        self.chosen_paper = ""
        self._choose(chosen)
        self._show_chart()

    def _show_chart(self) -> None:
        is_open = self.tabs.currentWidget() is self.leniency
        self._save_chart.setVisible(is_open)
        if is_open and (ranking := self.ranking):
            names = [self.view.project.workshop.reviewer_name(each.reviewer) for each in ranking.leniency]
            self.leniency.content.show_leniency(ranking.leniency, names)

    def _choose(self, paper: str) -> None:
        ranking = self.ranking
        found = next((each for each in ranking.rows if each.paper == paper), None) if ranking else None
        if ranking is None or found is None or paper == self.chosen_paper:
            return
        self.chosen_paper = paper
        for table in self._tables:
            table.choose_paper(paper)
        self.paper.show_paper(ranking, found, self.view.project.workshop)

    def _ask_for_criteria(self) -> None:
        CriteriaDialog(self, self.desk).open()

    def _export(self) -> None:
        project, ranker = self.desk.project, self._ranker

        def write(path: Path, monitor: Monitor) -> None:
            export_ranking(ranker.ranking_of(project, monitor), project, path)

        self.desk.exporter.save_file("Export the ranking", "ranking", TABLES, write)
