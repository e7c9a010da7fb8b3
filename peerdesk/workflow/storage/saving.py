"""A project as its file holds it. Every class that `StoredProject` reaches is part of the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from peerdesk.assign.checker import breaks_a_rule
from peerdesk.assign.masses import Masses
from peerdesk.assign.plan import Plan
from peerdesk.assign.planner import Planner
from peerdesk.evidence.conflicts.search import search_for_conflicts
from peerdesk.evidence.conflicts.verdicts import with_conflicts_found
from peerdesk.files.choices import Choices
from peerdesk.files.containers.archive import opened_archive, write_archive
from peerdesk.files.limits import refusal
from peerdesk.files.questions import Question
from peerdesk.files.reading import Reading
from peerdesk.files.recognition.recognise import recognise
from peerdesk.files.sheet import Sheet
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.edits import Edits
from peerdesk.model.evidence import Detection, Embeddings
from peerdesk.model.ledger import Ledger
from peerdesk.model.problems import Problem
from peerdesk.model.reviews import RankingSettings
from peerdesk.model.round import Round
from peerdesk.model.settings import Settings
from peerdesk.model.workshop import IdPair, Workshop
from peerdesk.workflow.assignment.instances import instance_of
from peerdesk.workflow.assignment.rules import with_second_rule
from peerdesk.workflow.project import Draw, Event, Export, LeadRule, Outcome, Project, Reserve, SeatOrigin
from peerdesk.workflow.reviews.excluding import without_idle_admissions
from peerdesk.workflow.reviews.inbox import Inbox
from peerdesk.workflow.storage.encoding import decode_as, encode
from peerdesk.workflow.storage.migrations import FORMAT_VERSION, migrate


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
    sheets: tuple[Sheet, ...]
    choices: Choices
    imported: Workshop
    """Kept beside the sheets, so that a later release's readers can't change or refuse it."""
    notes: tuple[Problem, ...]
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
    detection: Detection = field(default_factory=Detection)
    embeddings: Embeddings | None = None
    round: Round = field(default_factory=Round)
    questions: tuple[Question, ...] = ()
    inbox: Inbox = field(default_factory=Inbox)
    lead_rule: LeadRule = LeadRule.NONE
    leads: Mapping[str, str] = field(default_factory=dict)
    reserves: Mapping[str, Reserve] = field(default_factory=dict)
    exports: Mapping[Export, Mapping[str, str]] = field(default_factory=dict)


_AS_THEY_ARE = (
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
)


def save_project(project: Project, path: Path) -> None:
    draw, outcome = project.draw, project.outcome
    stored = StoredProject(
        sheets=tuple(project.reading.sheets),
        questions=project.reading.questions,
        imported=project.reading.workshop,
        notes=project.reading.notes,
        outcome=_stored(outcome) if outcome and not (draw and draw.outcome.plan is outcome.plan) else None,
        draw=StoredDraw(_stored(draw.outcome), draw.seed, draw.chosen) if draw else None,
        **{name: getattr(project, name) for name in _AS_THEY_ARE},
    )
    document, arrays = encode(stored)
    write_archive(path, {"format_version": FORMAT_VERSION, "project": document}, arrays)


def open_project(path: Path) -> Project:
    with opened_archive(path) as archive:
        version = archive.document["format_version"]
        if version > FORMAT_VERSION:
            raise refusal(path.name, "This was saved by a newer PeerDesk. Update PeerDesk to open it.")
        migrate(archive.document["project"], version)
        stored = decode_as(StoredProject, archive.document["project"], archive.load_array)
        project = _project_of(_with_inputs_of_rules(stored) if version == 1 else stored)
        # Damage shows here, and not later in the window.
        _ = project.workshop.conflict_mask, project.workshop.kept_mask, project.workshop.fingerprint
        return without_idle_admissions(project)


def _with_inputs_of_rules(stored: StoredProject) -> StoredProject:
    """Format 1 didn't store who is an author and who are colleagues, so they are found again.

    Chances that break a panel rule by today's matching stay without them, and so are out of date.
    """

    def completed(outcome: StoredOutcome) -> StoredOutcome:
        search = search_for_conflicts(outcome.workshop, stored.detection.aliases)
        found = with_conflicts_found(outcome.workshop, search, stored.detection)
        workshop = replace(outcome.workshop, authorships=found.authorships, colleagues=found.colleagues)
        instance = _restored(replace(outcome, workshop=workshop)).plan.instance
        return outcome if breaks_a_rule(instance, outcome.marginals) else replace(outcome, workshop=workshop)

    return replace(
        stored,
        outcome=completed(stored.outcome) if stored.outcome else None,
        draw=replace(stored.draw, outcome=completed(stored.draw.outcome)) if stored.draw else None,
    )


def _project_of(stored: StoredProject) -> Project:
    draw = None
    if stored.draw:
        draw = Draw(_restored(stored.draw.outcome), stored.draw.seed, stored.draw.chosen)
        if draw.chosen.shape != draw.outcome.workshop.shape:
            raise ValueError("its draw doesn't fit its papers and reviewers")
    outcome = draw.outcome if draw else None
    if stored.outcome:
        outcome = _restored(stored.outcome)
    return Project(
        reading=Reading(
            tuple(recognise(stored.sheets, stored.choices)), stored.imported, stored.notes, stored.questions
        ),
        outcome=outcome,
        draw=draw,
        **{name: getattr(stored, name) for name in _AS_THEY_ARE},
    )


def _stored(outcome: Outcome) -> StoredOutcome:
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


def _restored(stored: StoredOutcome) -> Outcome:
    workshop, settings = stored.workshop, stored.settings
    if {stored.similarity.shape, stored.marginals.shape, stored.masses.shape} != {workshop.shape}:
        raise ValueError("its probabilities don't fit its papers and reviewers")
    instance = replace(instance_of(workshop, settings)[0], similarity=stored.similarity)
    instance = instance.with_shared("min_load", stored.min_load).with_shared("max_load", stored.max_load)
    instance = with_second_rule(instance, workshop, settings.rules, settings.randomness.q or 1.0)
    dials = stored.q, stored.perturbation, stored.strength, stored.solver
    plan = Plan(instance, stored.marginals, *dials, lambda: stored.best_quality, stored.masses)
    return Outcome(workshop, settings, Planner(instance), plan, stored.notes, stored.bid_shares)
