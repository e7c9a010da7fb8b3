"""What stands around a table is told by its structure, and never by the words of a name or a title."""

import random

import pytest

from peerdesk.files.notices import rows_answer
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.importing import answer
from tests.support import answered, bids_of, conflicts_of, notes_of, opened, project_of, workshop_of

LIKE_STATISTICS = ["Max Grant", "Min Li", "Make Every Vote Count", "Total Recall", "Final Score", "Max Weber"]
GRADES = "Paper,Ann,Bo,Cy\nMoss,5,4,2\nFerns,2,3,1\nCacti,4,4,5\nKelp,3,2,5\n"
PAPERS = ["Moss", "Ferns", "Cacti", "Kelp"]


def reviewed_papers(project):
    return list(dict.fromkeys(review.paper for review in project.reviews))


@pytest.mark.parametrize("name", LIKE_STATISTICS)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_name_or_title_like_a_statistic_is_read(write, name, place):
    def with_it(first, second, line="{}"):
        texts = [first, second]
        texts.insert(place, name)
        return "".join(line.format(text) + "\n" for text in texts)

    workshop = workshop_of(
        write("papers.csv", "title,authors\n" + with_it("Moss Mapper", "Fern Finder", "{},Al Ash")),
        write("reviewers.csv", "name,max papers\n" + with_it("Ann Lee", "Bob Ray", "{},2")),
        write("conflicts.csv", "reviewer,paper\n" + with_it("Ann Lee", "Bob Ray", "{},Fern Finder")),
    )
    assert workshop.papers[place].title == name
    assert workshop.reviewers[place].id == name
    assert name in {reviewer for _, reviewer in conflicts_of(workshop)}


@pytest.mark.parametrize("name", [*LIKE_STATISTICS, "Load Balancing", "Max"])
def test_a_row_of_grades_under_such_a_name_is_read(write, name):
    project = project_of(write("scores.csv", f"{GRADES}{name},2,5,3\n"))
    assert reviewed_papers(project) == [*PAPERS, name]


@pytest.mark.parametrize(
    "below",
    [
        "Total,14,13,13",
        "Summe,14,13,13",
        "Ø,3.5,3.25,3.25",
        "\nAverage,3.5,3.3,3.3\nHighest,5,4,5",
        ",14,13,13",
        "\nCount,4,4,4",
        "AVERAGE,3.5,#DIV/0!,3.25",
    ],
)
def test_a_row_whose_figures_follow_is_left_out_in_any_language_and_named(write, below):
    scores = write("scores.csv", f"{GRADES}{below}\n")
    assert reviewed_papers(project_of(scores)) == PAPERS
    assert "totals or notes, and not read" in notes_of(scores)


@pytest.mark.parametrize("below", ["Total,99,1,7", "Number of reviews,4,4,4", "Max,5,4,5"])
def test_a_row_that_may_be_a_total_is_asked_about(write, below):
    project = opened(write("scores.csv", f"{GRADES}{below}\n"))
    (question,) = project.reading.questions
    assert "may be a total" in question.text
    kept, left_out = (answered(project, option.label) for option in question.items[0].options)
    assert (kept.reading.questions, left_out.reading.questions) == ((), ())
    assert (reviewed_papers(kept), reviewed_papers(left_out)) == ([*PAPERS, below.split(",")[0]], PAPERS)


@pytest.mark.parametrize("above", ["Total,14,13,13", "Max points,5,5,5"])
def test_such_a_row_above_the_grades_is_asked_about_too(write, above):
    project = opened(write("scores.csv", GRADES.replace("Moss", f"{above}\nMoss")))
    assert reviewed_papers(answered(project, "Leave the row out")) == PAPERS


def test_a_row_that_was_taken_for_a_total_can_be_taken_back(write):
    project = project_of(write("scores.csv", f"{GRADES}Reeds,14,13,13\n"))
    project = answer(project, rows_answer(project.reading.tables[0], [5], is_left_out=False), Monitor())
    assert reviewed_papers(project) == [*PAPERS, "Reeds"]


