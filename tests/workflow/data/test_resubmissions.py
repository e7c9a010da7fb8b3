"""A paper that comes through the form twice, under two titles."""

import pytest

from peerdesk.model.monitor import Monitor
from peerdesk.workflow.data.editing import set_conflict, set_withdrawn
from peerdesk.workflow.data.importing import reload_files
from peerdesk.workflow.data.warnings import notes_about
from peerdesk.workflow.ranking.ranking import rank_project
from tests.support import answered, bids_of, conflicts_of, opened, project_of

FORM = (
    "Timestamp,Email Address,Paper title,Authors\n"
    "2027-01-01 09:00:00,al@a.test,Moss on old walls,Al Ash\n"
    "2027-01-02 09:00:00,cy@c.test,Ferns in shade,Cy Dor\n"
)
PEOPLE = "name\nAnn Lee\nBo Ek\n"


def again(title, sender="al@a.test", day=3):
    return f"2027-01-0{day} 09:00:00,{sender},{title},Al Ash\n"


def titles(project):
    return {paper.id: paper.title for paper in project.workshop.papers}


@pytest.mark.parametrize("title", ["Moss on old walls (revised)", "v2: Moss on old walls", "Moss on walls"])
def test_the_later_row_takes_the_number_the_bids_and_the_conflicts(write, title):
    bids = f"paper,reviewer,bid\nMoss on old walls,Ann Lee,conflict\n{title},Bo Ek,yes\n"
    project = opened(write("in.csv", FORM + again(title)), write("pc.csv", PEOPLE), write("bids.csv", bids))
    assert len(project.reading.questions) == 1
    project = answered(project, None)
    assert not project.reading.questions
    assert titles(project) == {"1": title, "2": "Ferns in shade"}
    assert conflicts_of(project.workshop) == {("1", "Ann Lee")}
    assert bids_of(project.workshop)["1", "Bo Ek"] == "yes"


def test_a_conflict_under_either_title_in_a_grid_holds(write):
    grid = "Reviewer,Moss on old walls,Ferns in shade,Moss on old walls v2\n"
    grid += "Ann Lee,conflict,no,yes\nBo Ek,yes,maybe,conflict\n"
    form = write("in.csv", FORM + again("Moss on old walls v2"))
    project = answered(opened(form, write("pc.csv", PEOPLE), write("bids.csv", grid)), None)
    assert not project.reading.questions
    assert conflicts_of(project.workshop) == {("1", "Ann Lee"), ("1", "Bo Ek")}


def test_a_third_version_asks_only_about_itself(write):
    second = FORM + again("Moss on old walls v2")
    project = answered(opened(write("in.csv", second)), None)
    write("in.csv", second + again("Moss on old walls v2 final", day=4))
    project = reload_files(project, Monitor())
    assert [item.text for item in project.reading.questions[0].items] == ["Moss on old walls v2"]
    assert titles(answered(project, None)) == {"1": "Moss on old walls v2 final", "2": "Ferns in shade"}


def test_two_parts_are_not_proposed_as_one_paper(write):
    form = FORM.replace("old walls", "walls: part I") + again("Moss on walls: part II")
    project = opened(write("in.csv", form))
    assert not project.reading.questions[0].items[0].is_proposed
    project = answered(project, "Another paper")
    assert (len(project.workshop.papers), project.reading.questions) == (3, ())


@pytest.mark.parametrize("row", [again("Cacti indoors"), again("Moss on old walls too", "di@d.test")])
def test_another_title_or_another_sender_needs_no_question(write, row):
    assert len(project_of(write("in.csv", FORM + row)).workshop.papers) == 3


def test_a_conflict_entered_on_the_number_that_goes_follows_the_paper(write):
    project = opened(write("in.csv", FORM + again("Moss on old walls v2")), write("pc.csv", PEOPLE))
    project = answered(set_conflict(project, ("3", "Ann Lee"), "advisor"), None)
    assert conflicts_of(project.workshop) == {("1", "Ann Lee")}
    assert (list(project.workshop.paper_positions), project.workshop.withdrawn) == (["1", "2"], {})


def test_the_reviews_of_a_removed_paper_are_said_to_be_left_out(write):
    reviews = "paper,reviewer,score\n1,Ann Lee,2\n1,Bo Ek,5\n2,Ann Lee,4\n2,Bo Ek,1\n"
    project = set_withdrawn(project_of(write("in.csv", FORM), write("reviews.csv", reviews)), "papers", ["1"])
    note = (
        "The ranking leaves out 2 reviews of papers that are withdrawn or no longer listed: "
        "paper 1 (Moss on old walls)."
    )
    assert note in rank_project(project, Monitor()).notes
    assert note in [each.text for each in notes_about(project)]
