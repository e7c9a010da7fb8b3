"""Ann wrote P1. Whatever she can open, save or export must say nothing of its reviewing."""

from dataclasses import replace

import numpy as np
import pytest

from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.workshop import Reviewer
from peerdesk.workflow.chairs.copies import copy_for_name
from peerdesk.workflow.chairs.naming import name_chairs, rule_on_chair
from peerdesk.workflow.data.editing import add_entry, edit_entry, set_bid, set_conflict, set_withdrawn
from peerdesk.workflow.data.importing import answer, open_files, reload_files
from peerdesk.workflow.decisions.deciding import decide, set_meta_review, set_note
from peerdesk.workflow.decisions.meeting_sheet import export_meeting_sheet
from peerdesk.workflow.decisions.public_lists import export_accepted, export_programme, export_thanks
from peerdesk.workflow.mail import sent_log
from peerdesk.workflow.mail.sending import write_drafts
from peerdesk.workflow.panels.committee_export import export_for_committee, export_for_members
from peerdesk.workflow.panels.export import export_assignment
from peerdesk.workflow.panels.seat_changes import SeatChange, apply_seat_change
from peerdesk.workflow.project import SeatOrigin
from peerdesk.workflow.ranking.export import export_ranking
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.reviews.excluding import exclude
from peerdesk.workflow.reviews.substitutes import with_newcomers
from peerdesk.workflow.reviews.typing_in import correct_review, type_review
from peerdesk.workflow.storage.next_year import next_year
from peerdesk.workflow.storage.saving import open_project, save_project
from peerdesk.workflow.storage.whole_workshop import export_whole_workshop
from tests.support import answered, confirmed, drawn, project_of
from tests.workflow.chairs.two_chairs import (
    CHAIRS,
    PAPERS,
    REVIEWERS,
    copy_from,
    exchange,
    files_in,
    panel_of,
    repaired,
    reviewed,
    with_chairs_named,
)
from tests.workflow.mail.mailing import approved, due, packets, told
from tests.workflow.reviews.returning import decoded, every_byte, fill_in, take

SECRETS = ("SECRETBID", "SECRETREASON", "SECRETTEXT", "SECRETFIX", "SECRETWHY", "SECRETNOTE", "SECRETMETA")


def everything_from(project, folder):
    """Its file, and all that it can export."""
    folder.mkdir()
    ranking, project = rank_project(project, Monitor()), approved(project)
    save_project(project, folder / "own.peerdesk")
    save_project(next_year(project, "Next", Monitor()), folder / "next.peerdesk")
    copy_from(project, folder)
    export_whole_workshop(project, folder / "whole.xlsx", Monitor())
    export_assignment(project, folder / "panels.xlsx", 1, Monitor())
    export_for_committee(project, folder / "committee.xlsx")
    export_for_members(project, folder, Monitor())
    export_ranking(ranking, project, folder / "ranking.xlsx")
    export_meeting_sheet(project, ranking, folder / "meeting.xlsx")
    export_accepted(project, folder / "accepted.html")
    export_programme(project, folder / "programme.xlsx")
    export_thanks(project, folder / "thanks.xlsx")
    write_drafts(project, [(kind, about) for kind in Kind for about in due(project, kind)], folder, Monitor())
    files = [each for each in folder.rglob("*") if each.is_file()]
    return b"".join(
        decoded(each) if each.suffix == ".eml" else every_byte(each.read_bytes()) for each in files
    )


def found_in(data):
    return [secret for secret in SECRETS if secret.encode() in data]


def with_secrets(project):
    """P1 must have its reviewers."""
    first, second, _ = panel_of(project, "P1")
    outsider = next(each for each in REVIEWERS if each not in panel_of(project, "P1"))
    project = reviewed(set_conflict(project, ("P1", outsider), "SECRETREASON"), ["P1"], "SECRETTEXT")
    project = correct_review(project, ("P1", first, 0), {"comments": "SECRETFIX"})
    project = decide(repaired(exclude(project, ("P1", second), "SECRETWHY")), ["P1"], "Accept")
    return set_meta_review(set_note(project, "P1", "SECRETNOTE"), "P1", "SECRETMETA")


def finished(project):
    return decide(reviewed(project, PAPERS[1:]), PAPERS[1:], "Accept")


