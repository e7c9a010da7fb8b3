import re

import pytest
from openpyxl import load_workbook
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from peerdesk.gui.dialogs.experiment import ExperimentDialog
from peerdesk.gui.pages.ranking.criteria import CriteriaDialog
from peerdesk.workflow.ranking.methods import pooled
from peerdesk.workflow.ranking.words import why_discuss
from tests.gui.conftest import cells


def test_from_sheets_alone_to_an_exported_ranking(chair, write, tmp_path):
    header = ["Paper", "Reviewer", "Score", "Clarity"]
    ann = write("ann.xlsx", {"Sheet1": [header, ["A", "Ann", 1, 5], ["B", "Ann", 3, 1], ["C", "Ann", 4, 3]]})
    bo = write("bo.csv", "Paper,Reviewer,Score,Clarity\nA,Bo,2,5\nB,Bo,4,2\nC,Bo,5,3\n")
    chair.go_to("Ranking")
    chair.will_open(ann, bo)
    chair.click("Add reviews…")
    chair.click("This is right, for 2 such tables")
    chair.click("Next: Ranking")
    page = chair.page
    assert cells(page.lists.calibrated, "Paper") == ["C", "B", "A"]
    assert "higher is better" in page.banner.message
    chair.click("Change the scale")
    page.controls.score_column.setCurrentText("Clarity")
    chair.wait()
    assert cells(page.lists.calibrated, "Paper") == ["A", "C", "B"]
    page.controls.direction.setCurrentText("Lower")
    chair.wait()
    chair.click("The scale is right")
    assert page.banner.message == ""
    path = chair.will_save(tmp_path / "ranking.xlsx")
    chair.click("Export…")
    book = load_workbook(path)
    assert [row[:2] for row in book["Ranking"].values][1:] == [(1, "B"), (2, "C"), (3, "A")]
    assert [row[0] for row in book["Leniency"].values][1:] == ["Ann", "Bo"]


def test_the_lists_their_joins_and_the_explanation_are_linked(chair):
    chair.go_to("Ranking")
    chair.click("Try the demo")
    page = chair.page
    assert not {"inf", "-inf", "nan", ""} & set(cells(page.figures, "Surprisal"))
    row = page.ranking.rows[19]
    page.lists.calibrated.choose(19)
    assert page.lists.by_average.selected_keys == [row.paper]
    left, right = page.lists.joins.lines()[row.paper]
    tops = [
        each.rowViewportPosition(each.currentIndex().row())
        for each in (page.lists.by_average, page.lists.calibrated)
    ]
    assert left - right == tops[0] - tops[1]
    assert row.average + sum(change for _, change in page.paper.chart.steps) == pytest.approx(
        row.score, abs=0.05
    )
    assert list(map(float, re.findall(r"Grade: (\d)", page.paper.reviews.toPlainText()))) == list(row.grades)
    assert {flag for each in page.ranking.rows for flag in each.flags} == {
        "odd predictions",
        "sharp disagreement",
        "too few reviews",
    }


def test_a_new_project_opens_on_the_two_rankings_with_both_options_on(chair):
    chair.go_to("Ranking")
    chair.click("Try the demo")
    page, settings = chair.page, chair.project.ranking_settings
    assert settings.weigh_confidence
    assert settings.topic_effects
    assert page.lists.by_average.isVisible()
    assert page.lists.calibrated.isVisible()
    assert not page.controls.isVisible()
    assert not page.tabs.tabBar().isVisible()
    assert page.lists.calibrated.lines(range(40)) == [(12, True)]


def test_it_opens_with_the_acceptance_line_in_view_and_says_why_to_discuss(chair):
    chair.go_to("Ranking")
    chair.click("Try the demo")
    page = chair.page
    page.lines.places.setValue(30)
    chair.wait()
    chair.wait()
    for table in (page.lists.by_average, page.lists.calibrated):
        assert 0 < table.rowViewportPosition(30) < table.viewport().height()
    assert all(why_discuss(each) for each in page.ranking.rows if each.is_disputed)
    place = next(n for n, each in enumerate(page.ranking.rows) if "sharp disagreement" in each.flags)
    page.lists.calibrated.choose(place)
    assert re.search("Discuss this one.*disagree sharply", page.paper.why.toPlainText())


def test_lu_and_kongs_score_is_chosen_above_the_list(chair):
    chair.go_to("Ranking")
    chair.click("Try the demo")
    assert chair.page.controls.method.isVisible()
    chair.pick(chair.page.controls.method, "Surprisal-based Score (Lu and Kong)")
    assert chair.page.ranking.method == "surprisal"
    chair.go_to("Decisions")
    assert "follow the Surprisal-based Score" in chair.page.banner.message


def test_places_and_tracks_do_not_fit_again(chair, monkeypatch):
    chair.go_to("Ranking")
    chair.click("Try the demo")
    page, fits, pool = chair.page, [], pooled.pool
    monkeypatch.setattr(pooled, "pool", lambda *given, **named: fits.append(1) or pool(*given, **named))
    page.lines.places.setValue(10)
    chair.wait()
    assert page.lists.calibrated.lines(range(40)) == [(9, True)]
    chair.pick(page.lines.grouping, "Rank within each track")
    assert cells(page.lists.calibrated, "Rank").count("1") == len(page.ranking.contests) > 1
    chair.pick(page.lines.track, "Cities")
    assert set(cells(page.lists.by_average, "Track")) == {"Cities"}
    assert fits == []
    chair.click("▸ Settings and details")
    page.controls.topics.click()
    chair.wait()
    assert fits == [1]


def test_a_form_of_criteria_ranks_at_once_and_takes_weights(chair, write):
    rows = "A,Ann,5,2\nA,Bo,4,1\nB,Ann,2,5\nB,Bo,2,5\n"
    chair.open(write("scores.csv", "Paper,Reviewer,Novelty,Clarity\n" + rows))
    chair.go_to("Ranking")
    page = chair.page
    assert cells(page.lists.by_average, "Average") == ["3.50", "3.00"]
    chair.click("Criteria…")
    dialog = chair.window.findChild(CriteriaDialog)
    dialog.weights["Novelty"].setValue(3)
    chair.click("OK", dialog)
    assert cells(page.lists.by_average, "Average") == ["3.75", "2.75"]
    assert page.grade.text().startswith('The grade is 75% "Novelty" and 25% "Clarity".')
    chair.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert cells(page.lists.by_average, "Average") == ["3.50", "3.00"]


def test_the_experiment_answers_its_controls(chair):
    next(each for each in chair.window.findChildren(QAction) if "calibration help" in each.text()).trigger()
    dialog = chair.window.findChild(ExperimentDialog)
    three, score = dialog.chart.curves, "Surprisal-based Score (Lu and Kong)"
    assert three[score][10][1] > three["Average"][10][1]
    dialog.reviewers.setValue(9)
    assert dialog.chart.curves[score][10][1] > three[score][10][1]
