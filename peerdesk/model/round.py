"""A review round that runs on spreadsheets: what is asked, what came back, and what was decided."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from peerdesk.model.reviews import Review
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
    grades: tuple[str, ...] = SCALES["5 points"]
    criteria: tuple[str, ...] = ()
    accept_labels: tuple[str, ...] = ("Accept",)
    reject_labels: tuple[str, ...] = ("Reject",)


@dataclass(frozen=True)
class Decision:
    label: str = ""
    is_accept: bool = False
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
    returned: Mapping[IdPair, Review] = field(default_factory=dict)
    file_times: Mapping[tuple[str, IdPair], float] = field(default_factory=dict)
    """When the file that gave each "bid" or "review" was last changed. Only a newer one replaces it."""
    unassigned: frozenset[IdPair] = frozenset()
    """Returned reviews of a paper that was not that reviewer's."""
    admitted: frozenset[IdPair] = frozenset()
    """Held reviews that the chair lets count."""
    excluded: Mapping[IdPair, str] = field(default_factory=dict)
    decisions: Mapping[str, Decision] = field(default_factory=dict)
    templates: Mapping[str, Template] = field(default_factory=dict)

    def status_of(self, ids: IdPair, is_conflict: bool) -> str:
        """Why a review doesn't count, or empty if it does."""
        if ids in self.excluded:
            return f"excluded: {self.excluded[ids]}"
        if ids not in self.returned or ids in self.admitted:
            return ""
        return "held: a conflict" if is_conflict else "held: not assigned" * (ids in self.unassigned)
