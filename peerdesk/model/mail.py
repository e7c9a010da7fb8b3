"""The record of the messages that have left PeerDesk."""

from dataclasses import dataclass
from enum import Enum

REMINDED_TO_BID = (("bid", ""),)
"""What a reminder tells before the draw."""


class Kind(Enum):
    BIDS = "bids"
    ASSIGNMENT = "assignment"
    """An invitation to review, or a later change of somebody's papers."""
    REMINDER = "reminder"
    QUERY = "second look"
    """It asks a reviewer to look at their own review again."""
    DISCUSSION = "discussion"
    LETTER = "letter"

    @property
    def side(self) -> str:
        """What a message of this kind is about."""
        return "paper" if self is Kind.LETTER else "reviewer"

    @property
    def is_a_second_look(self) -> bool:
        return self in (Kind.QUERY, Kind.DISCUSSION)


class Fate(Enum):
    SENT = "sent"
    PERHAPS_SENT = "perhaps sent"
    NOT_SENT = "not sent"


@dataclass(frozen=True)
class Dispatch:
    """One message that was sent, or that PeerDesk tried to send."""

    id: str
    kind: Kind
    about: str
    """The id of a letter's paper. For any other message, the reviewer's."""
    told: tuple[tuple[str, str], ...]
    """What its recipients know once they have it. Another message is due when that changes."""
    to: tuple[str, ...]
    subject: str
    body: str
    fate: Fate
    time: str
    remark: str = ""
    is_reopened: bool = False
    """The chair has asked for the message again."""
    revision: int = 0
    """Of two records with one id, the one with the higher revision holds."""
