"""The chairs, and which of them is in charge of each paper. A chair is known by their place in the list."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

FIRST = 0
"""In charge of the committee, the settings, and every paper that is not handed over."""


@dataclass(frozen=True)
class Chair:
    name: str
    email: str = ""
    affiliation: str = ""


@dataclass(frozen=True)
class Charge:
    chair: int = FIRST
    turn: int = 0
    """How often the paper has changed hands. Of two projects, the one with the higher turn is right."""


@dataclass(frozen=True)
class Chairs:
    people: tuple[Chair, ...] = ()
    own: int = FIRST
    """Whose project this is."""
    charges: Mapping[str, Charge] = field(default_factory=dict)
    """By paper, for those that have changed hands."""
    handing_to: Mapping[str, int] = field(default_factory=dict)
    """By paper, who is to get it with their next copy. The chair's own number keeps it despite a conflict."""
    verdicts: Mapping[tuple[str, int], bool] = field(default_factory=dict)
    """Whether a chair has a conflict with a paper, whatever the search finds."""
    sealed: frozenset[str] = frozenset()
    """The papers of which this project has only the title, the authors and the decision."""
    awaited: frozenset[str] = frozenset()
    """The papers that were handed to this chair in a copy which they have not taken in."""
    sender: int | None = None
    """Set only in a copy."""
    serial: int = 0
    """It grows with each copy that this chair saves, so that an old one can be told."""
    taken: Mapping[int, int] = field(default_factory=dict)
    """By chair, the serial of the newest copy that was taken in."""
    began_as_a_copy: bool = False
    """Then the lists of papers and reviewers come from copies, and never from files."""
    secret: str = ""
    """It joins the seed of the seats that another chair must not know. No copy has it."""

    @property
    def are_several(self) -> bool:
        return len(self.people) > 1

    @property
    def others(self) -> list[int]:
        return [number for number in range(len(self.people)) if number != self.own]

    @property
    def new_ids(self) -> str:
        """How the ids start that this project gives out, so that two chairs never give the same."""
        return "new-" if self.own == FIRST else f"new{self.own + 1}-"

    def charge_of(self, paper: str) -> Charge:
        return self.charges.get(paper, _NEVER_HANDED_OVER)

    def is_anothers(self, paper: str) -> bool:
        return self.charge_of(paper).chair != self.own

    def who_has(self, paper: str) -> str:
        """The name of the other chair who is in charge of it. Empty for one's own."""
        return self.people[self.charge_of(paper).chair].name if self.is_anothers(paper) else ""


_NEVER_HANDED_OVER = Charge()


def is_from_a_co_chair(id_: str) -> bool:
    """Whether it is one of the `new_ids` of any chair but the first."""
    return bool(re.fullmatch(r"new\d-\d+", id_))
