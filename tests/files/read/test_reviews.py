import pytest

from peerdesk.model.reviews import Scale
from tests.support import SHARED, bids_of, needs_shared, notes_of, opened, problems_of, project_of, scale_of

NAMED = {("A", "Ann", 4), ("A", "Bo", 0), ("B", "Bo", 2)}


def triples(*paths):
    return {
        (each.paper, each.reviewer, each.grade)
        for each in project_of(*paths).reviews
        if each.grade is not None
    }


def column(write, header, *cells):
    rows = "".join(f'P{i},R,"{cell}"\n' for i, cell in enumerate(cells))
    return write("reviews.csv", f'paper,reviewer,"{header}"\n{rows}')


def with_predictions(write, *cells):
    return write("reviews.csv", "paper,grade,prediction\n" + "".join(f'P,1,"{cell}"\n' for cell in cells))


@pytest.mark.parametrize(
    "text",
    [
        "paper,reviewer,grade\nA,Ann,4\nA,Bo,0\nB,Bo,2\nB,Ann,abstain\n",
        "ID,RevID,Score,Novelty\nA,Ann,4,1\nA,Bo,0,1\nB,Bo,2,1\n",
        "paper,Reviewer 1,Score 1,Reviewer 2,Score 2,Score\nA,Ann,4,Bo,0,2\nB,Bo,2,,,2\n",
        "paper,title,Ann,Bo,Average,Rank,Std dev\nA,x,4,0,2,1,2\nB,y,n/a,2,2,1,0\n",
        "reviewer,A,B\nAnn,4,\nBo,0,2\n",
    ],
)
def test_layouts(write, text):
    assert triples(write("reviews.csv", text)) == NAMED


@pytest.mark.parametrize("header", ["Score 1,Score 2", "0,1", "Reviewer 1,Reviewer 2"])
def test_numbered_columns_are_slots_not_people(write, header):
    assert triples(write("x.csv", f"paper,{header}\nA,4,0\nB,2,\n")) == {
        ("A", "", 4),
        ("A", "", 0),
        ("B", "", 2),
    }


def test_one_file_a_reviewer(write):
    assert (
        triples(write("Ann.csv", "paper,grade\nA,4\n"), write("Bo.csv", "paper,grade\nA,0\nB,2\n")) == NAMED
    )


@pytest.mark.parametrize(
    ("cells", "grades", "scale"),
    [
        (("2,5", "0", "−1", "n/a", ""), [2.5, 0, -1, None, None], Scale()),
        (("A", "b+", "D"), [4, 3.3, 1], Scale()),
        (("Weak Accept", "strong reject", "borderline"), [1, -3, 0], Scale(None, None, False, 1)),
        (("accept", "reject"), [1, 0], Scale(None, None, False, 1)),
        (("-1 (weak reject)", "5: Marginally below", "weak reject", "4/5"), [-1, 5, -1, 4], Scale()),
        (("1 - accept", "2 - weak accept", "reject (4)"), [1, 2, 4], Scale(None, None, True, 2)),
    ],
)
def test_grade_spellings(write, cells, grades, scale):
    path = column(write, "grade", *cells)
    assert ([review.grade for review in project_of(path).reviews], scale_of(path)) == (grades, scale)


def test_the_header_can_give_the_scale(write):
    assert scale_of(column(write, "Score (1-9, 1 = best)", "3")) == Scale(1, 9, True)


@pytest.mark.parametrize("cells", [("0.7", "0,01", ""), ("70", "1", "n/a"), ("70%", "1 %", "")])
def test_the_unit_of_predictions_holds_for_the_column(write, cells):
    assert [review.prediction for review in project_of(with_predictions(write, *cells)).reviews] == [
        0.7,
        0.01,
        None,
    ]


def test_one_prediction_column_a_grade(write):
    path = write("r.csv", "paper,grade,prediction -1,prediction 0,prediction 1\nA,1,20,30,50\n")
    assert project_of(path).reviews[0].distribution == ((-1, 0.2), (0, 0.3), (1, 0.5))
    assert "add up to 90%" in problems_of(write("r.csv", path.read_text().replace("50", "40")))[0]


@pytest.mark.parametrize(
    "cells",
    [("0.7", "0.2", "70"), ("70", "20", "0.7"), ("70", "20", "120"), ("1", "0", "-0.1"), ("70%", "0", "1")],
)
def test_an_odd_prediction_is_reported_by_cell(write, cells):
    (problem,) = problems_of(with_predictions(write, *cells))
    assert f'cell C4: "{cells[2]}"' in problem


@pytest.mark.parametrize("odd", ["good", "3 or 4", "3-4", "accept", "B", "7/5"])
def test_an_odd_grade_is_reported_by_cell(write, odd):
    (problem,) = problems_of(column(write, "grade", "1", "2", odd))
    assert "cell C4" in problem