def assert_knows_no_pair(project):
    """Bids, chances and seats are numbers and ids, which no search for words would find."""
    workshops = [project.workshop, project.reading.workshop, project.received, project.draw.outcome.workshop]
    for each in (each for each in workshops if "P1" in each.paper_positions):
        row = each.paper_positions["P1"]
        assert each.bids is None or not each.bids[row].any()
    row, plan = project.draw.outcome.workshop.paper_positions["P1"], project.draw.outcome.plan
    assert not any(
        np.any(grid[row]) for grid in (plan.marginals, plan.instance.similarity, project.draw.chosen)
    )
    assert not panel_of(project, "P1")
    assert "P1" not in {*project.leads, *project.reserves}
    assert not [
        row
        for each in project.reading.sheets
        if each.file != "papers.csv"
        for row in each.packed_rows
        if "P1" in row
    ]
    assert not [each for each in project.sent.values() if "Moss" in each.body or "P1" in str(each.told)]
    assert not [each for each in project.history if "P1" in f"{each.title}{each.details}"]


@pytest.fixture
def paths(tmp_path):
    found = files_in(tmp_path)
    header, first, *others = found[-1].read_text().splitlines()
    found[-1].write_text("\n".join([f"{header},remark", f"{first},SECRETBID", *others]))
    return found


def test_the_author_keeps_nothing_of_a_paper_that_she_hands_over_late(paths, tmp_path):
    before = told(finished(with_secrets(told(drawn(project_of(*paths))))))
    log = sent_log.log_beside(before, tmp_path / "own.peerdesk")
    sent_log.append_to(log, list(before.sent.values()))
    assert found_in(everything_from(name_chairs(before, CHAIRS), tmp_path / "before")) == list(SECRETS)
    assert b"P1" in log.read_bytes()

    ann, bob = exchange(name_chairs(before, CHAIRS), None, tmp_path)
    save_project(ann, tmp_path / "own.peerdesk")
    for number, each in enumerate(
        (ann, open_project(tmp_path / "own.peerdesk"), reload_files(ann, Monitor()))
    ):
        assert not found_in(everything_from(each, tmp_path / str(number)))
        assert_knows_no_pair(each)
    sent_log.rewrite(log, ann)
    assert b"P1" not in log.read_bytes()
    assert b"P3" in log.read_bytes()
    assert found_in(everything_from(bob, tmp_path / "bob")) == list(SECRETS[1:])


def test_nothing_of_the_co_chairs_work_on_her_paper_reaches_the_author(paths, tmp_path):
    ann, bob = exchange(finished(drawn(name_chairs(project_of(*paths), CHAIRS))), None, tmp_path)
    bob, ann = exchange(told(approved(told(with_secrets(repaired(bob)))), Kind.LETTER), ann, tmp_path)
    assert not found_in(every_byte((tmp_path / "copy.peerdesk").read_bytes()))
    assert not found_in(everything_from(ann, tmp_path / "ann"))
    assert_knows_no_pair(ann)
    assert found_in(everything_from(bob, tmp_path / "bob")) == list(SECRETS[1:])


@pytest.mark.parametrize(
    "lines",
    [
        ["paper,reviewer,grade (1-5),comments", "P1,R1,2,SECRETTEXT", "P3,{seat},4,Kept"],
        [
            "title,name,grade (1-5),comments",
            "The long life of Moss,Cy Cedar,2,SECRETTEXT",
            "The long life of Cacti,{seat},4,Kept",
        ],
    ],
)
@pytest.mark.parametrize(
    "bring_in",
    [
        lambda project, path: confirmed(open_files(project, [path], Monitor())),
        lambda project, path: take(project, path)[0],
    ],
)
def test_rows_about_her_paper_in_a_later_file_are_dropped_before_they_are_stored(tmp_path, lines, bring_in):
    ann = exchange(drawn(with_chairs_named(tmp_path)), None, tmp_path)[0]
    (tmp_path / "reviews.csv").write_text("\n".join(lines).format(seat=panel_of(ann, "P3")[0]))
    save_project(bring_in(ann, tmp_path / "reviews.csv"), tmp_path / "own.peerdesk")
    stored = every_byte((tmp_path / "own.peerdesk").read_bytes())
    assert not found_in(stored)
    assert b"Kept" in stored


def test_other_seats_and_reviews_with_the_same_decision_make_the_very_same_copy(tmp_path):
    bob = exchange(finished(drawn(with_chairs_named(tmp_path))), None, tmp_path)[1]
    bob = repaired(bob)
    seated = [("P1", each) for each in panel_of(bob, "P1")]
    other = add_entry(set_bid(bob, ("P1", "R1"), "no"), "reviewers")
    helper = other.workshop.reviewers[-1].id
    other = edit_entry(other, "reviewers", helper, "name", "Sam Sub")
    others = [("P1", each) for each in (helper, *REVIEWERS) if ("P1", each) not in seated][:3]
    other = apply_seat_change(other, SeatChange("Changed", tuple(seated), tuple(others), SeatOrigin.BY_HAND))
    other = told(approved(told(with_secrets(other))), Kind.LETTER)

    def copy_of(project):
        copy_from(project, tmp_path, now=5)
        return every_byte((tmp_path / "copy.peerdesk").read_bytes())

    plain = copy_of(decide(reviewed(bob, ["P1"], grade=5), ["P1"], "Accept"))
    assert copy_of(other) == plain == copy_of(decide(bob, ["P1"], "Accept"))
    assert copy_of(decide(other, ["P1"], "Reject")) != plain


