import pytest

from tests.gui.conftest import cells


def test_the_picture_follows_a_dragged_handle_and_ends_on_its_last_value(chair, qtbot):
    chair.click("Try the demo")
    page, slider = chair.page, chair.page.controls.q.slider
    slider.setSliderDown(True)
    for steps in (700, 690, 680, 600):
        slider.setValue(steps)
    qtbot.waitUntil(lambda: page.figures.heatmap.contents.top == 0.6)
    assert "more likely than 60%" in page.summary.text()
    for steps in (550, 520, 500):
        slider.setValue(steps)
    slider.setSliderDown(False)
    chair.wait()
    assert chair.project.outcome.plan.q == 0.5
    assert cells(page.metrics, "PLRA")[1] == "50%"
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
    assert len(chart.plots) == 5
    present = 100 * chair.project.outcome.plan.drawn_metrics.relative_quality
    assert present in [point[0] for point in chart.curves["PM"]]
    point = chart.curves["PLRA"][2]
    chart.point_clicked.emit("PLRA", 2)
    chair.wait()
    outcome = chair.project.outcome
    metrics = outcome.plan.metrics
    assert (outcome.method, 100 * metrics.relative_quality, 100 * metrics.max_probability) == (
        "plra",
        *point[:2],
    )


def test_the_heatmap_has_room_beside_all_the_metrics_and_can_fill_the_window(chair):
    chair.click("Try the demo")
    page = chair.page
    cells_of_the_map = page.figures.heatmap.panes[0].plot.vb
    assert (page.metrics.isVisible(), len(cells(page.metrics, "PM"))) == (True, 6)
    assert not any(each.isVisible() for each in (page.controls.strength, page.seed_button))
    height = cells_of_the_map.height()
    assert height >= 300
    chair.click("Fill the window")
    assert cells_of_the_map.height() > height + 100


def test_a_pair_is_pinned_forbidden_limited_and_freed_before_any_draw(chair, write):
    chair.open(
        write("s.csv", "paper,A,B,C,D,E,F\n1,1,.9,.8,.7,.6,.1\n2,.3,1,.8,.6,.2,.5\n3,.1,.4,.9,1,.7,.6\n")
    )
    chair.go_to("Assign")

    def chance_after(reviewer, *buttons):
        chair.page.figures.heatmap.cell_clicked.emit(("1", reviewer))
        for text in buttons:
            chair.click(text)
        return chair.project.outcome.plan.marginals[chair.project.workshop.pair_of(("1", reviewer))]

    assert chance_after("F", "Pin") == pytest.approx(1)
    assert chance_after("A", "Forbid") == 0
    assert chance_after("B", "Limit…", "OK") <= 0.3 + 1e-6
    chair.click("Pinned, forbidden or limited (3)")
    assert len(chair.page.pairs.table.source.keys) == 3
    assert chance_after("A", "Leave it to the draw") > 0.3
    assert chair.project.draw is None
