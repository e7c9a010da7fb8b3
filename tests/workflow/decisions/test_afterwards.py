from dataclasses import replace

import pytest
from openpyxl import load_workbook

from peerdesk import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import ALL, Round, RoundSettings
from peerdesk.workflow.data.editing import set_withdrawn
from peerdesk.workflow.decisions.agenda import cases
from peerdesk.workflow.decisions.deciding import decide, decision_on
from peerdesk.workflow.decisions.meeting import about_the_paper
from peerdesk.workflow.decisions.places import set_places_by_part
from peerdesk.workflow.decisions.public_lists import export_programme, export_thanks
from peerdesk.workflow.decisions.submissions import (
    accepted_by_the_same_authors,
    available_columns,
    show_columns,
)
from peerdesk.workflow.decisions.waiting_list import answer_offer, move_on_the_list, next_offer, waiting_list
from peerdesk.workflow.progress import progress_of
from peerdesk.workflow.ranking.ranking import rank_project
from tests.support import project_of

PAPERS = """paper,title,authors,author_emails,track,topics,abstract,Wished format
A,Moss,"Al Ash, Oak University; Zoë Müller",al@a.test,X,soil,On moss,Poster
B,Ferns,"Müller, Zoë",zm@b.test,Y,,,Talk
C,Kelp,"Cy Dor, Oak University",cy@c.test,Y,,,
D,Bats,A. Ash,al@a.test,X,,,
E,Moles,Ed Elm,ed@e.test,X,,,
"""
REVIEWS = "paper,reviewer,grade\nA,R,5\nB,R,4\nC,R,3\nD,R,2\nE,R,1\n"


@pytest.fixture
def project(write):
    project = project_of(write("papers.csv", PAPERS), write("reviews.csv", REVIEWS))
    settings = RoundSettings(accept_labels=("Talk", "Poster"), reject_labels=("Waitlist", "Reject"))
    project = replace(project, round=Round(settings))
    return decide(decide(decide(project, "A", "Poster"), "B", "Talk"), "EDC", "Waitlist")


def waiting(project):
    return waiting_list(project, rank_project(project, Monitor()))


def offer_in(project):
    return next_offer(project, rank_project(project, Monitor()))


def test_the_waiting_list_goes_by_rank_until_the_chair_moves_a_paper(project):
    assert waiting(project) == ["C", "D", "E"]
    project = move_on_the_list(project, waiting(project), "E", " 1")
    assert waiting(decide(project, "B", "Waitlist")) == ["E", "C", "D", "B"]
    for paper, typed in (("E", "4"), ("E", "first"), ("A", "1")):
        with pytest.raises(InputError, match="waiting list"):
            move_on_the_list(project, waiting(project), paper, typed)


def test_each_withdrawn_acceptance_is_offered_once_to_the_next_paper(project):
    assert offer_in(set_withdrawn(project, "papers", ["E"])) is None
    project = set_withdrawn(project, "papers", ["A", "B"])
    assert progress_of(project)["Decisions"].count == "2 free places"
    first = offer_in(project)
    assert (first.withdrawn, first.paper, first.labels) == ("A", "C", ["Poster", "Talk"])
    project = answer_offer(project, first, "Poster")
    second = offer_in(project)
    assert (decision_on(project, "C").label, second.withdrawn, second.paper) == ("Poster", "B", "D")
    project = answer_offer(project, second, "")
    assert (offer_in(project), waiting(project)) == (None, ["D", "E"])


def test_a_track_with_a_limit_keeps_its_place_and_a_filled_place_is_not_offered(project):
    project = set_withdrawn(set_places_by_part(project, {(ALL, "X"): 1, (ALL, "Y"): 1}), "papers", ["A"])
    assert offer_in(project).paper == "D"
    assert offer_in(decide(project, "E", "Talk")) is None


def test_only_a_waiting_list_gets_the_offer_whatever_it_is_called(project):
    def called(label, **named):
        settings = replace(project.round.settings, reject_labels=(label, "Reject"), **named)
        renamed = decide(replace(project, round=replace(project.round, settings=settings)), "CDE", label)
        return set_withdrawn(renamed, "papers", ["A"])

    assert offer_in(called("Out of scope")) is None
    assert offer_in(called("Nachrücker", waiting_list="Nachrücker")).paper == "C"


def test_an_author_of_several_accepted_papers_is_marked_and_an_institution_is_not(project):
    shared = accepted_by_the_same_authors(project)
    assert {paper: list(others) for paper, others in shared.items()} == {"A": ["B"], "B": ["A"], "D": ["A"]}
    assert "D" not in accepted_by_the_same_authors(decide(project, "D", "Reject"))


def test_the_meeting_shows_only_the_chosen_columns(project):
    def shown(project):
        ranking = rank_project(project, Monitor())
        return " ".join(part.text for part in about_the_paper(project, ranking, cases(project, ranking)[0]))

    assert available_columns(project) == ["Wished format", "Authors", "Authors' addresses", "Topics"]
    assert not any(words in shown(project) for words in ("Wished", "Ash", "Müller"))
    assert "Wished format: Poster" in shown(show_columns(project, ["Wished format"]))
    assert "shares an author with 1 accepted paper" in shown(project)


def test_the_workbook_has_what_a_programme_is_built_from(project, tmp_path):
    export_programme(show_columns(project, ["Wished format"]), tmp_path / "a.xlsx")
    header, talk, poster = load_workbook(tmp_path / "a.xlsx").active.values
    assert talk[:2] == ("B", "Talk")
    assert dict(zip(header, poster, strict=True)) == {
        "Paper": "A",
        "Decision": "Poster",
        "Track": "X",
        "Title": "Moss",
        "Authors": "Al Ash, Oak University; Zoë Müller",
        "Addresses": "al@a.test",
        "Topics": "soil",
        "Shares an author with": "B (Zoë Müller)",
        "Wished format": "Poster",
        "Abstract": "On moss",
    }


@pytest.mark.parametrize(
    ("header", "people", "expected"),
    [
        (
            "first name,last name",
            ["Sean,O'Brien", "Ana,García Zapata", "Bo,Nash", "Eva,van Dam", "Zed,Abel"],
            ["Zed Abel", "Ana García Zapata", "Bo Nash", "Sean O'Brien", "Eva van Dam"],
        ),
        (
            "name",
            ["Sean O'Brien", '"Park, Al"', "Bo Nash", "Li Abel-Young", "Dr Émile Écu"],
            ["Li Abel-Young", "Dr Émile Écu", "Bo Nash", "Sean O'Brien", "Park, Al"],
        ),
    ],
)
def test_the_thanks_go_by_family_name(write, tmp_path, header, people, expected):
    reviewers = f"reviewer,{header}\n" + "".join(f"R{n},{each}\n" for n, each in enumerate(people))
    reviews = "paper,reviewer,grade\n" + "".join(f"A,R{n},3\n" for n in range(5))
    export_thanks(
        project_of(write("reviewers.csv", reviewers), write("reviews.csv", reviews)), tmp_path / "t.txt"
    )
    assert [line[2:] for line in (tmp_path / "t.txt").read_text("utf-8").splitlines()[3:]] == expected
