import re

import pytest

from peerdesk.model.monitor import Monitor
from peerdesk.workflow.assignment.statement import for_a_co_chair
from peerdesk.workflow.data import editing
from peerdesk.workflow.data.cards import what_comes_out
from peerdesk.workflow.data.demo import open_demo
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.data.words import data_summary
from peerdesk.workflow.decisions.deciding import decide, decided
from peerdesk.workflow.decisions.places import places_used
from peerdesk.workflow.decisions.words import assignment_in_words, outcome_in_words
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.repairing import propose_repair
from peerdesk.workflow.panels.seat_changes import apply_seat_change
from peerdesk.workflow.ranking.ranking import rank_project
from tests.support import conflicts_of, project_of


@pytest.fixture(scope="module")
def demo():
    return decide(open_demo(Monitor()), ["P1", "P12"], "Talk")


def test_a_withdrawn_paper_leaves_the_panels_the_ranking_and_the_places(demo):
    project = editing.set_withdrawn(demo, "papers", ["P12"])
    assert (Panels.of(project).damage, list(decided(project)), places_used(project)["", ""]) == (
        "",
        ["P1"],
        1,
    )
    assert "P12" not in {row.paper for row in rank_project(project, Monitor()).rows}
    assert [what.startswith("No need to review paper P12") for _, what in project.events[-1].news] == [
        True
    ] * 3


def test_it_is_counted_alike_everywhere(demo):
    project, count = editing.set_withdrawn(demo, "papers", ["P12"]), len(demo.workshop.papers)
    for words_about in (data_summary, outcome_in_words, for_a_co_chair, assignment_in_words):
        counts = re.findall(r"(\d+) (?:papers|submissions)(?! at most|\.)", words_about(project))
        assert str(count) not in counts
    assert f"{count - 1} papers (1 more withdrawn)" in data_summary(project)
    assert "does not count 1 withdrawn submission" in outcome_in_words(project)


def test_taking_it_back_restores_its_panel_reviews_and_decision_even_after_a_repair(demo):
    project = editing.set_withdrawn(demo, "papers", ["P12"])
    project = editing.set_conflict(project, next(iter(project.seats)), "advisor")
    project = apply_seat_change(project, propose_repair(project, Monitor()))
    project = editing.set_withdrawn(project, "papers", ["P12"], False)
    for what in (lambda each: each.seats, lambda each: [standing.key for standing in each.standings]):
        own = [[ids for ids in what(each) if ids[0] == "P12"] for each in (demo, project)]
        assert own[0] == own[1] != []
    assert decided(project)["P12"].label == "Talk"


@pytest.mark.parametrize("later", ["", "2,Ferns,Bo Ek,withdrawn\n"])
def test_a_paper_that_a_download_drops_or_withdraws_keeps_its_reviews_and_conflicts(write, later):
    start = "paper,title,conflicts,status\n1,Moss,,submitted\n"
    project = project_of(
        write("papers.csv", start + "2,Ferns,Bo Ek,submitted\n"),
        write("reviewers.csv", "name\nAnn Roe\nBo Ek\n"),
        write("reviews.csv", "paper,reviewer,grade\n1,Ann Roe,4\n2,Ann Roe,5\n"),
    )
    project = open_files(project, [write("papers.csv", start + later)], Monitor())
    assert (list(project.workshop.withdrawn), project.reading.questions) == (["2"], ())
    assert what_comes_out(project.reading.tables[0]).startswith("1 paper,")
    project = editing.set_withdrawn(project, "papers", ["2"], False)
    assert (len(project.reviews), conflicts_of(project.workshop)) == (2, {("2", "Bo Ek")})
