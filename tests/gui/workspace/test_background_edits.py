"""Edits and saves that run on a worker must come out as if they had not."""

import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from peerdesk.gui.dialogs.drawing import draw_after_asking
from peerdesk.workflow.data.editing import edit_entry, set_conflict
from peerdesk.workflow.storage.saving import open_project
from tests.support import DEMO

LOADING_AHEAD = """
import gc
from PySide6.QtCore import QObject
from peerdesk.gui.application import prepare_application
from peerdesk.gui.loading_ahead import import_what_is_needed_soon
from peerdesk.model.monitor import Monitor

def count():
    return sum(issubclass(type(each), QObject) for each in gc.get_objects())

app = prepare_application()
before = count()
import_what_is_needed_soon(Monitor())
print(count() - before)
"""
A_QUICK_CHAIR = """
from peerdesk.gui.loading_ahead import load_ahead
from peerdesk.gui.unattended import settle, unattended_window

with unattended_window() as window:
    load_ahead(window)
    window.desk.opener.open_demo()
    settle(window)
    print(window.step)
"""


@pytest.fixture
def desk(chair):
    chair.open(*DEMO)
    return chair.desk


def retitle(desk, text):
    desk.change_slowly("Edit paper", partial(edit_entry, side="papers", id_="P1", field="title", text=text))


def test_quick_edits_keep_their_order_and_undo_takes_back_the_last(desk):
    for title in ("One", "Two", "Three"):
        retitle(desk, title)
    assert desk.editing_task.busy
    desk.undo()
    assert desk.project.workshop.title_of("P1") == "Two"


def test_a_save_has_the_edits_before_it_and_leaves_later_ones_unsaved(chair, desk, tmp_path):
    path = chair.will_save(tmp_path / "round.peerdesk")
    retitle(desk, "Before")
    desk.document.save(waits=False)
    retitle(desk, "After")
    chair.wait()
    assert open_project(path).workshop.title_of("P1") == "Before"
    assert (desk.project.workshop.title_of("P1"), desk.document.is_modified) == ("After", True)


def test_no_draw_overtakes_a_conflict_that_was_just_added(chair, desk):
    chair.go_to("Assign")
    chances = desk.project.outcome.plan.marginals
    ids = desk.project.workshop.ids_of(np.unravel_index(chances.argmax(), chances.shape))
    desk.change_slowly("Add conflict", lambda project: set_conflict(project, ids, "a friend"))
    draw_after_asking(chair.window, desk, "1")
    chair.wait()
    assert desk.project.draw is None
    assert "nothing was drawn" in desk.banner.message


def test_the_demo_opens_while_the_libraries_are_still_loading():
    assert subprocess.check_output([sys.executable, "-c", A_QUICK_CHAIR]).split() == [b"Assign"]


def test_no_module_makes_a_qt_object_as_it_loads():
    assert subprocess.check_output([sys.executable, "-c", LOADING_AHEAD]).split() == [b"0"]
