"""The project: one immutable value that holds everything the chair has opened, chosen and computed."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from peerdesk.files.choices import Choices
from peerdesk.files.reading import Reading
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.edits import Edits
from peerdesk.model.reviews import RankingSettings
from peerdesk.model.settings import Settings
from peerdesk.model.workshop import Workshop

if TYPE_CHECKING:
    from peerdesk.assign.plan import Plan
    from peerdesk.assign.planner import Planner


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
    number: int = 1
    """Counts the draws made in this project, since drawing until one pleases voids the cap Q."""


@dataclass(frozen=True, eq=False)
class Project:
    reading: Reading = field(default_factory=Reading)
    choices: Choices = field(default_factory=Choices)
    edits: Edits = field(default_factory=Edits)
    workshop: Workshop = field(default_factory=Workshop)
    """The reading with the edits applied."""
    settings: Settings = field(default_factory=Settings)
    outcome: Outcome | None = None
    draw: Draw | None = None
    ranking_settings: RankingSettings = field(default_factory=RankingSettings)
    scale_confirmed: bool = False
    is_demo: bool = False

    def is_current(self, outcome: Outcome | None) -> bool:
        return (
            outcome is not None
            and outcome.settings == self.settings
            and outcome.workshop.fingerprint == self.workshop.fingerprint
        )
