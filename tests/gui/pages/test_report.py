import re

import pyqtgraph as pg
import pytest
from PySide6.QtGui import QTextDocument

from peerdesk.gui.pages.decisions import report
from peerdesk.gui.plots.name_axis import NameAxis
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.demo import open_demo
from peerdesk.workflow.ranking.ranking import rank_project
from tests.support import DEMO, project_of


def words_on(chart):
    for item in chart.canvas.scene().items():
        if isinstance(item, pg.TextItem):
            yield item.toPlainText()
        elif isinstance(item, NameAxis):
            yield from item._names


def test_the_charts_of_the_report_name_no_paper(qtbot, monkeypatch, tmp_path):
    """They are pictures, so a search of the file's bytes can't see what they say."""
    words, picture = [], report._picture

    def read_and_picture(chart):
        words.extend(words_on(chart))
        return picture(chart)

    monkeypatch.setattr(report, "_picture", read_and_picture)
    project = open_demo(Monitor())
    ranking = rank_project(project, Monitor())
    assert any(row.crossing for row in ranking.rows)
    report.write_report(project, ranking, report.report_pictures(project, ranking), tmp_path / "report.pdf")
    assert f"top {ranking.places}" in words
    assert not re.search(r"P\d", " ".join(words))


@pytest.mark.parametrize("has_a_draw", [True, False])
def test_the_report_has_no_empty_page_and_names_no_solver(qtbot, monkeypatch, tmp_path, has_a_draw):
    documents = []

    class Kept(QTextDocument):
        def __init__(self):
            super().__init__()
            documents.append(self)

    monkeypatch.setattr(report, "QTextDocument", Kept)
    project = open_demo(Monitor()) if has_a_draw else project_of(*DEMO)
    ranking = rank_project(project, Monitor())
    report.write_report(project, ranking, report.report_pictures(project, ranking), tmp_path / "report.pdf")
    (document,) = documents
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    boxes = [document.documentLayout().blockBoundingRect(each) for each in blocks if each.text()]
    pages = {int(box.bottom() // document.pageSize().height()) for box in boxes}
    assert pages == set(range(document.pageCount()))
    assert ("Seed" in document.toPlainText(), "Newton" in document.toPlainText()) == (has_a_draw, False)
