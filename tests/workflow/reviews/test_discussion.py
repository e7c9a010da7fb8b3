import csv
import os
from dataclasses import replace

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

from peerdesk import InputError
from peerdesk.model.mail import Kind
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import RoundSettings
from peerdesk.workflow.data.demo import open_demo
from peerdesk.workflow.data.editing import set_conflict
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.decisions.agenda import set_agenda_length
from peerdesk.workflow.decisions.deciding import decide, decision_on, set_meta_review, set_note
from peerdesk.workflow.mail.audiences import confirm_columns
from peerdesk.workflow.mail.letters import approve, discussion_texts, keep_changes, letters
from peerdesk.workflow.mail.view import proofs_of, without_a_highlight
from peerdesk.workflow.ranking.ranked import Cause
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.ranking.words import after_the_discussion, what_the_discussion_changed
from peerdesk.workflow.reviews.concerns import Trouble, concerns, set_dismissed
from peerdesk.workflow.reviews.discussion import Answer, set_discussed, state_of_discussions, take_answers
from peerdesk.workflow.reviews.excluding import admit, exclude, standing_of
from peerdesk.workflow.reviews.round_settings import set_round_settings
from peerdesk.workflow.reviews.typing_in import correct_review, type_review
from peerdesk.workflow.storage.saving import save_project
from tests.support import decided_by_rank, project_of
from tests.workflow.mail.mailing import approved, as_proposed, body_of, drafts, due, told
from tests.workflow.reviews.returning import decoded, every_byte, take

NAMES = {"R1": "Rhea Quillfeather", "R2": "Omar Vantongeren", "R3": "Pia Thistlewood", "R4": "Ugo Marrowby"}
HEADER = (
    "paper,reviewer,grade (1-5),prediction,confidence,subreviewer,comments for the authors,confidential,Notes"
)
REVIEWS = f"""{HEADER}
A,R1,5,37%,SURENESS,Gil Gumtree,Lovely moss. CUTWORDS,PRIVATE1,UNTICKED1 is a long note for nobody
A,R2,2,37%,,,Thin moss.,PRIVATE2,UNTICKED2 is a long note for nobody
A,R3,,,,,UNFINISHED draft,,
A,R4,4,,,,Fair moss.,,
B,R1,3,,,,FERNS one,,
B,R2,4,,,,FERNS two,,
B,R3,1,,,,EXCLUDED words,,
C,R1,3,,,,UNDISCUSSED words,,
C,R2,3,,,,UNDISCUSSED too,,
"""


@pytest.fixture
def project(write):
    papers = write(
        "papers.csv", "paper,title,authors\nA,Moss,Al AUTHORNAME\nB,Ferns,Bea Birch\nC,Kelp,Cy Dor\n"
    )
    people = "reviewer,name,email\n" + "".join(
        f"{id_},{name},{id_}@{id_}.test\n" for id_, name in NAMES.items()
    )
    project = project_of(papers, write("reviewers.csv", people), write("reviews.csv", REVIEWS))
    project = exclude(project, ("B", "R3"), "REASON")
    project = admit(set_conflict(project, ("A", "R4"), "a friend"), ("A", "R4"))
    project = set_note(set_meta_review(decide(project, ["A"], "Accept"), "A", "METAREVIEW"), "A", "CHAIRNOTE")
    return set_discussed(confirm_columns(as_proposed(project), {"Notes": False}), ["A", "B"])


def read(project, *papers):
    return approve(project, discussion_texts(project, papers or project.round.discussed))


def packet_of(project, reviewer, folder):
    written = drafts(read(project), Kind.DISCUSSION, folder)
    return next(each.attachment for each in written if each.dispatch.about == reviewer)


def answered(path, cells, time=None):
    """`cells` are by paper, whose review it is, and the start of the header."""
    book = load_workbook(path)
    header = next(row for row in book.active.iter_rows() if row[0].value == "paper")
    for (paper, whose, start), text in cells.items():
        row = next(row for row in book.active.iter_rows() if (row[0].value, row[2].value) == (paper, whose))
        row[next(each.column for each in header if each.value.startswith(start)) - 1].value = text
    target = path.with_name(f"back {time}.xlsx")
    book.save(target)
    if time:
        os.utime(target, (time, time))
    return target


def remarks(project):
    return " ".join(each.evidence for each in concerns(project) if each.trouble is Trouble.REMARK)


