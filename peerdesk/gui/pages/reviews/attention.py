"""The Reviews step's list of what needs attention, with the remedies."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from peerdesk.gui.dialogs.review_form import ask_for_correction
from peerdesk.gui.pages.reviews.second_look import SecondLook
from peerdesk.gui.widgets.inputs import button
from peerdesk.gui.widgets.layouts import STRETCH, column, row, split
from peerdesk.gui.widgets.prose import ProsePane
from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column, Contents, Emphasis
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.prose import Part, Style
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.concerns import Concern, Trouble, set_dismissed
from peerdesk.workflow.reviews.review_in_full import review_in_full, text_of
from peerdesk.workflow.reviews.review_status import Standing

_NOTHING = "Thin or repeated reviews, odd grades and sharp disagreements will be listed here."


class AttentionTab(QWidget):
    def __init__(self, desk: Desk, second_look: SecondLook) -> None:
        super().__init__()
        self._desk, self._project = desk, Project()
        self._concerns: Sequence[Concern] = ()
        self.table = Table("Needs attention", whole_rows=True, when_empty=_NOTHING)
        self.table.wrap_rows()
        self.pane = ProsePane("The reviews of the selected line")
        self._ask = button("Ask again", lambda: second_look.ask_again(self._questions(True)))
        self._do_not_ask = button("Do not ask again", lambda: second_look.ask_again(self._questions(False)))
        self._add = button("Add a reviewer…", lambda: second_look.add_reviewers(self._papers))
        self._discuss = button("Discuss…", lambda: second_look.choose_discussion(self._papers))
        self._correct = button("Correct…", self._correct_the_review)
        self._dismiss = button("Dismiss", partial(self._set_dismissed, True))
        self._bring_back = button("Bring it back", partial(self._set_dismissed, False))
        remedies = self._ask, self._do_not_ask, self._add, self._discuss, self._correct
        both = split(self.table, self.pane)
        both.setSizes([700, 380])
        layout = column(both, row(*remedies, self._dismiss, self._bring_back, STRETCH), grow=both)
        layout.setContentsMargins(8, 8, 8, 8)
        self.setLayout(layout)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        self.table.source.modelReset.connect(self._show_selected)

    @property
    def _selected(self) -> list[Concern]:
        return [self._concerns[line] for line in self.table.selected_rows if line < len(self._concerns)]

    @property
    def _papers(self) -> list[str]:
        return list(dict.fromkeys(each.paper for each in self._selected))

    def draw(self, project: Project, concerns: Sequence[Concern]) -> None:
        has_dealt_with_one = any(each.is_open for each in self._selected)
        self._project, self._concerns = project, concerns
        self.table.fill(*_columns(project, concerns))
        has_dealt_with_one &= not any(each.is_open for each in self._selected)
        if self.table.source.rows and (has_dealt_with_one or not self._selected):
            self.table.choose(self.table.source.rows[0])
        self._show_selected()

    def _questions(self, is_asking: bool) -> list[tuple[Standing, str]]:
        chosen = (each for each in self._selected if each.trouble.question)
        return [
            (each.standing, each.trouble.question if is_asking else "") for each in chosen if each.standing
        ]

    def _show_selected(self) -> None:
        selected = self._selected
        askable = [each for each in selected if each.trouble.question]
        is_of_one_review = len(selected) == 1 and selected[0].standing
        shown: dict[QPushButton, object] = {
            self._ask: any(not each.remedy_under_way for each in askable),
            self._do_not_ask: any(each.remedy_under_way for each in askable),
            self._add: selected,
            self._discuss: any(each.trouble is Trouble.DISAGREEMENT for each in selected),
            self._correct: is_of_one_review,
            self._dismiss: any(not each.is_dismissed for each in selected),
            self._bring_back: any(each.is_dismissed for each in selected),
        }
        for each, is_shown in shown.items():
            each.setVisible(bool(is_shown))
        self.pane.show_parts(self._in_full(selected[0]) if len(selected) == 1 else [])

    def _in_full(self, concern: Concern) -> list[Part]:
        question = concern.trouble.question
        parts = (
            [Part(f'"Ask again" writes this to the reviewer: {question}', Style.MUTED)] if question else []
        )
        of_the_paper = [each for each in self._project.standings if each.review.paper == concern.paper]
        standings = [concern.standing] if concern.standing else of_the_paper
        return parts + [part for each in standings for part in review_in_full(self._project, each)]

    def _correct_the_review(self) -> None:
        if standing := self._selected[0].standing:
            ask_for_correction(self, self._desk, standing)

    def _set_dismissed(self, is_dismissed: bool) -> None:
        edit = partial(set_dismissed, chosen=self._selected, is_dismissed=is_dismissed)
        self._desk.change("Dismiss line" if is_dismissed else "Bring back line", edit)


def _columns(project: Project, concerns: Sequence[Concern]) -> Contents:
    workshop = project.workshop

    def reviewer(line: int) -> str:
        standing = concerns[line].standing
        return workshop.reviewer_name(standing.review.reviewer) if standing else ""

    def words(line: int) -> str:
        concern = concerns[line]
        return f"{'Dismissed.' if concern.is_dismissed else concern.remedy_under_way} {concern.words}".strip()

    def text(line: int) -> str:
        standing = concerns[line].standing
        return text_of(standing) if standing else ""

    def emphasis(line: int) -> Emphasis | None:
        return None if concerns[line].is_open else Emphasis.MUTED

    return [
        Column(
            "Paper", lambda line: workshop.paper_label(concerns[line].paper), stretch=True, emphasis=emphasis
        ),
        Column("Reviewer", reviewer, emphasis=emphasis),
        Column("What to look at", words, stretch=True, emphasis=emphasis, also_searched=text),
    ], [each.key for each in concerns]
