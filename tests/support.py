import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from peerdesk import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Randomness, Settings
from peerdesk.workflow.assignment.assigning import solve_assignment
from peerdesk.workflow.data.cards import confirm
from peerdesk.workflow.data.importing import answer, open_files
from peerdesk.workflow.decisions.by_rank import decide_as_proposed, proposals
from peerdesk.workflow.panels.drawing import draw_panels
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.ranking.scale import stated_scale

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared" / "data"
DEMO = sorted((ROOT / "resources" / "demo").glob("*.csv"))
FORMAT_1 = ROOT / "tests" / "workflow" / "storage" / "samples" / "format1"
FORMAT_2 = FORMAT_1.with_name("format2")
"""Written by the releases. These must always open, so never write them again."""
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the outside data in ../shared is absent")


def csv_rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def shared_similarity(name):
    return np.genfromtxt(SHARED / "similarity" / f"{name}.csv", delimiter=",", skip_header=1)[:, 1:]


def opened(*paths, purpose=None):
    return open_files(Project(), paths, Monitor(), purpose)


def project_of(*paths, purpose=None):
    """Of files that need no question."""
    project = opened(*paths, purpose=purpose)
    assert not [str(question) for question in project.reading.questions]
    return confirmed(project)


def confirmed(project):
    return confirm(project, project.reading.unconfirmed)


def workshop_of(*paths):
    return project_of(*paths).workshop


def scale_of(*paths):
    return stated_scale(project_of(*paths).ledger.grading)


def problems_of(*paths):
    """Why the files can't be opened, or else the questions about them."""
    try:
        return [str(question) for question in open_files(Project(), paths, Monitor()).reading.questions]
    except InputError as error:
        return [str(problem) for problem in error.problems]


def answered(project, *labels):
    """With each question in turn answered by the option with this label, or by the proposal for None."""
    for label in labels:
        question = project.reading.questions[0]
        options = (option for item in question.items for option in item.options if option.label == label)
        project = answer(project, next(options).answer if label else question.proposal, Monitor())
    return project


def notes_of(*paths):
    return " ".join(map(str, project_of(*paths).reading.notes))


def bids_of(workshop):
    return {
        workshop.ids_of(pair): workshop.bid_word(*pair) for pair in map(tuple, np.argwhere(workshop.bids))
    }


def conflicts_of(workshop):
    return {workshop.ids_of(pair) for pair in workshop.conflicts}


def drawn(project, seed="1", q=0.7, **settings):
    """The project solved with these settings, and drawn."""
    project = replace(project, settings=Settings(**{"randomness": Randomness(q=q, strength=0.3), **settings}))
    return draw_panels(replace(project, outcome=solve_assignment(project, Monitor())), seed)


def decided_by_rank(project):
    return decide_as_proposed(project, proposals(project, rank_project(project, Monitor())))
