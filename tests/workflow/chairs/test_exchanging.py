import os
import random
from contextlib import nullcontext, suppress
from dataclasses import replace

import pytest

from peerdesk import InputError
from peerdesk.model.chairs import Chair
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.assignment.assigning import set_settings
from peerdesk.workflow.chairs.copies import hand_over
from peerdesk.workflow.chairs.naming import name_chairs, put_in_charge, rule_on_chair, what_is_due
from peerdesk.workflow.chairs.paper_work import part_of, require_own_work, work_of
from peerdesk.workflow.chairs.taking_in import intake_of
from peerdesk.workflow.data.editing import add_entry, edit_entry, set_bid, set_withdrawn
from peerdesk.workflow.data.importing import open_files, reload_files
from peerdesk.workflow.decisions.deciding import decide, decided, decision_on, set_note
from peerdesk.workflow.decisions.meeting import who_must_leave
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.repairing import drawing_in_secret
from peerdesk.workflow.panels.seat_changes import apply_seat_change
from peerdesk.workflow.panels.warnings import about_own_papers
from peerdesk.workflow.progress import progress_of
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.reviews.typing_in import type_review
from peerdesk.workflow.storage.encoding import encode
from peerdesk.workflow.storage.saving import open_project, save_project
from peerdesk.workflow.storage.stored import stored_form
from tests.support import bids_of, confirmed, drawn, project_of
from tests.workflow.chairs.two_chairs import (
    CHAIRS,
    NAMES,
    PAPERS,
    REVIEWERS,
    copy_from,
    exchange,
    files_in,
    panel_of,
    repaired,
    reviewed,
    taken_in,
    with_chairs_named,
)
from tests.workflow.mail.mailing import approved, due, told


@pytest.fixture
def pair(tmp_path):
    """Ann's project and Bob's, each with its panels."""
    ann, bob = exchange(drawn(with_chairs_named(tmp_path)), None, tmp_path)
    return ann, repaired(bob)


def test_each_chairs_paper_is_drawn_by_the_other_on_top_of_the_loads(pair):
    ann, bob = pair
    assert (len(panel_of(ann, "P1")), len(panel_of(bob, "P1"))) == (0, 3)
    assert (len(panel_of(ann, "P2")), len(panel_of(bob, "P2"))) == (3, 0)
    assert all(panel_of(ann, paper) == panel_of(bob, paper) != [] for paper in PAPERS[2:])
    assert not Panels.of(ann).damage
    assert not Panels.of(bob).damage
    assert not what_is_due(ann)
    assert not what_is_due(bob)


def test_the_seats_on_top_stay_within_a_reviewers_own_maximum(tmp_path):
    ann = with_chairs_named(tmp_path)
    for reviewer in REVIEWERS[:4]:
        ann = edit_entry(ann, "reviewers", reviewer, "max_load", "2")
    ann, bob = exchange(drawn(ann), None, tmp_path)
    for project in (ann, repaired(bob)):
        loads = [sum(each == reviewer for _, each in project.seats) for reviewer in REVIEWERS[:4]]
        assert max(loads) == 2
        assert len(project.seats) == 21


def test_the_chair_in_charge_sends_the_messages_about_a_paper(pair):
    ann, bob = pair
    assert {paper for each in due(bob, Kind.ASSIGNMENT).values() for _, paper in each.told} == {"P1"}
    assert {paper for each in due(ann, Kind.ASSIGNMENT).values() for _, paper in each.told} == {*PAPERS[1:]}
    ann, bob = (
        decide(reviewed(ann, PAPERS[1:]), PAPERS[1:], "Accept"),
        decide(reviewed(bob, ["P1"]), ["P1"], "Reject"),
    )
    assert set(due(approved(bob), Kind.LETTER)) == {"P1"}
    assert set(due(approved(ann), Kind.LETTER)) == {*PAPERS[1:]}


def test_the_co_chair_ranks_their_papers_among_the_others_and_the_author_learns_the_decision(pair, tmp_path):
    ann, bob = exchange(reviewed(pair[0], PAPERS[1:]), reviewed(pair[1], ["P1"]), tmp_path)
    assert {row.paper for row in rank_project(bob, Monitor()).rows} == {*PAPERS} - {"P2"}
    bob, copy = copy_from(set_note(decide(bob, ["P1"], "Reject"), "P1", "Too thin"), tmp_path)
    intake = intake_of(ann, copy, Monitor())
    assert intake.changes == [("P1: The long life of Moss", "The decision changes from none to Reject.")]
    assert (decision_on(intake.project, "P1").label, decision_on(intake.project, "P1").note) == ("Reject", "")
    assert {row.paper for row in rank_project(intake.project, Monitor()).rows} == {*PAPERS} - {"P1"}
    assert all(progress_of(each) for each in (intake.project, bob))


