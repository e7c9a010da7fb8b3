"""Text to be read in a pane. It is plain, and only its kind says how it looks."""

from dataclasses import dataclass
from enum import Enum, auto


class Style(Enum):
    PLAIN = auto()
    HEADING = auto()
    STRONG = auto()
    MUTED = auto()
    ALERT = auto()


@dataclass(frozen=True)
class Part:
    text: str
    style: Style = Style.PLAIN
