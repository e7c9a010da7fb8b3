"""Tables that are not one header above one row for each thing."""

import pytest

from peerdesk.workflow.storage.saving import open_project, save_project
from tests.support import answered, bids_of, conflicts_of, opened, project_of

MARKS = {("Moss", "Ann"): (4, 2), ("Moss", "Bo"): (5, 5), ("Ferns", "Ann"): (1, 2), ("Ferns", "Bo"): (3, 4)}
MEANS = {pair: sum(marks) / 2 for pair, marks in MARKS.items()}


def grades(project):
    return {(review.paper, review.reviewer): review.grade for review in project.reviews}


def marks_of(paper):
    return [*MARKS[paper, "Ann"], *MARKS[paper, "Bo"]]


@pytest.mark.parametrize(
    "header",
    [
        [["", "Ann", "", "Bo", ""], ["Entry", "Fun", "Polish", "Fun", "Polish"]],
        [["", "", "Ann", "", "Bo"], ["Game", "Fun", "Polish", "Fun", "Polish"]],
        [["Entry", "Ann", "", "Bo", ""], ["", "Fun", "Polish", "Fun", "Polish"]],
        [["Entry", "Ann - Novelty", "Ann - Clarity", "Bo - Novelty", "Bo - Clarity"]],
        [["Entry", "Novelty (Ann)", "Clarity (Ann)", "Novelty (Bo)", "Clarity (Bo)"]],
        [["Entry", "Ann_novelty", "Ann_clarity", "Bo_novelty", "Bo_clarity"]],
    ],
)
def test_a_block_of_criteria_for_each_judge_is_one_review(write, header):
    rows = [[paper, *marks_of(paper)] for paper in ("Moss", "Ferns")]
    project = project_of(write("jury.xlsx", {"Sheet1": [*header, *rows]}))
    assert grades(project) == MEANS
    assert len({name for review in project.reviews for name, _ in review.criteria}) == 2


@pytest.mark.parametrize("header", ["{paper} [{part}]", "Please rate {paper} [{part}]", "{part} [{paper}]"])
def test_a_form_with_a_block_for_each_paper_is_read_and_its_remarks_go_to_nobody(write, header):
    columns = [
        header.format(paper=paper, part=part) for paper in ("Moss", "Ferns") for part in ("Impact", "Pitch")
    ]
    marks = {who: ",".join(map(str, MARKS["Moss", who] + MARKS["Ferns", who])) for who in ("Ann", "Bo")}
    rows = [f"2027-01-01 09:00:00,{who},{marks[who]},Too slow here." for who in marks]
    text = "\n".join([f"Timestamp,Your name,{','.join(columns)},Any remarks on Ferns?", *rows])
    project = project_of(write("form.csv", text))
    assert grades(project) == MEANS
    assert not any(review.comments for review in project.reviews)
    assert {review.paper for review in project.reviews if review.texts} == {"Ferns"}


@pytest.mark.parametrize("remarks", ["Any other comments?", "Comments for the authors", "Notes"])
@pytest.mark.parametrize(
    ("side", "labels", "rows"),
    [("Your name", ("Moss", "Ferns"), ("Ann", "Bo")), ("Entry", ("Ann", "Bo"), ("Moss", "Ferns"))],
)
def test_a_remark_beside_all_the_blocks_is_kept_once_and_is_confidential(write, side, labels, rows, remarks):
    columns = [f"{label} [{part}]" for label in labels for part in ("Impact", "Pitch")]
    start, stamp = ("Timestamp,", "2027-01-01 09:00:00,") if side == "Your name" else ("", "")
    lines = [
        f"{start}{side},{','.join(columns)},{remarks}",
        f"{stamp}{rows[0]},4,2,1,2,The second one seems to be copied from a book.",
        f"{stamp}{rows[1]},5,5,3,4,",
    ]
    reviews = project_of(write("jury.csv", "\n".join(lines))).reviews
    assert [review.confidential for review in reviews if review.confidential] == [
        f"{remarks}\nThe second one seems to be copied from a book."
    ]
    assert len(reviews) == 4
    assert not any(review.comments or review.texts for review in reviews)


