"""The project: one immutable value that holds everything the chair has opened, chosen and computed."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any

from peerdesk.files.choices import Choices
from peerdesk.files.reading import Reading
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.chairs import Chairs
from peerdesk.model.derived import Derived
from peerdesk.model.edits import Edits
from peerdesk.model.evidence import Detection, Embeddings
from peerdesk.model.ledger import Ledger, Status
from peerdesk.model.mail import Dispatch
from peerdesk.model.reviews import RankingSettings, Review
from peerdesk.model.round import Round
from peerdesk.model.settings import Settings
from peerdesk.model.wording import time_stamp
from peerdesk.model.workshop import Bid, IdPair, Workshop
from peerdesk.workflow.data.assembling import assemble_workshop
from peerdesk.workflow.reviews.inbox import Inbox
from peerdesk.workflow.reviews.review_status import Standing, standings_of

if TYPE_CHECKING:
    from peerdesk.assign.plan import Plan
    from peerdesk.assign.planner import Planner


class SeatOrigin(Enum):
    DRAWN = "drawn"
    KEPT = "kept"
    BY_HAND = "by hand"
    OVER_LOAD = "over the load"
    """The chair agreed to it, although it took the reviewer over their maximum."""
    REPAIRED = "repair"
    ON_TOP = "on top"
    """Drawn after the rest, for a paper with which a chair has a conflict."""
    EXTRA = "extra"
    """One more review than the paper needs, asked for in the second look."""
    EXTRA_OVER_LOAD = "extra, over the load"

    @property
    def is_extra(self) -> bool:
        return self in (SeatOrigin.EXTRA, SeatOrigin.EXTRA_OVER_LOAD)

    @property
    def is_over_the_load(self) -> bool:
        return self in (SeatOrigin.OVER_LOAD, SeatOrigin.EXTRA_OVER_LOAD)


class LeadRule(Enum):
    NONE = "none"
    PANEL = "panel"
    SENIOR = "senior"


class Export(Enum):
    """What others rely on once it has left PeerDesk."""

    PANELS = "panels"
    """As a platform's upload file, and so are the decisions."""
    DECISIONS = "decisions"


@dataclass(frozen=True)
class Reserve:
    """Who would step in for a reviewer who drops out."""

    reviewer: str
    keeps_q: bool


@dataclass(frozen=True)
class Merge:
    """One paper or reviewer that became part of another."""

    side: str
    id: str
    into: str
    moved: Mapping[str, tuple[IdPair, ...]] = field(default_factory=dict)
    """The pairs whose seat, review or the like went along, so that each can go back."""
    typed_before: Mapping[str, Any] = field(default_factory=dict)
    """What the chair had typed about the one that stays."""

    def moved_pair(self, ids: IdPair) -> IdPair:
        if self.side == "paper":
            return (self.into, ids[1]) if ids[0] == self.id else ids
        return (ids[0], self.into) if ids[1] == self.id else ids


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

    @cached_property
    def lifts_a_refusal(self) -> bool:
        """Saved chances may rest on a fit that is higher than a bid of "no" allows."""
        fits = self.plan.instance.similarity[self.workshop.bid_mask(Bid.NO)]
        return bool(self.settings.weights.bids and (fits > self.settings.bid_values.no).any())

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
        return cls(time_stamp(), title, news)

    @property
    def details(self) -> str:
        return "\n".join(f"{who}: {what}" for who, what in self.news)


_UNDONE = " (undone)"


