import json

import pytest

from peerdesk.model.workshop import Paper, Reviewer
from tests.evidence.conflicts.finding import searched
from tests.support import conflicts_of, project_of

COMMITTEE = [
    Reviewer("lars", "Lars Sørensen", "ls@di.ku.dk", "University of Copenhagen"),
    Reviewer("mette", "Mette Holm", "mh@di.ku.dk", "University of Copenhagen"),
    Reviewer("tom", "Baker, Thomas", "tb@mit.edu", "MIT"),
    Reviewer("nameless@ox.ac.uk"),
]


@pytest.mark.parametrize(
    ("line", "certain", "possible"),
    [
        ("Lars Sorensen (University of Copenhagen)", "lars", ""),
        ("Thomas Baker", "tom", ""),
        ("Tom Baker (MIT)", "", "tom"),
        ("All (University of Copenhagen)", "lars mette", ""),
        ("All (Massachusetts Institute of Technology)", "", "tom"),
        ("nameless@ox.ac.uk", "nameless@ox.ac.uk", ""),
        ("Bob Ray (MIT)", "", ""),
        ("None", "", ""),
    ],
)
def test_a_reviewer_whom_the_authors_name_is_blocked(line, certain, possible):
    lists = [Paper("A"), Paper("B", collaborators=("Eva Moss (Yale)", line))], COMMITTEE
    workshop = searched(*lists)
    assert conflicts_of(workshop) == {("B", each) for each in f"{certain} {possible}".split()}
    assert {workshop.ids_of(pair)[1] for pair in workshop.possible} == set(possible.split())
    assert not workshop.search.declarations
    assert not searched(*lists, switched_off=frozenset({"collaborator"})).conflicts


LISTED = "Lars Sorensen (University of Copenhagen)\nBob Ray (Yale)"
SUBMISSIONS = {
    "ws-data.json": json.dumps(
        [{"pid": 1, "title": "Ferns", "collaborators": LISTED}, {"pid": 2, "title": "Mosses"}]
    ),
    "ws-data.csv": f'ID,Title,Collaborators,# Reviews\n1,Ferns,"{LISTED}",0\n2,Mosses,,0\n',
    "submissions.csv": f'No,Title,Authors,Collaborators\n1,Ferns,Al Po,"{LISTED}"\n2,Mosses,Cy Wu,\n',
}


@pytest.mark.parametrize("name", SUBMISSIONS)
def test_the_collaborators_of_a_submission_are_read(write, name):
    committee = write("reviewers.csv", "name\nLars Sørensen\nMette Holm\n")
    project = project_of(write(name, SUBMISSIONS[name]), committee)
    assert conflicts_of(project.workshop) == {("1", "Lars Sørensen")}
    assert not project.reading.questions
