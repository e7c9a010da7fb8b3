"""The project: one immutable value that holds everything the chair has opened, chosen and computed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from peerdesk.evidence.conflicts import detect_conflicts
from peerdesk.files.choices import Choices
from peerdesk.files.grades import scale_of_labels
from peerdesk.files.reading import Reading
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.edits import Edits
from peerdesk.model.evidence import Detection, Embeddings
from peerdesk.model.reviews import RankingSettings, Review
from peerdesk.model.round import Round
from peerdesk.model.settings import Settings
from peerdesk.model.workshop import IdPair, Paper, Workshop

if TYPE_CHECKING:
    from peerdesk.assign.plan import Plan
    from peerdesk.assign.planner import Planner

DRAWN, KEPT, BY_HAND, REPAIRED = "drawn", "kept", "by hand", "repair"


@dataclass(frozen=True, eq=False)
class Outcome:
    """A plan, with the data and settings that it was made from."""

    workshop: Workshop
    settings: Settings
    planner: "Planner"
    plan: "Plan"
    notes: tuple[str, ...] = ()
    bid_shares: tuple[Floats, Floats] | None = None
    """The expected share of the reviews with each `Bid`: under this plan, and under best match."""
    others: "tuple[tuple[str, Plan], ...]" = ()
    """The other methods' plans, for comparison, once they have been solved."""
    lowest_q: float | None = None
    """Below this Q no assignment exists. It is found along with `others`."""

    @property
    def method(self) -> str:
        return self.settings.randomness.method

    @property
    def plans(self) -> "dict[str, Plan]":
        return {self.method: self.plan, **dict(self.others)}


@dataclass(frozen=True, eq=False)
class Draw:
    outcome: Outcome
    seed: str
    chosen: Bools


@dataclass(frozen=True)
class Event:
    time: str
    title: str
    news: tuple[tuple[str, str], ...] = ()
    """Who must be told what."""

    @classmethod
    def now(cls, title: str, news: tuple[tuple[str, str], ...] = ()) -> "Event":
        return cls(datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S UTC"), title, news)

    @property
    def details(self) -> str:
        return "\n".join(f"{who}: {what}" for who, what in self.news)


@dataclass(frozen=True, eq=False)
class Project:
    reading: Reading = field(default_factory=Reading)
    choices: Choices = field(default_factory=Choices)
    edits: Edits = field(default_factory=Edits)
    detection: Detection = field(default_factory=Detection)
    embeddings: Embeddings | None = None
    workshop: Workshop = field(default_factory=Workshop)
    """Follows from the fields above: see `rebuilt`."""
    settings: Settings = field(default_factory=Settings)
    outcome: Outcome | None = None
    draw: Draw | None = None
    seats: Mapping[IdPair, str] = field(default_factory=dict)
    """The panels as they stand, each pair with its origin."""
    draws: tuple[Event, ...] = ()
    """Every draw ever made. Undo leaves this alone, since drawing until one pleases voids the cap Q."""
    events: tuple[Event, ...] = ()
    ranking_settings: RankingSettings = field(default_factory=RankingSettings)
    scale_confirmed: bool = False
    round: Round = field(default_factory=Round)
    is_demo: bool = False

    @property
    def history(self) -> list[Event]:
        return sorted([*self.draws, *self.events], key=lambda event: event.time)

    def all_reviews(self, papers: Iterable[Paper]) -> list[Review]:
        """Those of these papers, counting or not. A returned sheet replaces an opened file's review."""
        ids, returned = {paper.id for paper in papers}, self.round.returned
        opened = [
            each for each in self.reading.workshop.reviews if (each.paper, each.reviewer) not in returned
        ]
        return [review for review in (*opened, *returned.values()) if review.paper in ids]

    def is_current(self, outcome: Outcome | None) -> bool:
        return (
            outcome is not None
            and outcome.settings == self.settings
            and outcome.workshop.fingerprint == self.workshop.fingerprint
        )


def rebuilt(project: Project) -> Project:
    """With its workshop made afresh: the files, then the chair's edits, then the conflicts that follow."""
    workshop = project.edits.applied_to(project.reading.workshop)
    found = detect_conflicts(workshop, project.detection)
    standing = {
        pair: why for pair, why in found.items() if workshop.ids_of(pair) not in project.detection.dismissed
    }
    conflicts = {**standing, **workshop.conflicts}

    def counts(review: Review) -> bool:
        ids = review.paper, review.reviewer
        return not project.round.status_of(ids, workshop.pair_of(ids) in conflicts)

    reviews = tuple(filter(counts, project.all_reviews(workshop.papers)))
    scale = scale_of_labels(project.round.settings.grades) if project.round.returned else workshop.scale
    return replace(
        project,
        workshop=replace(
            workshop, conflicts=conflicts, embeddings=project.embeddings, reviews=reviews, scale=scale
        ),
    )
