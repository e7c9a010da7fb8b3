import json
import zipfile
from collections import Counter
from dataclasses import asdict, replace

import numpy as np
import pytest

from peerdesk.files.containers.archive import opened_archive, write_archive
from peerdesk.model.ledger import Status
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import UNKNOWN_HEADER
from peerdesk.model.round import SCALES, Template
from peerdesk.workflow.decisions.agenda import cases
from peerdesk.workflow.mail.letters import letters
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.project import SeatOrigin
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.reviews.excluding import admit
from peerdesk.workflow.reviews.round_settings import offered_grades
from peerdesk.workflow.storage.saving import open_project
from tests.support import FORMAT_1, bids_of


@pytest.fixture
def project():
    return open_project(FORMAT_1 / "round.peerdesk")


@pytest.fixture
def stored():
    with zipfile.ZipFile(FORMAT_1 / "round.peerdesk") as archive:
        return json.loads(archive.read("project.json"))["project"]


def statuses(project):
    return {each.entry.ids: each.words for each in project.standings if each.status is not Status.COUNTS}


def test_every_review_opens_word_for_word(project, stored):
    reviews = json.loads(json.dumps([asdict(each.review) for each in project.standings]))
    added = {
        "texts": [],
        "for_authors": [],
        "subreviewer": "",
        "overall": None,
        "is_mean_of_criteria": False,
        "confidence_header": "",
        "first_grade": None,
    }
    assert reviews == [
        review | added | {"comments_header": UNKNOWN_HEADER if review["comments"] else ""}
        for _, review in stored["round"]["returned"]
    ]
    assert len(reviews) == 116
    assert statuses(project) == {
        ("P11", "R9"): "on hold: the paper was not assigned to them",
        ("P12", "R4"): "excluded: late conflict",
    }


def test_decisions_notes_templates_and_settings_open(project):
    state = project.round
    assert {
        paper: (each.label, state.accepts(each), each.note) for paper, each in state.decisions.items()
    } == {
        "P1": ("Talk", True, ""),
        "P2": ("Talk", True, ""),
        "P3": ("Poster", True, "Ask for a shorter version"),
        "P4": ("Waitlist", False, ""),
        "P5": ("Reject", False, ""),
        "P6": ("Reject", False, ""),
    }
    assert not any(case.is_outdated for case in cases(project, rank_project(project, Monitor())))
    good_news = Template("Good news about {title}", "Dear authors,\n\n{reviews}\n")
    assert state.templates == {"decision: Talk": good_news, "decision: Poster": good_news}
    assert (state.settings.workshop, state.settings.criteria) == (
        "Invented Workshop 11",
        ("Novelty", "Clarity"),
    )
    assert offered_grades(project) == SCALES["5 points"]


def test_edits_and_seats_open(project, stored):
    workshop = project.workshop
    assert [[list(ids), origin.value] for ids, origin in project.seats.items()] == stored["seats"]
    assert Counter(project.seats.values()) == {SeatOrigin.DRAWN: 119, SeatOrigin.REPAIRED: 1}
    assert {workshop.ids_of(pair): q for pair, q in workshop.limits.items()} == {
        ("P4", "R6"): 0.2,
        ("P12", "R4"): 0,
    }
    assert [workshop.ids_of(pair) for pair in workshop.kept] == [("P1", "R19")]
    assert workshop.conflicts[workshop.pair_of(("P3", "R5"))] == "former student"
    assert (bids_of(workshop)["P5", "R7"], workshop.reviewers[1].max_load) == ("yes", 2)
    assert [event.title for event in project.events] == [event["title"] for event in stored["events"]]
    assert Panels.of(project).damage == ""


def test_its_rulings_behave_like_new_ones(project):
    assert project.ledger.admitted == {("P10", "R9"): {Status.UNASSIGNED}}
    restored = admit(project, ("P12", "R4"))
    assert ("P12", "R4") not in statuses(restored)
    assert len(restored.workshop.limits) == 1


def test_it_keeps_the_ranking_options_that_it_was_ranked_with(project):
    assert not project.ranking_settings.weigh_confidence
    assert not project.ranking_settings.topic_effects


def test_it_gets_the_reserves_that_its_exports_named(project):
    assert project.reserves.keys() == project.workshop.paper_positions.keys()
    assert project.reserves == Panels.of(replace(project, reserves={})).named_reserves


def test_a_project_that_the_release_ranked_backwards_is_put_right():
    project = open_project(FORMAT_1 / "two-scales.peerdesk")
    ranking = rank_project(project, Monitor())
    assert [(row.paper, row.grades) for row in ranking.rows] == [("A", [1, 1]), ("B", [2]), ("C", [5])]
    assert [each.paper.phrase for each in letters(project) if each.decision.label == "Accept"] == [
        "paper A (Moss)"
    ]
    assert project.round.bid_times.keys() == {("B", "R4")}
    assert [table.sheet.is_pasted for table in project.reading.tables] == [False, False, False, True]
    assert project.is_current(project.outcome)
    assert project.outcome.workshop.detected == project.workshop.detected == {(0, 2)}


def test_bare_grades_keep_the_rounds_direction(tmp_path):
    with opened_archive(FORMAT_1 / "two-scales.peerdesk") as archive:
        stored = archive.document["project"]
        stored["outcome"], stored["imported"]["scale"] = None, {}
        stored["round"]["settings"]["grades"] = ["1 (accept)", "2", "3", "4", "5 (reject)"]
        for review in (*stored["imported"]["reviews"], stored["round"]["returned"][0][1]):
            review["label"] = ""
        write_archive(
            tmp_path / "x.peerdesk", archive.document, {stored["imported"]["bids"]: np.zeros((3, 4), np.int8)}
        )
    ranking = rank_project(open_project(tmp_path / "x.peerdesk"), Monitor())
    assert (ranking.scale.lower_is_better, ranking.rows[-1].paper) == (True, "C")
