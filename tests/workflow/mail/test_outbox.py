from dataclasses import replace

import pytest

from peerdesk.model.errors import InputError
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import Template
from peerdesk.workflow.data.editing import edit_entry, set_conflict, set_withdrawn
from peerdesk.workflow.data.importing import answer
from peerdesk.workflow.data.merging import merging
from peerdesk.workflow.decisions.deciding import decide
from peerdesk.workflow.mail.outbox import Gone, MessageState, outbox, ready_for_drafts
from peerdesk.workflow.mail.sent_log import marked_as_sent, reopened, with_dispatches
from peerdesk.workflow.mail.templates import letter_kind, set_template
from peerdesk.workflow.panels.leads import set_lead_rule
from peerdesk.workflow.panels.seat_changes import SeatChange, apply_seat_change
from peerdesk.workflow.project import LeadRule
from peerdesk.workflow.reviews.round_settings import set_round_settings
from peerdesk.workflow.reviews.typing_in import type_review
from tests.workflow.mail.mailing import approved, drafts, due, texts_due, told


def gone(project, kind):
    return [each for each in outbox(project, {}) if isinstance(each, Gone) and each.kind is kind]


def moved(project, paper, old, new):
    return apply_seat_change(project, SeatChange("Replaced", ((paper, old),), ((paper, new),)))


def test_an_invitation_names_its_attachment_the_links_and_the_lead(panels):
    texts = texts_due(set_lead_rule(panels, LeadRule.PANEL), Kind.ASSIGNMENT)
    assert list(texts) == ["R1", "R2", "R3"]
    for words in (
        '"Moss" (as a reviewer, and as its lead)\n  https://papers.test/1',
        '"reviews - Ann Roe.xlsx"',
    ):
        assert words in texts["R1"]
    assert "Ferns" not in texts["R1"]


def test_a_repair_gives_a_message_to_just_those_whom_it_affects(panels):
    project = told(panels)
    assert not due(project, Kind.ASSIGNMENT)
    changed = moved(project, "1", "R1", "R2")
    texts = texts_due(changed, Kind.ASSIGNMENT)
    assert list(texts) == ["R1", "R2"]
    assert 'You no longer need to work on:\n\n- Paper 1, "Moss"' in texts["R1"]
    assert texts["R2"].index("This is new") < texts["R2"].index("Moss") < texts["R2"].index("This stays")
    assert [each.parcel and each.parcel.papers for each in due(changed, Kind.ASSIGNMENT).values()] == [
        None,
        ("1",),
    ]
    assert not due(moved(changed, "1", "R2", "R1"), Kind.ASSIGNMENT)
    assert list(due(moved(told(changed), "1", "R2", "R1"), Kind.ASSIGNMENT)) == ["R1", "R2"]


def test_a_change_before_anybody_was_told_only_changes_the_invitations(panels):
    found = due(moved(panels, "1", "R1", "R4"), Kind.ASSIGNMENT)
    assert {about: each.contents.template for about, each in found.items()} == dict.fromkeys(
        ["R2", "R3", "R4"], "reviewing"
    )


def test_a_withdrawal_is_told_unless_the_review_is_in(panels):
    project = type_review(told(panels), ("2", "R2"), {"grade": "4"})
    texts = texts_due(set_withdrawn(project, "papers", ["1", "2"]), Kind.ASSIGNMENT)
    assert list(texts) == ["R1"]
    assert "no longer need" in texts["R1"]


def test_nothing_goes_to_reviewers_while_the_panels_need_a_repair(panels, tmp_path):
    project = set_conflict(panels, ("1", "R1"), "her student")
    with pytest.raises(InputError, match="need a repair"):
        drafts(project, Kind.ASSIGNMENT, tmp_path)


def test_only_somebody_who_was_asked_is_reminded_and_only_once_by_itself(panels, tmp_path):
    assert not due(panels, Kind.REMINDER)
    perhaps = with_dispatches(panels, [each.dispatch for each in drafts(panels, Kind.ASSIGNMENT, tmp_path)])
    assert not due(perhaps, Kind.REMINDER)
    assert not due(perhaps, Kind.ASSIGNMENT)
    project = moved(type_review(told(panels), ("2", "R2"), {"grade": "4"}), "3", "R3", "R4")
    assert list(due(project, Kind.REMINDER)) == ["R1"]
    project = told(project, Kind.REMINDER)
    assert not due(project, Kind.REMINDER)
    assert list(due(with_dispatches(project, reopened(gone(project, Kind.REMINDER))), Kind.REMINDER)) == [
        "R1"
    ]


def test_whoever_perhaps_has_a_paper_hears_that_it_is_taken_back(panels, tmp_path):
    project = with_dispatches(panels, [each.dispatch for each in drafts(panels, Kind.ASSIGNMENT, tmp_path)])
    assert "no longer need" in texts_due(moved(project, "1", "R1", "R4"), Kind.ASSIGNMENT)["R1"]


def test_a_corrected_address_gets_the_whole_invitation(panels):
    project = edit_entry(told(panels), "reviewers", "R1", "email", "roe@r.test")
    found = due(project, Kind.ASSIGNMENT)
    assert "R1" not in due(project, Kind.REMINDER)
    assert [(each.contents.to, each.parcel.papers) for each in found.values()] == [(("roe@r.test",), ("1",))]


