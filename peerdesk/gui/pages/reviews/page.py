"""The Reviews step."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QTabWidget

from peerdesk.gui.dialogs.review_form import ask_for_review
from peerdesk.gui.dialogs.round_settings import ask_for_round_settings
from peerdesk.gui.pages.page import ViewPage
from peerdesk.gui.pages.paper_pdf import offer_pdfs
from peerdesk.gui.pages.returned_sheets import ReturnedSheets
from peerdesk.gui.pages.reviews.attention import AttentionTab
from peerdesk.gui.pages.reviews.columns import paper_tallies, reviewer_tallies
from peerdesk.gui.pages.reviews.remarks import ask_to_place
from peerdesk.gui.pages.reviews.reviews_tab import ReviewsTab
from peerdesk.gui.pages.reviews.second_look import SecondLook
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.text import Hint, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.missing_reviews import first_missing
from peerdesk.workflow.reviews.packets import form_in_words
from peerdesk.workflow.reviews.view import ReviewsView, reviews_view
from peerdesk.workflow.steps import Step

_ATTENTION = "Needs attention"


class ReviewsPage(ViewPage[ReviewsView]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Step.REVIEWS, "What is missing, and what needs a second look?")
        self.summary, self.tabs = label(role="lead", wrap=True), QTabWidget(self.body)
        self.banner, second_look = Banner(), SecondLook(self, desk)
        self.reviews, self.attention = ReviewsTab(desk, second_look), AttentionTab(desk, second_look)
        by_reviewer, by_paper = Table("By reviewer", whole_rows=True), Table("By paper", whole_rows=True)
        by_reviewer.wrap_rows()
        self.tables = {
            "By reviewer": by_reviewer,
            "By paper": by_paper,
            "Reviews": self.reviews.table,
            _ATTENTION: self.attention.table,
        }
        for_papers = row(
            by_paper.selection_button(
                "Add a reviewer…", lambda: second_look.add_reviewers(by_paper.selected_keys)
            ),
            by_paper.selection_button(
                "Discuss…", lambda: second_look.choose_discussion(by_paper.selected_keys)
            ),
            STRETCH,
        )
        tabs = (
            boxed(column(by_reviewer), 8),
            boxed(column(by_paper, for_papers), 8),
            self.reviews,
            self.attention,
        )
        for name, tab in zip(self.tables, tabs, strict=True):
            self.tabs.addTab(tab, name)
        self._with_grades = (
            button("More reviews…", second_look.ask_for_more_reviews),
            button("Discussion…", second_look.choose_discussion),
        )
        self.header.addWidget(ProgressStrip(second_look.task))
        self.returned = ReturnedSheets(self, self.tabs)
        self.header.addWidget(button("Workshop settings…", partial(ask_for_round_settings, self, desk)))
        offer_pdfs(desk, self.tables["By paper"], self.tables["Reviews"])
        add = button("Add reviews…", self.returned.choose_files, primary=True)
        ways = row(
            add,
            button("Add a folder…", self.returned.choose_folder),
            button("Type a review…", self._type_review),
            Hint("Add returned sheets, or a download from a form or a platform."),
            STRETCH,
            button("Remind the reviewers", partial(desk.go_to, Step.MAIL, "Reminders")),
            self.next_button_to(Step.RANKING),
        )
        search = search_box(*self.tables.values(), self.returned.log)
        search.textChanged.connect(self._show_what_was_found)
        top = row(self.summary, *self._with_grades, 8, search, grow=self.summary)
        self.set_body(column(self.banner, top, self.tabs, ways, grow=self.tabs))

    def view_of(self, project: Project, earlier: ReviewsView | None, monitor: Monitor) -> ReviewsView:
        return reviews_view(project)

    def draw(self, view: ReviewsView) -> None:
        project, workshop = view.project, view.project.workshop
        if not (workshop.can_assign or project.standings):
            self.show_need_for_files("Reviews need papers and reviewers.")
            return
        self.tables["By reviewer"].fill(*reviewer_tallies(workshop, view.by_reviewer))
        self.tables["By paper"].fill(*paper_tallies(workshop, view.by_paper, view.discussions))
        self.reviews.draw(project)
        self.attention.draw(project, view.concerns)
        number, count = self.tabs.indexOf(self.attention), sum(each.is_open for each in view.concerns)
        self.tabs.setTabText(number, f"{_ATTENTION} ({count:,})" if count else _ATTENTION)
        for each in self._with_grades:
            each.setVisible(bool(project.reviews))
        self.returned.draw(project)
        self.summary.setText(view.summary)
        self._say_what_matters(view)
        self.show_body()

    def _say_what_matters(self, view: ReviewsView) -> None:
        project = view.project
        if project.inbox.questions:
            self.returned.ask_on(self.banner, project)
        elif view.remarks:
            first = view.remarks[0]
            message = (
                f"The reviewers wrote {counted(len(view.remarks), 'remark')} outside the cells of their "
                "packets. The reviews that a remark may be about are on hold until you have read it."
            )
            self.banner.say(
                "caution", message, [("Read the next one…", partial(ask_to_place, self, self.desk, first))]
            )
        elif view.held:
            self.banner.say("caution", view.held, [("Show the review", self._show_a_held_review)])
        elif view.gaps:
            self.banner.say("caution", view.gaps, [("Go to Panels", partial(self.desk.go_to, Step.PANELS))])
        elif not (project.draw or project.standings):
            message = "To ask for reviews, first draw the assignment."
            self.banner.say("info", message, [("Go to Assign", partial(self.desk.go_to, Step.ASSIGN))])
        elif names := view.off_the_panels:
            self.banner.say(
                "info", f"These reviews count, although they are not in the present assignment: {names}."
            )
        elif not project.reviews:
            change = partial(ask_for_round_settings, self, self.desk)
            advice = "Add the reviews when they are in, as a download or as the packets that you sent."
            self.banner.say("info", f"{advice} {form_in_words(project)}", [("Change the packets…", change)])
        else:
            self.banner.hide()

    def _show_what_was_found(self) -> None:
        """Words from inside a review are found only in the list of reviews."""
        lists = self.tables["By reviewer"], self.tables["By paper"]
        is_in_vain = any(
            each.isVisible() and each.source.is_searched and not each.source.rows for each in lists
        )
        if is_in_vain and self.view.project.standings:
            self.tabs.setCurrentWidget(self.reviews)

    def _show_a_held_review(self) -> None:
        self.tabs.setCurrentWidget(self.reviews)
        self.reviews.choose_first_on_hold()

    def take_dropped(self, paths: Sequence[Path]) -> None:
        if self.need:
            super().take_dropped(paths)
        else:
            self.returned.collector.take(paths)

    def _type_review(self) -> None:
        """It starts on a seat that the selected reviewer or paper is still owed."""
        project, tab = self.desk.project, self.tabs.tabText(self.tabs.currentIndex())
        seat = None
        if tab == "By reviewer" and (keys := self.tables[tab].selected_keys):
            seat = first_missing(project, reviewer=keys[0])
        elif tab == "By paper" and (keys := self.tables[tab].selected_keys):
            seat = first_missing(project, paper=keys[0])
        ask_for_review(self, self.desk, seat or first_missing(project))