def test_no_byte_of_a_packet_has_a_secret(project, tmp_path):
    (texts,) = discussion_texts(project, ["A"])
    project = read(
        keep_changes(project, texts.with_texts([each.replace("CUTWORDS", "") for each in texts.texts]))
    )
    secrets = "PRIVATE1 PRIVATE2 UNTICKED1 UNTICKED2 SURENESS Gumtree CUTWORDS UNFINISHED EXCLUDED REASON"
    secrets = [*secrets.split(), "UNDISCUSSED", "METAREVIEW", "CHAIRNOTE", "AUTHORNAME", "37%"]
    save_project(project, tmp_path / "all.peerdesk")
    assert all(each.encode() in every_byte((tmp_path / "all.peerdesk").read_bytes()) for each in secrets)
    written = drafts(project, Kind.DISCUSSION, tmp_path)
    # R3 has finished neither paper, and R4 has a conflict.
    assert [each.dispatch.about for each in written] == ["R1", "R2"]
    for each in written:
        own = each.dispatch.about
        found = decoded(each.draft) + every_byte(each.attachment.read_bytes()) + each.attachment.name.encode()
        assert all(words.encode() in found for words in ("Lovely moss", "Thin moss", "FERNS two", NAMES[own]))
        others = [
            word
            for id_, name in NAMES.items()
            if id_ != own
            for word in (*name.split(), f" {id_}", f"{id_}@")
        ]
        assert [word for word in (*secrets, *others) if word.encode() in found] == []


def test_a_packet_has_only_the_papers_that_its_reviewer_has_finished(project, tmp_path):
    project = type_review(project, ("B", "R4"), {"grade": "3", "comments": "FERNS three"})
    found = every_byte(packet_of(project, "R4", tmp_path).read_bytes())
    assert (b"FERNS one" in found, b"oss" in found.replace(b"across", b"")) == (True, False)


def test_only_approved_text_goes_out_and_a_change_needs_approval_again(project, tmp_path):
    with pytest.raises(InputError, match="read and approve"):
        drafts(read(project, "A"), Kind.DISCUSSION, tmp_path)
    project = read(project)
    assert not due(project, Kind.DISCUSSION)["R1"].obstacle
    for changed in (
        correct_review(project, ("B", "R2", 0), {"comments": "Other words"}),
        confirm_columns(project, {"Notes": True}),
        type_review(project, ("B", "R4"), {"grade": "3", "comments": "A late one"}),
    ):
        assert due(changed, Kind.DISCUSSION)["R1"].is_unread


def test_one_approval_of_a_text_serves_the_letter_and_the_discussion(project):
    by_letter = approved(set_discussed(project, ["A"]))
    assert not due(by_letter, Kind.DISCUSSION)["R1"].obstacle
    project = correct_review(project, ("B", "R1", 0), {"comments": "As Rhea Quillfeather has shown, no."})
    (texts,) = discussion_texts(project, ["B"])
    edited = read(
        keep_changes(project, texts.with_texts([each.replace("two", "too") for each in texts.texts]))
    )
    for each, is_plain in ((project, False), (edited, True)):
        each = decide(each, ["B"], "Reject")
        proofs = proofs_of(each, ["B"])
        assert bool(without_a_highlight(each, proofs, proofs.letters, Monitor())) == is_plain
    assert "FERNS too" in body_of(decide(edited, ["B"], "Reject"), "B")
    # Nobody has seen the decision or the meta-review.
    assert not letters(edited, ["A"])[0].is_approved_in(edited)
    assert decision_on(edited, "A").meta_review == "METAREVIEW"


def test_only_a_new_paper_or_a_new_review_makes_another_packet(project):
    project = told(read(project), Kind.DISCUSSION)
    assert not due(correct_review(project, ("B", "R2", 0), {"grade": "5"}), Kind.DISCUSSION)
    assert due(set_discussed(project, "ABC"), Kind.DISCUSSION)["R1"].parcel.papers == ("C",)
    later = due(type_review(project, ("B", "R4"), {"grade": "3"}), Kind.DISCUSSION)
    assert {who: each.parcel.papers for who, each in later.items()} == dict.fromkeys(
        ("R1", "R2", "R4"), ("B",)
    )


