import pytest

from peerdesk.evidence.conflicts import detect_conflicts
from peerdesk.model.evidence import Detection
from peerdesk.model.monitor import Monitor
from peerdesk.model.workshop import Paper, Reviewer, Workshop
from peerdesk.workflow.data.editing import set_conflict
from peerdesk.workflow.data.importing import open_files, reload_files
from tests.support import conflicts_of, project_of

CASES = [
    ("author", "author_emails", "Ann.Lee@Gmail.com*", "email", "ann.lee@gmail.com", "ann.lee2@gmail.com"),
    ("author", "authors", "Lee, José", "name", "Jose LEE", "Josie Lee"),
    ("author", "authors", "Al Po, Søren K. Ek and Cy Wu", "name", "Dr. Ek Soren", "Al Ek"),
    ("institution", "author_emails", "a@cs.ox.ac.uk", "email", "b@stats.ox.ac.uk", "b@cam.ac.uk"),
    (
        "institution",
        "author_emails",
        "a@gmail.com; b@yahoo.co.uk; c@mit.edu",
        "email",
        "d@csail.mit.edu",
        "d@yahoo.co.uk",
    ),
    (
        "institution",
        "affiliations",
        "Dept. of Physics, University of Oxford, UK",
        "affiliation",
        "Oxford University",
        "Oxford Brookes University",
    ),
    (
        "institution",
        "affiliations",
        "University of California, Davis",
        "affiliation",
        "University of California at Davis",
        "University of California, Irvine",
    ),
    ("institution", "affiliations", "Independent; ETH Zürich", "affiliation", "eth zurich", "Independent"),
    ("institution", "author_emails", "a@cs.ox.ac.uk", "domains", ("ox.ac.uk",), ("ac.uk",)),
    ("author", "authors", "Ann Marie Lee¹, Mausam", "name", "Dr.-Ing. Ann Lee", "Marie Lee"),
    ("author", "authors", "Lee, Ann, Wu, Bo", "name", "Bo Wu", "Ann Wu"),
    ("author", "authors", "Jürgen Müller", "name", "Juergen Mueller", "Jurgen Miller"),
    ("author", "authors", "Xiao-Ming Wang", "name", "Xiaoming Wang", "Ming Wang"),
    ("institution", "authors", "Ann Lee (MIT), Bo Wu (CMU)", "affiliation", "MIT", "ETH"),
    (
        "institution",
        "affiliations",
        "Carnegie Mellon University, Pittsburgh",
        "affiliation",
        "Carnegie Mellon University",
        "University of Pittsburgh, Pittsburgh",
    ),
    (
        "institution",
        "affiliations",
        "Google Research",
        "affiliation",
        "Stanford University, Google",
        "Microsoft Research",
    ),
    (
        "institution",
        "affiliations",
        "Independent Consultant; KAIST",
        "affiliation",
        "KAIST, South Korea",
        "Independent Consultant",
    ),
    ("collaborator", "authors", "Ann Lee", "collaborators", ("Lee, Ann (MIT)",), ("Ann Leek (MIT)",)),
    ("collaborator", "affiliations", "MIT", "collaborators", ("All (MIT)",), ("Bo Ek (MIT)",)),
]


@pytest.mark.parametrize(("kind", "paper_field", "text", "reviewer_field", "inside", "outside"), CASES)
def test_each_rule_on_both_sides_of_its_line(kind, paper_field, text, reviewer_field, inside, outside):
    paper = Paper("P", **{paper_field: tuple(text.split("; "))})
    workshop = Workshop(
        (paper,),
        tuple(Reviewer(id_, **{reviewer_field: value}) for id_, value in (("R1", inside), ("R2", outside))),
    )
    assert set(detect_conflicts(workshop, Detection())) == {(0, 0)}
    assert not detect_conflicts(workshop, Detection(frozenset([kind])))


def test_a_coauthors_other_paper_but_not_a_step_further():
    papers = [("A", ("Ann Lee", "Bo Ek")), ("B", ("Bo Ek", "Cy Po")), ("C", ("Cy Po",))]
    workshop = Workshop(
        tuple(Paper(id_, authors=authors) for id_, authors in papers), (Reviewer("R", "Ann Lee"),)
    )
    assert detect_conflicts(workshop, Detection()) == {
        (0, 0): "found: is an author (Ann Lee)",
        (1, 0): "found: wrote A with Bo Ek",
    }
    assert set(detect_conflicts(workshop, Detection(frozenset(["coauthor"])))) == {(0, 0)}


def test_aliases_join_names_and_domains():
    workshop = Workshop((Paper("P", affiliations=("MIT",)),), (Reviewer("R", email="a@csail.mit.edu"),))
    assert not detect_conflicts(workshop, Detection())
    assert detect_conflicts(
        workshop, Detection(aliases=(("MIT", "The Institute"), ("mit.edu", "the institute")))
    )


def test_a_dismissal_outlives_a_reload_but_not_a_declaration(write):
    project = project_of(
        write("papers.csv", "paper,authors\nA,Ann Lee\n"), write("reviewers.csv", "name\nAnn Lee\nBo Ek\n")
    )
    assert conflicts_of(project.workshop) == {("A", "Ann Lee")}
    project = reload_files(set_conflict(project, ("A", "Ann Lee"), None), Monitor())
    assert not project.workshop.conflicts
    assert open_files(
        project, [write("conflicts.csv", "paper,reviewer\nA,Ann Lee\n")], Monitor()
    ).workshop.conflicts
