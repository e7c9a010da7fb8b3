import pytest

from tests.gui.conftest import cells


def test_the_picture_follows_a_dragged_handle_and_ends_on_its_last_value(chair, qtbot):
    chair.click("Try the demo")
    page, slider = chair.page, chair.page.controls.q.slider
    slider.setSliderDown(True)
    for steps in (700, 690, 680, 600):
        slider.setValue(steps)
    qtbot.waitUntil(lambda: page.figures.heatmap.contents.top == 0.6)
    assert "is above 60%" in page.summary.text()
    for steps in (550, 520, 500):
        slider.setValue(steps)
    slider.setSliderDown(False)
    chair.wait()
    assert chair.project.outcome.plan.q == 0.5
    assert cells(page.metrics, "PLRA")[2] == "50%"
    assert "at most 50% of the time" in page.trade.text()
    shares, _ = chair.project.outcome.bid_shares
    assert shares.sum() == pytest.approx(1)
    assert f'a bid of "yes" for {shares[1]:.0%}' in page.trade.text()


def test_the_slider_shows_where_q_becomes_impossible(chair):
    chair.click("Try the demo")
    dial = chair.page.controls.q
    lowest = dial.slider.impossible_below
    dial.box.setValue(lowest)
    chair.wait()
    assert chair.page.banner.message == ""
    dial.box.setValue(lowest - 0.001)
    chair.wait()
    assert f"Raise Q to {lowest:g}" in chair.page.banner.message


def test_clicking_a_point_on_the_curves_adopts_its_settings(chair, write):
    chair.open(write("s.csv", "paper,A,B,C,D,E\n1,1,.9,.5,.2,.1\n2,.3,1,.8,.6,.2\n3,.1,.4,.9,1,.7\n"))
    chair.go_to("Assign")
    chair.page.figures.setCurrentWidget(chair.page.figures.tradeoff)
    chair.wait()
    chart = chair.page.figures.tradeoff.content.chart
    assert [len(points) for points in chart.curves.values()] == [8, 8, 8]
    point = chart.curves["PLRA"][2]
    chart.point_clicked.emit("PLRA", 2)
    chair.wait()
    outcome = chair.project.outcome
    metrics = outcome.plan.metrics
    assert (outcome.method, 100 * metrics.relative_quality, 100 * metrics.max_probability) == ("plra", *point)
