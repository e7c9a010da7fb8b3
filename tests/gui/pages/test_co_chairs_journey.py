"""Two chairs, each an author, take turns at one window."""

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit

from peerdesk.gui.workspace.recovery import copies_folder
from peerdesk.workflow.decisions.deciding import decide, decision_on
from peerdesk.workflow.storage.saving import save_project
from tests.gui.conftest import cells
from tests.support import drawn, project_of
from tests.workflow.chairs.two_chairs import (
    PAPERS,
    copy_from,
    files_in,
    panel_of,
    reviewed,
    with_chairs_named,
)
from tests.workflow.mail.mailing import told
from tests.workflow.reviews.returning import every_byte


def dialog_of(chair):
    return next(each for each in chair.window.findChildren(QDialog) if each.isVisible())


def name_the_chairs(chair):
    chair.click("Name the chairs…")
    boxes = dialog_of(chair).findChildren(QLineEdit)
    boxes[0].setText("Ann Alder")
    boxes[3].setText("Bob Birch")
    chair.click("OK")


def save_a_copy(chair, path):
    asked = chair.will_answer("Save the copy…")
    chair.will_save(path)
    chair.go_to("Data")
    chair.page.show_tab("Chairs")
    chair.click("Save a copy for a co-chair…")
    return asked[0]


def save_as(chair, path):
    chair.will_save(path)
    assert chair.desk.document.save_as()


def test_two_chairs_go_from_the_draw_to_the_decisions_without_seeing_their_own_reviewers(
    chair, tmp_path, monkeypatch
):
    chair.open(*files_in(tmp_path))
    chair.confirm_cards()
    chair.go_to("Assign")
    chair.click("Next: check and draw")
    assert "Has a chair submitted a paper?" in chair.page.first_draw.banner.message
    name_the_chairs(chair)
    assert cells(chair.page.chairs.table, "In charge")[:3] == [
        "Bob Birch, with their next copy",
        "you",
        "you",
    ]
    chair.go_to("Panels")
    chair.click("Draw an assignment")
    assert "Save a copy for Bob Birch" in chair.page.banner.message
    save_as(chair, tmp_path / "ann.peerdesk")
    assert "only they can change paper P1" in save_a_copy(chair, tmp_path / "for bob.peerdesk")

    chair.desk.opener.start_afresh()
    chair.will_answer("I am Bob Birch")
    chair.open(tmp_path / "for bob.peerdesk")
    save_as(chair, tmp_path / "bob.peerdesk")
    chair.go_to("Assign")
    assert "Ann Alder is in charge" in chair.page.need
    chair.go_to("Panels")
    chair.click("Draw the reviewers…")
    chair.click("Apply")
    assert (len(panel_of(chair.project, "P1")), len(panel_of(chair.project, "P2"))) == (3, 0)
    chair.desk.change("Decide", lambda project: decide(project, ["P3"], "Accept"))
    assert "Ann Alder is in charge of paper P3" in chair.desk.banner.message
    chair.desk.change("Decide", lambda project: decide(reviewed(project, ["P1"]), ["P1"], "Accept"))
    save_a_copy(chair, tmp_path / "for ann.peerdesk")
    assert chair.desk.document.save()

    chair.open(tmp_path / "ann.peerdesk")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "for ann.peerdesk"), ""))
    chair.go_to("Data")
    chair.page.show_tab("Chairs")
    chair.click("Take in their copy…")
    assert not decision_on(chair.project, "P1").label
    chair.click("Take it in")
    assert decision_on(chair.project, "P1").label == "Accept"
    assert not chair.project.reviews
    for step in ("Bids", "Assign", "Panels", "Reviews", "Ranking", "Decisions", "Mail"):
        chair.go_to(step)


def test_after_a_late_handover_no_file_and_no_undo_has_the_papers_reviews(chair, tmp_path):
    project = reviewed(told(drawn(project_of(*files_in(tmp_path)))), ["P1"], "SECRETTEXT")
    (tmp_path / "ann").mkdir()
    save_project(reviewed(project, PAPERS[1:]), tmp_path / "ann" / "own.peerdesk")
    chair.open(tmp_path / "ann" / "own.peerdesk")
    chair.go_to("Data")
    chair.page.show_tab("Chairs")
    name_the_chairs(chair)

    def files_with_the_secret():
        autosave = chair.desk.document.autosave
        chair.desk.change("Decide", lambda each: decide(each, ["P3"], "Accept"))
        autosave.save_now()
        autosave.wait()
        chair.wait()
        paths = [*(tmp_path / "ann").glob("*.peerdesk"), *copies_folder().glob("*.peerdesk")]
        assert len(paths) == 2
        return sum(b"SECRETTEXT" in every_byte(each.read_bytes()) for each in paths)

    assert files_with_the_secret() == 2
    assert "forgets the bids, reviewers and reviews" in save_a_copy(chair, tmp_path / "for bob.peerdesk")
    assert not chair.desk.store.to_undo
    assert files_with_the_secret() == 0
    assert b"SECRETTEXT" in every_byte((tmp_path / "for bob.peerdesk").read_bytes())


@pytest.mark.parametrize(
    ("name", "words"), [("for bob", "saved this copy for Bob"), ("other", "another workshop")]
)
def test_a_wrong_file_is_refused_and_no_copy_replaces_a_file(chair, tmp_path, monkeypatch, name, words):
    save_project(copy_from(drawn(with_chairs_named(tmp_path)), tmp_path)[1], tmp_path / "other.peerdesk")
    save_project(drawn(with_chairs_named(tmp_path)), tmp_path / "ann.peerdesk")
    chair.open(tmp_path / "ann.peerdesk")
    save_a_copy(chair, tmp_path / "ann.peerdesk")
    assert "Choose a new name" in chair.desk.banner.message
    assert not chair.project.chairs.sealed
    save_a_copy(chair, tmp_path / "for bob.peerdesk")
    before = chair.project
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / f"{name}.peerdesk"), ""))
    chair.click("Take in their copy…")
    assert words in chair.desk.banner.message
    assert chair.project is before


def test_next_year_starts_unsaved_with_the_committee_and_no_paper(chair, tmp_path):
    save_project(drawn(with_chairs_named(tmp_path)), tmp_path / "ann.peerdesk")
    chair.open(tmp_path / "ann.peerdesk")
    path = chair.will_save(tmp_path / "all.xlsx")
    chair.desk.exporter.save_whole_workshop()
    chair.wait()
    assert b"The long life of Moss" in every_byte(path.read_bytes())
    chair.desk.opener.ask_to_start_next_year()
    dialog_of(chair).findChild(QLineEdit).setText("Plants 28")
    chair.click("Start it")
    assert (chair.project.workshop.shape, chair.project.round.settings.workshop) == ((0, 8), "Plants 28")
    assert (chair.desk.document.path, chair.desk.document.is_modified) == (None, True)