def test_the_meeting_asks_a_chair_to_leave_for_their_own_paper(pair):
    assert (who_must_leave(pair[0])["P2"], who_must_leave(pair[1])["P1"]) == (["Bob Birch"], ["Ann Alder"])


def test_another_chairs_paper_and_the_first_chairs_settings_cannot_be_changed(pair):
    ann, bob = pair
    edits = (
        lambda project: decide(project, ["P3"], "Accept"),
        lambda project: set_bid(project, ("P3", "R1"), "no"),
        lambda project: edit_entry(project, "papers", "P3", "title", "Other"),
        lambda project: set_withdrawn(project, "papers", ["P3"]),
        lambda project: reviewed(project, ["P3"]),
        lambda project: edit_entry(project, "reviewers", "R1", "max_load", "1"),
        lambda project: set_settings(
            project, replace(project.settings, loads=replace(project.settings.loads, per_paper=2))
        ),
    )
    for edit in edits:
        assert require_own_work(ann, edit(ann)) is not ann
        with pytest.raises(InputError, match="Ann Alder is in charge"):
            require_own_work(bob, edit(bob))
    with pytest.raises(InputError, match="Bob Birch is in charge of paper P1"):
        require_own_work(ann, decide(ann, ["P1"], "Accept"))


def test_a_copy_that_is_old_or_not_meant_for_this_project_changes_nothing(pair, tmp_path):
    ann, bob = pair
    bob, older = copy_from(decide(bob, ["P1"], "Accept"), tmp_path)
    bob, ann = exchange(decide(bob, ["P1"], "Reject"), ann, tmp_path)
    stranger = copy_from(drawn(with_chairs_named(tmp_path)), tmp_path)[1]
    wrong = {"a newer copy": older, "another workshop": stranger, "own project": bob}
    wrong["saved this copy for Bob"] = copy_from(ann, tmp_path)[1]
    for words, copy in wrong.items():
        with pytest.raises(InputError, match=words):
            taken_in(ann, copy)


def test_a_handover_that_went_astray_is_asked_for_and_can_still_be_taken_in(tmp_path):
    ann = drawn(rule_on_chair(with_chairs_named(tmp_path), ["P1"], 0, False))
    ann, bob = exchange(ann, None, tmp_path)
    ann, lost = copy_from(rule_on_chair(reviewed(ann, ["P1"]), ["P1"], 0, True), tmp_path)
    ann, later = copy_from(ann, tmp_path)
    intake = intake_of(bob, later, Monitor())
    assert "An earlier copy handed it to you" in dict(intake.changes)["P1: The long life of Moss"]
    assert "Take in that copy" in what_is_due(intake.project)
    bob = taken_in(intake.project, lost)
    assert not what_is_due(bob)
    assert not bob.chairs.is_anothers("P1")
    assert sum(each.paper == "P1" for each in bob.reviews) == 3


def test_panels_that_were_drawn_before_the_conflict_was_known_can_be_drawn_again(tmp_path):
    before = told(drawn(project_of(*files_in(tmp_path))))
    ann, bob = exchange(name_chairs(before, CHAIRS), None, tmp_path)
    assert panel_of(bob, "P1") == panel_of(before, "P1")
    assert not panel_of(ann, "P1")
    assert "may know them" in about_own_papers(Panels.of(bob))
    assert not due(bob, Kind.ASSIGNMENT)
    bob = apply_seat_change(bob, drawing_in_secret(bob, Monitor())[0].change)
    assert len(panel_of(bob, "P1")) == 3
    assert not set(panel_of(bob, "P1")) & set(panel_of(before, "P1"))
    assert set(due(bob, Kind.ASSIGNMENT)) == {*panel_of(bob, "P1"), *panel_of(before, "P1")}
    assert not about_own_papers(Panels.of(bob))
    assert not due(ann, Kind.ASSIGNMENT)


def test_both_chairs_can_open_one_download_and_each_takes_their_own_papers_from_it(pair, tmp_path):
    rows = [
        f"{p},{r},4,Sound work on {p}"
        for each in pair
        for p, r in each.seats
        if not each.chairs.is_anothers(p)
    ]
    (tmp_path / "reviews.csv").write_text("\n".join(["paper,reviewer,grade (1-5),comments", *rows]))
    ann, bob = (confirmed(open_files(each, [tmp_path / "reviews.csv"], Monitor())) for each in pair)
    assert not ann.reading.questions
    assert not bob.reading.questions
    assert ({each.paper for each in ann.reviews}, {each.paper for each in bob.reviews}) == (
        {*PAPERS[1:]},
        {"P1"},
    )
    ann, bob = exchange(ann, bob, tmp_path)
    assert len(bob.reviews) == len(reload_files(bob, Monitor()).reviews) == len(ann.reviews) == 21


