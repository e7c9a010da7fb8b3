"""A review round that runs on spreadsheets: what is asked, and what was decided."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from peerdesk.model.reviews import ReviewKey
from peerdesk.model.workshop import IdPair

SCALES = {
    "Accept or reject": ("1 (accept)", "0 (reject)"),
    "5 points": ("5 (strong accept)", "4 (accept)", "3 (borderline)", "2 (reject)", "1 (strong reject)"),
    "-3 to 3": (
        *("3 (strong accept)", "2 (accept)", "1 (weak accept)", "0 (borderline)"),
        *("-1 (weak reject)", "-2 (reject)", "-3 (strong reject)"),
    ),
}
ALL = ""
PlaceKey = tuple[str, str]
"""An accepting decision and a track. Either can be ALL."""
_REJECTS = re.compile(
    r"((\w+[ -])?(reject|declin|refus|unsuccess)\w*|not (accept|select|fund)\w*|no)\s*([(:].*)?",
    re.IGNORECASE,
)
_WAITS = re.compile(r"wait|reserve", re.IGNORECASE)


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
    """All the decisions that do not accept, such as a waiting list too."""
    attaches_sheets: bool | None = None
    """None attaches a sheet to fill in, unless the reviewers answer on a form or a platform."""
    attaches_pdfs: bool = True
    form_link: str = ""
    bid_deadline: str = "the agreed date"
    second_deadline: str = "the agreed date"
    """For extra reviews, for those that are asked for again, and for the discussion."""
    waiting_list: str = ""

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.accept_labels, *self.reject_labels)

    @property
    def usual_rejection(self) -> str:
        """Empty if there are several decisions that do not accept, and none is plainly a rejection."""
        others = [
            each for each in self.reject_labels if each not in self.waiting_labels
        ] or self.reject_labels
        only = others[0] if len(others) == 1 else ""
        return next(filter(self.is_rejection, self.reject_labels), only)

    @property
    def waiting_labels(self) -> tuple[str, ...]:
        """The one that the chair has named, or else those whose words plainly say so."""
        if self.waiting_list in self.reject_labels:
            return (self.waiting_list,)
        return tuple(filter(_WAITS.search, self.reject_labels))

    def is_rejection(self, label: str) -> bool:
        """Only if its words plainly say so. Any other decision gets a letter that just names it."""
        return label in self.reject_labels and bool(_REJECTS.fullmatch(label))


@dataclass(frozen=True)
class Decision:
    label: str = ""
    note: str = ""
    grades: tuple[float, ...] = ()
    """The paper's grades when it was decided, so that a later change shows."""
    meta_review: str = ""
    """For the authors, who never see the note."""


@dataclass(frozen=True)
class Template:
    subject: str
    body: str


@dataclass(frozen=True)
class Rewording:
    """One text of a review, as the chair changed it for the letter. The review itself stays as it is."""

    key: ReviewKey
    part: str
    before: str
    after: str


@dataclass(frozen=True)
class Query:
    """The chair's request that a reviewer look at their review again."""

    question: str
    review: str
    """A digest of the review as it was. Another version answers the request."""


@dataclass(frozen=True)
class Round:
    settings: RoundSettings = field(default_factory=RoundSettings)
    bid_times: Mapping[IdPair, float] = field(default_factory=dict)
    """When the file that gave each collected bid was last changed. Only a newer one replaces it."""
    asked_to_look: frozenset[IdPair] = frozenset()
    """The papers that need bids, each with somebody whom the chair asks for one."""
    decisions: Mapping[str, Decision] = field(default_factory=dict)
    templates: Mapping[str, Template] = field(default_factory=dict)
    places: Mapping[PlaceKey, int] = field(default_factory=dict)
    """The total is in the ranking's settings."""
    agenda_length: int | None = None
    audiences: Mapping[str, bool] = field(default_factory=dict)
    """Whether the authors see a column of prose, by its header, as the chair confirmed it."""
    rewordings: tuple[Rewording, ...] = ()
    approvals: Mapping[str, str] = field(default_factory=dict)
    """By paper, a digest of the letter that the chair approved."""
    pdf_folder: str = ""
    pdf_verdicts: Mapping[str, bool] = field(default_factory=dict)
    """By the digest of a PDF that may name its authors, whether the reviewers get it all the same."""
    extra_columns: frozenset[str] = frozenset()
    """The headers of the files' other columns that go into the exported workbooks."""
    dismissed_concerns: frozenset[tuple[str, str]] = frozenset()
    """Like the approved texts, each is a paper and a digest."""
    queries: Mapping[IdPair, Query] = field(default_factory=dict)
    discussed: frozenset[str] = frozenset()
    """The papers whose reviewers are to see each other's reviews."""
    approved_texts: frozenset[tuple[str, str]] = frozenset()
    """Each text of a review that the chair has approved, in a letter or for a discussion."""
    shown_columns: frozenset[str] = frozenset()
    """The headers of the submissions' columns that the list of decisions and the meeting show."""
    waiting_order: tuple[str, ...] = ()
    settled_withdrawals: frozenset[str] = frozenset()
    """The withdrawn papers whose place the chair has given away, or has left free."""

    def accepts(self, decision: Decision) -> bool:
        return decision.label in self.settings.accept_labels