def test_a_new_grade_is_an_amendment_and_a_remark_is_for_the_chairs(project, tmp_path):
    cells = {
        ("A", "yours", "your new"): 4,
        ("A", "review 1", "remark"): "They are right.",
        ("B", "yours", "your new"): 4,
    }
    back = answered(packet_of(project, "R2", tmp_path), cells)
    project, said = take(project, back)
    standing = standing_of(project, ("A", "R2"))
    assert (standing.original.grade, standing.review.grade, standing.review.prediction) == (2, 4, 0.37)
    assert all(words in said for words in ("Grade 2 → 4", "a remark for you", "Grade stays 4"))
    assert remarks(project) == "About review 1, with the grade 5: They are right."
    assert "right" not in body_of(project, "A")
    assert state_of_discussions(project) == dict.fromkeys("AB", "waiting for Rhea Quillfeather")
    corrected = correct_review(project, standing.key, {"grade": "3"})
    assert take(corrected, back)[0].ledger == corrected.ledger


def test_an_older_sheet_does_not_undo_a_newer_one(project, tmp_path):
    packet = packet_of(project, "R2", tmp_path)
    older, newer = (answered(packet, {("A", "yours", "your new"): grade}, 1e9 + grade) for grade in (3, 4))
    assert standing_of(take(take(project, newer)[0], older)[0], ("A", "R2")).review.grade == 4


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({("A", "yours", "your new"): "3-4"}, '"3-4"'),
        ({("A", "yours", "your new"): "-"}, '"-"'),
        ({("A", "yours", "your new"): 9}, '"9"'),
        ({("A", "yours", "your new"): "+1"}, '"+1"'),
        ({("A", "yours", "your new"): "1 point higher"}, "1 point higher"),
        ({("A", "yours", "your new"): "4 - I saw it elsewhere"}, "elsewhere"),
        ({("A", "review 1", "your new"): 4}, "with the grade 5: your new grade (1 to 5): 4"),
        ({("A", "yours", "its grade"): 4}, "yours | 4"),
        ({("A", "yours", "its text"): "Thin moss. Or not."}, "Or not."),
    ],
)
def test_what_is_not_plainly_a_new_grade_changes_none_and_is_shown(project, tmp_path, cells, words):
    project = take(project, answered(packet_of(project, "R2", tmp_path), cells))[0]
    review = standing_of(project, ("A", "R2")).review
    assert (review.grade, review.comments) == (2, "Thin moss.")
    assert words in remarks(project)


def test_a_packet_that_comes_back_empty_is_an_answer(project, tmp_path):
    project, said = take(project, answered(packet_of(project, "R2", tmp_path), {}))
    assert (state_of_discussions(project)["A"], remarks(project)) == ("waiting for Rhea Quillfeather", "")
    assert "no change" in said


def test_an_unread_remark_keeps_a_paper_from_being_decided_by_rank_and_is_beside_its_letter(project):
    project = take_answers(
        set_agenda_length(project, 0), [Answer(("B", "R2"), {}, ["My cousin wrote it"])], 1.0
    )[0]
    assert not decision_on(decided_by_rank(project), "B").label
    assert "wrote to you" in " ".join(proofs_of(decide(project, ["B"], "Reject"), ["B"]).points["B"])
    assert decision_on(decided_by_rank(set_dismissed(project, concerns(project), True)), "B").label


def test_nothing_outside_the_cells_is_lost(project, tmp_path):
    book = load_workbook(path := packet_of(project, "R2", tmp_path))
    book.active.append(["PS: UNDER"])
    book.active["F8"].comment, book.active["K8"], book.active["C2"] = Comment("NOTE", "me"), "BESIDE", "ABOVE"
    book.create_sheet("More").append(["OTHER"])
    book.save(path)
    assert all(
        word in remarks(take(project, path)[0]) for word in ("UNDER", "NOTE", "BESIDE", "ABOVE", "OTHER")
    )


