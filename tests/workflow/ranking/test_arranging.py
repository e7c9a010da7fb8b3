from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import RankingSettings
from peerdesk.workflow.data.demo import open_demo
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.ranking import words
from peerdesk.workflow.ranking.arranging import places_by_track
from peerdesk.workflow.ranking.export import export_ranking
from peerdesk.workflow.ranking.ranked import Side
from peerdesk.workflow.ranking.ranking import rank_project
from tests.support import csv_rows, decided_by_rank, project_of
from tests.workflow.mail.mailing import body_of

TRACKS = {"Long": [5, 5, 4, 4], "Short": [3, 2, 1, 1]}


def ranked(project, **settings):
    return rank_project(replace(project, ranking_settings=RankingSettings(**settings)), Monitor())


def with_tracks(write, header="Track"):
    rows = (
        f"{track[0]}{n},{track},{who},{grade}\n"
        for track, grades in TRACKS.items()
        for n, grade in enumerate(grades)
        for who in ("Ann", "Bo")
    )
    return project_of(write("reviews.csv", f"paper,{header},reviewer,grade\n" + "".join(rows)))


@pytest.mark.parametrize("header", ["Track", "Category", "Project division", "Stream"])
def test_each_track_has_its_own_ranks_and_line(write, tmp_path, header):
    project = with_tracks(write, header)
    together, apart = (ranked(project, places=4, by_track=by_track) for by_track in (False, True))
    assert [row.paper for row in together.rows if row.position.side is Side.IN] == ["L0", "L1", "L2", "L3"]
    assert [row.score for row in apart.rows] == [row.score for row in together.rows]
    export_ranking(apart, project, tmp_path / "out.csv")
    found = [(row["track"], row["rank"], row["above_the_line"]) for row in csv_rows(tmp_path / "out.csv")]
    assert found == [
        *[("Long", "1", "yes")] * 2,
        *[("Long", "3", "no")] * 2,
        ("Short", "1", "yes"),
        ("Short", "2", "yes"),
        *[("Short", "3", "no")] * 2,
    ]


def test_a_category_that_differs_within_a_paper_is_no_track(write):
    rows = "".join(
        f"{paper},{who},{kind},3\n" for paper in "ABCD" for who, kind in (("Ann", "Staff"), ("Bo", "Guest"))
    )
    project = project_of(write("reviews.csv", "paper,reviewer,Category,grade\n" + rows))
    assert set(project.workshop.tracks.values()) == {""}


@given(st.lists(st.integers(1, 30), min_size=1, max_size=6), st.floats(0, 1))
def test_tracks_share_the_places_by_their_sizes(sizes, share):
    total = round(share * sum(sizes))
    places = places_by_track({str(n): size for n, size in enumerate(sizes)}, total, {})
    assert sum(places.values()) == total
    assert all(abs(places[str(n)] - total * size / sum(sizes)) < 1 for n, size in enumerate(sizes))


def test_a_tracks_own_places_come_first():
    assert places_by_track({"a": 10, "b": 10, "c": 5}, 9, {"a": 6}) == {"a": 6, "b": 2, "c": 1}


def test_breaking_a_tie_is_not_a_move(write):
    rows = "A,Hard,3\nA,Mid,3\nB,Soft,3\nB,Mid,3\nC,Hard,1\nC,Soft,3\nD,Hard,4\nD,Soft,5\n"
    ranking = ranked(project_of(write("r.csv", "paper,reviewer,grade\n" + rows)), places=2)
    assert [(row.paper, row.rank, row.average_rank) for row in ranking.rows] == [
        ("D", 1, 1),
        ("A", 2, 2),
        ("B", 3, 2),
        ("C", 4, 4),
    ]
    assert {(row.move, row.crossing) for row in ranking.rows} == {(0, 0)}
    assert words.what_changed(ranking).endswith(
        "At the acceptance line, 2 papers have the same average, and calibration puts them in order."
    )


def test_middling_grades_are_not_called_rejections(write):
    rows = "".join(f"{paper},{who},{grade},50\n" for paper, grade in (("A", 3), ("B", 4)) for who in "XYZ")
    ranking = ranked(project_of(write("r.csv", "paper,reviewer,grade (1-5),prediction\n" + rows)))
    assert [words.surprisal_words(ranking, row) for row in ranking.rows] == [
        "all 4 or above",
        "none 4 or above",
    ]


def test_the_average_is_never_called_pooled_or_calibrated(write):
    ranking = ranked(project_of(write("r.csv", "paper,reviewer,grade\nA,Ann,3\nB,Bo,4\n")))
    assert (ranking.method, ranking.method_tried) == ("average", "pooled")
    assert (
        words.ranking_summary(ranking) == "The papers are ranked by their average grade, without calibration."
    )
    assert not any(map(words.agreement_label, ranking.rows))


def test_agreement_near_the_line_is_that_of_the_three_rankings_by_themselves():
    project = open_demo(Monitor())
    alone = {method: ranked(project, method=method) for method in ("average", "pooled", "surprisal")}
    labels = set()
    for row in alone["pooled"].rows:
        own = [each for ranking in alone.values() for each in ranking.rows if each.paper == row.paper]
        sides = {each.position.side for each in own if each.score is not None}
        label = words.agreement_label(row)
        assert (label == "disagree") == ({Side.IN, Side.OUT} <= sides)
        assert label != "agree" or sides in ({Side.IN}, {Side.OUT})
        labels.add(label)
    assert {"", "disagree", "agree"} <= labels


def test_a_list_of_papers_may_call_its_tracks_streams(write):
    rows = "".join(f"E{n},Title of entry {n},{('Clinical', 'Basic')[n % 2]}\n" for n in range(6))
    project = project_of(write("entries.csv", "Entry ID,Title,Stream\n" + rows))
    assert set(project.workshop.tracks.values()) == {"Clinical", "Basic"}


def test_a_difference_too_small_to_see_does_not_decide_between_equal_papers(write):
    grades = [3, 3, *[2] * 9, 1]
    rows = "".join(f"P{n},R{(n + seat) % 7},{grade}\n" for n, grade in enumerate(grades) for seat in (0, 2))
    project = project_of(write("r.csv", "paper,reviewer,grade\n" + rows))
    ranking = ranked(project, places=5)
    assert len({row.rank for row in ranking.rows}) > 3
    middle = {row.paper for row in ranking.rows if row.average == 2}
    assert {row.paper for row in ranking.rows if row.position.side is Side.TIED} == middle
    assert set(decided_by_rank(project).round.decisions).isdisjoint(middle)


def test_a_letter_gives_the_grade_that_was_ranked_by(write):
    sheet = write(
        "r.csv", 'paper,reviewer,Quality (1-5),"Risk (1-5, 1 = best)"\nA,Ann,5,2\nB,Ann,2,4\nC,Ann,3,3\n'
    )
    assert body_of(decide(project_of(sheet), ["A"], "Accept")).endswith("Grade: 4.5")
