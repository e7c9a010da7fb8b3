import numpy as np
import pytest

from peerdesk.model.workshop import Paper, Reviewer
from tests.support import answered, bids_of, conflicts_of, notes_of, opened, problems_of, workshop_of

PAPERS = "paper,title\nP1,One\nP2,Two\nP3,Three\n"
REVIEWERS = "reviewer,name,email\nR1,Ann Lee,ann@a.org\nR2,Bo Ek,bo@b.org\n"
BIDS = {("P1", "R1"): "yes", ("P2", "R2"): "maybe", ("P3", "R1"): "conflict"}


def test_every_plain_column_is_read(write):
    book = write(
        "all.xlsx",
        {
            "papers": [
                [
                    "paper",
                    "title",
                    "abstract",
                    "authors",
                    "author_emails",
                    "affiliations",
                    "topics",
                    "track",
                    "reviews_needed",
                ],
                [7, "T", "A", "X; Y", "x@u.org;y@v.org", "U;V", "a; b", "main", 2.0],
                ["007"],
            ],
            "reviewers": [
                ["reviewer", "name", "email", "affiliation", "topics", "senior", "min_load", "max_load"],
                ["R1", "Zoë", "z@w.org", "W", "a", True, 1, 3],
                ["R2", None, None, None, None, "no", None, 0],
            ],
            "conflicts": [["paper", "reviewer", "reason"], ["7.0", "Z@W.org", "advisor"]],
            "limits": [["paper", "reviewer", "limit"], ["007", "R1", "25%"]],
            "assignment": [["paper", "reviewer"], [7, "R2"]],
            "publications": [["reviewer", "title", "abstract"], ["R2", "Old work", "Text"]],
        },
    )
    workshop = workshop_of(book)
    assert workshop.papers == (
        Paper("7", "T", "A", ("X", "Y"), ("x@u.org", "y@v.org"), ("U", "V"), ("a", "b"), "main", 2),
        Paper("007"),
    )
    assert workshop.reviewers == (
        Reviewer("R1", "Zoë", "z@w.org", "W", ("a",), True, 1, 3),
        Reviewer("R2", max_load=0),
    )
    assert (workshop.conflicts, workshop.limits, workshop.kept) == (
        {(0, 0): "advisor"},
        {(1, 0): 0.25},
        {(0, 1)},
    )
    assert [(each.reviewer, each.title) for each in workshop.publications] == [(1, "Old work")]


@pytest.mark.parametrize(
    "text",
    [
        "paper,reviewer,bid\nP1,R1,yes\nP2,R2,maybe\nP3,R1,conflict\n",
        "Bids 2027\n\nPaper ID;Reviewer;BID\r\n P1 ;R1;Yes\r\n\r\nP2;R2;MAYBE\r\nP3;R1;COI\r\n",
        "paper,R1,R2\nP1,yes,\nP2,,maybe\nP3,conflict,\n",
        "R1,R2,paper\nyes,,P1\n,maybe,P2\nconflict,,P3\n",
        "```csv\npaper,R1,R2\nP\uff11,yes,\nP2,,maybe\nP3,conflict,\n```\n",
        ",R1,R2\nP1,yes,\nP2,,maybe\nP3,conflict,\n",
        "paper\ttitle\tR1\tR2\nP1\tOne\tyes\nP2\tTwo\t\tmaybe\nP3\tThree\tconflict\n",
        "reviewer,P1,P2,P3\nR1,yes,,conflict\nR2,,maybe,\n",
    ],
)
def test_bids_alone_are_enough_as_a_list_or_a_grid(write, text):
    workshop = workshop_of(write("data.csv", text))
    assert bids_of(workshop) == BIDS
    assert conflicts_of(workshop) == {("P3", "R1")}


def test_other_tables_turn_a_grid(write):
    grid = write("grid.csv", ",P1,P2,P3\nAnn Lee,yes,,conflict\nbo@b.org,,maybe,\n")
    assert bids_of(workshop_of(grid, write("p.csv", PAPERS), write("r.csv", REVIEWERS))) == BIDS


