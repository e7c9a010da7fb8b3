"""One way of reading a sheet, with the evidence for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from peerdesk.files.mapping import PERSON_ROLES
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.headers import FIRST_HEADERS, plain_role
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.profile import Profile
from peerdesk.files.read.forms import is_time
from peerdesk.files.values import words_of

NAMING_A_PERSON = frozenset(PERSON_ROLES) - {"first_name"}


@dataclass(frozen=True)
class Candidate:
    layout: Layout
    points: float


@dataclass(frozen=True, eq=False)
class Columns:
    """A sheet's columns, on the assumption that its header is in `row`."""

    context: Context
    row: int
    profiles: Sequence[Profile]
    meanings: Sequence[str]

    def meaning(self, column: Profile) -> str:
        return self.meanings[column.index]

    def having(self, *meanings: str) -> list[Profile]:
        """In the order of the meanings."""
        return [
            each for meaning in meanings for each in self.profiles if self.meanings[each.index] == meaning
        ]

    def has(self, *meanings: str) -> bool:
        return any(meaning in self.meanings for meaning in meanings)

    @cached_property
    def is_form(self) -> bool:
        """Answers to a form, a row each, with the time of answering."""
        if any(words_of(each.header) in FIRST_HEADERS for each in self.profiles[:2]):
            return True
        # Further right, a time stamp may also belong to a plain table of ids.
        has_ids = any(plain_role(each.header) in ("paper", "reviewer", "id") for each in self.profiles)
        if not has_ids and any(words_of(each.header) == "timestamp" for each in self.profiles):
            return True
        # In other languages, only the first column's contents say so.
        return bool(self.profiles) and self.profiles[0].mostly(
            lambda text: is_time(text) and text.count(":") > 1
        )

    @property
    def of_no_interest(self) -> frozenset[int]:
        """Columns that need no note if they are not used."""
        columns = self.having("time", "statistic")
        if self.is_form:
            columns += [each for each in self.profiles if each.is_empty or plain_role(each.header) == "id"]
        return frozenset(each.index for each in columns)


def points_for(facts: Mapping[str, object], weights: Mapping[str, float]) -> float:
    return sum(weight for fact, weight in weights.items() if facts.get(fact))
