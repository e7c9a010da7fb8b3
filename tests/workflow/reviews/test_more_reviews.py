import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from peerdesk import InfeasibleError, InputError
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Loads, Rules
from peerdesk.workflow.data.demo import open_demo
from peerdesk.workflow.data.editing import set_conflict
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.repairing import propose_repair
from peerdesk.workflow.panels.seat_changes import apply_seat_change
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.reviews.more_reviews import more_reviews_on_offer, papers_in_most_doubt
from peerdesk.workflow.reviews.typing_in import type_review
from tests.support import drawn, project_of
from tests.workflow.mail.mailing import due, texts_due, told


@pytest.fixture(scope="module")
def demo():
    return open_demo(Monitor())


def with_more(project, papers, offer=0):
    return apply_seat_change(project, more_reviews_on_offer(project, papers, Monitor())[offer].change)


def test_the_papers_nearest_a_half_come_first_and_none_is_asked_for_twice(demo):
    ranking = rank_project(demo, Monitor())
    chances, first = {row.paper: row.top_chance for row in ranking.rows}, papers_in_most_doubt(demo, ranking)
    assert all(0.25 < chances[paper] < 0.75 for paper in first[:5])
    assert not any(0.05 < chances[paper] < 0.95 for paper in first[-10:])
    later = decide(with_more(demo, first[:5]), first[5:6], "Talk")
    assert set(papers_in_most_doubt(later, ranking)) == set(first[6:])


def test_an_extra_reviewer_is_asked_before_they_are_reminded(demo):
    project = with_more(demo, ["P23"])
    (ids,) = project.seats.keys() - demo.seats.keys()
    (body,) = texts_due(project, Kind.ASSIGNMENT).values()
    assert all(words in body for words in ("one more opinion", "P23", "by 10 March"))
    assert not any("P23" in text for text in texts_due(project, Kind.REMINDER).values())
    assert "P23" in texts_due(told(project), Kind.REMINDER)[ids[1]]
    assert not due(told(project), Kind.ASSIGNMENT)
    assert project.is_drawn
    assert Panels.of(project).share_of_best_fit == Panels.of(demo).share_of_best_fit


def test_without_a_draw_the_papers_are_still_named(write):
    project = project_of(write("reviews.csv", "paper,reviewer,grade\nA,Ann,4\nB,Ann,2\n"))
    with pytest.raises(InputError, match="need one more review most: paper B"):
        more_reviews_on_offer(project, ["B"], Monitor())


def test_q_limits_the_draw_of_the_extra_reviewer(write):
    bids = write("bids.csv", "paper,X,Y,Z,W\nA,yes,yes,maybe,no\n")
    project = drawn(project_of(bids, write("assignment.csv", "paper,reviewer\nA,X\n")), q=0.6, loads=Loads(1))
    others = (replace(project, draw=replace(project.draw, seed=str(seed))) for seed in range(30))
    offers = [more_reviews_on_offer(each, ["A"], Monitor())[0] for each in others]
    assert {each.change.added[0][1] for each in offers} == {"Y", "Z"}
    assert offers[0].expected_fit == pytest.approx(0.6 * 1 + 0.4 * 0.5)


def random_workshop(write, chance):
    people = [f"R{n}" for n in range(12)]
    papers = "paper,authors,track,reviews_needed\n" + "".join(
        f"P{n},{chance.choice([*people[:4], 'Out Sider'])},{chance.choice('XY')},"
        f"{chance.choice(['', '', 1, 2])}\n"
        for n in range(10)
    )
    reviewers = "reviewer,affiliation,senior,max_load,tracks\n" + "".join(
        f"{id_},{chance.choice(['Alder', 'Birch', 'Cedar', 'Elm', 'Fir'])} University,{'yes' * (n % 2)},"
        f"{chance.choice(['', '', '', 0, 2, 3]) if n > 5 else ''},"
        f"{chance.choice(['', '', 'X']) if n > 7 else ''}\n"
        for n, id_ in enumerate(people)
    )
    answers = ["yes", "yes", "maybe", "maybe", "", "", "", "no", "conflict"]
    bids = "paper,reviewer,bid\n" + "".join(
        f"P{n},{id_},{chance.choice(answers)}\n" for n in range(10) for id_ in people
    )
    return project_of(write("papers.csv", papers), write("reviewers.csv", reviewers), write("bids.csv", bids))


def drawn_at_random(write, chance, **settings):
    while True:
        with suppress(InfeasibleError):
            return drawn(random_workshop(write, chance), "1", chance.choice([0.9, 1]), **settings)


@pytest.mark.parametrize("seed", range(30))
def test_extra_reviews_keep_every_seat_and_break_no_load_conflict_or_rule(write, seed):
    chance = random.Random(seed)
    rules = Rules(
        seniors=chance.randint(0, 1),
        distinct_affiliations=chance.random() < 0.6,
        no_mutual_reviews=chance.random() < 0.5,
        forbid_no=chance.random() < 0.5,
    )
    loads = Loads(2, None, chance.choice([None, 3, 4]))
    project = drawn_at_random(write, chance, loads=loads, rules=rules)
    for ids in chance.sample(sorted(project.seats), 8):
        project = type_review(project, ids, {"grade": chance.choice(["2", "4", "abstain"])})
    workshop, added = project.workshop, 0
    for _ in range(3):
        before, papers = (
            Panels.of(project),
            chance.sample(list(workshop.paper_positions), chance.randint(1, 10)),
        )
        offers = more_reviews_on_offer(project, papers, Monitor())
        extra = chance.randrange(len(offers))
        changed = apply_seat_change(project, offers[extra].change)
        after, new = Panels.of(changed), changed.seats.keys() - project.seats.keys()
        assert project.seats.items() <= changed.seats.items()
        assert all(count == 1 and paper in papers for paper, count in Counter(ids[0] for ids in new).items())
        assert (len(new) < len(papers)) == bool(offers[extra].remark)
        assert (after.damage, after.misses.keys() - before.misses.keys()) == ("", set())
        for paper, reviewer in map(workshop.pair_of, new):
            own = workshop.reviewers[reviewer].max_load
            most = before.instance.most[reviewer] + extra if own is None else own
            assert after.chosen[:, reviewer].sum() <= most
            assert (paper, reviewer) not in workshop.conflicts
            assert not (rules.forbid_no and workshop.bid_word(paper, reviewer) == "no")
        project, added = changed, added + len(new)
    assert added


def test_an_extra_review_fills_no_gap_that_a_senior_leaves(write):
    people = write("reviewers.csv", "reviewer,senior\nX,yes\nY,\nZ,yes\n")
    bids = write("bids.csv", "paper,X,Y,Z\nA,yes,yes,maybe\n")
    project = with_more(
        drawn(project_of(people, bids), q=1, loads=Loads(1, 0, 1), rules=Rules(seniors=1)), ["A"]
    )
    assert sorted(project.seats) == [("A", "X"), ("A", "Y")]
    assert propose_repair(set_conflict(project, ("A", "X"), "friend"), Monitor()).added == (("A", "Z"),)
