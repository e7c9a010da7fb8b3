"""The three things that a chair can ask of the reviewers once reviews are in."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.dialogs.new_seats import NewSeatsDialog
from peerdesk.gui.widgets.inputs import check_box, count_box
from peerdesk.gui.widgets.layouts import STRETCH, boxed, column, scrolling
from peerdesk.gui.widgets.text import label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.gui.workspace.tasks import Task
from peerdesk.model.errors import InputError
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, shortened
from peerdesk.workflow.decisions.agenda import Case, cases
from peerdesk.workflow.panels.repairing import Repair
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.words import grade_text
from peerdesk.workflow.reviews.discussion import discussed_papers, set_discussed
from peerdesk.workflow.reviews.more_reviews import USUAL_SHARE, more_reviews_on_offer, papers_in_most_doubt
from peerdesk.workflow.reviews.queries import ask_again
from peerdesk.workflow.reviews.review_status import Standing
from peerdesk.workflow.steps import MAIL_TABS, Step

_ABOUT_MORE_REVIEWS = (
    "One more review helps most where a paper is as likely to be above the acceptance line as below it. "
    "PeerDesk chooses those papers, draws a reviewer for each, and shows you the result first."
)
_ABOUT_THE_DISCUSSION = (
    "Each reviewer who has finished a ticked paper gets the other reviews of it, without names or "
    "confidential remarks, and may change their grade. You read the reviews first, on the Mail step. This "
    'list has the close calls. To add another paper, select it under "By paper".'
)


class SecondLook:
    def __init__(self, page: QWidget, desk: Desk) -> None:
        self._page, self._desk, self._ranker, self.task = page, desk, desk.ranker, Task(page)
        desk.store.begun.connect(self.task.cancel)

    def ask_again(self, questions: Sequence[tuple[Standing, str]]) -> None:
        before = self._desk.project
        self._desk.change("Ask again", partial(ask_again, questions=questions))
        if self._desk.project is not before and any(text for _, text in questions):
            self._point_to_the_mail(Kind.QUERY)

    def ask_in_own_words(self, standing: Standing) -> None:
        ids, project = standing.entry.ids, self._desk.project
        box = QLineEdit(query.question if (query := project.round.queries.get(ids)) else "")
        box.setMinimumWidth(520)

        def ask() -> None:
            if not (box.text().strip() or query):
                raise InputError("Type what the reviewer should look at.")
            self._desk.apply("Ask again", partial(ask_again, questions=[(standing, box.text())]))
            if box.text().strip():
                self._point_to_the_mail(Kind.QUERY)

        who = label(f"The message goes to {project.workshop.pair_phrase(ids)}.", wrap=True)
        FormDialog(self._page, "Ask again", [("", who), ("Your question", box)], ask).open()

    def ask_for_more_reviews(self) -> None:
        project = self._desk.project
        count = count_box(1, max(len(project.workshop.papers), 1))
        count.setValue(round(USUAL_SHARE * len(project.reviews)))

        def propose() -> None:
            most = count.value()
            self._draw(lambda now, m: papers_in_most_doubt(now, self._ranker.ranking_of(now, m))[:most])

        places = project.ranking_settings.places
        above = counted(places, "paper") if places else "a third of the papers"
        advice = f"{_ABOUT_MORE_REVIEWS} The line is after {above}, which you can change on Ranking."
        fields = [("", label(advice, wrap=True)), ("How many more reviews can you get?", count)]
        FormDialog(self._page, "More reviews", fields, propose, "Propose them").open()

    def add_reviewers(self, papers: Sequence[str]) -> None:
        self._draw(lambda _project, _monitor: papers)

    def _draw(self, choose: Callable[[Project, Monitor], Sequence[str]]) -> None:
        project = self._desk.project

        def work(monitor: Monitor) -> list[Repair]:
            papers = choose(project, monitor.part(0, 0.5))
            return more_reviews_on_offer(project, papers, monitor.part(0.5, 1, "Drawing the reviewers"))

        def show(offers: list[Repair]) -> None:
            if self._desk.project is project:
                NewSeatsDialog(self._page, self._desk, "More reviews", project, offers).open()
            else:
                self._draw(choose)

        self.task.start(work, show, self._desk.show_error)

    def choose_discussion(self, selected: Sequence[str] = ()) -> None:
        project = self._desk.project
        self.task.start(
            lambda monitor: cases(project, self._ranker.ranking_of(project, monitor)),
            partial(self._offer_papers, selected),
            self._desk.show_error,
        )

    def _offer_papers(self, selected: Sequence[str], found: Sequence[Case]) -> None:
        project, boxes = self._desk.project, {}
        close = {case.paper for case in found if case.agenda_number and not case.decision.label}
        ticked = discussed_papers(project).union(selected) or close
        for case in (case for case in found if case.paper in ticked | close and not case.in_charge):
            grades = ", ".join(map(grade_text, case.ranked.grades)) if case.ranked else "no grades"
            name = shortened(project.workshop.paper_label(case.paper), 60)
            boxes[case.paper] = check_box(f"{name} ({grades}; {case.words})", case.paper in ticked)

        def choose() -> None:
            papers = [paper for paper, box in boxes.items() if box.isChecked()]
            theirs = filter(project.chairs.is_anothers, project.round.discussed)
            self._desk.apply("Choose papers to discuss", partial(set_discussed, papers=[*papers, *theirs]))
            if papers:
                self._point_to_the_mail(Kind.DISCUSSION)

        area = scrolling(boxed(column(*boxes.values(), STRETCH, spacing=4)))
        area.setMinimumSize(860, 400)
        FormDialog(
            self._page, "Discussion", [("", label(_ABOUT_THE_DISCUSSION, wrap=True)), ("", area)], choose
        ).open()

    def _point_to_the_mail(self, kind: Kind) -> None:
        way = ("Go to Mail", partial(self._desk.go_to, Step.MAIL, MAIL_TABS[kind]))
        self._desk.banner.report(
            "info", "Nothing has gone out yet. The messages are on the Mail step.", [way]
        )