def test_a_conflict_in_any_cell_of_a_block_blocks_the_pair(write):
    rows = [
        ["", "Ann", "", "", "Bo", "", "", "Average", "", ""],
        ["Entry", *["Fun", "Polish", "Total"] * 3],
        ["Moss", 4, 2, 6, "COI", "", 0, 4, 2, 6],
        ["Ferns", 1, 2, 3, 3, 4, 7, 2, 3, 5],
    ]
    project = project_of(write("jury.xlsx", {"Sheet1": rows}))
    assert grades(project) == {("Moss", "Ann"): 6, ("Ferns", "Ann"): 3, ("Ferns", "Bo"): 7}
    assert conflicts_of(project.workshop) == {("Moss", "Bo")}


def test_a_merged_header_above_the_names_of_a_grid_is_joined_with_them(write):
    rows = [
        ["No", "Title", "Bids", ""],
        ["", "", "Ann", "Bo"],
        [1, "Moss", "yes", "maybe"],
        [2, "Ferns", "no", "COI"],
    ]
    workshop = project_of(write("plan.xlsx", {"Sheet1": rows})).workshop
    assert [paper.title for paper in workshop.papers] == ["Moss", "Ferns"]
    assert bids_of(workshop)["1", "Bo"] == "maybe"
    assert conflicts_of(workshop) == {("2", "Bo")}


PAPERS = [["Paper", "Title", "Conflicts"], [1, "Moss", "Bo Ray"], [2, "Ferns", ""], [3, "Cacti", ""]]
PEOPLE = [["Reviewer", "Max papers"], ["Ann Lee", 2], ["Bo Ray", 3]]


@pytest.mark.parametrize(
    "rows",
    [
        [*PAPERS, [], *PEOPLE],
        [["Who reads"], *PEOPLE, [], [], ["What came in"], *PAPERS],
        [[*paper, "", *person] for paper, person in zip(PAPERS, [*PEOPLE, []], strict=True)],
    ],
)
def test_two_tables_on_one_sheet_are_both_read_and_saved(write, tmp_path, rows):
    project = project_of(write("plan.xlsx", {"Sheet1": rows}))
    save_project(project, tmp_path / "saved.peerdesk")
    for each in (project, open_project(tmp_path / "saved.peerdesk")):
        assert sorted(table.kind for table in each.reading.tables) == ["papers", "reviewers"]
        assert [paper.title for paper in each.workshop.papers] == ["Moss", "Ferns", "Cacti"]
        assert [reviewer.max_load for reviewer in each.workshop.reviewers] == [2, 3]
        assert conflicts_of(each.workshop) == {("1", "Bo Ray")}


def test_a_repeated_header_starts_another_judge_only_over_the_same_papers(write):
    judges = "Judge: Ann\nPaper,Score\nMoss,4\nFerns,1\n\nJudge: Bo\nPaper,Score\nMoss,5\nFerns,3\n"
    assert grades(project_of(write("marks.csv", judges))) == {pair: marks[0] for pair, marks in MARKS.items()}
    sessions = "Early talks\nPaper,Title\n1,Moss\n2,Ferns\n\nPaper,Title\n3,Cacti\n4,Reeds\n"
    (table,) = project_of(write("papers.csv", sessions)).reading.tables
    assert len(list(table.records())) == 4


def test_where_judges_each_number_their_own_rows_the_titles_decide(write):
    header = ["No", "Title", "Score"]
    book = {
        "Ann": [header, [1, "Moss on walls", 4], [2, "Desert cacti", 1]],
        "Bo": [header, [1, "Desert cacti", 3], [2, "Moss on walls", 5]],
    }
    project = project_of(write("scores.xlsx", book))
    assert "The titles decided" in " ".join(map(str, project.reading.notes))
    moss = {review.reviewer: review.grade for review in project.reviews if review.paper == "1"}
    assert (moss, len(project.workshop.papers)) == ({"Ann": 4, "Bo": 5}, 2)


