import csv
import io
import os
from dataclasses import replace

import pytest

from peerdesk import InputError
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import UNKNOWN_HEADER
from peerdesk.model.round import RoundSettings, Template
from peerdesk.workflow.data.conflicts import rule_on
from peerdesk.workflow.data.editing import edit_entry
from peerdesk.workflow.data.importing import choose_score_column
from peerdesk.workflow.decisions.agenda import set_agenda_length
from peerdesk.workflow.decisions.deciding import decide, decision_on, set_meta_review, set_note
from peerdesk.workflow.decisions.meeting import who_must_leave
from peerdesk.workflow.decisions.public_lists import export_accepted, export_thanks
from peerdesk.workflow.mail.audiences import (
    confirm_columns,
    prose_columns,
    unconfirmed_columns,
)
from peerdesk.workflow.mail.letter_points import points_about
from peerdesk.workflow.mail.letters import approve, keep_changes, letters
from peerdesk.workflow.mail.templates import letter_kind, set_template
from peerdesk.workflow.mail.view import proofs_of, remark_on, without_a_highlight
from peerdesk.workflow.reviews.excluding import exclude
from peerdesk.workflow.reviews.round_settings import set_round_settings
from peerdesk.workflow.reviews.typing_in import correct_review
from peerdesk.workflow.storage.saving import open_project
from tests.support import FORMAT_1, decided_by_rank, project_of
from tests.workflow.mail.mailing import approved, as_proposed, body_of, drafts, due, with_words_removed
from tests.workflow.reviews.returning import decoded, every_byte, take

PAPERS = "paper,title,authors,author_emails\nA,Moss,Al Ash,al@a.test\n"
PAPERS += "B,Ferns,Bea Birch,bea@b.test\nC,Cacti,Cal Cone,\n"
REVIEWERS = (
    "reviewer,name,email,affiliation\n"
    "R1,Zoë Quillfeather,zq@hidden.test,Northern Institute of Technology Larkspur\n"
    "R2,Omar Vantongeren,ov@hidden.test,\n"
)
IDENTITIES = (b"quillfeather", b"vantongeren", b"thistlewood", "zoë".encode(), b"omar", b"hidden.test")
PRIVATE_HEADERS = (
    "Comments (not shared with authors)",
    "Confidential remarks",
    "Comments for the PC",
    "Private notes",
    "Comments to the chairs, not the authors",
    "Anything else we should know?",
    "Notes",
    "Internal comments (authors won't see these)",
)


@pytest.fixture
def decided(write):
    def with_reviews(*rows):
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        files = write("papers.csv", PAPERS), write("reviewers.csv", REVIEWERS)
        return decide(project_of(*files, write("reviews.csv", text.getvalue())), ["A"], "Accept")

    return with_reviews


def points(project, paper="A"):
    return " ".join(points_about(project, letters(project))[paper])


def letter_bytes(project, folder):
    files = list(drafts(approve(project, letters(project)), Kind.LETTER, folder)[0].draft.parent.iterdir())
    contents = [decoded(path) if path.suffix == ".eml" else b"" for path in files]
    return b"".join([*contents, *(path.name.encode() + path.read_bytes() for path in files)]).lower()


def list_bytes(project, folder):
    contents = b""
    for export, endings in (
        (export_accepted, (".html", ".txt")),
        (export_thanks, (".xlsx", ".html", ".txt")),
    ):
        for ending in endings:
            export(project, folder / f"list{ending}")
            contents += every_byte((folder / f"list{ending}").read_bytes())
    return contents.lower()


def test_no_secret_reaches_a_file_for_the_authors_or_the_public(decided, tmp_path):
    header = ["paper", "reviewer", "grade", "prediction", "subreviewer", "Comments for the authors"]
    private = [f"This is a SECRET in column {number}, and it is a long one." for number in range(8)]
    project = decided(
        [*header, *PRIVATE_HEADERS],
        ["A", "R1", "4", "37%", "Pia Thistlewood", "Good work. It is SELECTED SECRET and clear.", *private],
        ["A", "R2", "1", "37%", "", "An excluded SECRET.", *private],
        ["B", "R2", "2", "37%", "", "A SECRET for the other authors.", *private],
    )
    project = exclude(set_note(project, "A", "A SECRET note"), ("A", "R2"), "A SECRET reason")
    project = as_proposed(set_meta_review(project, "A", "We liked it."))
    assert b"selected secret" in letter_bytes(project, tmp_path)
    project = with_words_removed(project, "A", "SELECTED SECRET and ")
    assert sum(each.text.count("SECRET in column") for each in prose_columns(project)) >= 6
    for_authors = letter_bytes(project, tmp_path)
    assert b"good work. it is clear." in for_authors
    assert b"we liked it." in for_authors
    assert not [word for word in (b"secret", b"37%", b"ferns", *IDENTITIES) if word in for_authors]
    public = list_bytes(decide(project, ["B"], "Reject"), tmp_path)
    assert b"al ash" in public
    assert b"thistlewood" in public
    assert not [word for word in (b"secret", b"ferns", b"birch", b".test") if word in public]


