"""The demo: an invented workshop, with panels that are drawn and reviews that those panels have written."""

import random
from dataclasses import replace
from statistics import NormalDist

from peerdesk.model.ledger import DEFAULT_GRADES, Ledger, LedgerEntry, Origin
from peerdesk.model.monitor import Monitor
from peerdesk.model.resources import resource
from peerdesk.model.reviews import Review
from peerdesk.model.round import ALL, Round, RoundSettings
from peerdesk.workflow.assignment.assigning import solve_assignment
from peerdesk.workflow.data.cards import confirm
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.decisions.places import set_places_by_part
from peerdesk.workflow.mail.outbox import outbox
from peerdesk.workflow.mail.sent_log import marked_as_sent, with_dispatches
from peerdesk.workflow.panels.drawing import draw_panels
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing import confirm_scale
from peerdesk.workflow.reviews.packets import CONFIDENCE_HEADER

_TABLES = ("papers", "reviewers", "bids", "conflicts")
_ROUND = RoundSettings(
    workshop="the Invented Workshop",
    chair="Ada Thornbury",
    chair_email="chairs@workshop.example",
    bid_deadline="1 February",
    deadline="1 March",
    second_deadline="10 March",
    accept_labels=("Talk", "Poster"),
    reject_labels=("Waitlist", "Reject"),
)
_PLACES = {("Talk", ALL): 5, ("Poster", ALL): 8}
_STILL_OWED = ("P12", "P30")
_VERDICTS = (
    "The experiments do not support the claims.",
    "The question is interesting, but the evaluation is too thin.",
    "The work is sound, though the advance over earlier work is small.",
    "This is a clear contribution, and it is carefully evaluated.",
    "This is excellent: new, convincing and well written.",
)
_REQUESTS = (
    "Please say how the sites were chosen.",
    "A comparison with a simple baseline would help.",
    "The figures need error bars.",
    "I would like to see the data released.",
    "The second section could be much shorter.",
)
_CONFIDENTIAL = (
    "I would not fight for this one.",
    "This is at the edge of what I know.",
    "I could shepherd it.",
)


def open_demo(monitor: Monitor) -> Project:
    files = [resource("demo") / f"{name}.csv" for name in _TABLES]
    project = open_files(Project(round=Round(_ROUND)), files, monitor.part(0, 0.4))
    project = confirm(project, project.reading.unconfirmed)
    project = replace(project, outcome=solve_assignment(project, monitor.part(0.4, 1)), is_demo=True)
    project = draw_with_reviews(set_places_by_part(project, _PLACES), "demo")
    # The reviewers were told their papers before any review came.
    return with_dispatches(project, marked_as_sent(outbox(replace(project, ledger=Ledger()), {})))


def draw_with_reviews(project: Project, seed: str) -> Project:
    """In the demo, new panels write new reviews, so that its story stays true. Otherwise it only draws."""
    drawn = draw_panels(project, seed)
    if not drawn.is_demo or drawn is project:
        return drawn
    last_seats = {paper: reviewer for paper, reviewer in drawn.seats if paper in _STILL_OWED}
    seats = (ids for ids in drawn.seats if ids not in last_seats.items())
    entries = tuple(LedgerEntry(_invented_review(*ids), Origin.COLLECTED) for ids in seats)
    return confirm_scale(replace(drawn, ledger=Ledger(entries)))


def _invented_review(paper: str, reviewer: str) -> Review:
    """From merit, a cheap signal that all of a paper's reviewers share, leniency and noise."""
    of_the_paper, chance = random.Random(paper), random.Random(f"{reviewer} on {paper}")
    merit, signal = of_the_paper.gauss(0, 1), of_the_paper.gauss(0, 0.7)
    impression = merit + signal + random.Random(reviewer).gauss(0, 0.7) + chance.gauss(0, 0.8)
    grade = min(max(round(3 + impression / 1.2), 1), 5)
    support = NormalDist().cdf((0.6 * signal + 0.4 * impression - 0.4) / 1.4) + chance.gauss(0, 0.15)
    review = Review(
        paper,
        reviewer,
        float(grade),
        prediction=min(max(round(support * 10), 1), 9) / 10,
        label=DEFAULT_GRADES[5 - grade],
        confidence=str(chance.randint(2, 5)),
        confidence_header=CONFIDENCE_HEADER,
        comments=" ".join(
            [_VERDICTS[grade - 1], *chance.sample(_REQUESTS, 2), f"(An invented review of {paper}.)"]
        ),
        confidential=chance.choice(_CONFIDENTIAL) if chance.random() < 0.25 else "",
    )
    # A few are too thin, so that the second look has something to show.
    return replace(review, comments="Fine. (Invented.)") if chance.random() < 0.02 else review
