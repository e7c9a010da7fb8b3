import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from peerdesk.model.monitor import Monitor
from peerdesk.model.round import ALL, Round, RoundSettings
from peerdesk.workflow.data.demo import open_demo
from peerdesk.workflow.decisions.agenda import Verdict, cases, set_agenda_length
from peerdesk.workflow.decisions.by_rank import proposals, proposals_in_words
from peerdesk.workflow.decisions.deciding import decide, decided
from peerdesk.workflow.decisions.lines import allotment
from peerdesk.workflow.decisions.places import running_counts, set_places_by_part
from peerdesk.workflow.ranking.ranking import calibrate_project, rank_project
from tests.support import decided_by_rank, project_of

SETTINGS = RoundSettings(accept_labels=("Talk", "Poster"), reject_labels=("Waitlist", "Reject"))


@pytest.fixture(scope="module")
def demo():
    return open_demo(Monitor())


@pytest.fixture
def ladder(write):
    """Twelve papers, best first, in the tracks X and Y by turns. Only P2's reviewers disagree."""
    papers = "paper,track\n" + "".join(f"P{n},{'YX'[n % 2]}\n" for n in range(1, 13))
    grades = {f"P{n}": [100 - 5 * n] * 4 for n in range(1, 13)} | {"P2": [100, 100, 100, 45]}
    reviews = "paper,grade (0-100)\n" + "".join(f"{p},{g}\n" for p, own in grades.items() for g in own)
    project = project_of(write("papers.csv", papers), write("reviews.csv", reviews))
    settings = replace(project.ranking_settings, method="average")
    return replace(project, round=Round(SETTINGS), ranking_settings=settings)


def lines_of(project):
    return {line.name: line.neighbours for line in allotment(project, rank_project(project, Monitor())).lines}


def test_every_boundary_in_every_track_is_a_line(ladder):
    limits = {
        ("Talk", "X"): 1,
        ("Poster", "X"): 2,
        ("Talk", "Y"): 2,
        ("Poster", "Y"): 1,
        ("Waitlist", ALL): 2,
    }
    assert lines_of(set_places_by_part(ladder, limits)) == {
        "the acceptance line in X": ["P5", "P7"],
        "the acceptance line in Y": ["P6", "P8"],
        "the line between Talk and Poster in X": ["P1", "P3"],
        "the line between Talk and Poster in Y": ["P4", "P6"],
        "the line between Waitlist and Reject": ["P8", "P9"],
    }


def test_a_limit_for_all_tracks_is_one_line_across_them(ladder):
    limits = {("Talk", ALL): 3, (ALL, "X"): 1, (ALL, "Y"): 4}
    assert lines_of(set_places_by_part(ladder, limits))["the line between Talk and Poster"] == ["P4", "P6"]


def test_deciding_by_rank_keeps_the_places_of_the_papers_that_it_skips(ladder):
    project = set_agenda_length(set_places_by_part(ladder, {("Talk", ALL): 3, ("Poster", ALL): 3}), 0)
    labels = {paper: each.label for paper, each in decided(decided_by_rank(project)).items()}
    assert [labels.get(f"P{n}") for n in range(1, 8)] == ["Talk", None, "Talk", *["Poster"] * 3, "Reject"]


@pytest.mark.parametrize(
    ("papers", "label", "talks", "last_place"),
    [
        (["P11", "P12"], "Talk", ["P1", "P2"], ["P4", "P5"]),
        (["P1", "P2"], "Poster", ["P5", "P6"], ["P6", "P7"]),
        (["P1", "P2"], "Reject", ["P5", "P6"], ["P8", "P9"]),
        (["P1", "P12"], "", ["P3", "P4"], ["P6", "P7"]),
    ],
)
def test_the_lines_follow_the_places_that_are_left(ladder, papers, label, talks, last_place):
    project = decide(set_places_by_part(ladder, {("Talk", ALL): 3, ("Poster", ALL): 3}), papers, label)
    assert lines_of(project) == {"the acceptance line": last_place, "the line between Talk and Poster": talks}


def test_a_decision_without_a_limit_is_pointed_out(ladder):
    project = set_agenda_length(ladder, 0)
    words = proposals_in_words(project, proposals(project, rank_project(project, Monitor())))
    assert words.startswith("This decides Talk for 3 papers and Reject for 8 papers. It leaves 1 paper")
    assert '"Talk" has no limit' in words


@pytest.mark.parametrize("seed", range(25))
def test_whatever_the_limits_the_agenda_has_each_line_and_rank_decides_no_close_call(demo, seed):
    chance = random.Random(seed)
    keys = [
        (label, track) for label in ("Talk", "Poster", "Waitlist", ALL) for track in ("Nature", "Cities", ALL)
    ]
    project = set_places_by_part(demo, {key: chance.randint(0, 8) for key in chance.sample(keys[:-1], 4)})
    project = replace(project, ranking_settings=replace(project.ranking_settings, by_track=seed % 3 == 0))
    ranking = rank_project(project, Monitor(), calibrate_project(demo))
    project = decide(project, [row.paper for row in chance.sample(ranking.rows, seed % 4)], "Reject")
    found = {case.paper: case for case in cases(project, ranking)}
    for track in ("Nature", "Cities"):
        # Wherever the decision changes within a track, a line passes, and the agenda has it.
        own = [case for case in found.values() if case.ranked.track == track and not case.decision.label]
        changes = sum(first.by_rank != second.by_rank for first, second in pairwise(own))
        lines = [
            line for line in allotment(project, ranking).lines if any(r.track == track for r in line.rows)
        ]
        assert len(lines) >= changes or "" in {case.by_rank for case in own}
        assert all(found[paper].agenda_number for line in lines for paper in line.neighbours)
    by_average = allotment(project, ranking, by_average=True).labels
    made = {
        each.case.paper: each.label
        for each in proposals(set_agenda_length(project, 0), ranking)
        if each.label
    }
    assert all(label == by_average[paper] for paper, label in made.items())
    assert not any(found[paper].verdict is Verdict.REVIEWERS_DISAGREE for paper in made)
    for label in Counter(made.values()):
        project = decide(project, [paper for paper in made if made[paper] == label], label)
    assert not any(count.is_overfull for count in running_counts(project, ranking.places).values())
