import csv
import io
import os

import pytest

from peerdesk import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import UNKNOWN_HEADER
from peerdesk.model.round import RoundSettings, Template
from peerdesk.workflow.data.editing import edit_entry
from peerdesk.workflow.data.importing import choose_score_column
from peerdesk.workflow.data.possible_conflicts import settle
from peerdesk.workflow.decisions.agenda import decide_off_the_agenda, set_agenda_length
from peerdesk.workflow.decisions.audiences import (
    confirm_columns,
    is_for_authors,
    prose_columns,
    unconfirmed_columns,
)
from peerdesk.workflow.decisions.deciding import decide, decision_on, set_meta_review, set_note
from peerdesk.workflow.decisions.letter_check import (
    Fault,
    open_matters,
    pass_matters,
    redact_matters,
    write_letters,
)
from peerdesk.workflow.decisions.letters import letters
from peerdesk.workflow.decisions.meeting import who_must_leave
from peerdesk.workflow.decisions.public_lists import LIST_ENDINGS, export_accepted, export_thanks
from peerdesk.workflow.decisions.redacting import redact
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.reviews.excluding import exclude
from peerdesk.workflow.reviews.round_settings import set_round_settings
from peerdesk.workflow.reviews.templates import letter_kind, set_template
from peerdesk.workflow.reviews.typing_in import correct_review
from peerdesk.workflow.storage.saving import open_project
from tests.support import FORMAT_1, project_of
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
PRIVATE_PASSAGES = (
    "Confidential to chairs: SECRET.",
    "\n(CONFIDENTIAL REMARKS FOR THE PROGRAMME COMMITTEE)\nSECRET",
    "[PC only] SECRET. And SECRET too.",
    "Dear chairs, SECRET.",
    "Please don't tell the authors, but SECRET.",
    "Note for the general chairs: SECRET.",
    "To the organising committee: SECRET.",
    "The following is confidential. SECRET.",
    "Authors should not see this: SECRET.",
    "The chairs should know about SECRET.",
    "Off the record, SECRET.",
    "Note to Marta: SECRET. And SECRET too.",
    "A quick word for Dr. Émile Roy - SECRET.",
    "Pat, please keep this to yourself: SECRET.",
    "Treat the following as private. SECRET.",
    "Write to zq@hidden.test about SECRET.",
    "See Quillfeather (2020) on SECRET.",
    "I asked Omar Vantongeren about SECRET.",
    "Write to z.q [at] somewhere.test about SECRET.",
    "Write to zq at somewhere dot test about SECRET.",
    "We tried SECRET here at Northern in Larkspur.",
    "We tried SECRET here at NIT Larkspur.",
    "Reviewed by Gil Gum, who knows SECRET.",
    "My PhD student found SECRET.",
    "Hi Pat, sorry about SECRET!",
    "See my paper (Ash et al. 2021 SECRET).",
    "\nBest,\nzoe",
    "\n- Pia Thistlewood",
)


@pytest.fixture
def decided(write):
    def with_reviews(*rows):
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        files = write("papers.csv", PAPERS), write("reviewers.csv", REVIEWERS)
        return decide(project_of(*files, write("reviews.csv", text.getvalue())), ["A"], "Accept")

    return with_reviews


def as_proposed(project):
    return confirm_columns(project, {c.header: is_for_authors(project, c) for c in prose_columns(project)})


def matters(project):
    return open_matters(project, letters(project))


def settled(project):
    project = as_proposed(project)
    project = redact_matters(project, matters(project))
    return pass_matters(project, matters(project))


def letter_bytes(project, folder):
    files = list(write_letters(project, folder, Monitor()).iterdir())
    contents = [decoded(path) if path.suffix == ".eml" else b"" for path in files]
    return b"".join([*contents, *(path.name.encode() + path.read_bytes() for path in files)]).lower()


