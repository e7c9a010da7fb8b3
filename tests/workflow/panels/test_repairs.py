import pytest

from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Loads, Rules
from peerdesk.workflow.data import editing
from peerdesk.workflow.panels.better_repairs import repairs_on_offer
from peerdesk.workflow.panels.drawing import draw_panels, lost_by_drawing_again, who_may_lose_papers
from peerdesk.workflow.panels.panels import Panels, sound_panels
from peerdesk.workflow.panels.repair_preview import new_seats
from peerdesk.workflow.panels.repairing import propose_repair
from peerdesk.workflow.panels.seat_changes import SeatChange, apply_seat_change
from peerdesk.workflow.panels.warnings import panel_warnings
from tests.support import DEMO, drawn, project_of


def test_the_reserves_that_were_named_fill_the_gaps():
    project = drawn(project_of(*DEMO), loads=Loads(3, 0, 40))
    owed = project.seats.keys() - {(review.paper, review.reviewer) for review in project.reviews}
    named = {(paper, project.reserves[paper].reviewer) for paper, who in owed if who == "R2"}
    project = editing.drop_out(project, "R2")
    change = propose_repair(project, Monitor())
    assert set(change.added) == named
    assert {seat.role for seat in new_seats(project, change)} == {"reviewer (the reserve)"}


def test_a_reserve_is_passed_over_who_is_full_or_would_break_a_rule():
    project = drawn(project_of(*DEMO), loads=Loads(3, 4, 6), rules=Rules(seniors=1))
    for reviewer in ("R1", "R2", "R3"):
        damaged = editing.set_withdrawn(project, "reviewers", [reviewer])
        panels = sound_panels(apply_seat_change(damaged, propose_repair(damaged, Monitor())))
        assert (panels.misses, panels.chosen.sum(axis=0).max()) == ({}, 6)


@pytest.fixture
def tight(write):
    """When X drops out, only Z has room, and Z fits paper B but not paper A."""
    bids = write("bids.csv", "paper,X,Y,Z\nA,yes,maybe,no\nB,no,yes,maybe\n")
    return editing.drop_out(drawn(project_of(bids), q=1, loads=Loads(1, 0, 1)), "X")


@pytest.mark.parametrize("bids_of_z", [("no", "maybe", "no"), ("conflict", "conflict", "maybe")])
def test_whoever_drops_out_keeps_the_papers_that_they_have_reviewed(write, bids_of_z):
    """In the second case nobody who has room may take paper B, so Y must hand paper C to Z."""
    rows = "A,yes,no,{}\nB,yes,no,{}\nC,no,yes,{}\n".format(*bids_of_z)
    files = [
        write("bids.csv", "paper,X,Y,Z\n" + rows),
        write("reviewers.csv", "reviewer,max_load\nX,2\nY,1\nZ,1\n"),
        write("reviews.csv", "paper,reviewer,grade\nA,X,4\n"),
    ]
    project = drawn(project_of(*files), q=1, loads=Loads(1, 0, 2))
    assert set(project.seats) == {("A", "X"), ("B", "X"), ("C", "Y")}
    project = editing.drop_out(project, "X")
    project = apply_seat_change(project, propose_repair(project, Monitor()))
    assert [paper for paper, who in project.seats if who == "X"] == ["A"]
    assert (len(project.seats), len(project.reviews), bool(Panels.of(project).damage)) == (3, 1, False)


def test_where_only_a_poor_fit_has_room_an_extra_load_and_a_swap_are_offered(tight):
    plain, extra, swap = repairs_on_offer(tight, Monitor())
    (seat,) = new_seats(tight, plain.change)
    assert (seat.reviewer, seat.bid, seat.fit, seat.is_poor) == ("Z", "no", 0.05, True)
    assert (extra.title, extra.change.added) == (
        "Let Y go 1 paper over the maximum, for a better fit",
        (("A", "Y"),),
    )
    assert set(apply_seat_change(tight, swap.change).seats) == {("A", "Y"), ("B", "Z")}


def test_an_agreed_overload_is_a_warning_and_outlives_a_later_repair(tight):
    project = apply_seat_change(tight, repairs_on_offer(tight, Monitor())[1].change)
    assert panel_warnings(sound_panels(project)) == [
        "You have gone over the maximum load for Y (2 papers, where the maximum is 1)."
    ]
    change = propose_repair(editing.add_entry(project, "papers", "C"), Monitor())
    assert (change.removed, change.added) == ((), (("C", "Z"),))


def test_no_better_repair_drops_a_pin_or_hands_back_what_was_too_much(write):
    bids = write("bids.csv", "paper,X,Y\nA,yes,no\nB,yes,no\n")
    project = drawn(project_of(bids), q=1, loads=Loads(1, 0, 2))
    lowered = editing.edit_entry(project, "reviewers", "X", "max_load", "1")
    for damaged in (lowered, editing.set_pinned(project, ("A", "Y"), True)):
        for repair in repairs_on_offer(damaged, Monitor()):
            assert not Panels.of(apply_seat_change(damaged, repair.change)).damage


def test_a_maximum_that_is_lowered_later_is_no_agreed_overload(write):
    project = drawn(
        project_of(write("bids.csv", "paper,X,Y\nA,yes,no\nB,no,yes\n")), q=1, loads=Loads(1, 0, 2)
    )
    project = apply_seat_change(project, SeatChange("Replaced", (("A", "X"),), (("A", "Y"),)))
    assert (
        "over their maximum load"
        in Panels.of(editing.edit_entry(project, "reviewers", "Y", "max_load", "1")).damage
    )


def test_an_overload_by_hand_is_a_warning(write):
    project = drawn(
        project_of(write("bids.csv", "paper,X,Y\nA,yes,maybe\nB,no,yes\n")), q=1, loads=Loads(1, 0, 1)
    )
    project = apply_seat_change(project, SeatChange("Replaced", (("A", "X"),), (("A", "Y"),)))
    assert "over the maximum load for Y" in panel_warnings(sound_panels(project))[0]


def test_a_good_repair_is_the_only_one_on_offer(write):
    bids = write("bids.csv", "paper,X,Y,Z\nA,yes,no,maybe\nB,no,yes,no\n")
    project = editing.drop_out(drawn(project_of(bids), q=1, loads=Loads(1, 0, 1)), "X")
    assert len(repairs_on_offer(project, Monitor())) == 1


def test_a_panel_on_which_nobody_bid_is_marked(tight):
    project = apply_seat_change(tight, propose_repair(tight, Monitor()))
    assert panel_warnings(Panels.of(project)) == [
        'For 1 paper, none of the assigned reviewers bid "yes" or "maybe": paper A.'
    ]


def test_drawing_again_says_what_is_lost_and_records_who_must_be_told():
    project = drawn(project_of(*DEMO))
    seat = next(iter(project.seats))
    free = Panels.of(project).reserve_of(0).reviewer
    project = apply_seat_change(project, SeatChange("Replaced", (seat,), ((seat[0], free),)))
    assert "You lose 1 pair that came from your own changes or from a repair." in lost_by_drawing_again(
        project
    )
    assert all(each.name in who_may_lose_papers(project) for each in project.workshop.reviewers)
    again = draw_panels(project, "2")
    affected = {who for _, who in set(project.seats) ^ set(again.seats)}
    assert {who for who, _ in again.draws[-1].news} == set(map(project.workshop.reviewer_label, affected))
