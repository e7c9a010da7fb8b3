"""Everything that a mapping can say is set on the card."""

import pytest
from PySide6.QtCore import QItemSelectionModel, Qt

from tests.gui.conftest import cells


def select(chair, *lines):
    table = chair.page.files.card.columns
    table.clearSelection()
    for line in lines:
        flags = QItemSelectionModel.SelectionFlag
        table.selectionModel().select(table.model().index(line, 0), flags.Select | flags.Rows)
    chair.wait()
    return chair.page.files.card.editor


@pytest.fixture
def card_of(chair, write):
    def open_as(kind, text):
        chair.open(write("tabelle.csv", text))
        chair.go_to("Data")
        card = chair.page.files.card
        chair.pick(card.kind, kind)
        card.show_tab("Columns")
        return card

    return open_as


def give_roles(chair, roles):
    for line, role in roles.items():
        chair.pick(select(chair, line).role, role)


def grades(chair):
    return {(each.paper, each.reviewer): each.grade for each in chair.project.reviews}


def test_several_columns_become_a_grid_at_once_and_one_click_confirms_it(chair, card_of):
    card = card_of("reviews with grades", "Beitrag,Raum,Jörg,Änne\nMoos,12,4,2\nFarn,14,5,\n")
    give_roles(chair, {0: "paper", 1: "not used"})
    chair.pick(select(chair, 2, 3).role, "grade")
    assert card.sentence.text() == "3 reviews of 2 papers, by Jörg and Änne."
    assert cells(card.records, "Reviewer") == ["Jörg", "Änne", "Jörg"]
    chair.click("This is right")
    assert chair.project.reading.unconfirmed == []
    assert grades(chair) == {("Moos", "Jörg"): 4, ("Moos", "Änne"): 2, ("Farn", "Jörg"): 5}
    assert (chair.window.width(), chair.window.height()) == (1280, 720)
    chair.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert len(chair.project.reading.unconfirmed) == 1


def test_lists_in_cells_are_split_and_paired(chair, card_of):
    card_of("reviews with grades", "Beitrag,Wer,Noten\nMoos,Jörg|Änne,4|2\nFarn,Jörg,5\n")
    give_roles(chair, {0: "paper", 1: "reviewer", 2: "grade"})
    for line in (1, 2):
        chair.pick(select(chair, line).separator, "|")
    assert grades(chair) == {("Moos", "Jörg"): 4, ("Moos", "Änne"): 2, ("Farn", "Jörg"): 5}


def test_slots_are_paired_by_their_order(chair, card_of):
    card_of("reviews with grades", "Beitrag,Erst,Note,Zweit,Auch\nMoos,Jörg,4,Änne,2\nFarn,Änne,5,,\n")
    give_roles(chair, {0: "paper"})
    chair.pick(select(chair, 1, 3).role, "reviewer")
    chair.pick(select(chair, 2, 4).role, "grade")
    assert grades(chair) == {("Moos", "Jörg"): 4, ("Moos", "Änne"): 2, ("Farn", "Änne"): 5}


def test_labels_are_put_in_order_with_the_arrows(chair, card_of):
    card_of("reviews with grades", "Beitrag,Wer,Urteil\nMoos,Jörg,naja\nFarn,Jörg,prima\nTang,Jörg,mies\n")
    give_roles(chair, {0: "paper", 1: "reviewer", 2: "grade"})
    select(chair, 2).up_buttons["prima"].click()
    chair.wait()
    assert chair.project.reading.questions == ()
    assert grades(chair) == {("Farn", "Jörg"): 3, ("Moos", "Jörg"): 2, ("Tang", "Jörg"): 1}


def test_a_scale_is_turned_round(chair, card_of):
    card_of("reviews with grades", "Beitrag,Wer,Zensur\nMoos,Jörg,1\nFarn,Jörg,5\nTang,Jörg,3\n")
    give_roles(chair, {0: "paper", 1: "reviewer", 2: "grade"})
    editor = select(chair, 2)
    editor.worst.setValue(6)
    chair.wait()
    editor.best.setValue(1)
    chair.wait()
    chair.go_to("Ranking")
    assert [row.paper for row in chair.page.ranking.rows] == ["Moos", "Tang", "Farn"]


def test_rows_are_joined_and_a_table_is_ended(chair, card_of):
    card = card_of(
        "a list of papers", "Nr,Titel,Person\n1,Moos,Al Ash\n1,Moos,Bea Birch\n2,Farn,Cal Cone\nx,y,z\n"
    )
    give_roles(chair, {0: "paper", 1: "title", 2: "authors"})
    card.show_tab("More")
    card.settings.join_rows.click()
    chair.wait()
    card.show_tab("Rows and cells")
    card.cells.cells.choose(3)
    chair.click("The table ends here")
    assert [each.authors for each in chair.project.workshop.papers] == [
        ("Al Ash", "Bea Birch"),
        ("Cal Cone",),
    ]
    assert len(chair.project.reading.tables) == 2