def list_bytes(project, folder):
    contents = b""
    for export in (export_accepted, export_thanks):
        for ending in LIST_ENDINGS:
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
    project = set_meta_review(project, "A", "We liked it. Note to the chairs: SECRET.")
    project = settled(redact(project, "A", "SELECTED SECRET", [project.reviews[0].comments]))
    assert sum(each.text.count("SECRET in column") for each in prose_columns(project)) >= 6
    for_authors = letter_bytes(project, tmp_path)
    assert b"good work." in for_authors
    assert b"we liked it." in for_authors
    assert not [word for word in (b"secret", b"37%", b"ferns", *IDENTITIES) if word in for_authors]
    public = list_bytes(decide(project, ["B"], "Reject"), tmp_path)
    assert b"al ash" in public
    assert b"thistlewood" in public
    assert not [word for word in (b"secret", b"ferns", b"birch", b".test") if word in public]


@pytest.mark.parametrize("passage", PRIVATE_PASSAGES)
def test_a_private_passage_stops_the_letters_until_it_is_settled(decided, passage, tmp_path):
    header = ["paper", "reviewer", "grade", "subreviewer", "comments"]
    project = as_proposed(
        decided(header, ["A", "R1", "4", "Pia Thistlewood (2nd year)", f"Good work. {passage}"])
    )
    project = pass_matters(project, [each for each in matters(project) if not each.passage])
    with pytest.raises(InputError, match="Please settle"):
        write_letters(project, tmp_path, Monitor())
    contents = letter_bytes(settled(project), tmp_path)
    assert b"good work." in contents
    assert not [word for word in (b"secret", b"zoe\r", *IDENTITIES) if word in contents]
    assert passage.split()[-1] in letters(pass_matters(project, matters(project)))[0].draft.body


def test_the_chair_confirms_every_column_before_the_first_letter(decided, tmp_path):
    project = decided(
        ["paper", "reviewer", "grade", "Feedback to the authors", "Main weaknesses"],
        ["A", "R1", "4", "Please add error bars to all the plots.", "The sample is far too small for this."],
    )
    project = pass_matters(project, matters(project))
    with pytest.raises(InputError, match="confirm whether the authors see"):
        write_letters(project, tmp_path, Monitor())
    project = confirm_columns(project, {"Feedback to the authors": False, "Main weaknesses": True})
    contents = letter_bytes(project, tmp_path)
    assert b"far too small" in contents
    assert b"error bars" not in contents


def test_the_check_lists_what_is_missing(decided):
    project = decided(["paper", "reviewer", "grade", "comments"], ["A", "R1", "4", "Good."], ["C", "R1", "2"])
    assert [(each.fault, each.paper) for each in matters(decide(project, ["C"], "Reject"))] == [
        (Fault.UNDECIDED, "B"),
        (Fault.NO_ADDRESS, "C"),
        (Fault.NO_TEXT, "C"),
    ]


def test_each_decision_has_its_own_template(decided):
    project = decided(["paper", "reviewer", "grade"], ["A", "R1", "4"])
    project = set_round_settings(project, RoundSettings(reject_labels=("Waitlist", "Reject")))
    project = decide(decide(project, ["B"], "Waitlist"), ["C"], "Reject")
    accepted, waiting, rejected = (each.draft.body for each in letters(project))
    assert "glad to accept" in accepted
    assert "cannot accept" in rejected
    assert "accept" not in waiting
    project = set_template(project, letter_kind("Waitlist"), Template("Wait", "{meta_review}"))
    bodies = [each.draft.body for each in letters(set_meta_review(project, "B", "Nearly."))]
    assert bodies == [accepted, "Nearly.", rejected]
    with pytest.raises(InputError, match=r"no field \{confidential\}"):
        letters(set_template(project, letter_kind("Accept"), Template("", "{confidential}")))


def test_a_letter_has_the_overall_grade_whatever_is_ranked(decided):
    project = decided(
        ["paper", "reviewer", "overall", "novelty"], ["A", "R1", "4", "2"], ["B", "R1", "1", "5"]
    )
    project = choose_score_column(project, "novelty", Monitor())
    assert project.reviews[0].grade == 2
    assert "Grade: 4\n" in letters(project)[0].draft.body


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
    assert "sentence" not in letters(project)[0].draft.body


POSTDOC = "Good work. I was their postdoc at Oslo. Note to the chairs: reject it."
ONE_REVIEW = ["paper", "reviewer", "grade", "comments for the authors"]


