"""A project as its file holds it. Every class that `StoredProject` reaches is part of the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from peerdesk.assign.masses import Masses
from peerdesk.assign.plan import Plan
from peerdesk.assign.planner import Planner
from peerdesk.files.choices import Choices
from peerdesk.files.reading import Reading
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.chairs import Chairs
from peerdesk.model.edits import Edits
from peerdesk.model.evidence import Detection, Embeddings
from peerdesk.model.ledger import Ledger
from peerdesk.model.mail import Dispatch
from peerdesk.model.reviews import RankingSettings
from peerdesk.model.round import Round
from peerdesk.model.settings import Settings
from peerdesk.model.workshop import IdPair, Workshop
from peerdesk.workflow.assignment.instances import instance_of
from peerdesk.workflow.assignment.rules import with_second_rule
from peerdesk.workflow.project import (
    Draw,
    Event,
    Export,
    LeadRule,
    Merge,
    Outcome,
    Project,
    Reserve,
    SeatOrigin,
)
from peerdesk.workflow.reviews.inbox import Inbox


@dataclass(frozen=True)
class StoredOutcome:
    workshop: Workshop
    settings: Settings
    q: float
    perturbation: str
    strength: float
    solver: str
    min_load: int
    max_load: int
    best_quality: float
    similarity: Floats
    marginals: Floats
    masses: Masses
    notes: tuple[str, ...]
    bid_shares: tuple[Floats, Floats] | None


@dataclass(frozen=True)
class StoredDraw:
    outcome: StoredOutcome
    seed: str
    chosen: Bools


@dataclass(frozen=True)
class StoredProject:
    reading: Reading
    choices: Choices
    edits: Edits
    settings: Settings
    outcome: StoredOutcome | None
    """None if there is none, or if it is the draw's."""
    draw: StoredDraw | None
    seats: Mapping[IdPair, SeatOrigin]
    draws: tuple[Event, ...]
    events: tuple[Event, ...]
    ranking_settings: RankingSettings
    ledger: Ledger
    is_demo: bool
    uid: str
    detection: Detection = field(default_factory=Detection)
    embeddings: Embeddings | None = None
    round: Round = field(default_factory=Round)
    inbox: Inbox = field(default_factory=Inbox)
    lead_rule: LeadRule = LeadRule.NONE
    leads: Mapping[str, str] = field(default_factory=dict)
    reserves: Mapping[str, Reserve] = field(default_factory=dict)
    exports: Mapping[Export, Mapping[str, str]] = field(default_factory=dict)
    merges: tuple[Merge, ...] = ()
    sent: Mapping[str, Dispatch] = field(default_factory=dict)
    chairs: Chairs = field(default_factory=Chairs)
    received: Workshop = field(default_factory=Workshop)


_AS_THEY_ARE = (
    "reading",
    "choices",
    "edits",
    "settings",
    "seats",
    "lead_rule",
    "leads",
    "reserves",
    "draws",
    "events",
    "ranking_settings",
    "ledger",
    "is_demo",
    "detection",
    "embeddings",
    "round",
    "inbox",
    "exports",
    "merges",
    "sent",
    "uid",
    "chairs",
    "received",
)


def stored_form(project: Project) -> StoredProject:
    draw, outcome = project.draw, project.outcome
    return StoredProject(
        outcome=stored_outcome(outcome)
        if outcome and not (draw and draw.outcome.plan is outcome.plan)
        else None,
        draw=StoredDraw(stored_outcome(draw.outcome), draw.seed, draw.chosen) if draw else None,
        **{name: getattr(project, name) for name in _AS_THEY_ARE},
    )


def project_of(stored: StoredProject) -> Project:
    draw = None
    if stored.draw:
        draw = Draw(restored_outcome(stored.draw.outcome), stored.draw.seed, stored.draw.chosen)
        if draw.chosen.shape != draw.outcome.workshop.shape:
            raise ValueError("its draw doesn't fit its papers and reviewers")
    outcome = draw.outcome if draw else None
    if stored.outcome:
        outcome = restored_outcome(stored.outcome)
    return Project(
        outcome=outcome,
        draw=draw,
        **{name: getattr(stored, name) for name in _AS_THEY_ARE},
    )


def stored_outcome(outcome: Outcome) -> StoredOutcome:
    plan, instance = outcome.plan, outcome.plan.instance
    return StoredOutcome(
        workshop=outcome.workshop,
        settings=outcome.settings,
        q=plan.q,
        perturbation=plan.perturbation,
        strength=plan.strength,
        solver=plan.solver,
        min_load=instance.min_load.shared,
        max_load=instance.max_load.shared,
        best_quality=plan.best_quality(),
        similarity=instance.similarity,
        marginals=plan.marginals,
        masses=plan.masses,
        notes=outcome.notes,
        bid_shares=outcome.bid_shares,
    )


def restored_outcome(stored: StoredOutcome) -> Outcome:
    workshop, settings = stored.workshop, stored.settings
    if {stored.similarity.shape, stored.marginals.shape, stored.masses.shape} != {workshop.shape}:
        raise ValueError("its probabilities don't fit its papers and reviewers")
    instance = replace(instance_of(workshop, settings)[0], similarity=stored.similarity)
    instance = instance.with_shared("min_load", stored.min_load).with_shared("max_load", stored.max_load)
    instance = with_second_rule(instance, workshop, settings.rules, settings.randomness.q or 1.0)
    dials = stored.q, stored.perturbation, stored.strength, stored.solver
    plan = Plan(instance, stored.marginals, *dials, lambda: stored.best_quality, stored.masses)
    return Outcome(workshop, settings, Planner(instance), plan, stored.notes, stored.bid_shares)