def test_no_row_or_column_of_random_grades_is_left_out_unasked(write):
    chance = random.Random(0)
    for _ in range(150):
        width, height = chance.randint(2, 4), chance.randint(2, 6)
        lines = [",".join(["Paper", *["Ann", "Bo", "Cy", "Max"][:width]])]
        for title in [*PAPERS, *LIKE_STATISTICS][-height:]:
            lines += [""] * (chance.random() < 0.2)
            lines.append(",".join([title, *(str(chance.randint(1, 5)) for _ in range(width))]))
        project = opened(write("scores.csv", "\n".join(lines)))
        assert project.reading.questions or len(project.reviews) == width * height, lines


def test_a_title_that_begins_like_a_footer_does_not_end_the_table(write):
    papers = "title,authors\nMoss,Al Ash\nFerns,Bea Birch\n\nScale: a study of fish,Cal Cone\nKelp,Di Dale\n"
    assert len(workshop_of(write("papers.csv", papers)).papers) == 4


HIGHEST = "Paper,Ann,Bo,Cy,{}\nA,5,4,3,5\nB,2,3,1,3\nC,4,4,5,5\nD,3,2,4,4\n"


@pytest.mark.parametrize("header", ["Max", "Beste"])
def test_a_column_that_follows_from_the_others_but_may_be_a_person_is_asked_about(write, header):
    project = opened(write("scores.csv", HIGHEST.format(header)))
    (question,) = project.reading.questions
    assert f'"{header}" may be computed' in question.text
    for label, count in (("It is a reviewer", 16), ("Do not use this column", 12)):
        settled = answered(project, label)
        assert (len(settled.reviews), settled.reading.questions) == (count, ())


@pytest.mark.parametrize("title", ["Make Every Vote Count", "Median Voters"])
def test_a_paper_across_the_top_is_never_left_out_by_its_words_alone(write, title):
    rows = f"Judge,Total Recall,{title},Moss,Mean Field Games\nAnn,5,4,2,3\nBo,2,5,1,4\nCy,4,5,3,3\n"
    project = answered(opened(write("scores.csv", rows)), "It is a paper")
    assert reviewed_papers(project) == ["Total Recall", title, "Moss", "Mean Field Games"]


def test_a_reviewer_across_the_top_is_never_left_out_by_his_name_alone(write):
    rows = (
        "Paper,Ann Lee,Bo Ek,Cy Dor,Max Grant\n1,yes,maybe,no,conflict\n2,no,yes,maybe,yes\n3,yes,no,no,no\n"
    )
    project = answered(opened(write("bids.csv", rows)), "It is a reviewer")
    assert conflicts_of(project.workshop) == {("1", "Max Grant")}


def test_the_average_below_each_papers_reviews_is_no_review(write):
    rows = "Paper,Reviewer,Score\n1,Ann,4\n1,Bo,5\n1,Average,4.5\n2,Ann,2\n2,Bo,2\n2,Average,2\n"
    assert [review.reviewer for review in project_of(write("scores.csv", rows)).reviews] == ["Ann", "Bo"] * 2


def test_a_total_is_asked_about_although_a_reviewer_is_called_so(write):
    people = write("reviewers.csv", "name\nAnn Lee\nJoe Total\n")
    papers = write("papers.csv", "title,authors,pages\nMoss,Al Ash,4\nFerns,Bea Birch,6\nTotal,,10\n")
    assert len(answered(opened(people, papers), "Leave the row out").workshop.papers) == 2


def test_a_max_who_is_on_the_committee_needs_no_question(write):
    people = write("reviewers.csv", "name\nAnn\nBo\nCy\nMax\n")
    assert len(project_of(people, write("scores.csv", HIGHEST.format("Max"))).reviews) == 16


@pytest.mark.parametrize("row", [0, 1, 2, 4, 40])
@pytest.mark.parametrize("column", [4, 51, 700])
@pytest.mark.parametrize("stray", ["x", 7, "see the other sheet"])
def test_a_stray_cell_far_from_the_table_gets_a_note_or_a_question(write, row, column, stray):
    rows = [["paper", "reviewer", "bid"], ["P0", "R0", "yes"], *([] for _ in range(40))]
    rows[row] = [*rows[row], *[None] * (column - len(rows[row])), stray]
    project = opened(write("bids.xlsx", {"Sheet1": rows}))
    assert project.reading.notes or project.reading.questions
    assert bids_of(project.workshop) == {("P0", "R0"): "yes"}