def test_a_similarity_of_zero_is_no_conflict(write):
    workshop = workshop_of(write("s.csv", "paper;A;B\n1;0;0,5\n2;conflict;\n"))
    np.testing.assert_equal(workshop.scores, [[0, 0.5], [np.nan, np.nan]])
    assert conflicts_of(workshop) == {("2", "A")}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("conflicts.csv", "paper,reviewer\nP2,R1\n"),
        ("conflicts.csv", "paper,R1,R2\nP1,,\nP2,x,\n"),
        ("coi.csv", "paper,R1,R2\nP1,0,0\nP2,1,0\n"),
        ("x.csv", "paper,reviewer,conflict\nP1,R1,no\nP2,R1,yes\nP2,R2,\n"),
        ("x.csv", "paper,reviewer,bid,conflict\nP1,R1,yes,\nP2,R1,yes,TRUE\n"),
        ("more papers.csv", "paper,title,conflicts\nP1,One,\nP2,Two,Ann Lee\n"),
    ],
)
def test_conflicts_are_found_wherever_they_are(write, name, text):
    workshop = workshop_of(write("p.csv", PAPERS), write("r.csv", REVIEWERS), write(name, text))
    assert conflicts_of(workshop) == {("P2", "R1")}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("b.csv", "paper,reviewer,bid\nP1,R1,yse\n", 'b.csv, cell C2: "yse" is not a bid'),
        (
            "b.csv",
            "paper,reviewer,bid\nP9,R1,yes\n",
            "cell A2: Which paper is meant? This was not found in p.csv, or found more than once. If a "
            'paper was withdrawn, choose "Leave it out". "P9" → A new paper',
        ),
        ("b.csv", "paper,reviewer,bid\np1,R1,yes\n", '"p1" → P1: One'),
        ("b.csv", "paper,reviewer,bid\nP1,R1,yes\nP1,R1,no\n", 'cell C3: "no" contradicts the bid'),
        ("s.csv", "paper,reviewer,similarity\nP1,R1,0,5\n", 'cell D2: "5" is beyond the last column'),
        ("s.csv", "paper,R1,R2\nP1,0.5,inf\nP2,1,0.2\n", 'cell C2: "inf" is not a number'),
        ("s.csv", "paper,R1,R1\nP1,0.5,0.2\n", 'cell C1: "R1" is in this grid twice'),
        ("l.csv", "paper,reviewer,limit\nP1,R1,50\n", 'cell C2: "50" is not a probability'),
        ("x.csv", "paper,reviewer\nP1,R1\n", "could also be pairs to keep"),
        ("x.csv", "paper,title\nP4,A\nP4,B\n", 'cell A3: The paper "P4" is listed twice'),
        ("x.csv", 'paper,title\nP4,"A\nP5,B\n', "row 2: A quotation mark"),
        ("x.csv", "reviewer,max_load\nR1,2.5\n", 'cell B2: "2.5" is not a whole number'),
        ("x.csv", "", "It is empty"),
        ("x.xlsx", b"PK\x03\x04broken", "damaged"),
    ],
)
def test_bad_input_is_named_by_place_and_value(write, name, text, expected):
    (problem,) = problems_of(write("p.csv", PAPERS), write("r.csv", REVIEWERS), write(name, text))
    assert expected in problem


def test_broken_cells_are_never_read_as_blanks(write):
    rows = [["paper", "R1", "R2"], ["P1", "#N/A", "=VLOOKUP(A2,X,2)"], ["P2", "x", None]]
    lists = write("p.csv", PAPERS), write("r.csv", REVIEWERS)
    error, formula = problems_of(*lists, write("w.xlsx", {"conflicts": rows}))
    assert error == 'w.xlsx, sheet "conflicts", cell B2: This cell holds the Excel error #N/A.'
    assert "cell C2: This cell holds a formula with no saved value" in formula


def test_an_unreadable_conflicts_sheet_stops_the_import_but_notes_do_not(write):
    bids = [["paper", "reviewer", "bid"], ["P1", "R1", "yes"]]
    assert "Not read" in notes_of(write("a.xlsx", {"bids": bids, "Notes": [["call Ann"], ["book a room"]]}))
    assert (
        'sheet "Conflicts"'
        in problems_of(write("b.xlsx", {"bids": bids, "Conflicts": [["P1 and R1"], ["P2 and R1"]]}))[0]
    )


def test_a_grid_of_marks_beside_bids_must_say_what_it_is(write):
    bids = write("b.csv", "paper,reviewer,bid\nP1,R1,yes\nP2,R2,no\n")
    assert "looks like conflicts" in problems_of(bids, write("m.csv", "paper,R1,R2\nP1,0,1\nP2,0,0\n"))[0]


def test_unused_columns_and_look_alike_ids_are_noted(write):
    notes = notes_of(write("b.csv", "paper,reviewer,bid,mood\nP1,José,yes,a\nP2,jose,no,b\n"))
    assert 'PeerDesk does not use these columns: "mood"' in notes
    assert '"jose" was read as "José"' in notes


FEW_BIDS = "paper,reviewer,bid\nP1,Ann,yes\nP2,Bob,yes\nP2,Max,no\n"


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("exclusions.csv", "paper,Ann,Bob\nP1,yes,\n"),
        ("conflicts.csv", "paper,reviewer,conflict\nP1,Ann,\nP1,Ann,advisor\n"),
        ("conflicts.csv", "Paper,Conflicts\nP1,Ann\n"),
        ("conflicts.csv", "P1,Ann\n"),
        ("w.xlsx", {"Conflicts": [["P1", "Ann"]], "papers": [["paper"], ["P1"], ["P2"]]}),
        ("conflicts.csv", "Paper,Conflicted reviewer\nP1,Ann\n"),
        ("conflicts.csv", "Reviewer,Conflicts with\nAnn,P1\n"),
        ("papers.csv", "paper,title,PC conflicts\nP1,A,Ann\nP2,B,\n"),
        ("papers.csv", "paper,title,conflict 1,conflict 2\nP1,A,,Ann\nP2,B,,\n"),
        ("more.csv", "paper,reviewer,bid,Has conflict?\nP1,Ann,yes,yes\n"),
        ("more.csv", "paper,Max,Ann,Notes\nP1,no,conflict,late\nTotal,1,1,\n"),
        ("conflicts.xlsx", {"By paper": [["paper", "reviewer"], ["P1", "Ann"]]}),
        ("conflicts.xlsx", {"PC": [["paper", "reviewer"], ["P1", "Ann"]]}),
        ("conflicts.xlsx", {"Papers": [["paper", "Ann", "Bob"], ["P1", "x", None]]}),
    ],
)
def test_conflicts_in_odd_places_are_read(write, name, contents):
    workshop = workshop_of(write("bids.csv", FEW_BIDS), write(name, contents))
    assert (conflicts_of(workshop), workshop.shape) == ({("P1", "Ann")}, (2, 3))