def test_promoting_one_paper_gives_one_new_letter(with_decisions):
    project = decide(told(approved(with_decisions), Kind.LETTER), ["2"], "Accept")
    (letter,) = due(project, Kind.LETTER).values()
    assert (letter.about, letter.state, letter.is_unread) == ("2", MessageState.WAITING, True)
    assert "a place has now become free" in texts_due(project, Kind.LETTER)["2"]
    assert [each.state.value for each in gone(project, Kind.LETTER)] == ["Sent", "Out of date", "Sent"]
    assert "replaces the earlier one" in texts_due(decide(project, ["1"], "Reject"), Kind.LETTER)["1"]


def test_authors_who_never_heard_of_the_waiting_list_get_the_usual_acceptance(with_decisions):
    body = texts_due(decide(with_decisions, ["2"], "Accept"), Kind.LETTER)["2"]
    assert ("we have accepted it" in body, "waiting list" in body) == (True, False)


def test_an_added_author_gets_the_letter_and_the_others_do_not_get_it_twice(with_decisions):
    project = edit_entry(
        told(approved(with_decisions), Kind.LETTER), "papers", "2", "author_emails", "BEA@b.test; x@b.test"
    )
    (letter,) = due(project, Kind.LETTER).values()
    assert (letter.contents.to, letter.is_unread) == (("x@b.test",), True)


def test_a_changed_template_changes_the_unsent_letters_and_needs_no_approval(with_decisions):
    project = approved(with_decisions)
    project = with_dispatches(project, marked_as_sent([due(project, Kind.LETTER)["2"]]))
    project = set_template(project, letter_kind("Waitlist"), Template("News", "Wait. {reviews}"))
    assert {about: each.state for about, each in due(project, Kind.LETTER).items()} == dict.fromkeys(
        "13", MessageState.READY
    )
    assert texts_due(project, Kind.LETTER)["3"].startswith("Wait. Review 1")


def test_reviewers_who_answer_on_a_form_get_its_link_and_no_sheet(panels):
    settings = replace(panels.round.settings, attaches_sheets=False, form_link="https://form.test/x")
    project = set_round_settings(panels, settings)
    assert due(project, Kind.ASSIGNMENT)["R1"].parcel is None
    assert "https://form.test/x" in texts_due(project, Kind.ASSIGNMENT)["R1"]


def test_a_merged_person_is_not_told_again_what_they_know(panels):
    project = told(panels)
    project = answer(project, merging(project, "reviewer", "R1", "R4"), Monitor())
    project = edit_entry(project, "reviewers", "R4", "email", "ann@r.test")
    assert (("1", "R4") in project.seats, due(project, Kind.ASSIGNMENT)) == (True, {})


def test_two_invited_people_who_are_merged_know_the_papers_of_both(panels):
    project = edit_entry(panels, "reviewers", "R2", "email", "ann@r.test")
    project = answer(told(project), merging(project, "reviewer", "R1", "R2"), Monitor())
    assert not due(project, Kind.ASSIGNMENT)
    withdrawn = set_withdrawn(project, "papers", ["1"])
    assert "no longer need" in texts_due(withdrawn, Kind.ASSIGNMENT)["R2"]
    assert not due(told(withdrawn), Kind.ASSIGNMENT)


def test_a_draft_without_an_address_is_offered_again_once_there_is_one(panels, tmp_path):
    project = edit_entry(panels, "reviewers", "R1", "email", "")
    assert [each.about for each in ready_for_drafts([*due(project, Kind.ASSIGNMENT).values()])] == [
        "R2",
        "R3",
    ]
    project = with_dispatches(project, [each.dispatch for each in drafts(project, Kind.ASSIGNMENT, tmp_path)])
    assert list(due(edit_entry(project, "reviewers", "R1", "email", "a@r.test"), Kind.ASSIGNMENT)) == ["R1"]


def test_a_letter_that_is_prepared_again_goes_to_its_own_recipients(with_decisions):
    project = edit_entry(
        told(with_decisions, Kind.LETTER), "papers", "2", "author_emails", "bea@b.test; x@b.test"
    )
    project = told(project, Kind.LETTER)
    copy = [each for each in gone(project, Kind.LETTER) if each.dispatch.to == ("x@b.test",)]
    assert due(with_dispatches(project, reopened(copy)), Kind.LETTER)["2"].contents.to == ("x@b.test",)


def test_an_approval_from_before_another_letter_went_out_no_longer_holds(with_decisions):
    """As after an undo, or after closing without saving."""
    rejected = told(approved(decide(with_decisions, ["2"], "Reject")), Kind.LETTER)
    promoted = told(approved(decide(rejected, ["2"], "Accept")), Kind.LETTER)
    (letter,) = due(replace(rejected, sent=promoted.sent), Kind.LETTER).values()
    assert letter.obstacle == 'The authors were last told "Accept". Read and approve it first.'


def test_marking_it_as_sent_takes_back_the_wish_for_a_message_again(panels):
    project = told(panels)
    for record, count in ((reopened, 3), (marked_as_sent, 0)):
        gone = [each for each in outbox(project, {}) if isinstance(each, Gone)]
        project = with_dispatches(project, record(gone))
        assert len(due(project, Kind.ASSIGNMENT)) == count
