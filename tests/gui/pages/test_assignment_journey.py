from collections import Counter

from openpyxl import load_workbook
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QCheckBox

from tests.gui.conftest import cells
from tests.support import DEMO, SHARED, conflicts_of, csv_rows, needs_shared
from tests.workflow.reviews.returning import every_byte


@needs_shared
def test_the_real_workshop_goes_from_open_to_workbook_by_clicks(chair, tmp_path):
    chair.will_open(*(SHARED / "workshop").glob("*.csv"))
    chair.click("Open files…")
    assert (
        chair.page.counts.text()
        == "54 papers, 31 reviewers, 323 bids, 45 conflicts (not everything could be checked)"
    )
    chair.click("Next: Assign")
    assert chair.page.summary.text().startswith("This keeps 95% of the best possible fit")
    assert "–" not in cells(chair.page.metrics, "PLRA") + cells(chair.page.metrics, "Best match")
    chair.draw()
    path = chair.will_save(tmp_path / "out.xlsx")
    chair.click("Export…")
    book = load_workbook(path)
    pairs = [row[:2] for row in book["Assignment"].values][1:]
    assert list(Counter(paper for paper, _ in pairs).values()) == [3] * 54
    assert not set(pairs) & conflicts_of(chair.project.workshop)
    assert dict(book["Settings"].values)["Seed"] == chair.page.seed.text()


def test_a_typed_seed_repeats_and_several_samples_export(chair, tmp_path):
    chair.click("Try the demo")
    chair.click("See the drawn assignment")
    fits = cells(chair.page.by_paper, "Fit")
    assert fits == sorted(fits)
    chair.page.seed.setText("spring")
    chair.will_answer("Draw again")
    chair.click("Draw with this seed")
    assert "This is draw 2" in chair.page.banner.message
    assert not chair.page.export.count.isVisible()
    chair.pick(chair.page.export.target, "Several draws, to compare")
    chair.page.export.count.setValue(3)
    path = chair.will_save(tmp_path / "out.csv")
    chair.click("Export…")
    rows = csv_rows(path)
    assert Counter(row["seed"] for row in rows) == {"spring": 120, "spring-2": 120, "spring-3": 120}
    assert [row["draw"] for row in rows[::120]] == ["1", "2", "3"]
    book = chair.will_save(tmp_path / "out.xlsx")
    chair.click("Export…")
    assert next(load_workbook(book)["Side by side"].values)[-3:] == ("Draw 2", "Draw 2b", "Draw 2c")
    chair.page.seed.setText("spring-3")
    chair.click("Draw with this seed")
    workshop, chosen = chair.project.workshop, chair.project.draw.chosen
    assert all(chosen[workshop.pair_of((row["paper"], row["reviewer"]))] for row in rows[240:])


def test_dropped_files_open_and_a_bad_one_changes_nothing(chair, write):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in DEMO])
    drop = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    )
    chair.window.dropEvent(drop)
    chair.wait()
    before = chair.project
    assert before.workshop.shape == (40, 24)
    chair.open(write("limits.xlsx", b"PK\x03\x04 cut short"))
    assert chair.project is before
    assert chair.desk.opener.problems[0].place.file == "limits.xlsx"


def test_an_impossible_request_keeps_the_last_result_and_offers_its_fix(chair):
    chair.click("Try the demo")
    good = chair.project.outcome
    chair.page.controls.max_load.setValue(3)
    chair.wait()
    assert "can take only 72" in chair.page.banner.message
    assert chair.project.outcome is good
    assert not chair.page.draw_button.isEnabled()
    chair.click("Raise the maximum load to 6")
    assert chair.page.banner.message == ""
    assert chair.page.draw_button.isEnabled()


def test_own_numbers_typed_into_the_tables_hold_and_outdate_the_draw(chair):
    chair.click("Try the demo")
    chair.click("See the drawn assignment")
    chair.go_to("Data")
    chair.type_in(chair.page.tables["Papers"], 0, "Reviews needed", "5")
    chair.type_in(chair.page.tables["Reviewers"], 1, "Max load", "0")
    chair.type_in(chair.page.tables["Reviewers"], 2, "Max load", "many")
    assert '"many" is not a whole number' in chair.desk.banner.message
    chair.go_to("Panels")
    assert "out of date" in chair.page.banner.message
    chair.go_to("Assign")
    chair.will_answer("Draw again")
    chair.click("Draw all panels again…")
    chosen = chair.project.draw.chosen
    assert (chosen[0].sum(), chosen[:, 1].sum()) == (5, 0)


def test_papers_and_reviewers_alone_give_an_exported_assignment(chair, tmp_path):
    chair.open(*(path for path in DEMO if path.stem in ("papers", "reviewers")))
    chair.open_tab("Conflicts")
    chair.page.conflicts.entries.selectAll()
    assert "Is an author" in " ".join(cells(chair.page.conflicts.pairs, "Why"))
    chair.click("Next: Bids")
    chair.open_tab("Fit")
    chair.page.fit.weights["topics"].setValue(3)
    chair.wait()
    assert chair.page.fit.notes.text() == "Fit comes from topics (75%) and text (25%)."
    chair.click("Next: Assign")
    chair.draw()
    chair.page.by_paper.choose(39, 2)
    assert chair.page.seat.why.text().startswith("Shared topics")
    path = chair.will_save(tmp_path / "out.csv")
    chair.click("Export…")
    pairs = {(row["paper"], row["reviewer"]) for row in csv_rows(path)}
    assert len(pairs) == 120
    assert not pairs & conflicts_of(chair.project.workshop)


def test_the_chair_ticks_the_columns_that_go_along(chair, write, tmp_path):
    people = write(
        "reviewers.csv", "name,Office,Dietary requirements\nAnn Lee,B12,vegan\nBo Ek,C3,\nCy Dor,D4,\n"
    )
    chair.open(write("papers.csv", "paper,title\n1,Moss\n2,Ferns\n"), people)
    chair.confirm_cards()
    chair.go_to("Assign")
    chair.draw()
    path = chair.will_save(tmp_path / "out.xlsx")
    chair.click("Export…")
    dialog = QApplication.activeModalWidget()
    boxes = {each.text(): each for each in dialog.findChildren(QCheckBox)}
    assert {text: box.isChecked() for text, box in boxes.items()} == {
        "Office": False,
        "Dietary requirements": False,
    }
    boxes["Office"].click()
    chair.click("Export…", dialog)
    written = every_byte(path.read_bytes())
    assert (b"B12" in written, b"vegan" in written) == (True, False)