@pytest.mark.parametrize(
    ("name", "contents", "words"),
    [
        ("forbidden_assignments.csv", "paper,reviewer\nP1,Ann\n", "looks like conflicts"),
        ("keep apart.csv", "paper,reviewer\nP1,Ann\n", "looks like conflicts"),
        ("bidding_conflicts.csv", "paper,Ann,Bob\nP1,yes,\n", "could also be bids"),
        ("conflicts.xlsx", {"Bids": [["paper", "Ann", "Bob"], ["P1", "yes", None]]}, "could also be bids"),
        ("conflicts.csv", "paper,reviewer,conflict\nP1,Ann,\nP2,Bob,yes\n", "Is this pair a conflict?"),
        ("conflicts.csv", "paper,reviewer,reviewer 2\nP1,Bob,Ann\n", "seems to hold conflicts"),
        ("conflicts.csv", "paper,reviewer,match\nP1,Ann,1\n", "looks like conflicts"),
        ("pairs.csv", "P1,Ann\nP2,Bob\n", "looks like conflicts"),
    ],
)
def test_what_may_be_a_conflict_is_never_passed_over(write, name, contents, words):
    project = opened(write("bids.csv", FEW_BIDS), write(name, contents))
    question = project.reading.questions[0]
    assert words in question.text
    assert question.stops_draw
    assert ("P1", "Ann") in conflicts_of(answered(project, None).workshop)


def test_a_first_row_that_is_data_is_not_lost_as_a_header(write):
    bids, conflicts = write("bids.csv", FEW_BIDS), write("conflicts.csv", "P1,Ann\nP2,Bob\n")
    assert conflicts_of(workshop_of(bids, conflicts)) == {("P1", "Ann"), ("P2", "Bob")}
    people = workshop_of(write("reviewers.csv", "Ann Lee,ann@a.org,3\nBo Ek,bo@b.org,4\n")).reviewers
    assert [each.email for each in people] == ["ann@a.org", "bo@b.org"]


def test_case_does_not_split_a_reviewer(write):
    workshop = workshop_of(write("bids.csv", FEW_BIDS + "P2,ann,conflict\n"))
    assert (conflicts_of(workshop), workshop.shape) == ({("P2", "Ann")}, (2, 3))


def test_an_assignment_may_have_a_row_a_paper(write):
    bids = write("bids.csv", "paper,reviewer,bid\nA,X,yes\nB,Y,yes\nB,Z,no\n")
    panels = write("assignment.csv", "Paper,Title,Reviewer 1,Reviewer 2\nA,First,X,Y\nB,Second,Z,\n")
    workshop = workshop_of(bids, panels)
    assert set(map(workshop.ids_of, workshop.kept)) == {("A", "X"), ("A", "Y"), ("B", "Z")}
    typo = write("assignment.csv", "Paper,Reviewer 1,Reviewer 2\nA,X,W\n")
    assert "cell C2: Which reviewer is meant?" in problems_of(bids, typo)[0]


def test_ticks_under_numbered_reviewers_are_a_grid(write):
    workshop = workshop_of(write("assignment.csv", "Paper,Reviewer 1,Reviewer 2\nA,x,\nB,,x\n"))
    assert set(map(workshop.ids_of, workshop.kept)) == {("A", "Reviewer 1"), ("B", "Reviewer 2")}


def test_choosing_between_two_columns_of_one_name_says_which_conflicts_it_loses(write):
    grid = write("bids.csv", "paper,Ann Lee,Bo Wu,Ann Lee\nA,yes,no,conflict\nB,no,yes,maybe\n")
    (question,) = opened(grid).reading.questions
    labels = [option.label for option in question.items[0].options]
    assert labels[:2] == ['Column B, "Ann Lee", which loses 1 conflict of the other', 'Column D, "Ann Lee"']


def test_the_topics_beside_a_title_in_a_list_of_bids_are_the_papers(write):
    bids = write("bids.csv", "paper,title,topics,reviewer,bid\n1,Moss,plants,Ann,yes\n2,Kelp,sea,Ann,no\n")
    assert [paper.topics for paper in workshop_of(bids).papers] == [("plants",), ("sea",)]