def _edited(project, chance, serial):
    own = [each.id for each in project.workshop.papers if not project.chairs.is_anothers(each.id)]
    paper = chance.choice(own)
    kind = chance.choice(["decide", "decide", "note", "review", "bid", "title", "hand over", "add"])
    free = [
        each
        for each in panel_of(project, paper)
        if (paper, each) not in {entry.ids for entry in project.ledger.entries}
    ]
    if kind == "decide":
        return decide(project, [paper], chance.choice(["Accept", "Reject", ""]))
    if kind == "note":
        return set_note(project, paper, f"Note {serial}")
    if kind == "review" and free:
        return type_review(project, (paper, free[0]), {"grade": "3", "comments": f"Review {serial}"})
    if kind == "title":
        return edit_entry(project, "papers", paper, "title", f"Title {serial}")
    if kind == "hand over" and paper not in ("P1", "P2"):
        return put_in_charge(project, [paper], project.chairs.others[0])
    if kind == "add" and project.chairs.own == 0:
        return add_entry(project, "papers")
    return set_bid(project, (paper, chance.choice(REVIEWERS)), chance.choice(["yes", "no"]))


def _state(project, paper):
    work = {name: own for name, own in part_of(work_of(project), paper.__eq__).items() if own}
    bids = project.workshop.bids[project.workshop.paper_positions[paper]]
    return work, project.workshop.paper(paper).title, bids.tolist()


@pytest.mark.parametrize("seed", range(12))
def test_after_any_edits_and_exchanges_both_chairs_agree_and_nothing_is_lost(pair, tmp_path, seed):
    chance, projects, in_the_post, latest = random.Random(seed), list(pair), ([], []), {}

    def send(chair):
        projects[chair], copy = copy_from(projects[chair], tmp_path)
        in_the_post[1 - chair].append(copy)

    def take(chair, copy):
        once = projects[chair]
        is_old = copy.chairs.serial < once.chairs.taken.get(1 - chair, 0)
        with suppress(InputError) if is_old else nullcontext():
            once = taken_in(once, copy)
        if not is_old:
            again = intake_of(once, copy, Monitor())
            assert not again.changes
            assert encode(stored_form(again.project))[0] == encode(stored_form(once))[0]
        save_project(once, tmp_path / "own.peerdesk")
        projects[chair] = open_project(tmp_path / "own.peerdesk")

    for serial in range(40):
        chair, roll = chance.randrange(2), chance.random()
        if roll < 0.6:
            before = projects[chair]
            after = projects[chair] = require_own_work(before, _edited(before, chance, serial))
            own = (each for each in after.workshop.paper_positions if not after.chairs.is_anothers(each))
            latest |= {paper: _state(after, paper) for paper in own}
        elif roll < 0.8:
            send(chair)
        elif in_the_post[chair]:
            # In any order, and some more than once.
            take(chair, chance.choice(in_the_post[chair]))
    for chair in (0, 1, 0):
        send(chair)
        take(1 - chair, in_the_post[1 - chair][-1])

    ann, bob = projects
    assert {p: each.label for p, each in decided(ann).items()} == {
        p: each.label for p, each in decided(bob).items()
    }
    assert ann.chairs.charges == bob.chairs.charges
    for paper, state in latest.items():
        assert all(_state(each, paper) == state for each in projects if paper not in each.chairs.sealed)


def test_the_first_chairs_later_download_reaches_a_paper_that_is_handed_over(tmp_path):
    ann, bob = exchange(put_in_charge(drawn(with_chairs_named(tmp_path)), ["P3", "P4"], 1), None, tmp_path)
    reviewer, path = panel_of(bob, "P3")[0], tmp_path / "papers.csv"
    text = (
        path.read_text()
        .replace("Kim Kale", f"Kim Kale; {NAMES[REVIEWERS.index(reviewer)]}")
        .replace("ann@", "new@")
    )
    path.write_text("\n".join(line for line in text.splitlines() if not line.startswith("P4")))
    bob = exchange(reload_files(ann, Monitor()), bob, tmp_path)[1]
    assert bob.workshop.has_certain_conflict(("P3", reviewer))
    assert (list(bob.workshop.withdrawn), bob.workshop.paper("P1").author_emails) == (
        ["P4"],
        ("new@alder.test",),
    )


