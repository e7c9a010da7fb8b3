"""An invented workshop of two chairs. Ann wrote paper P1, and Bob wrote P2."""

import itertools

from peerdesk.model.chairs import Chair
from peerdesk.model.monitor import Monitor
from peerdesk.workflow.chairs.copies import hand_over
from peerdesk.workflow.chairs.naming import name_chairs
from peerdesk.workflow.chairs.taking_in import adopted, intake_of
from peerdesk.workflow.panels.repairing import propose_repair
from peerdesk.workflow.panels.seat_changes import apply_seat_change
from peerdesk.workflow.reviews.typing_in import type_review
from peerdesk.workflow.storage.saving import open_project, save_project
from tests.support import project_of

CHAIRS = Chair("Ann Alder", "ann@alder.test"), Chair("Bob Birch", "bob@birch.test")
PAPERS = [f"P{number}" for number in range(1, 9)]
NAMES = ["Cy Cedar", "Di Dock", "Ed Elm", "Flo Fir", "Gus Gum", "Hal Holly", "Ida Ivy", "Jo Juniper"]
REVIEWERS = [f"R{number}" for number in range(1, 9)]
TITLES = ["Moss", "Ferns", "Cacti", "Lichen", "Algae", "Reeds", "Vines", "Sedges"]
_AUTHORS = ["Ann Alder", "Bob Birch", "Kim Kale", "Lu Larch", "Mo Maple", "Ned Nut", "Oz Oak", "Pat Pine"]
_clock = itertools.count(1000)


def files_in(folder):
    papers = [
        f"{paper},The long life of "
        f"{title},{author},{author.split()[0].lower()}@{author.split()[1].lower()}.test"
        for paper, title, author in zip(PAPERS, TITLES, _AUTHORS, strict=True)
    ]
    people = [f"{id_},{name},{id_}@{id_}.test" for id_, name in zip(REVIEWERS, NAMES, strict=True)]
    bids = [
        f"{paper},{reviewer},{('yes', 'maybe', 'maybe', 'no')[(p + r) % 4]}"
        for p, paper in enumerate(PAPERS)
        for r, reviewer in enumerate(REVIEWERS)
    ]
    tables = {
        "papers.csv": ["paper,title,authors,author_emails", *papers],
        "reviewers.csv": ["reviewer,name,email", *people],
        "bids.csv": ["paper,reviewer,bid", *bids],
    }
    for name, lines in tables.items():
        (folder / name).write_text("\n".join(lines))
    return [folder / name for name in tables]


def with_chairs_named(folder):
    return name_chairs(project_of(*files_in(folder)), CHAIRS)


def copy_from(project, folder, now=None):
    """The sender's project afterwards, and the copy as it comes off the disk."""
    handover = hand_over(project, project.chairs.others[0], now or next(_clock), Monitor())
    save_project(handover.copy, folder / "copy.peerdesk")
    return handover.own, open_project(folder / "copy.peerdesk")


def exchange(sender, recipient, folder):
    """Both projects afterwards. A recipient of None has no project yet."""
    sender, copy = copy_from(sender, folder)
    return sender, adopted(copy, Monitor()) if recipient is None else taken_in(recipient, copy)


def taken_in(project, copy):
    return intake_of(project, copy, Monitor()).project


def repaired(project):
    return apply_seat_change(project, propose_repair(project, Monitor()))


def panel_of(project, paper):
    return sorted(reviewer for each, reviewer in project.seats if each == paper)


def reviewed(project, papers, text="A fair paper", grade=None):
    for paper in papers:
        for number, reviewer in enumerate(panel_of(project, paper)):
            typed = {"grade": str(grade or 1 + (PAPERS.index(paper) + number) % 5), "comments": text}
            project = type_review(project, (paper, reviewer), {**typed, "confidential": f"{text}, privately"})
    return project
