import pytest
from PySide6.QtCore import QItemSelectionModel, Qt

from peerdesk.gui.widgets.table import Table
from peerdesk.gui.widgets.table_model import Column


def show(table, ids):
    table.fill([Column("Id", ids.__getitem__)], ids)


@pytest.mark.parametrize("later", ["DCBA", "XABCD", "BD", "DXB"])
def test_the_selection_follows_its_ids(application, qtbot, qtmodeltester, later):
    table = Table("Papers", whole_rows=True)
    qtbot.addWidget(table)
    show(table, "ABCD")
    table.choose(1)
    table.selectionModel().select(table.source.index(3, 0), QItemSelectionModel.SelectionFlag.Select)
    show(table, later)
    assert (later[table.current_row], {later[row] for row in table.selected_rows}) == ("B", {"B", "D"})
    qtmodeltester.check(table.source)


def test_nothing_takes_the_place_of_a_row_that_is_gone(application, qtbot):
    table = Table("Papers", whole_rows=True)
    qtbot.addWidget(table)
    show(table, "ABC")
    table.choose(1)
    show(table, "AXC")
    assert (table.current_row, table.selected_rows) == (None, [])


@pytest.mark.parametrize("step", ["Decisions", "Ranking"])
def test_a_paper_stays_selected_while_a_collected_sheet_moves_it(chair, write, step):
    rows = "".join(f"{paper},{who},{6 - paper // 2}\n" for paper in range(2, 11) for who in "XY")
    chair.open(write("reviews.csv", "paper,reviewer,grade\n" + rows))
    chair.go_to(step)
    table = chair.page.lists.calibrated if step == "Ranking" else chair.page.table
    table.choose(before := table.source.keys.index("9"))
    chair.go_to("Reviews")
    chair.page.take_dropped([write("late.csv", "paper,reviewer,grade\n9,X,5\n9,Y,5\n")])
    chair.wait()
    chair.go_to(step)
    assert table.current_row != before
    assert [table.source.keys[row] for row in table.selected_rows] == ["9"]


def test_a_jump_to_the_end_takes_the_selection_along(application, qtbot):
    table = Table("Papers", whole_rows=True)
    qtbot.addWidget(table)
    show(table, "ABCD")
    table.choose(1)
    qtbot.keyClick(table, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    assert (table.current_row, list(table.selected_rows)) == (3, [3])
