"""Collects the problems and notes of one import, so that the chair sees them all at once."""

from collections.abc import Callable
from typing import TypeVar

from peerdesk.files.recognition.layout import Record
from peerdesk.files.values import BadValue
from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem
from peerdesk.model.wording import quoted

MOST_PROBLEMS = 2000

T = TypeVar("T")


class TooManyProblems(InputError):
    """Reading on would only take time."""


class Findings:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        self._faulted: set[Place] = set()

    def problem(self, message: str, place: Place | None) -> None:
        """Record a problem. A cell gets only its first, which is the cause of any others."""
        if place is not None and place.column is not None:
            if place in self._faulted:
                return
            self._faulted.add(place)
        self.problems.append(Problem(message, place))
        if len(self.problems) >= MOST_PROBLEMS:
            self.problems.append(Problem(f"Reading stopped after {MOST_PROBLEMS:,} problems."))
            raise TooManyProblems(self.problems)

    def note(self, message: str, place: Place | None = None) -> None:
        if len(self.notes) < MOST_PROBLEMS:
            self.notes.append(Problem(message, place))

    def parsed(self, parse: Callable[[str], T], text: str, place: Place) -> T | None:
        """The cell's value; None if it is bad, which is recorded."""
        try:
            return parse(text)
        except BadValue as error:
            self.problem(f"{quoted(text)} {error}.", place)
            return None

    def field(self, parse: Callable[[str], T], record: Record, role: str) -> T | None:
        """As `parsed`; None also for an empty cell."""
        text = record.text(role)
        return self.parsed(parse, text, record.place(role)) if text else None
