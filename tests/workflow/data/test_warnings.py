"""What the chair is told before the draw."""

import pytest

from peerdesk.workflow.data.editing import set_conflict
from peerdesk.workflow.data.warnings import cautions_of, conflicts_not_blocked
from tests.support import project_of


def with_authors(write, authors):
    papers = write("papers.csv", f'paper,title,authors\n1,Moss,"{authors}"\n2,Ferns,Cy Dor\n')
    return project_of(papers, write("reviewers.csv", "name\nThomas Becker\nAnn Lee\n"))


@pytest.mark.parametrize(
    "authors",
    [
        "Li Wei and Tom Becker",
        "L. Wei, T. Becker, A. Ash",
        "Becker, Tom; Wei, Li",
        "Dr Tom Becker (Kiel)",
        "Li Wei¹ and Tom Becker²",
    ],
)
def test_a_short_form_of_a_reviewers_name_among_the_authors_is_a_warning(write, authors):
    project = with_authors(write, authors)
    (caution,) = cautions_of(project)
    assert caution.problem.message.startswith("Thomas Becker may be")
    assert "1 author whose name is close" in conflicts_not_blocked(project)
    assert not conflicts_not_blocked(set_conflict(project, ("1", "Thomas Becker"), "author"))


@pytest.mark.parametrize("authors", ["Anna Becker and Thomas Wu", "Thomas Becker"])
def test_other_people_and_certain_authors_are_no_warning(write, authors):
    assert not cautions_of(with_authors(write, authors))
