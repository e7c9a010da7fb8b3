import pytest

from peerdesk.model.ledger import Status
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Loads
from peerdesk.workflow.data.answering import all_options
from peerdesk.workflow.data.importing import answer, open_files, read_again, reload_files
from peerdesk.workflow.data.merging import separations
from peerdesk.workflow.decisions.public_lists import export_thanks
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.reviews.collecting import answer_returned
from peerdesk.workflow.reviews.missing_reviews import first_missing
from tests.support import drawn, project_of
from tests.workflow.reviews.returning import take

HEADER = "paper,name,email,grade (1 to 5)\n"
FIRST, SECOND = (f"{HEADER}{paper},Sam Sub,sam@s.test,4\n" for paper in "12")


@pytest.fixture
def project(write):
    papers = write("papers.csv", "paper,title,authors\n1,Moss,Al Ash\n2,Ferns,Bea Birch\n3,Kelp,Sam Sub\n")
    people = write("reviewers.csv", "reviewer,name\nR1,Ann Roe\nR2,Bo Ek\nR3,Cy Lund\n")
    seats = write("assignment.csv", "paper,reviewer\n1,R1\n1,R2\n2,R1\n2,R3\n3,R1\n3,R3\n")
    return drawn(project_of(papers, people, seats), loads=Loads(2, 0, 3))


def for_ann(project, question):
    options = {each.label: each.answer for each in all_options(question.items[0], project, 9)}
    assert "A substitute for Cy Lund" not in options
    return options["A substitute for Ann Roe"]


def by_an_opened_file(project, path):
    project = open_files(project, [path], Monitor())
    return answer(project, for_ann(project, project.reading.questions[0]), Monitor())


def by_a_returned_sheet(project, path):
    project, _ = take(project, path)
    given = for_ann(project, project.inbox.questions[0])
    return answer_returned(project, next(iter(project.inbox.waiting)), given, Monitor())


@pytest.mark.parametrize("first", [by_an_opened_file, by_a_returned_sheet])
@pytest.mark.parametrize("is_opened", [True, False])
def test_a_substitute_fills_the_seat_is_thanked_and_is_not_asked_about_twice(
    project, write, tmp_path, first, is_opened
):
    project = first(project, write("reviews by Sam.csv", FIRST))
    second = write("more reviews.csv", SECOND)
    project = open_files(project, [second], Monitor()) if is_opened else take(project, second)[0]
    project = reload_files(project, Monitor())
    assert [*project.reading.questions, *project.inbox.questions] == []
    (sam,) = project.workshop.reviewers[3:]
    assert [(each.key[1], each.status) for each in project.standings] == [(sam.id, Status.COUNTS)] * 2
    assert (first_missing(project, reviewer="R1"), Panels.of(project).damage) == (("3", "R1"), "")
    export_thanks(project, tmp_path / "thanks.txt")
    assert "Sam Sub" in (tmp_path / "thanks.txt").read_text()


def test_a_substitute_who_is_an_author_fills_no_seat(project, write):
    project = by_a_returned_sheet(project, write("back.csv", FIRST))
    project, _ = take(project, write("own.csv", f"{HEADER}3,Sam Sub,sam@s.test,5\n"))
    assert (project.standings[-1].status, ("3", "R1") in project.seats) == (Status.CONFLICTED, True)


@pytest.mark.parametrize("add", [by_an_opened_file, by_a_returned_sheet])
def test_separating_a_substitute_gives_the_seat_back(project, write, add):
    seated = add(project, write("reviews by Sam.csv", FIRST))
    (sam,) = seated.workshop.reviewers[3:]
    (only,) = separations(seated, "reviewer", sam.id)
    after = read_again(only.apply(seated), Monitor())
    assert seated.seats.keys() != project.seats.keys() == after.seats.keys()