@pytest.mark.parametrize(
    "selections",
    [
        ("Oslo", "I was their postdoc at Oslo."),
        ("I was their postdoc", "postdoc at Oslo."),
        ("I was their postdoc at Oslo. Note to the",),
    ],
)
def test_no_redaction_undoes_another(decided, selections):
    project = decided(ONE_REVIEW, ["A", "R1", "4", POSTDOC])
    for selected in selections:
        project = redact(project, "A", selected, [POSTDOC])
    assert "Grade: 4\nGood work. […]\n\nBest" in letters(settled(project))[0].draft.body


def test_redacting_the_name_settles_its_sentence(decided):
    text = "Compare with Quillfeather and others."
    project = redact(decided(ONE_REVIEW, ["A", "R1", "4", text]), "A", "Quillfeather", [text])
    (letter,) = letters(project)
    assert "Compare with […] and others." in letter.draft.body
    assert not letter.waiting


def resent(project, write, number, cells):
    path = write("again.csv", "\n".join(map(",".join, zip(*cells.items(), strict=True))))
    os.utime(path, (number, number))
    return take(project, path)[0]


@pytest.mark.parametrize("fault", [Fault.REDACTION_LAPSED, Fault.CORRECTION_LAPSED])
def test_text_that_comes_back_in_other_words_is_shown_each_time(decided, write, fault):
    text = "Good work. I was thier postdoc."
    project = decided(ONE_REVIEW, ["A", "R1", "4", text])
    if fault is Fault.REDACTION_LAPSED:
        project = redact(project, "A", "I was thier postdoc.", [text])
    else:
        project = correct_review(project, project.standings[0].key, {"comments": "Good work."})
    for number, again in enumerate(("I was their postdoc.", "I was their student."), 1):
        project = resent(
            settled(project), write, number, dict(zip(ONE_REVIEW, ("A", "R1", "4", again), strict=True))
        )
        resembling = [Fault.PASSAGE] if fault is Fault.REDACTION_LAPSED else []
        assert {each.fault for each in matters(project)} == {*resembling, fault}
        assert (again in letters(project)[0].draft.body) == (not resembling)


def test_text_that_a_reviewer_moved_out_of_sight_stays_there(decided, write):
    cells = {"paper": "A", "reviewer": "R1", "grade": "4", "Questions for the authors": "Why moss?"}
    first = cells | {"Suggestions for the authors": "He copied my student."}
    project = decided(first.keys(), first.values())
    moved = {"Questions for the authors": "Why only moss?", "confidential": "He copied my student."}
    body = letters(resent(project, write, 1, cells | moved))[0].draft.body
    assert "Grade: 4\nWhy only moss?\n\nBest" in body


def test_the_check_names_a_review_that_the_letter_leaves_out(decided):
    project = decided(ONE_REVIEW, ["A", "R1", "4", "Good."], ["A", "R2", "", "Theorem 2 is wrong."])
    assert [each.fault for each in matters(project) if each.paper == "A"] == [Fault.REVIEW_LEFT_OUT]
    assert any("Vantongeren has no grade. It says:\nTheorem 2" in each.detail for each in matters(project))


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
    body = letters(confirm_columns(project, {torn: True, "Typos?": True}))[0].draft.body
    assert "Feedback to authors:\nShorten it.\n\nTypos?\nteh on p3" in body
    assert "SECRET" not in body


