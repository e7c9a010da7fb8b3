"""A review round that runs on spreadsheets: what is asked, and what was decided."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from peerdesk.model.workshop import IdPair

SCALES = {
    "Accept or reject": ("1 (accept)", "0 (reject)"),
    "5 points": ("5 (strong accept)", "4 (accept)", "3 (borderline)", "2 (reject)", "1 (strong reject)"),
    "-3 to 3": (
        *("3 (strong accept)", "2 (accept)", "1 (weak accept)", "0 (borderline)"),
        *("-1 (weak reject)", "-2 (reject)", "-3 (strong reject)"),
    ),
}


@dataclass(frozen=True)
class RoundSettings:
    workshop: str = "our workshop"
    chair: str = "The chairs"
    chair_email: str = ""
    deadline: str = "the agreed date"
    double_blind: bool = True
    criteria: tuple[str, ...] = ()
    accept_labels: tuple[str, ...] = ("Accept",)
    reject_labels: tuple[str, ...] = ("Reject",)


@dataclass(frozen=True)
class Decision:
    label: str = ""
    note: str = ""
    grades: tuple[float, ...] = ()
    """The paper's grades when it was decided, so that a later change shows."""


@dataclass(frozen=True)
class Template:
    subject: str
    body: str


@dataclass(frozen=True)
class Round:
    settings: RoundSettings = field(default_factory=RoundSettings)
    bid_times: Mapping[IdPair, float] = field(default_factory=dict)
    """When the file that gave each collected bid was last changed. Only a newer one replaces it."""
    decisions: Mapping[str, Decision] = field(default_factory=dict)
    templates: Mapping[str, Template] = field(default_factory=dict)

    def accepts(self, decision: Decision) -> bool:
        return decision.label in self.settings.accept_labels
