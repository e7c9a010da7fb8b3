"""Columns whose headers PeerDesk does not know, and which their contents explain."""

from itertools import product

import pytest

from peerdesk.files.checks.likely_values import meanings_for
from peerdesk.files.grades import parse_grade
from tests.support import answered, bids_of, conflicts_of, opened, project_of

TITLES = ["Moss on walls", "Ferns in shade", "Desert cacti"]
JUDGES = ["Ann Lee", "Bo Ray", "Cy Dor"]


@pytest.fixture
def papers(write):
    rows = [f"K-{number},{title}" for number, title in enumerate(TITLES, 1)]
    return write("list.csv", "\n".join(["Stall,Project title", *rows]))


@pytest.mark.parametrize(
    ("paper", "judge"),
    [("Which farm did you visit?", "Judge"), ("Project", "Filled in by"), ("Nominee", "Juror")],
)
def test_the_column_that_tells_repeating_rows_apart_is_the_other_side(write, paper, judge):
    rows = [f"{title},{name},{n % 5 + 1}" for n, (title, name) in enumerate(product(TITLES, JUDGES))]
    project = project_of(write("day.csv", "\n".join([f"{paper},{judge},Overall", *rows])))
    assert {(review.paper, review.reviewer) for review in project.reviews} == set(product(TITLES, JUDGES))


def test_points_beside_a_criterion_are_one_too_unless_they_are_fixed_for_a_paper(write):
    rows = [
        f"{title},{name},{TITLES.index(title) + 7},{n % 2},{n % 4},{n % 5}"
        for n, (title, name) in enumerate(product(TITLES, JUDGES))
    ]
    project = project_of(write("day.csv", "\n".join(["Project,Judge,Booth,Sparkle,Originality,Team", *rows])))
    assert [name for name, _ in project.reviews[0].criteria] == ["Sparkle", "Originality", "Team"]


@pytest.mark.parametrize("header", ["Will not judge", "Teams I coached", "Interests", "Keep away from"])
def test_papers_named_beside_a_reviewer_are_never_passed_over_or_taken_for_a_mere_dislike(
    write, papers, header
):
    project = opened(
        papers, write("judges.csv", f"Judge,{header}\nAnn Lee,K-2\nBo Ray,Desert cacti\nCy Dor,\n")
    )
    assert [question.stops_draw for question in project.reading.questions] == [True]
    assert conflicts_of(answered(project, None).workshop) == {("K-2", "Ann Lee"), ("K-3", "Bo Ray")}


@pytest.mark.parametrize(
    ("cells", "loads", "bids"), [(("2", "3 at most"), [2, 3], 0), (('"1, 2"', "3"), [None, None], 3)]
)
def test_counts_under_could_review_are_loads_and_lists_are_bids(write, cells, loads, bids):
    papers = write("papers.csv", "paper,title\n1,Moss\n2,Ferns\n3,Cacti\n")
    people = write("pc.csv", f"Name,Could review\nAnn Lee,{cells[0]}\nBo Ray,{cells[1]}\n")
    workshop = project_of(papers, people).workshop
    assert [reviewer.max_load for reviewer in workshop.reviewers] == loads
    assert (0 if workshop.bids is None else len(bids_of(workshop))) == bids


@pytest.mark.parametrize(
    ("header", "yes", "no"), [("Remarks", "", "Withdrew by email"), ("Eligible?", "Y", "N")]
)
def test_a_remark_that_takes_a_paper_out_is_asked_about_once(write, header, yes, no):
    project = opened(write("papers.csv", f"paper,title,{header}\n1,Moss,{yes}\n2,Ferns,{no}\n"))
    for label, count in (("Leave them out", 1), ("Keep them", 2)):
        settled = answered(project, label)
        assert (len(settled.workshop.papers), settled.reading.questions) == (count, ())


def test_a_title_marked_as_withdrawn_is_left_out_but_not_one_about_withdrawal(write):
    text = "paper,title\n1,Moss (withdrawn)\n2,WITHDRAWN - Ferns\n3,Withdrawn Children: A Study\n"
    assert [paper.id for paper in project_of(write("papers.csv", text)).workshop.papers] == ["3"]


def test_a_grade_keeps_its_sign_when_it_is_read_and_when_it_is_only_proposed():
    assert parse_grade("-2: (reject)").value == -2
    assert meanings_for("grade", ["-2!!"])["-2!!"][0].reading == "-2"


def test_a_to_do_list_whose_dates_start_like_ids_adds_no_papers(write):
    papers = write("papers.csv", "paper,title\n1,Moss\n2,Ferns\n3,Cacti\n")
    chores = write("chores.csv", "Task,Due\nBook a room,1 June\nOrder lunch,3 June\n")
    assert len(opened(papers, chores).workshop.papers) == 3


def test_a_roster_with_gaps_is_not_a_grid(write, papers):
    roster = (
        "Name,Discord,Role,Games I can play,Helped on (do not give me)\n"
        "Ann Lee,ann#1,Judge,3,\nBo Ray,,Judge,2,Desert cacti\nCy Dor,cy#7,,2,\nDi Fox,di#2,Mentor,,\n"
    )
    project = answered(opened(papers, write("volunteers.csv", roster)), None)
    assert [reviewer.max_load for reviewer in project.workshop.reviewers] == [3, 2, 2, None]
    assert conflicts_of(project.workshop) == {("K-3", "Bo Ray")}