def test_a_copy_for_a_reviewer_leaves_out_the_papers_of_their_conflicts(paths, tmp_path):
    project = finished(with_secrets(drawn(project_of(*paths))))
    (outsider,) = (project.workshop.reviewers[r] for p, r in project.workshop.conflicts)
    for name in (outsider.id, outsider.name.upper(), outsider.email):
        save_project(copy_for_name(project, name), tmp_path / "theirs.peerdesk")
        assert not found_in(every_byte((tmp_path / "theirs.peerdesk").read_bytes()))
        assert_knows_no_pair(open_project(tmp_path / "theirs.peerdesk"))
    save_project(copy_for_name(project, panel_of(project, "P1")[0]), tmp_path / "theirs.peerdesk")
    assert "SECRETTEXT" in found_in(every_byte((tmp_path / "theirs.peerdesk").read_bytes()))


def test_a_copy_from_before_the_conflict_was_known_brings_nothing_back(tmp_path):
    ann, bob = exchange(drawn(with_chairs_named(tmp_path)), None, tmp_path)
    bob = copy_from(rule_on_chair(bob, ["P5"], 1, True), tmp_path)[0]
    ann = reviewed(
        replace(ann, round=replace(ann.round, waiting_order=("P2", "P5", "P6"))), ["P5"], "SECRETTEXT"
    )
    bob = exchange(ann, bob, tmp_path)[1]
    row = bob.draw.outcome.workshop.paper_positions["P5"]
    assert not (bob.reviews)
    assert not (panel_of(bob, "P5"))
    assert not (bob.draw.chosen[row].any())
    assert bob.round.waiting_order == ("P6",)


def test_a_withdrawn_paper_and_its_substitute_are_forgotten_too(tmp_path):
    before = drawn(project_of(*files_in(tmp_path)))
    before = with_newcomers(before, [Reviewer("Sam Sub", stands_in_for=panel_of(before, "P1")[0])])
    before = type_review(before, ("P1", "new-1"), {"grade": "2", "comments": "SECRETTEXT"})
    both = exchange(
        name_chairs(set_withdrawn(reload_files(before, Monitor()), "papers", ["P1"]), CHAIRS), None, tmp_path
    )
    for project, knows in zip(both, (False, True), strict=True):
        save_project(project, tmp_path / "own.peerdesk")
        stored = every_byte((tmp_path / "own.peerdesk").read_bytes())
        assert (b"Sam Sub" in stored, b"SECRETTEXT" in stored) == (knows, knows)


def test_a_packet_that_comes_to_the_wrong_chair_leaves_no_trace(tmp_path):
    ann, bob = exchange(drawn(with_chairs_named(tmp_path)), None, tmp_path)
    path = fill_in(
        packets(repaired(bob), tmp_path)[0], lambda *_: {"grade": "4 (accept)", "comments": "SECRETTEXT"}
    )
    after, said = take(ann, path)
    assert (after.inbox, after.ledger, said) == (ann.inbox, ann.ledger, "It has none of your papers.")


def test_rows_that_may_be_about_her_paper_are_not_stored_until_their_numbering_is_known(write, tmp_path):
    def papers(*rows):
        lines = (f"{number},The long life of {row}" for number, row in enumerate(rows, 1))
        return write("list.csv", "\n".join(["paper,title,authors", *lines]))

    rows = "Cacti,Kim Kale", "Moss,Ann Alder", "Algae,Mo Maple", "Reeds,Ned Nut"
    ann = name_chairs(project_of(papers(*rows), files_in(tmp_path)[1]), CHAIRS)
    ann = exchange(drawn(ann), None, tmp_path)[0]
    ann = answered(open_files(ann, [papers(*rows[1:])], Monitor()), None)
    text = f"paper,reviewer,grade (1-5),comments\n1,R1,2,SECRETTEXT\n2,{panel_of(ann, '3')[0]},4,On algae"
    ann = open_files(ann, [write("reviews.csv", text)], Monitor())
    assert "SECRETTEXT" not in str([each.packed_rows for each in ann.reading.sheets])
    (options,) = (each.items[0].options for each in ann.reading.questions if "Which numbers" in str(each))
    ann = answer(ann, next(each.answer for each in options if "newest" in each.label), Monitor())
    assert [(each.paper, each.comments) for each in ann.reviews] == [("3", "On algae")]
