"""The failures that reach a user as plain words."""

from collections.abc import Iterable
from dataclasses import dataclass

from peerdesk.model.problems import Problem

MOST_PROBLEMS_IN_TEXT = 100


class PeerDeskError(Exception):
    """A failure whose text is fit to show."""


class InputError(PeerDeskError, ValueError):
    """A file, a flag or an argument can't be used."""

    def __init__(self, problems: str | Problem | Iterable[Problem]) -> None:
        if isinstance(problems, str):
            problems = Problem(problems)
        self.problems = (problems,) if isinstance(problems, Problem) else tuple(problems)
        lines = [str(problem) for problem in self.problems[:MOST_PROBLEMS_IN_TEXT]]
        if len(self.problems) > len(lines):
            lines.append(f"… and {len(self.problems) - len(lines):,} more.")
        super().__init__("\n".join(lines))


@dataclass(frozen=True)
class Fix:
    """One change to one setting, already tried and known to make the request possible."""

    setting: str
    value: float
    label: str


class InfeasibleError(PeerDeskError):
    """No assignment meets the request."""

    def __init__(self, message: str, fixes: Iterable[Fix] = ()) -> None:
        self.fixes = tuple(fixes)
        super().__init__(message)


class SolverError(PeerDeskError):
    """An assignment exists, but no solver gave an answer that passed the check."""


class Cancelled(Exception):
    """The work was cancelled; nobody is waiting for its result."""
