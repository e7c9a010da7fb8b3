"""Every step draws a frozen view, whatever happens to the project while the next one is being made."""

import random
import time
from functools import partial

import pytest
from PySide6.QtWidgets import QApplication

from peerdesk.gui.steps import build_page
from peerdesk.gui.widgets.table import Table
from peerdesk.workflow.data import editing
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.ranking.choosing import set_places
from peerdesk.workflow.reviews.excluding import exclude
from peerdesk.workflow.steps import Step

STEPS = [step for step in Step if step is not Step.START]


def rows_in(page):
    """Of each table in view, in every column. Reading them is what painting does."""
    return {
        table.accessibleName(): [
            [each.text(row) for each in table.source.columns] for row in sorted(table.source.rows)
        ]
        for table in page.findChildren(Table)
        if table.isVisibleTo(page)
    }


def random_edit(project, dice):
    workshop = project.workshop
    paper, reviewer = dice.choice(workshop.papers).id, dice.choice(workshop.reviewers).id
    return dice.choice(
        [
            partial(editing.set_withdrawn, side="papers", ids=[paper]),
            partial(editing.set_withdrawn, side="reviewers", ids=[reviewer]),
            partial(editing.set_withdrawn, side="papers", ids=list(workshop.withdrawn), is_withdrawn=False),
            partial(editing.add_entry, side=dice.choice(["papers", "reviewers"])),
            partial(
                editing.edit_entry, side="papers", id_=paper, field="title", text=f"Title {dice.random()}"
            ),
            partial(editing.set_conflict, pair=(paper, reviewer), reason="a friend"),
            partial(exclude, ids=dice.choice(project.standings).entry.ids, reason="rude"),
            partial(decide, papers=[paper], label="Reject"),
            partial(set_places, places=dice.randint(1, 30)),
        ]
    )


def slowed(view_of, seconds, *arguments):
    time.sleep(seconds)
    return view_of(*arguments)


def assert_is_as_if_new(chair):
    fresh = build_page(chair.window.step, chair.desk)
    fresh.refresh()
    fresh.catch_up()
    fresh.refresh()
    if chair.window.step is Step.PANELS:
        # The offers belong to the selected seat.
        fresh.by_paper.choose(chair.page.by_paper.current_row, chair.page.by_paper.currentIndex().column())
    shown, expected = rows_in(chair.page), rows_in(fresh)
    fresh.deleteLater()
    assert shown.keys() & expected.keys() or (chair.page.need and fresh.need)
    assert [name for name in shown.keys() & expected.keys() if shown[name] != expected[name]] == []


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_and_undo_leave_no_stale_row(chair, monkeypatch, seed):
    dice, desk = random.Random(seed), chair.desk
    chair.click("Try the demo")
    for page in map(chair.window.page, STEPS):
        monkeypatch.setattr(page, "view_of", partial(slowed, page.view_of, 0.02))
    times_a_view_was_late = 0
    for step in dice.sample(STEPS * 2, 2 * len(STEPS)):
        for _ in range(8):
            action = dice.choice([desk.undo, desk.redo, partial(desk.go_to, dice.choice(STEPS)), None, None])
            action() if action else desk.change("Edit", random_edit(chair.project, dice))
            times_a_view_was_late += not chair.page.is_up_to_date
            QApplication.processEvents()
            rows_in(chair.page)
            chair.page.repaint()
        was_elsewhere = chair.window.step != step
        desk.go_to(step)
        assert chair.page.is_up_to_date or not (was_elsewhere and rows_in(chair.page))
        chair.wait()
        assert_is_as_if_new(chair)
    assert times_a_view_was_late > 30


def test_decisions_follow_a_paper_that_is_withdrawn_on_data(chair):
    chair.click("Try the demo")
    chair.go_to("Decisions")
    assert "P1" in chair.page.table.source.keys
    chair.go_to("Data")
    chair.page.tables["Papers"].choose(0)
    chair.click("Withdraw")
    chair.go_to("Decisions")
    assert "P1" not in chair.page.table.source.keys