def test_the_chair_confirms_every_column_before_the_first_letter(decided, tmp_path):
    project = decided(
        ["paper", "reviewer", "grade", "Feedback to the authors", "Main weaknesses"],
        ["A", "R1", "4", "Please add error bars to all the plots.", "The sample is far too small for this."],
    )
    with pytest.raises(InputError, match="cannot go yet"):
        letter_bytes(project, tmp_path)
    project = confirm_columns(project, {"Feedback to the authors": False, "Main weaknesses": True})
    contents = letter_bytes(project, tmp_path)
    assert b"far too small" in contents
    assert b"error bars" not in contents


def test_each_decision_has_its_own_template(decided):
    project = decided(["paper", "reviewer", "grade"], ["A", "R1", "4"])
    project = set_round_settings(project, RoundSettings(reject_labels=("Waitlist", "Reject")))
    project = decide(decide(project, ["B"], "Waitlist"), ["C"], "Reject")
    accepted, waiting, rejected = (body_of(project, paper) for paper in "ABC")
    assert "we have accepted it. Congratulations" in accepted
    assert "cannot accept" in rejected
    assert ("if a place becomes free" in waiting, "accept" in waiting) == (True, False)
    project = set_template(project, letter_kind("Waitlist"), Template("Wait", "{meta_review}"))
    project = set_meta_review(project, "B", "Nearly.")
    assert [body_of(project, paper) for paper in "ABC"] == [accepted, "Nearly.", rejected]
    with pytest.raises(InputError, match=r"no field \{confidential\}"):
        body_of(set_template(project, letter_kind("Accept"), Template("", "{confidential}")))


def test_a_letter_has_the_overall_grade_whatever_is_ranked(decided):
    project = decided(
        ["paper", "reviewer", "overall", "novelty"], ["A", "R1", "4", "2"], ["B", "R1", "1", "5"]
    )
    project = choose_score_column(project, "novelty", Monitor())
    assert project.reviews[0].grade == 2
    assert body_of(project).endswith("Grade: 4")


def test_all_the_prose_in_a_row_of_several_reviews_is_kept(decided):
    headers = [f"{name} {number}" for number in (1, 2) for name in ("Score", "Strengths", "Weaknesses")]
    texts = [f"This is the sentence called {name}, and it is long enough." for name in "stuvw"]
    project = decided(
        ["paper", *headers, "Comments"],
        ["A", "4", *texts[:2], "2", *texts[2:]],
        ["B", "", "", "", "3", "", "", texts[4]],
    )
    kept = [[text for _, text in each.texts] for each in project.reviews if each.grade]
    assert kept == [[*texts[:2], texts[4]], texts[2:4], [texts[4]]]
    assert "sentence" not in body_of(project)


ONE_REVIEW = ["paper", "reviewer", "grade", "comments for the authors"]


def resent(project, write, number, cells):
    path = write("again.csv", "\n".join(map(",".join, zip(*cells.items(), strict=True))))
    os.utime(path, (number, number))
    return take(project, path)[0]


def test_text_that_a_reviewer_moved_out_of_sight_stays_there(decided, write):
    cells = {"paper": "A", "reviewer": "R1", "grade": "4", "Questions for the authors": "Why moss?"}
    first = cells | {"Suggestions for the authors": "He copied my student."}
    project = decided(first.keys(), first.values())
    moved = {"Questions for the authors": "Why only moss?", "confidential": "He copied my student."}
    body = body_of(resent(project, write, 1, cells | moved))
    assert body.endswith("Grade: 4\nWhy only moss?")


@pytest.mark.parametrize(
    ("labels", "rejections"),
    [
        (("Waitlist",), []),
        (("Waitlist (reject if no room)", "Desk reject"), ["Desk reject"]),
        (("Not selected", "Reject and resubmit", "Reserve"), ["Not selected"]),
    ],
)
def test_only_a_plain_rejection_gets_a_rejecting_letter(labels, rejections):
    assert list(filter(RoundSettings(reject_labels=labels).is_rejection, labels)) == rejections


