"""The Decisions step."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt

from peerdesk.gui.dialogs.files import TABLES
from peerdesk.gui.dialogs.messages import MessagesDialog
from peerdesk.gui.dialogs.round_settings import ask_for_round_settings
from peerdesk.gui.pages.decisions.report import write_report
from peerdesk.gui.pages.page import Page
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.inputs import button, choice_box, count_box, fill_choices
from peerdesk.gui.widgets.layouts import STRETCH, column, row
from peerdesk.gui.widgets.progress import ProgressStrip
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.table_model import Column, Emphasis
from peerdesk.gui.widgets.text import flagged, label
from peerdesk.gui.workspace.desk import Desk
from peerdesk.model.wording import listed
from peerdesk.workflow.data.answering import why_incomplete
from peerdesk.workflow.decisions import deciding
from peerdesk.workflow.ranking.choosing import set_places
from peerdesk.workflow.reviews.standing import held_notes


class DecisionsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Decisions", "Who is in?")
        self._ranker, self._cases = desk.ranker, list[deciding.Case]()
        self.banner, self.summary, self.table = (
            Banner(),
            label(role="lead", wrap=True),
            Table("Decisions", whole_rows=True),
        )
        self.places, self.decision = count_box(1, 99_999), choice_box()
        self.header.addWidget(ProgressStrip(self._ranker.task))
        self.header.addWidget(button("The round…", partial(ask_for_round_settings, self, desk)))
        tools = row(
            label("Places", buddy=self.places),
            self.places,
            button("Decide the clear cases", self._decide_clear),
            STRETCH,
            label("Decision", buddy=self.decision),
            self.decision,
            self.table.selection_button("Apply to the selected", self._decide_selected),
        )
        self._hotcrp_button = button("File for HotCRP…", self._export_for_hotcrp)
        exports = row(
            button("Meeting sheet…", self._export_meeting),
            button("Report…", self._export_report),
            self._hotcrp_button,
            STRETCH,
            button(
                "Letters…", lambda: MessagesDialog(self, desk, ("accepted", "rejected")).open(), primary=True
            ),
        )
        self.set_body(
            column(
                self.banner,
                row(self.summary, search_box(self.table), grow=self.summary),
                tools,
                self.table,
                exports,
                grow=self.table,
            )
        )
        self.places.valueChanged.connect(self._set_places)
        self.table.row_opened.connect(lambda: self.decision.setFocus(Qt.FocusReason.ShortcutFocusReason))
        self._ranker.changed.connect(self._show)

    def refresh(self) -> None:
        self._ranker.update()
        self._show()

    def _show(self) -> None:
        project, ranker, ranking = self.desk.project, self._ranker, self._ranker.current
        if not self.isVisible():
            return
        if not ranker.has_reviews:
            self.show_need_for_reviews("Decisions need reviews.", "Decisions")
            return
        if ranking is None:
            if not ranker.task.busy:
                way = ("Go to Ranking", partial(self.desk.go_to, "Ranking"))
                self.show_need("The ranking is not ready. The Ranking step says why.", way)
            return
        self.show_body()
        cases = self._cases = deciding.cases(project, ranking)
        settings = project.round.settings
        labels = [(text, text) for text in (*settings.accept_labels, *settings.reject_labels)]
        choices = [*labels, ("Undecided", "")]
        fill_choices(
            self.decision,
            choices,
            next((value for text, value in choices if text == self.decision.currentText()), labels[0][1]),
        )
        with QSignalBlocker(self.places):
            self.places.setValue(ranking.places)
        accepted = sum(case.is_accepted for case in cases)
        undecided = sum(not case.decision.label for case in cases)
        borderline = sum(case.verdict.is_borderline for case in cases)
        self.summary.setText(
            f"{accepted} accepted for {ranking.places} places, {undecided} undecided. Borderline: "
            f"{borderline}."
        )
        if incomplete := why_incomplete(project):
            self.banner.say("caution", incomplete[0], [("Go to Data", partial(self.desk.go_to, "Data"))])
        elif outdated := [f"paper {case.paper}" for case in cases if case.is_outdated]:
            self.banner.say(
                "caution",
                f"Grades have changed since you decided on {listed(outdated)}. The decisions stand; apply "
                "one again to confirm it.",
            )
        elif not project.ledger.grading.chosen.is_confirmed:
            way = ("Go to Ranking", partial(self.desk.go_to, "Ranking"))
            self.banner.say("caution", f"{ranking.scale} Confirm this on the Ranking step.", [way])
        else:
            way = ("Go to Reviews", partial(self.desk.go_to, "Reviews"))
            self.banner.say("caution", " ".join(held_notes(project.standings, project.workshop)), [way])
        self._hotcrp_button.setEnabled(undecided < len(cases))
        self.table.fill(self._columns(), [case.paper for case in cases])

    def _columns(self) -> list[Column]:
        cases, workshop = self._cases, self.desk.project.workshop

        def ranked(field: str, line: int) -> object:
            return getattr(cases[line].ranked, field, None)

        def note(line: int, text: str) -> None:
            self.desk.change("Edit note", partial(deciding.set_note, paper=cases[line].paper, note=text))

        def emphasis(line: int) -> Emphasis | None:
            if cases[line].is_outdated:
                return Emphasis.ALERT
            return Emphasis.STRONG if cases[line].is_accepted else None

        return [
            Column("Rank", partial(ranked, "rank"), numeric=True),
            Column(
                "Paper",
                lambda n: ": ".join(filter(None, (cases[n].paper, workshop.title_of(cases[n].paper)))),
                stretch=True,
            ),
            Column("Average", partial(ranked, "average"), "{:.2f}".format, True),
            Column(
                "Avg rank",
                partial(ranked, "average_rank"),
                numeric=True,
                hint="The rank by average, before calibration",
            ),
            Column(
                "Range",
                partial(ranked, "rank_range"),
                lambda ends: f"{ends[0]}–{ends[1]}",
                True,
                hint="The 90% range of its rank",
            ),
            Column(
                "Case",
                lambda n: cases[n].words,
                emphasis=lambda n: Emphasis.MUTED if cases[n].verdict.is_clear else None,
            ),
            Column(
                "Decision",
                lambda n: flagged(cases[n].decision.label, cases[n].is_outdated),
                emphasis=emphasis,
            ),
            Column(
                "Note",
                lambda n: cases[n].decision.note,
                edit=note,
                hint="Double-click or press Enter to type. Authors never see it.",
                stretch=True,
            ),
        ]

    def _set_places(self, places: int) -> None:
        self.desk.change("Change places", partial(set_places, places=places))

    def _decide_clear(self) -> None:
        if self._ranker.current:
            self.desk.change(
                "Decide clear cases", partial(deciding.decide_clear_cases, ranking=self._ranker.current)
            )

    def _decide_selected(self) -> None:
        if papers := [self._cases[line].paper for line in self.table.selected_rows]:
            self.desk.change(
                "Set decision", partial(deciding.decide, papers=papers, label=self.decision.currentData())
            )

    def _export_meeting(self) -> None:
        if ranking := self._ranker.current:
            project = self.desk.project
            self.desk.exporter.save_file(
                "Export the meeting sheet",
                "meeting",
                TABLES,
                lambda path, _: deciding.export_meeting_sheet(project, ranking, path),
            )

    def _export_for_hotcrp(self) -> None:
        project = self.desk.project
        self.desk.exporter.save_file(
            "Export the decisions",
            "decisions",
            {".csv": "HotCRP upload"},
            lambda path, _: deciding.export_hotcrp_decisions(project, path),
        )

    def _export_report(self) -> None:
        if self._ranker.current:
            self.desk.exporter.save_painted(
                "Save the report",
                "report",
                {".pdf": "PDF document"},
                partial(write_report, self.desk.project, self._ranker.current),
            )
