import errno
import shutil
from functools import partialmethod
from pathlib import Path

from peerdesk.gui.dialogs.form import FormDialog
from peerdesk.gui.window import MainWindow
from peerdesk.gui.workspace.document import recent_projects
from peerdesk.gui.workspace.recovery import UnsavedCopy, abandoned_copies
from peerdesk.workflow.storage.saving import open_project
from tests.gui.conftest import cells
from tests.support import DEMO


def fill_in(chair, opener, verb="Add", **texts):
    chair.click(opener)
    (dialog,) = [each for each in chair.window.findChildren(FormDialog) if each.isVisible()]
    for name, text in texts.items():
        dialog.fields[name].setText(text)
    chair.click(verb, dialog)


def test_draw_save_reopen_lose_a_reviewer_gain_a_paper_repair_undo_redo(chair, tmp_path):
    chair.open(*DEMO)
    chair.confirm_cards()
    chair.go_to("Assign")
    chair.click("Next: check and draw")
    fill_in(chair, "Use my own seed…", "Draw", Seed="lottery")
    drawn = dict(chair.project.seats)
    path = chair.will_save(tmp_path / "w.peerdesk")
    asked = chair.will_answer("Save")
    chair.desk.opener.start_afresh()
    assert (asked, recent_projects()) == (["Save your work first?"], [path])
    chair.wait()
    chair.click("w.peerdesk")
    chair.go_to("Panels")
    assert (chair.window.step, chair.project.seats, chair.page.seed.text()) == ("Panels", drawn, "lottery")
    chair.page.tabs.setCurrentIndex(1)
    chair.page.by_reviewer.choose(0)
    chair.click("The selected reviewer drops out")
    chair.go_to("Data")
    fill_in(chair, "Add a paper…", Title="Late")
    chair.go_to("Panels")
    assert not chair.page.export.button.isEnabled()
    chair.click("Repair…")
    chair.click("Apply")
    repaired = dict(chair.project.seats)
    finished = {(review.paper, review.reviewer) for review in chair.project.reviews}
    assert drawn.keys() - repaired.keys() == {pair for pair in drawn if pair[1] == "R1"} - finished
    assert len(repaired) == 123
    assert any(message.startswith("No need to review") for message in cells(chair.page.history, "Message"))
    for _ in range(3):
        chair.desk.store.undo()
    assert (chair.project.seats, chair.project.workshop.shape, chair.window.isWindowModified()) == (
        drawn,
        (40, 24),
        False,
    )
    for _ in range(3):
        chair.desk.store.redo()
    assert chair.project.seats == repaired
    assert chair.page.export.button.isEnabled()


def test_a_tiny_workshop_needs_no_file_and_its_seats_can_be_changed(chair):
    chair.go_to("Data")
    fill_in(chair, "Add a paper…", Title="Only")
    chair.page.show_tab("Reviewers")
    for name in "ABCDE":
        fill_in(chair, "Add a reviewer…", Name=name)
    chair.click("Next: Bids")
    chair.type_in(chair.page.tables["All bids"], 0, "A", "conflict")
    chair.click("Next: Assign")
    chair.draw()
    before = set(chair.project.seats)
    chair.page.by_paper.choose(0, 2)
    assert len(cells(chair.page.seat.tables[0], "Reviewer")) == 1
    chair.click("Replace with this reviewer")
    assert len(set(chair.project.seats) - before - {("P1", "R1")}) == 1
    chair.click("Pin")
    assert len(chair.project.workshop.kept) == 1


def test_undoing_a_draw_does_not_hide_it(chair):
    chair.open(*(path for path in DEMO if path.stem in ("papers", "reviewers")))
    chair.go_to("Assign")
    chair.draw()
    chair.desk.store.undo()
    chair.wait()
    chair.click("Draw an assignment")
    assert "This is draw 2" in chair.page.banner.message


def test_unsaved_work_is_guarded_and_outlives_a_crash(chair):
    chair.open(*DEMO)
    chair.will_answer(None)
    assert not chair.window.close()
    autosave = chair.desk.document.autosave
    autosave.save_now()
    chair.wait()
    chair.go_to("Start")
    assert chair.page.banner.message == ""
    shutil.copy(autosave.copy.path, autosave.copy.path.with_stem("crashed"))
    chair.will_answer("Don't save")
    chair.desk.opener.start_afresh()
    chair.click("Recover it")
    assert (chair.project.workshop.shape, chair.window.isWindowModified()) == ((40, 24), True)