@pytest.mark.parametrize("subject", ["Organization", "School", "Who is asking"])
def test_a_judges_sheet_is_asked_about_if_no_header_says_what_is_judged(write, subject):
    rows = ["River Trust,5000,4,Fine.", "Hill Choir,1200,2,", "Book Bus,800,5,Very good.", "Oak Club,900,3,"]
    text = "\n".join([f"{subject},Request ($),Overall score,Notes", *rows])
    project = opened(write("Ann Lee.csv", text))
    assert project.reading.questions
    assert not project.reviews


@pytest.mark.parametrize("counter", ["Record ID", "Response #", "No."])
def test_beside_titles_that_repeat_a_running_number_counts_the_reviews(write, counter):
    rows = [f"{n + 1},{name},{title},{n % 5 + 1}" for n, (title, name) in enumerate(product(TITLES, JUDGES))]
    text = "\n".join([f"{counter},Reviewer Name,Application Title,Overall Impact", *rows])
    project = project_of(write("export.csv", text))
    assert {(review.paper, review.reviewer) for review in project.reviews} == set(product(TITLES, JUDGES))


@pytest.mark.parametrize("header", ["Max no. to read", "No. willing to do", "Max. no"])
def test_no_may_stand_for_number_in_the_header_of_a_load(write, papers, header):
    text = f"Name,School,{header},Conflict\nAnn Lee,Hill,2,K-2\nBo Ray,Dale,3,\nCy Dor,Vale,1,\n"
    workshop = project_of(papers, write("readers.csv", text)).workshop
    assert [reviewer.max_load for reviewer in workshop.reviewers] == [2, 3, 1]


@pytest.mark.parametrize("header", ["Table", "Booth"])
def test_a_number_before_the_team_and_its_project_is_the_id(write, header):
    rows = [f"{n},Team {name},{title}" for n, name, title in zip((4, 7, 9), "ABC", TITLES, strict=True)]
    workshop = project_of(write("teams.csv", "\n".join([f"{header},Team,Project", *rows]))).workshop
    assert [(paper.id, paper.title) for paper in workshop.papers] == list(zip("479", TITLES, strict=True))


@pytest.mark.parametrize(
    "declared", ["WF/25/001 & WF/25/003", "WF/25/001, Desert cacti", "1 and Desert cacti", "1 & WF/25/003"]
)
def test_a_list_that_starts_with_an_id_is_not_one_id_and_its_title(write, declared):
    rows = [f"{n},WF/25/00{n},{title}" for n, title in enumerate(TITLES, 1)]
    papers = write("list.csv", "\n".join(["No.,Ref,Title", *rows]))
    workshop = project_of(
        papers, write("panel.csv", f'Name,Conflicts\nAnn Lee,"{declared}"\nBo Ray,\n')
    ).workshop
    assert conflicts_of(workshop) == {("1", "Ann Lee"), ("3", "Ann Lee")}


def test_a_row_of_grades_is_never_taken_for_the_header(write):
    sheet = write("Ann.csv", "Paper,Novelty,Clarity,Impact\nA,5,4,4\nB,2,3,2\n")
    assert opened(sheet, purpose="similarity").reading.tables[0].mapping.header_row == 0


@pytest.mark.parametrize("load", ["No. of teams (max)", "Max nr of papers"])
@pytest.mark.parametrize("avoid", ["Do not assign", "Mentored"])
def test_a_numbered_roster_keeps_its_loads_and_a_lone_id_in_it_is_asked_about(write, load, avoid):
    titles = [f"{n},{title}" for n, title in enumerate([*TITLES, "Oaks in wind"], 1)]
    rows = ["1,Ann Lee,Hill Ltd,2,3", "2,Bo Ray,Dale Ltd,3,", "3,Cy Dor,Vale Ltd,1,", "4,Di Fox,Lea Ltd,2,"]
    project = opened(
        write("list.csv", "\n".join(["ID,Title", *titles])),
        write("panel.csv", "\n".join([f"Sl. No,Name of Judge,Company,{load},{avoid}", *rows])),
    )
    assert [question.stops_draw for question in project.reading.questions] == [True]
    workshop = answered(project, None).workshop
    assert [reviewer.max_load for reviewer in workshop.reviewers] == [2, 3, 1, 2]
    assert conflicts_of(workshop) == {("3", "Ann Lee")}


@pytest.mark.parametrize("between", [" / ", "/", " + ", "; "])
def test_the_members_of_a_team_are_its_authors_whatever_stands_between_them(write, between):
    teams = [("Ann Lee", "Bo Ray"), ("Cy Dor", "Di Fox"), ("Ed Gu", "Al Ho")]
    rows = [f"{title},{between.join(team)}" for title, team in zip(TITLES, teams, strict=True)]
    workshop = project_of(
        write("day.csv", "\n".join(["Project,Members", *rows])), write("judges.csv", "Name\nDi Fox\nJo Wu\n")
    ).workshop
    assert [paper.title for paper in workshop.papers] == TITLES
    assert workshop.authorships == {(1, 0)}
