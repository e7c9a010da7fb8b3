import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QLabel

from peerdesk.gui.plots.heatmap_pane import reduce_by_maximum
from peerdesk.gui.theme import DARK, LIGHT, apply_theme
from peerdesk.gui.widgets.text import tooltip
from tests.gui.conftest import cells


def test_hover_and_click_find_the_cell_under_the_mouse(chair, qtbot):
    chair.click("Try the demo")
    figures, outcome = chair.page.figures, chair.project.outcome
    heatmap, (papers, reviewers) = figures.heatmap, outcome.planner.block_order
    point = heatmap.panes[0].plot.vb.mapViewToScene(QPointF(2.8, 5.6))
    assert heatmap.panes[0].cell_at(point) == (papers[5], reviewers[2])
    text = heatmap.describe(0, papers[5], reviewers[2])
    assert outcome.workshop.papers[papers[5]].title in text
    assert outcome.workshop.reviewers[reviewers[2]].name in text
    qtbot.mouseClick(
        heatmap.canvas.viewport(), Qt.MouseButton.LeftButton, pos=heatmap.canvas.mapFromScene(point)
    )
    likeliest = outcome.plan.marginals[papers[5]].max()
    assert float(cells(chair.page.pairs.table, "Chance")[0][:-1]) == pytest.approx(100 * likeliest, abs=0.1)


def test_every_figure_saves_in_every_format(chair, tmp_path):
    chair.click("Try the demo")
    for index in range(chair.page.figures.count()):
        chair.page.figures.setCurrentIndex(index)
        chair.wait()
        for ending, start in {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}.items():
            path = chair.will_save(tmp_path / f"{index}.{ending}")
            chair.click("Save picture…")
            assert path.read_bytes().startswith(start)
        picture = QImage(str(tmp_path / f"{index}.png")).scaled(60, 30)
        assert len({picture.pixel(x, y) for x in range(60) for y in range(30)}) > 3


def test_figures_follow_the_theme(chair):
    chair.click("Try the demo")
    apply_theme("dark")
    chair.wait()
    background = chair.page.figures.heatmap.canvas.backgroundBrush().color().name()
    apply_theme("light")
    assert background == DARK.base


def test_a_review_that_is_open_follows_the_theme(chair, request):
    request.addfinalizer(lambda: apply_theme("light"))
    chair.click("Try the demo")
    chair.go_to("Reviews")
    chair.page.tabs.setCurrentWidget(chair.page.reviews)
    chair.page.reviews.table.choose(0)
    chair.wait()
    apply_theme("dark")
    chair.wait()
    assert DARK.text in chair.page.reviews.pane.toHtml()
    assert LIGHT.text not in chair.page.reviews.pane.toHtml()


def test_the_review_that_is_open_is_one_that_the_search_shows(chair):
    chair.click("Try the demo")
    chair.go_to("Reviews")
    reviews = chair.page.reviews
    chair.page.tabs.setCurrentWidget(reviews)
    title = chair.project.workshop.papers[-1].title
    assert title not in reviews.pane.toPlainText()
    reviews.table.search(title)
    assert title in reviews.pane.toPlainText()


def test_zooming_out_loses_no_cell():
    sparse = np.zeros((1000, 700))
    sparse[[3, 501, 999], [699, 2, 350]] = 1
    assert reduce_by_maximum(sparse, 90, 60).sum() == 3


def test_tables_sort_search_and_copy(chair, qtbot, qtmodeltester, write):
    chair.open(write("papers.csv", "paper,title\nP10,=1+1\nP2,<b>x</b>\nP1,Plain\n"))
    table = chair.page.tables["Papers"]
    qtmodeltester.check(table.source)
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert cells(table, "Paper") == ["P1", "P2", "P10"]
    table.source.search("p1")
    table.selectAll()
    qtbot.keyClick(table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    lines = [line.split("\t")[:2] for line in QApplication.clipboard().text().splitlines()]
    assert lines == [["Paper", "Title"], ["P1", "Plain"], ["P10", "'=1+1"]]


def test_no_label_or_tooltip_takes_text_for_markup(chair):
    chair.click("Try the demo")
    for row in range(chair.window.steps.count()):
        chair.go_to(chair.window.steps.item(row).text())
    assert {label.textFormat() for label in chair.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    assert tooltip("<b>x</b>") == "<qt>&lt;b&gt;x&lt;/b&gt;</qt>"