@dataclass(frozen=True, eq=False)
class Project:
    reading: Reading = field(default_factory=Reading)
    choices: Choices = field(default_factory=Choices)
    edits: Edits = field(default_factory=Edits)
    merges: tuple[Merge, ...] = ()
    detection: Detection = field(default_factory=Detection)
    embeddings: Embeddings | None = None
    ledger: Ledger = field(default_factory=Ledger)
    settings: Settings = field(default_factory=Settings)
    outcome: Outcome | None = None
    draw: Draw | None = None
    seats: Mapping[IdPair, SeatOrigin] = field(default_factory=dict)
    """The panels as they stand, each pair with its origin."""
    lead_rule: LeadRule = LeadRule.NONE
    leads: Mapping[str, str] = field(default_factory=dict)
    """Each paper's lead, by their ids."""
    reserves: Mapping[str, Reserve] = field(default_factory=dict)
    """By paper. They are kept, so that a repair asks the very people that an export named."""
    draws: tuple[Event, ...] = ()
    """Every draw ever made. Undo leaves this alone, since drawing until one pleases voids the cap Q."""
    events: tuple[Event, ...] = ()
    ranking_settings: RankingSettings = field(default_factory=RankingSettings)
    round: Round = field(default_factory=Round)
    inbox: Inbox = field(default_factory=Inbox)
    exports: Mapping[Export, Mapping[str, str]] = field(default_factory=dict)
    """By paper, a fingerprint of what each said when it was last written. Undo leaves this alone too."""
    sent: Mapping[str, Dispatch] = field(default_factory=dict)
    """By their ids, oldest first. Undo leaves this alone too."""
    uid: str = field(default_factory=lambda: secrets.token_hex(6))
    """Every copy of a project has the same, and no other project has it."""
    is_demo: bool = False
    chairs: Chairs = field(default_factory=Chairs)
    received: Workshop = field(default_factory=Workshop)
    """The papers that have changed hands, as they were then. They take the place of what the files say."""
    # `replace` hands these on, so that an edit to something else doesn't compute them again.
    _workshop: Derived[Workshop] | None = field(default=None, repr=False)
    _standings: Derived[tuple[Standing, ...]] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        data = self.reading.workshop, self.edits, self.detection
        workshop = Derived(assemble_workshop, *data, self.embeddings, self.ledger.excluded, self.chairs)
        workshop = workshop.or_same(self._workshop)
        standings = Derived(_standings_in, self.ledger, workshop, *data, self.chairs).or_same(self._standings)
        object.__setattr__(self, "_workshop", workshop)
        object.__setattr__(self, "_standings", standings)

    @property
    def workshop(self) -> Workshop:
        assert self._workshop is not None
        return self._workshop.value

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Every review of the workshop's papers, with whether it counts."""
        assert self._standings is not None
        return self._standings.value

    @property
    def reviews(self) -> tuple[Review, ...]:
        """Those that count. No other may reach a ranking or a letter."""
        return tuple(each.review for each in self.standings if each.status is Status.COUNTS)

    @property
    def seats_in_force(self) -> dict[IdPair, SeatOrigin]:
        """A withdrawn paper keeps its seats, but only for the case that the chair takes it back."""
        withdrawn = self.workshop.withdrawn
        return {ids: origin for ids, origin in self.seats.items() if ids[0] not in withdrawn}

    @property
    def leads_in_force(self) -> dict[str, str]:
        return {paper: lead for paper, lead in self.leads.items() if paper not in self.workshop.withdrawn}

    @property
    def draw_number(self) -> int:
        """Of the present panels. After an undo, they are not those of the last draw."""
        ending = f"with the seed {self.draw.seed}" if self.draw else "no seed"
        numbers = (number for number, each in enumerate(self.draws, 1) if each.title.endswith(ending))
        return max(numbers, default=1)

    def with_draws_of(self, later: "Project") -> "Project":
        """After an undo. The later draws still count, but there is nothing to tell anybody about them."""
        undone = (
            Event(each.time, each.title.removesuffix(_UNDONE) + _UNDONE)
            for each in later.draws[len(self.draws) :]
        )
        return replace(self, draws=(*self.draws, *undone))

    @property
    def history(self) -> list[Event]:
        return sorted([*self.draws, *self.events], key=lambda event: event.time)

    @property
    def is_drawn(self) -> bool:
        """From the chances that the present data and settings give."""
        draw, outcome = self.draw, self.outcome
        if draw is None:
            return False
        is_same_plan = outcome is not None and outcome.plan is draw.outcome.plan
        return self.is_current(outcome if is_same_plan else draw.outcome)

    def is_current(self, outcome: Outcome | None) -> bool:
        return (
            outcome is not None
            and outcome.settings == self.settings
            and outcome.workshop.fingerprint == self.workshop.fingerprint
            and not outcome.lifts_a_refusal
        )


def _standings_in(
    ledger: Ledger,
    current: Derived[Workshop],
    imported: Workshop,
    edits: Edits,
    detection: Detection,
    chairs: Chairs,
) -> tuple[Standing, ...]:
    workshop = current.value
    if any(entry.review.reviewer in workshop.former_reviewers for entry in ledger.entries):
        # Removing a reviewer must not clear their reviews of a conflict.
        people = replace(edits.reviewers, removed=frozenset(), restored=frozenset(workshop.former_reviewers))
        workshop = assemble_workshop(imported, replace(edits, reviewers=people), detection, None, (), chairs)
    gone = {each.id for each in imported.reviewers if each.identity.is_gone} - edits.reviewers.restored
    return standings_of(ledger, workshop, gone)
