"""The Panels step."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QLineEdit, QSpinBox, QTabWidget

from peerdesk.files.writing.uploads import UPLOADS
from peerdesk.gui.desk import Desk
from peerdesk.gui.dialogs.files import TABLES
from peerdesk.gui.pages.page import Page
from peerdesk.gui.widgets.banner import Banner
from peerdesk.gui.widgets.basics import STRETCH, boxed, button, choice_box, column, label, row
from peerdesk.gui.widgets.table import Table, search_box
from peerdesk.gui.widgets.table_model import Column
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import percent
from peerdesk.workflow.assigning import compare_methods, draw_assignment, fresh_seed
from peerdesk.workflow.describing import draw_summary
from peerdesk.workflow.export_assignment import export_assignment, export_upload
from peerdesk.workflow.project import Draw


class PanelsPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Panels", "Who reviews what?")
        self.banner, self.summary, self.tabs = Banner(), label(role="lead", wrap=True), QTabWidget()
        self.by_paper, self.by_reviewer = Table("By paper"), Table("By reviewer")
        self.tabs.addTab(boxed(column(self.by_paper), 8), "By paper, weakest first")
        self.tabs.addTab(boxed(column(self.by_reviewer), 8), "By reviewer")
        self.seed = QLineEdit()
        self.seed.setFixedWidth(150)
        self.seed_button = button("Draw with this seed", lambda: self._draw(self.seed.text()))
        self.seed.returnPressed.connect(self.seed_button.click)
        self.redraw_button = button("Draw afresh", lambda: self._draw(fresh_seed()))
        self.samples = QSpinBox(minimum=1, maximum=1000)
        self.export_button = button("Export…", self._export, primary=True)
        self.target = choice_box(
            [("Excel or CSV", ""), *((f"Upload to {each.platform}", key) for key, each in UPLOADS.items())],
            "",
        )
        self.target.setAccessibleName("Export for")
        self.target.currentIndexChanged.connect(lambda index: self.samples.setEnabled(index == 0))
        self._shown: Draw | None = None
        top = row(self.summary, search_box(self.by_paper, self.by_reviewer), grow=self.summary)
        bottom = row(
            *(label("Seed", buddy=self.seed), self.seed, self.seed_button, self.redraw_button, STRETCH),
            *(
                label("Assignments to export", buddy=self.samples),
                self.samples,
                self.target,
                self.export_button,
            ),
        )
        self.set_body(column(self.banner, top, self.tabs, bottom, grow=self.tabs))

    def refresh(self) -> None:
        project, draw = self.desk.project, self.desk.project.draw
        can_draw = project.is_current(project.outcome)
        go_to_assign = ("Go to Assign", partial(self.desk.go_to, "Assign"))
        draw_now = ("Draw an assignment", lambda: self._draw(fresh_seed()))
        if draw is None:
            if can_draw:
                self.show_need("The probabilities are ready to draw from.", draw_now)
            else:
                self.show_need(
                    "Panels are drawn from the probabilities that the Assign step finds.", go_to_assign
                )
            return
        self.show_body()
        is_current = project.is_current(draw.outcome)
        self.export_button.setEnabled(is_current)
        for each in (self.seed_button, self.redraw_button):
            each.setEnabled(can_draw)
        if not is_current:
            message = (
                "This assignment is out of date: the data or the settings have changed since it was drawn."
            )
            self.banner.say("caution", message, [draw_now if can_draw else go_to_assign])
        else:
            message = (
                f"This is draw {draw.number}. Q is a promise about one draw: drawing until you like the "
                f"result voids it."
            )
            self.banner.say("info", message * (draw.number > 1))
        if draw is not self._shown:
            self._shown = draw
            self.seed.setText(draw.seed)
            self.summary.setText(draw_summary(draw))
            self.by_paper.fill(*_by_paper(draw))
            self.by_reviewer.fill(*_by_reviewer(draw))

    def _draw(self, seed: str) -> None:
        self.desk.change(lambda project: draw_assignment(project, seed))

    def _export(self) -> None:
        draw, latest, count = self.desk.project.draw, self.desk.project.outcome, self.samples.value()
        assert draw is not None
        if platform := self.target.currentData():
            kinds = {UPLOADS[platform].ending: f"{UPLOADS[platform].platform} upload"}
            self.desk.export(
                "Export the upload file",
                "assignment",
                kinds,
                lambda path, _: export_upload(draw, platform, path),
            )
            return

        def write(path: Path, monitor: Monitor) -> None:
            outcome = latest if latest and latest.plan is draw.outcome.plan else draw.outcome
            if not outcome.others and path.suffix.lower() == ".xlsx":
                outcome = compare_methods(outcome, monitor.part(0, 0.5))
            export_assignment(replace(draw, outcome=outcome), path, count, monitor.part(0.5, 1))

        self.desk.export("Export the assignment", "assignment", TABLES, write)


def _by_paper(draw: Draw) -> tuple[list[Column], int]:
    workshop, plan = draw.outcome.workshop, draw.outcome.plan
    similarity = plan.instance.similarity
    panels = [
        sorted(np.flatnonzero(panel).tolist(), key=lambda r: -fit[r])
        for panel, fit in zip(draw.chosen, similarity, strict=True)
    ]
    fits = [float(similarity[paper, panel].mean()) if panel else np.inf for paper, panel in enumerate(panels)]
    order = np.argsort(fits, kind="stable").tolist()

    def seat(number: int, row: int) -> str | None:
        paper = order[row]
        if number >= len(panels[paper]):
            return None
        reviewer = panels[paper][number]
        basis = workshop.bid_word(paper, reviewer) or f"{similarity[paper, reviewer]:.2f}"
        return f"{workshop.reviewers[reviewer].short_label} · {basis}"

    def tip(number: int, row: int) -> str:
        paper = order[row]
        return "".join(
            f"{workshop.reviewers[r].label}\nFit {similarity[paper, r]:.2f}; had a chance of "
            f"{percent(plan.marginals[paper, r])}"
            for r in panels[paper][number : number + 1]
        )

    return [
        Column("Paper", lambda row: workshop.papers[order[row]].label, stretch=True),
        Column(
            "Panel fit", lambda row: fits[order[row]] if panels[order[row]] else None, "{:.2f}".format, True
        ),
        *(
            Column(f"Reviewer {n + 1}", partial(seat, n), tip=partial(tip, n))
            for n in range(max(map(len, panels)))
        ),
    ], len(order)


def _by_reviewer(draw: Draw) -> tuple[list[Column], int]:
    workshop, similarity = draw.outcome.workshop, draw.outcome.plan.instance.similarity
    piles = [np.flatnonzero(pile).tolist() for pile in draw.chosen.T]
    return [
        Column("Reviewer", lambda row: workshop.reviewers[row].label),
        Column("Load", lambda row: len(piles[row]), numeric=True),
        Column(
            "Average fit",
            lambda row: similarity[piles[row], row].mean() if piles[row] else None,
            "{:.2f}".format,
            True,
        ),
        Column(
            "Papers",
            lambda row: ", ".join(workshop.papers[paper].id for paper in piles[row]),
            tip=lambda row: "\n".join(workshop.papers[paper].label for paper in piles[row]),
            stretch=True,
        ),
    ], len(piles)
