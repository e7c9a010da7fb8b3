"""Two tables that list the same papers or reviewers."""

import json

import pytest

from tests.support import conflicts_of, opened, workshop_of

NUMBERS = range(1, 13)
ORDERS = [(0, 1), (1, 0)]
COMMITTEE = "first,last,email,roles\nYuki,Sato,ys@k.org,pc\nIda,Berg,ib@b.org,pc\n"


@pytest.mark.parametrize("order", ORDERS)
def test_a_platforms_csv_and_json_add_up(write, order):
    rows = "".join(f"{n},Title {n},Al Ash (Alder University); Bo Bay (Birch),Submitted\n" for n in NUMBERS)
    authors = [{"first": "Al", "last": "Ash", "email": "al@a.org"}, {"first": "Bo", "last": "Bay"}]
    papers = [{"pid": n, "title": f"Title {n}", "abstract": "Moss.", "authors": authors} for n in NUMBERS]
    papers[4]["collaborators"] = "Yuki Sato (Kyoto University)"
    papers[6]["authors"] = [*authors, {"first": "Ida", "last": "Berg"}]
    files = write("w-data.csv", f"ID,Title,Authors,Status\n{rows}"), write("w-data.json", json.dumps(papers))
    workshop = workshop_of(*(files[each] for each in order), write("w-pcinfo.csv", COMMITTEE))
    assert len(workshop.papers) == 12
    assert workshop.papers[0].authors == ("Al Ash (Alder University)", "Bo Bay (Birch)")
    assert workshop.papers[0].abstract == "Moss."
    assert {("5", "ys@k.org"), ("7", "ib@b.org")} <= conflicts_of(workshop)


def test_both_affiliations_of_a_reviewer_show_conflicts(write):
    papers = (
        "paper,title,authors,affiliations\nA,Moss,Al Ash,Alder University\nB,Ferns,Bo Bay,Birch College\n"
    )
    workshop = workshop_of(
        write("papers.csv", papers),
        write("reviewers.csv", "reviewer,name,affiliation\nR1,Ann Lee,Alder University\n"),
        write("committee.csv", "reviewer,name,affiliation\nR1,Dr. Ann Lee,Birch College\n"),
    )
    assert conflicts_of(workshop) == {("A", "R1"), ("B", "R1")}


@pytest.mark.parametrize(
    ("title", "track", "detail"), [("Other", "Main", "title"), ("Title", "Demo", "track")]
)
def test_rows_that_contradict_each_other_are_asked_about_and_either_can_win(write, title, track, detail):
    first = "".join(f"{n},Title {n},Main\n" for n in NUMBERS)
    second = "".join(f"{n},{title} {n},{track}\n" for n in NUMBERS)
    files = (
        write(name, f"paper,title,track\n{rows}") for name, rows in (("a.csv", first), ("b.csv", second))
    )
    (question,) = opened(*files).reading.questions
    assert f"differ in the {detail}" in question.text
    assert (len(question.items[0].options), question.stops_draw) == (2, True)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("statuses", "left"),
    [
        ("paper,title,status\n1,Moss,submitted\n2,Ferns,withdrawn\n", ["1"]),
        ("title,status\nMoss,submitted\nFerns,withdrawn\n", ["1"]),
        ("paper,title,status\n1,Moss,submitted\n2,Cacti,withdrawn\n", ["1", "2"]),
        ("paper,title,status\n1,Moss,submitted\n2,Ferns,withdrawn\n2,Ferns,submitted\n", ["1", "2"]),
    ],
)
def test_a_paper_that_one_list_withdraws_does_not_return_by_the_other(write, order, statuses, left):
    files = write("papers.csv", statuses), write("submissions.csv", "paper,title\n1,Moss\n2,Ferns\n")
    assert [paper.id for paper in workshop_of(*(files[each] for each in order)).papers] == left


def test_a_reviewer_who_declined_in_one_list_is_left_out(write):
    workshop = workshop_of(
        write("committee.csv", "reviewer,name,email\nR1,Ann Lee,al@a.org\nR2,Bo Ek,be@b.org\n"),
        write("reviewers.csv", "name,email,status\nAnn Lee,al@a.org,accepted\nBo Ek,be@b.org,declined\n"),
    )
    assert [each.id for each in workshop.reviewers] == ["R1"]