def test_a_file_open_twice_or_changed_on_disk_gets_a_warning(chair, qtbot, tmp_path):
    chair.open(*DEMO)
    path = chair.will_save(tmp_path / "w.peerdesk")
    assert chair.desk.document.save()
    other = MainWindow()
    qtbot.addWidget(other)
    other.desk.opener.open_files([path])
    qtbot.waitUntil(lambda: not other.is_busy)
    assert "open in another PeerDesk window" in other.desk.banner.message
    assert other.desk.document.save()
    asked = chair.will_answer(None)
    assert not chair.desk.document.save()
    assert "changed on disk" in asked[0]


def test_a_second_read_never_drops_the_first(chair, write):
    chair.open(write("bids.csv", "paper,reviewer,bid\nA,X,yes\n"))
    chair.desk.opener.open_files([write("conflicts.csv", "paper,reviewer\nA,X\n")])
    chair.desk.opener.reload_files()
    assert "still being read" in chair.desk.banner.message
    chair.wait()
    assert chair.project.workshop.conflicts


def test_own_files_are_not_saved_over_a_saved_demo(chair, write, tmp_path):
    chair.click("Try the demo")
    chair.will_save(tmp_path / "demo.peerdesk")
    chair.desk.document.save()
    chair.open(write("bids.csv", "paper,reviewer,bid\nA,X,yes\n"))
    assert (chair.desk.document.path, chair.window.isWindowModified()) == (None, True)


def test_saving_takes_in_the_cell_being_typed(chair, qtbot, tmp_path):
    chair.open(*DEMO)
    chair.window.activateWindow()
    table = chair.page.tables["Papers"]
    table.setFocus()
    table.edit(table.source.index(0, 1))
    qtbot.waitUntil(lambda: chair.window.focusWidget() is not table and chair.window.focusWidget().hasFocus())
    qtbot.keyClicks(chair.window.focusWidget(), "New")
    path = chair.will_save(tmp_path / "w.peerdesk")
    chair.desk.document.save()
    assert open_project(path).workshop.papers[0].title == "New"


def test_opening_a_project_after_a_crash_offers_its_unsaved_work(chair, tmp_path):
    chair.open(*DEMO)
    path = chair.will_save(tmp_path / "w.peerdesk")
    chair.desk.document.save()
    chair.type_in(chair.page.tables["Papers"], 0, "Title", "Unsaved")
    chair.desk.document.autosave.save_now()
    chair.wait()
    copy = chair.desk.document.autosave.copy
    copy.move_to(UnsavedCopy(copy.path.with_stem("crashed")))
    chair.will_answer("Don't save")
    chair.desk.opener.start_afresh()

    chair.open(path)
    assert "changes to w.peerdesk that were not saved" in chair.desk.banner.message
    chair.click("Recover the changes")
    assert (chair.window.windowTitle(), chair.window.isWindowModified()) == ("w[*] – PeerDesk", True)
    asked = chair.will_answer(None)
    assert chair.desk.document.save()
    assert (open_project(path).workshop.papers[0].title, asked, abandoned_copies()) == ("Unsaved", [], [])


def test_a_folder_that_can_no_longer_be_entered_costs_nothing(chair, tmp_path, monkeypatch):
    chair.open(*DEMO)
    folder = chair.will_choose(tmp_path / "share")
    chair.will_save(folder / "w.peerdesk")
    chair.desk.document.save()

    # Permissions don't bind root, so the system's answer is given here.
    def closed(path, real, *arguments, **options):
        if folder in path.parents:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **options)

    for name in ("stat", "open", "touch"):
        monkeypatch.setattr(Path, name, partialmethod(closed, getattr(Path, name)))
    assert not chair.desk.document.save()
    assert "Not saved" in chair.desk.banner.message
    elsewhere = chair.will_save(tmp_path / "elsewhere.peerdesk")
    chair.click("Save somewhere else…")
    chair.go_to("Start")
    assert recent_projects() == [elsewhere]


def test_undo_and_redo_name_the_edit(chair):
    chair.open(*(path for path in DEMO if path.stem in ("papers", "reviewers")))
    chair.go_to("Assign")
    chair.draw()
    chair.click("Replace with this reviewer")
    undo, redo = chair.window.menuBar().actions()[1].menu().actions()[:2]
    assert (undo.text(), redo.text()) == ("&Undo Replace reviewer", "&Redo")
    undo.trigger()
    assert (undo.text(), redo.text()) == ("&Undo Draw assignment", "&Redo Replace reviewer")


def test_history_has_no_messages_about_a_draw_that_was_undone(chair):
    chair.click("Try the demo")
    chair.go_to("Panels")
    chair.will_answer("Draw again")
    chair.click("Draw again…")
    for move, has_messages in ((chair.desk.undo, False), (chair.desk.redo, True), (chair.desk.undo, False)):
        move()
        chair.wait()
        assert any(cells(chair.page.history, "Message")) == has_messages
        assert cells(chair.page.history, "What")[0].endswith("(undone)") != has_messages
