from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from peerdesk.gui.pages.assign.cheating import CheatingDialog
from peerdesk.gui.pages.assign.statement import StatementDialog
from tests.gui.conftest import cells


def test_the_controls_follow_a_choice_and_the_choices_follow_the_controls(chair):
    chair.click("Try the demo")
    page, cards = chair.page, chair.page.presets.cards
    assert [card.isChecked() for card in cards.values()] == [False, True, False]
    cards["Hard to cheat"].click()
    chair.wait()
    assert [card.isChecked() for card in cards.values()] == [False, False, True]
    assert page.controls.q.value == 0.5
    assert "no pairing is more likely than 50%." in page.summary.text()
    page.controls.q.box.setValue(0.45)
    chair.wait()
    assert not any(card.isChecked() for card in cards.values())


def test_a_sketch_cannot_be_drawn_from_and_gives_way_to_the_exact_plan(chair):
    chair.click("Try the demo")
    page, before = chair.page, chair.project.outcome
    slider = page.controls.quality.slider
    slider.setSliderDown(True)
    slider.setValue(880)
    chair.wait()
    assert page.assigner.sketch is not None
    assert chair.project.outcome is before
    assert not page.draw_button.isEnabled()
    slider.setSliderDown(False)
    chair.wait()
    assert page.assigner.sketch is None
    assert page.summary.text().startswith("This keeps 88%")


def test_the_gain_and_the_paragraph(chair):
    chair.click("Try the demo")
    chair.click("What could a cheat gain?")
    dialog = chair.window.findChild(CheatingDialog)
    dialog.paper.setCurrentText("P2")
    dialog.reviewer.setCurrentText("yarr")
    dialog.reviewer.lineEdit().returnPressed.emit()
    chair.wait()
    assert cells(dialog.table, "Method") == ["Best match", "PLRA", "PM"]
    assert cells(dialog.table, "Chance after cheating")[2] in dialog.result_text.text()
    dialog.close()
    chair.click("Describe the method…")
    chair.click("Copy", chair.window.findChild(StatementDialog))
    assert QApplication.clipboard().text().startswith("The reviewers of our 40 papers were drawn at random")


def test_the_heatmap_finds_a_paper_or_a_reviewer(chair):
    chair.click("Try the demo")
    figures, workshop = chair.page.figures, chair.project.workshop
    figures.search.setText("p3")
    assert chair.page.chosen_paper == "P3"
    figures.search.returnPressed.emit()
    assert chair.page.chosen_paper == "P30"
    figures.search.setText("zoe")
    column = figures.heatmap.panes[0].marks.chosen_column
    assert workshop.reviewers[figures.heatmap.contents.order[1][column]].name == "Zoë Yarrow"


def test_a_point_of_the_trade_off_is_chosen_by_keys(chair, write, qtbot):
    chair.open(write("s.csv", "paper,A,B,C,D,E\n1,1,.9,.5,.2,.1\n2,.3,1,.8,.6,.2\n3,.1,.4,.9,1,.7\n"))
    chair.go_to("Assign")
    chair.page.figures.setCurrentWidget(chair.page.figures.tradeoff)
    chair.wait()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Return):
        qtbot.keyClick(chair.page.figures.tradeoff.content.chart, key)
    chair.wait()
    request = chair.project.settings.randomness
    assert (request.method, request.quality) == ("plra", 0.9)


def test_undo_works_from_inside_a_number_box(chair):
    chair.click("Try the demo")
    before = chair.project.settings
    for box, value in ((chair.page.controls.q.box, 0.4), (chair.page.controls.per_paper, 2)):
        box.setFocus()
        box.setValue(value)
        chair.wait()
        chair.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        assert chair.project.settings == before