def test_comments_of_format_1_wait_for_the_chair_even_after_a_new_grade(write):
    project = open_project(FORMAT_1 / "round.peerdesk")
    review = project.reviews[0]
    cells = {"paper": review.paper, "reviewer": review.reviewer, "grade": review.label, "confidence": "1"}
    project = resent(project, write, 2**32, cells)
    assert not any(letter.has_review_text for letter in letters(project))
    assert all(letter.has_review_text for letter in letters(confirm_columns(project, {UNKNOWN_HEADER: True})))


def test_a_header_that_points_both_ways_and_a_rare_remark_wait_for_the_chair(decided):
    torn = "Feedback to authors (kept confidential from other reviewers)"
    header = ["paper", "reviewer", "grade", torn, "Typos?", "Notes for authors (not shown to the authors)"]
    project = decided(
        header, ["A", "R1", "4", "Shorten it.", "teh on p3", "SECRET"], ["B", "R1", "2", "Thin.", "", ""]
    )
    assert [(each.header, each.is_proposed) for each in unconfirmed_columns(project)] == [
        (torn, False),
        ("Typos?", False),
    ]
    body = body_of(confirm_columns(project, {torn: True, "Typos?": True}))
    assert "Feedback to authors:\nShorten it.\n\nTypos?\nteh on p3" in body
    assert "SECRET" not in body


@pytest.mark.parametrize(
    ("authors", "greeting"),
    [
        ("Al Ash (Alder University), Bo Bay (Birch College)", "Dear Al Ash, Bo Bay,"),
        ("Al Ash (Alder Institute (AI)); Robert (Bo) Bay", "Dear Al Ash and Robert Bay,"),
        ("Al Ash*, Bo Bay†", "Dear Al Ash, Bo Bay,"),
        ("Mia Thorn, Ivy University; Li Wu, Ivy University", "Dear Mia Thorn and Li Wu,"),
        ("(withheld)", "Dear authors,"),
        ("Al Ash; Al Ash, Bo Bay", "Dear Al Ash, Bo Bay,"),
        ("Dr. Bö Bay; Al Ash and Bo Bay", "Dear Al Ash and Bo Bay,"),
        ("Al Ash; Al Ash (Alder, Inc.); Bo Bay (Birch)", "Dear Al Ash and Bo Bay,"),
        ("Al Ash (Alder); Al Ash (Birch)", "Dear Al Ash and Al Ash,"),
        ("Al Ash; Jo Al Ash", "Dear Al Ash and Jo Al Ash,"),
    ],
)
def test_the_greeting_leaves_out_what_is_in_brackets(decided, authors, greeting):
    project = decided(("paper", "reviewer", "grade"), ("A", "R1", "4"))
    assert body_of(edit_entry(project, "papers", "A", "authors", authors)).startswith(greeting)


@pytest.mark.parametrize(
    ("remark", "is_flagged"),
    [
        ("Al is my brother-in-law, so I have a conflict of interest here.", True),
        ("I am not sure about this. I may have a small conflict.", True),
        ("Possible COI: we shared a grant", True),
        ("I'm probably conflicted", True),
        ("I have no conflict of interest.", False),
        ("Tables 2 and 3 are in conflict.", False),
    ],
)
def test_a_conflict_that_a_review_states_is_shown_wherever_it_matters(decided, remark, is_flagged):
    project = decided(("paper", "reviewer", "grade", "Confidential remarks"), ("A", "R1", "4", remark))
    assert ("mentions a conflict" in project.standings[0].words) == is_flagged
    assert who_must_leave(project)["A"] == ["Zoë Quillfeather (possible conflict)"] * is_flagged
    assert ("mentions a conflict" in points(project)) == is_flagged
    assert not who_must_leave(exclude(project, ("A", "R1"), "A conflict"))["A"]


@pytest.mark.parametrize(("verdict", "is_open"), [(None, True), (False, False), (True, False)])
def test_a_review_with_a_possible_conflict_waits_for_the_chair(write, verdict, is_open):
    papers = write("papers.csv", "paper,title,authors\nA,Moss,Z. Quillfeather\nB,Ferns,Bea Birch\n")
    reviews = write("reviews.csv", "paper,reviewer,grade\nA,R1,1\nA,R2,3\nB,R1,5\nB,R2,5\n")
    project = set_agenda_length(project_of(papers, write("reviewers.csv", REVIEWERS), reviews), 0)
    project = project if verdict is None else rule_on(project, [("A", "R1")], verdict)
    after = decided_by_rank(project)
    assert decision_on(after, "A").label == ("" if is_open else "Reject")
    assert ("possible conflict" in points(decide(after, ["A"], "Reject"))) == is_open


