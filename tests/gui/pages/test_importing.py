from PySide6.QtWidgets import QApplication

from peerdesk.gui.dialogs.import_preview import ImportPreview
from tests.gui.conftest import cells
from tests.support import bids_of, conflicts_of


def test_choices_in_the_preview_mend_an_import_and_outlive_a_reload(chair, write):
    path = write("x.csv", "paper,reviewer,bid,first thought\nA,X,gern,no\nB,Y,yes,no\n")
    chair.open(path)
    preview = chair.window.findChild(ImportPreview)
    assert cells(preview.cells, "C: bid") == ["bid", "⚑ gern", "yes"]
    assert not preview.use_button.isEnabled()
    preview.cells.choose(0, 3)
    preview.role.setCurrentText("bid")
    chair.wait()
    assert set(bids_of(preview.candidate.workshop).values()) == {"no"}
    preview.cells.choose(0, 2)
    preview.role.setCurrentText("bid")
    chair.wait()
    preview.word_boxes["gern"].setCurrentText("maybe")
    chair.wait()
    assert not chair.project.workshop.papers
    chair.click("Use these files")
    assert bids_of(chair.project.workshop) == {("A", "X"): "maybe", ("B", "Y"): "yes"}
    path.write_text("reviewer,paper,bid\nX,A,gern\nY,B,no\nY,C,gern\n")
    chair.click("Reload")
    assert chair.desk.banner.message == "Read again. 1 paper added (C); 1 bid changed."


def test_pasted_cells_can_be_told_what_they_are(chair, write):
    chair.open(write("bids.csv", "paper,reviewer,bid\nA,X,yes\nB,Y,yes\n"))
    QApplication.clipboard().setText("paper\treviewer\nA\tY\n")
    chair.desk.opener.paste_cells()
    chair.wait()
    chair.window.findChild(ImportPreview).kind.setCurrentText("conflicts")
    chair.wait()
    chair.click("Use these files")
    assert conflicts_of(chair.project.workshop) == {("A", "Y")}