def test_a_sheet_for_each_paper_holds_its_reviews(write):
    sheets = {
        paper: [["Judge", "Novelty", "Clarity"], *([name, *MARKS[paper, name]] for name in ("Ann", "Bo"))]
        for paper in ("Moss", "Ferns")
    }
    assert grades(project_of(write("jury.xlsx", sheets))) == MEANS


def test_a_load_in_a_grids_header_is_not_part_of_the_name(write):
    workshop = project_of(write("bids.csv", "Paper,Ann (max 3),Bo (max 1)\n1,yes,no\n2,maybe,yes\n")).workshop
    assert [(each.id, each.max_load) for each in workshop.reviewers] == [("Ann", 3), ("Bo", 1)]


ENTRIES = [["ID", "Title", "Authors"], [1, "Moss on walls", "Di Fox"], [2, "Ferns in shade", "Ed Poe"]]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Schedule", [["Time", "Session"], ["13:00", "Demos"], ["16:00", "Prizes"]]),
        ("Budget", [["Item", "Cost"], ["Coffee and tea", 120], ["Room hire", 400]]),
    ],
)
def test_a_list_of_other_things_in_the_workbook_is_named_and_gives_no_papers(write, name, rows):
    project = project_of(write("day.xlsx", {"Entries": ENTRIES, name: rows}))
    assert [paper.id for paper in project.workshop.papers] == ["1", "2"]
    assert any(name in str(note) and "Not read" in str(note) for note in project.reading.notes)


def test_a_list_of_other_things_beside_a_grid_of_scores_gives_no_papers(write):
    sheets = {
        "Scores": [["Team", "Ann Lee", "Bo Ray"], ["Tide", 4, 5], ["PlantPal", 2, 3], ["Quiet", 3, 1]],
        "Prizes": [["Place", "Prize"], ["1st", "A weekend at the lake"], ["2nd", "A box of books"]],
    }
    project = project_of(write("day.xlsx", sheets))
    assert [paper.id for paper in project.workshop.papers] == ["Tide", "PlantPal", "Quiet"]
    assert any("Prizes" in str(note) and "Not read" in str(note) for note in project.reading.notes)


def test_a_list_with_the_main_lists_columns_is_read_before_its_papers_have_scores(write):
    sheets = {
        "Entries": [["Team", "Project"], ["Tide", "Clean water maps"], ["Quiet", "Noise in the city"]],
        "Late": [["Team", "Project"], ["Moss", "Green walls at home"], ["Fern", "Shade for the streets"]],
        "Scores": [["Team", "Ann Lee", "Bo Ray"], ["Tide", 4, 5], ["Quiet", 3, 1]],
    }
    assert len(project_of(write("day.xlsx", sheets)).workshop.papers) == 4


def test_a_second_list_of_papers_is_read_if_its_name_or_its_columns_say_what_it_is(write):
    sheets = {
        "Entries": ENTRIES,
        "Posters": [["Poster"], ["Desert cacti"]],
        "Late": [["Talk", "Speaker"], ["Oaks in wind", "Flo Wu"]],
    }
    assert len(answered(opened(write("day.xlsx", sheets)), None).workshop.papers) == 4


def test_people_on_a_sheet_with_another_name_are_not_made_reviewers_in_silence(write):
    sheets = {
        "Entries": ENTRIES,
        "Judges": [["Name", "Max papers"], ["Ann Lee", 2]],
        "Sponsors": [["Name", "Email"], ["Bo Ray", "bo@example.org"]],
    }
    notes = map(str, project_of(write("day.xlsx", sheets)).reading.notes)
    assert any("Sponsors" in note and "added to the reviewers" in note for note in notes)