def test_a_long_review_is_whole_and_a_sheet_saved_as_csv_is_read(project, tmp_path):
    text = " ".join(f"word{n}" for n in range(900))
    project = correct_review(project, ("A", "R1", 0), {"comments": f"=1+1 {text}"})
    back = answered(packet_of(project, "R2", tmp_path), {("A", "yours", "your new"): 3})
    rows = list(load_workbook(back).active.values)
    assert " ".join(row[4] for row in rows if (row[0], row[2]) == ("A", "review 1")) == f"=1+1 {text}"
    with (tmp_path / "back.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    project = take(project, tmp_path / "back.csv")[0]
    assert (standing_of(project, ("A", "R2")).review.grade, remarks(project)) == (3, "")


def test_another_projects_sheet_is_refused_and_no_sheet_opens_as_a_table(project, tmp_path):
    back = answered(packet_of(project, "R2", tmp_path), {("A", "yours", "your new"): 4})
    other = replace(project, uid="another")
    taken, said = take(other, back)
    assert (taken.ledger, "not one reviewer's discussion sheet" in said) == (other.ledger, True)
    opened = open_files(project, [back], Monitor())
    assert opened.reviews == project.reviews
    assert "Add it on the Reviews step" in " ".join(map(str, opened.reading.notices))


def test_the_first_packet_sent_again_after_the_discussion_keeps_the_first_vote(project, write):
    again = write("again.csv", "paper,reviewer,grade,prediction,comments\nA,R2,4,90%,Better moss.\n")
    project = take(told(read(project), Kind.DISCUSSION), again)[0]
    standing = standing_of(project, ("A", "R2"))
    assert (standing.original.grade, standing.review.grade) == (2, 4)
    assert (standing.review.prediction, standing.review.comments) == (0.37, "Better moss.")
    back = write("back.csv", "paper,reviewer,grade\nA,R2,2\n")
    os.utime(back, (again.stat().st_mtime + 9,) * 2)
    project = take(project, back)[0]
    assert (standing_of(project, ("A", "R2")).review.grade, "first grade again" in remarks(project)) == (
        4,
        True,
    )


def test_answers_outlive_a_download_that_respells_the_grade_and_changes_the_remarks(project, write):
    project = take_answers(project, [Answer(("A", "R2"), {"grade": "4"}, ["I would not accept it"])], 1.0)[0]
    project = take_answers(project, [Answer(("A", "R2"), {}, ["accept it"])], 2.0)[0]
    later = write("reviews.csv", REVIEWS.replace("A,R2,2,", "A,R2,2 (weak),").replace("PRIVATE2", "Other"))
    review = standing_of(open_files(project, [later], Monitor()), ("A", "R2")).review
    assert review.grade == 4
    assert review.confidential.split("\n\nIn the discussion: ") == [
        "Other",
        "I would not accept it",
        "accept it",
    ]


def test_a_form_of_criteria_is_discussed_in_its_criteria(write, tmp_path):
    reviews = "paper,reviewer,Novelty (1-5),Rigour (1-5)\nA,Ann,1,3\nA,Bo,5,5\nB,Ann,4,4\nB,Bo,4,3\n"
    project = project_of(write("reviews.csv", reviews), purpose="reviews")
    project = set_discussed(set_round_settings(project, RoundSettings()), ["A"])
    cells = {
        ("A", "yours", "your new criterion: Novelty"): 5,
        ("A", "yours", "your new criterion: Rigour"): 7,
    }
    project = take(project, answered(packet_of(project, "Ann", tmp_path), cells))[0]
    ranking = rank_project(project, Monitor())
    assert after_the_discussion(ranking, ranking.rows[0]) == "2 → 4, was rank 2"
    assert '"7"' in remarks(project)


def test_the_ranking_shows_the_change_and_compares_predictions_with_the_first_votes():
    demo = open_demo(Monitor())
    before = {row.paper: row for row in rank_project(demo, Monitor()).rows}
    answers = [Answer((each.paper, each.reviewer), {"grade": "5"}) for each in before["P20"].reviews]
    ranking = rank_project(take_answers(demo, answers, 1.0)[0], Monitor())
    row = next(each for each in ranking.rows if each.paper == "P20")
    assert (row.grades, row.rank <= 3) == ([5, 5, 5], True)
    assert after_the_discussion(ranking, row).endswith(f"→ 5, was rank {before['P20'].rank}")
    assert "changed 3 grades, which put 1 paper above and 1 paper below" in what_the_discussion_changed(
        ranking
    )
    for each in ranking.rows:
        assert each.surprisal.status == before[each.paper].surprisal.status
        assert each.surprisal.score == pytest.approx(before[each.paper].surprisal.score)
        assert each.changes[Cause.EXPECTATION] == pytest.approx(before[each.paper].changes[Cause.EXPECTATION])