@pytest.mark.parametrize(
    ("header", "is_proposed", "is_confidential"),
    [
        ("What should the authors improve? (we send this to them)", True, False),
        ("What should the authors change? They will read this.", True, False),
        ("What should the authors change?", False, False),
        ("What should the authors change? (we do not send this to them)", False, True),
        ("Anything the authors should not see?", False, True),
    ],
)
def test_a_question_about_the_authors_is_read_even_with_short_answers(
    decided, header, is_proposed, is_confidential
):
    rows = ("A", "R1", "4", "doubtful data"), ("A", "R2", "2", "more plots"), ("B", "R1", "3", "")
    (column,) = prose_columns(decided(("paper", "reviewer", "grade", header), *rows))
    assert (column.count, column.is_proposed, column.is_confidential) == (2, is_proposed, is_confidential)


def test_an_invented_field_is_refused(decided):
    project = decided(("paper", "reviewer", "grade"), ("A", "R1", "4"))
    project = set_template(project, letter_kind("Accept"), Template("News", "Register by {camera date}."))
    assert "no field {camera date}" in due(approved(project), Kind.LETTER)["A"].obstacle


POSTDOC = "Good work. I was thier postdoc. Add error bars."


def test_an_edit_changes_one_review_in_the_letter_and_leaves_no_mark(decided):
    project = decided(ONE_REVIEW, ["A", "R1", "4", POSTDOC], ["A", "R2", "2", POSTDOC])
    (letter,) = letters(project)
    texts = letter.texts
    texts[2] = "Good work. Please add error bars."
    edited = keep_changes(project, letter.with_texts(texts))
    assert body_of(edited).endswith(f"Grade: 4\n{texts[2]}\n\nReview 2\nGrade: 2\n{POSTDOC}")
    assert edited.reviews == project.reviews
    assert keep_changes(edited, letter).round == project.round


@pytest.mark.parametrize(
    ("again", "shown"),
    [
        (
            "Very good work. I was thier postdoc. Add error bars. Cite more.",
            "Very good work. Add error bars. Cite more.",
        ),
        (
            "Good work. I was their postdoc. Add error bars.",
            "Good work. I was their postdoc. Add error bars.",
        ),
    ],
)
def test_a_revised_review_keeps_the_edits_that_still_fit_and_must_be_read(decided, write, again, shown):
    project = approved(
        with_words_removed(decided(ONE_REVIEW, ["A", "R1", "4", POSTDOC]), "A", "I was thier postdoc. ")
    )
    project = resent(project, write, 1, dict(zip(ONE_REVIEW, ("A", "R1", "4", again), strict=True)))
    assert body_of(project).endswith(shown)
    assert "I was thier postdoc" in points(project)
    assert due(project, Kind.LETTER)["A"].is_unread


def test_a_correction_that_a_newer_sheet_replaced_is_a_point(decided, write):
    project = decided(ONE_REVIEW, ["A", "R1", "4", POSTDOC])
    project = correct_review(project, project.standings[0].key, {"comments": "Good work."})
    assert not points(project)
    assert "text that you had corrected" in points(
        resent(project, write, 1, dict(zip(ONE_REVIEW, ("A", "R1", "4", "I was."), strict=True)))
    )


def test_only_letters_without_a_highlight_or_a_point_can_be_approved_unread(decided):
    rows = (
        ["A", "R1", "4", "Good."],
        ["A", "R2", "", "Theorem 2 is wrong."],
        ["B", "R1", "2", "Thin. Regards, Zoë"],
        ["C", "R1", "2", "Thin."],
    )
    project = decide(decided(ONE_REVIEW, *rows), ["B", "C"], "Reject")
    assert points(project) == "The letter leaves out the review by Omar Vantongeren, which has no grade."
    proofs = proofs_of(project, "ABC")
    assert [each.paper.id for each in without_a_highlight(project, proofs, proofs.letters, Monitor())] == [
        "C"
    ]
    assert remark_on(due(approved(project), Kind.LETTER)["C"]) == "There is no usable email address."


def test_an_edit_holds_when_its_column_gets_another_header(decided):
    row = ["A", "R1", "4", POSTDOC]
    edited = with_words_removed(decided(ONE_REVIEW, row), "A", "I was thier postdoc. ")
    renamed = replace(decided([*ONE_REVIEW[:3], "comments to the authors"], row), round=edited.round)
    assert body_of(renamed).endswith("Good work. Add error bars.")


def test_an_address_that_was_not_plain_is_a_point(decided):
    project = decided(ONE_REVIEW, ["A", "R1", "4", "Good."])
    assert '"bob@localhost"' in points(
        edit_entry(project, "papers", "A", "author_emails", "al@a.test; bob@localhost")
    )