def test_a_later_bid_counts_for_the_chair_in_charge_and_the_other_is_told_to_pass_it_on(tmp_path):
    ann, bob = exchange(put_in_charge(drawn(with_chairs_named(tmp_path)), ["P3"], 1), None, tmp_path)
    path = tmp_path / "bids.csv"
    path.write_text(
        path.read_text().replace("P3,R3,yes", "P3,R3,no").replace("P3,R1,maybe", "P3,R1,conflict")
    )
    assert "new bids, conflicts or reviews of paper P3" in str(reload_files(ann, Monitor()).reading.notes[0])
    bob = confirmed(open_files(bob, [path], Monitor()))
    assert (bids_of(bob.workshop)["P3", "R3"], bob.workshop.has_certain_conflict(("P3", "R1"))) == (
        "no",
        True,
    )


def with_reviews(project, path, paper, grade, scale="1-5", time=1000):
    rows = (f"{paper},{each},{grade}" for each in panel_of(project, paper))
    path.write_text("\n".join([f"paper,reviewer,grade ({scale})", *rows]))
    os.utime(path, (time, time))
    return confirmed(open_files(project, [path], Monitor()))


def test_after_a_paper_is_handed_back_an_older_file_does_not_undo_a_newer_review(pair, tmp_path):
    ann = with_reviews(pair[0], tmp_path / "old.csv", "P3", 1)
    ann, bob = exchange(put_in_charge(ann, ["P3"], 1), pair[1], tmp_path)
    bob = with_reviews(bob, tmp_path / "new.csv", "P3", 5, time=2000)
    ann = exchange(put_in_charge(bob, ["P3"], 0), ann, tmp_path)[1]
    assert [each.grade for each in reload_files(ann, Monitor()).reviews] == [5, 5, 5]


def test_reviews_on_two_scales_are_never_mixed(pair, tmp_path):
    ann, copy = copy_from(with_reviews(pair[0], tmp_path / "ann.csv", "P4", 8, "1-10"), tmp_path)
    intake = intake_of(with_reviews(pair[1], tmp_path / "bob.csv", "P1", 5), copy, Monitor())
    assert "another scale" in dict(intake.changes)["The reviews"]
    assert {each.paper for each in intake.project.reviews} == {"P1"}
    with pytest.raises(InputError, match="another scale"):
        with_reviews(taken_in(pair[1], copy), tmp_path / "bob.csv", "P1", 5)
    with pytest.raises(InputError, match="another scale"):
        exchange(put_in_charge(ann, ["P4"], 1), intake.project, tmp_path)


def test_a_conflict_that_its_chair_takes_back_opens_the_paper_again(tmp_path):
    ann, bob = exchange(rule_on_chair(drawn(with_chairs_named(tmp_path)), ["P5"], 1, True), None, tmp_path)
    assert not panel_of(bob, "P5")
    bob, ann = exchange(rule_on_chair(bob, ["P5"], 1, False), ann, tmp_path)
    ann, bob = exchange(ann, bob, tmp_path)
    assert panel_of(bob, "P5") == panel_of(ann, "P5")


def test_a_repair_counts_the_seats_on_top_against_a_reviewers_own_maximum(tmp_path):
    ann = drawn(with_chairs_named(tmp_path))
    full = panel_of(ann, "P2")
    for reviewer in full:
        ann = edit_entry(
            ann, "reviewers", reviewer, "max_load", str(sum(each == reviewer for _, each in ann.seats))
        )
    ann = add_entry(ann, "papers")
    for reviewer in full:
        ann = set_bid(ann, ("new-1", reviewer), "yes")
    late = panel_of(repaired(ann), "new-1")
    assert (len(late), set(late) & set(full)) == (3, set())


def test_a_chairs_conflict_holds_for_them_as_a_reviewer_too(tmp_path):
    project = name_chairs(project_of(*files_in(tmp_path)), (CHAIRS[0], Chair("Cy Cedar")))
    project = drawn(project)
    paper = next(paper for paper, reviewer in project.seats if reviewer == "R1")
    project = rule_on_chair(reviewed(project, [paper]), [paper], 1, True)
    assert (Panels.of(project).lost, len(project.reviews)) == ([(paper, "R1")], 2)


def test_a_chair_who_clears_their_own_conflict_does_not_do_so_unseen(pair, tmp_path):
    copy = copy_from(rule_on_chair(pair[1], ["P2"], 1, False), tmp_path)[1]
    intake = intake_of(pair[0], copy, Monitor())
    assert "Bob Birch no longer has a conflict" in dict(intake.changes)["P2: The long life of Ferns"]
    assert "no conflict with paper P2" in hand_over(intake.project, 1, 1, Monitor()).words