def test_a_second_review_must_be_the_same(write):
    first = write("a.csv", "paper,reviewer,grade\nA,Ann,4\n")
    assert "counts once" in notes_of(first, write("b.csv", first.read_text()))
    (problem,) = problems_of(first, write("b.csv", "paper,reviewer,grade\nA,Ann,3\n"))
    assert problem.startswith("b.csv, cell C2: This is a second, different review")
    assert "a.csv, cell C2" in problem


def test_a_second_review_names_its_paper_and_its_reviewer_in_full(write):
    papers = write("papers.csv", "paper,title\n2,Ferns of the north\n3,Mosses\n")
    people = write("reviewers.csv", "name,email\nAnn Lee,al@x.org\nBo Ek,be@y.org\n")
    reviews = write("reviews.csv", "paper,reviewer,grade\n2,al@x.org,4\n3,be@y.org,2\n2,al@x.org,3\n")
    (problem,) = problems_of(papers, people, reviews)
    assert "review of paper 2 (Ferns of the north) by Ann Lee." in problem


@needs_shared
@pytest.mark.parametrize(
    ("name", "shape", "grades"),
    [("aibs.csv", (72, 26), 216), ("nih.csv", (2076, 4555), 5802), ("iclr2021.tsv", (2966, 0), 11452)],
)
def test_real_sheets_open(name, shape, grades):
    project = project_of(SHARED / "reviews" / name)
    assert (project.workshop.shape, sum(review.grade is not None for review in project.reviews)) == (
        shape,
        grades,
    )


@pytest.mark.parametrize("header", ["How confident are you?", "How certain are you of this score?"])
def test_a_confidence_in_any_words_of_degree_is_read(write, header):
    answers = ["Somewhat confident", "Fairly sure", "Slightly confident", "Extremely confident"]
    rows = "".join(f"P{n},Ann,{n + 1},{answer}\n" for n, answer in enumerate(answers))
    project = project_of(write("r.csv", f"paper,reviewer,grade,{header}\n{rows}"))
    assert [review.confidence for review in project.reviews] == answers


def conflicts_with(write, header, cell):
    rows = f'paper,reviewer,grade,"{header}"\nA,Ann,4,"{cell}"\nB,Ann,2,\nA,Bo,3,\nB,Bo,5,\n'
    project = project_of(write("reviews.csv", rows))
    return list(project.workshop.conflicts.values())


@pytest.mark.parametrize(
    "header",
    [
        "Anything the authors should not read?",
        "Notes that must not be read by the speaker",
        "Confidential remarks (such as a conflict of interest)",
    ],
)
def test_a_private_remark_is_no_conflict(write, header):
    assert conflicts_with(write, header, "The second figure looks copied from another paper.") == []


@pytest.mark.parametrize("header", ["Do you have a conflict of interest?", "Conflict (confidential)", "COI"])
def test_a_conflict_in_a_review_names_its_column(write, header):
    assert conflicts_with(write, header, "Yes") == [f'declared with the review, in the column "{header}"']


def form_with(write, name, header, cells):
    rows = [
        ["Timestamp", "Email Address", "Which paper is this about?", header, "What should the authors hear?"]
    ]
    for number, cell in enumerate(cells):
        who, paper = ("ann@a.test", "bo@b.test")[number % 2], ("1. Moss", "2. Ferns")[number // 2]
        rows.append(
            [f"2027-01-02 09:00:0{number}", who, paper, cell, "It is clear, but it needs a baseline."]
        )
    return write(f"{name}.xlsx", {"Form Responses 1": rows})


@pytest.mark.parametrize("name", ["Review form (Responses)", "Untitled form (Responses)"])
@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("How good is the paper, all in all?", ["4 - good", "3 - so-so", "1 - very weak", "4 - good"]),
        ("How did you find it?", [4, 3, 1, 4]),
        ("Your view (1-5)", [4, 3, 1, 4]),
        ("Stars", ["4 (good)", "3 (fair)", "1 (poor)", "4 (good)"]),
    ],
)
def test_the_only_points_on_a_review_form_are_the_grade_under_any_header(write, name, header, cells):
    project = project_of(form_with(write, name, header, cells))
    assert [review.grade for review in project.reviews] == [4, 3, 1, 4]


@pytest.mark.parametrize(
    "header", ["Reminders sent", "How many hours did it take?", "How much do you want to review it? (1-5)"]
)
def test_a_count_or_a_wish_is_not_taken_for_the_grade(write, header):
    assert opened(form_with(write, "Review form", header, [4, 3, 1, 4])).reviews == ()


def test_a_bid_form_knows_people_by_the_address_that_google_calls_username(write):
    bids = "Timestamp,Username,Your name,Bids [1: Moss],Bids [2: Ferns]\n"
    bids += "2027-01-02 09:00:00,jo@a.test,Joe M.,Yes,Maybe\n"
    files = write("reviewers.csv", "name,email\nJosef Maier,jo@a.test\n"), write("form.csv", bids)
    assert bids_of(project_of(*files).workshop) == {("1", "jo@a.test"): "yes", ("2", "jo@a.test"): "maybe"}