@pytest.mark.parametrize(
    ("authors", "greeting"),
    [
        ("Al Ash (Alder University), Bo Bay (Birch College)", "Dear Al Ash, Bo Bay,"),
        ("Al Ash (Alder Institute (AI)); Robert (Bo) Bay", "Dear Al Ash and Robert Bay,"),
        ("Al Ash*, Bo Bay†", "Dear Al Ash, Bo Bay,"),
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
    (letter,) = letters(edit_entry(project, "papers", "A", "authors", authors))
    assert letter.draft.body.startswith(greeting)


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
    assert (Fault.CONFLICT_STATED in [each.fault for each in matters(project)]) == is_flagged
    assert not who_must_leave(exclude(project, ("A", "R1"), "A conflict"))["A"]


@pytest.mark.parametrize(("verdict", "is_open"), [(None, True), (False, False), (True, False)])
def test_a_review_with_a_possible_conflict_waits_for_the_chair(write, verdict, is_open):
    papers = write("papers.csv", "paper,title,authors\nA,Moss,Z. Quillfeather\nB,Ferns,Bea Birch\n")
    reviews = write("reviews.csv", "paper,reviewer,grade\nA,R1,1\nA,R2,3\nB,R1,5\nB,R2,5\n")
    project = set_agenda_length(project_of(papers, write("reviewers.csv", REVIEWERS), reviews), 0)
    project = settle(project, list(project.workshop.doubts), verdict)
    after = decide_off_the_agenda(project, rank_project(project, Monitor()))
    assert decision_on(after, "A").label == ("" if is_open else "Reject")
    assert (Fault.CONFLICT_POSSIBLE in [each.fault for each in matters(after)]) == is_open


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


def test_ordinary_prose_passes_the_check(decided):
    text = (
        "Dear authors, my main concern is at p.3, e.g. the dot product. Look at Fig. 2. Our field needs this."
    )
    project = decided(("paper", "reviewer", "grade", "comments"), ("A", "R1", "4", text))
    assert text in letters(project)[0].draft.body


@pytest.mark.parametrize(
    ("sentence", "is_withheld"),
    [
        ("Mark, this looks like a double submission.", True),
        ("@Mark this looks like a double submission.", True),
        ("As I told Omar last week, it is weak.", True),
        ("Mark the axes of each plot.", False),
        ("Note to Authors: mark the axes.", False),
        ("A question for Section 2: why?", False),
        ("For ImageNet: add error bars.", False),
    ],
)
def test_the_first_name_of_the_chair_or_of_any_reviewer_waits(decided, sentence, is_withheld):
    project = decided(("paper", "reviewer", "grade", "comments"), ("A", "R1", "4", f"{sentence} It is good."))
    project = set_round_settings(project, RoundSettings(chair="Dr. Mark Fenwick"))
    assert (sentence not in letters(project)[0].draft.body) == is_withheld


@pytest.mark.parametrize(
    ("ending", "is_withheld"),
    [
        ("Regards, Wei", True),
        ("\nBest wishes,\nJ. Okafor", True),
        ("\nThanks\nÅsa", True),
        ("Yours sincerely, Dr Mei Tan", True),
        ("\nBest regards,\nReviewer 2", False),
        ("\n-- Bob", True),
        ("\nSaludos, MJG", True),
        ("Mit freundlichen Grüßen, Hans von Berg", True),
        ("(K. T.)", True),
        ("\n/Lars", True),
        ("Thanks, nice work.", False),
        ("\nStrong Accept", False),
        ("\nWeaknesses:\nNone", False),
        ("\n- Fix Table 2", False),
        ("\n- Cite BERT and others", False),
        ("\nThanks", False),
        ("Interesting.", False),
    ],
)
def test_a_signature_is_withheld_although_the_name_is_on_no_list(decided, ending, is_withheld):
    project = decided(("paper", "reviewer", "grade", "comments"), ("A", "R1", "4", f"Good work. {ending}"))
    body = letters(project)[0].draft.body
    assert ("Good work." in body, ending.strip() not in body) == (True, is_withheld)


def test_a_reviewer_is_known_by_an_umlaut_that_is_spelt_out(decided):
    project = decided(
        ("paper", "reviewer", "grade", "comments"), ("A", "R1", "4", "Ask Juergen about it. Fine.")
    )
    assert "Juergen" in letters(project)[0].draft.body
    assert (
        "Juergen" not in letters(edit_entry(project, "reviewers", "R1", "name", "Jürgen Ott"))[0].draft.body
    )


def test_an_invented_field_is_refused(decided):
    project = decided(("paper", "reviewer", "grade"), ("A", "R1", "4"))
    project = set_template(project, letter_kind("Accept"), Template("News", "Register by {camera date}."))
    with pytest.raises(InputError, match=r"no field \{camera date\}"):
        letters(project)
