"""Every paper or person that a project has seen, each with an id that never changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from peerdesk.model.workshop import AnyEntry, Paper, Reviewer, name_of


@dataclass(frozen=True)
class Sighting:
    """What one download said about a paper or a person."""

    entry: Paper | Reviewer
    """Its id is the file's, or empty."""
    times: tuple[str, ...] = ()
    """When its answers to a form were sent."""
    file: str = ""
    row: str = ""
    """The key of its row in a list. Empty if it was only met in another table."""

    @property
    def name(self) -> str:
        """A table may call a paper by its title alone, and a person by their name."""
        return name_of(self.entry) or (self.entry.id if is_a_name(self.entry) else "")

    @property
    def number(self) -> str:
        id_ = self.entry.id
        return "" if "@" in id_ or id_ == self.name else id_

    @property
    def people(self) -> tuple[str, ...]:
        """A paper's authors and their addresses, or a person's address."""
        if isinstance(self.entry, Paper):
            return *self.entry.authors, *self.entry.author_emails
        return (self.entry.address,) if self.entry.address else ()

    @property
    def words(self) -> str:
        """For the chair, such as "A title, by Ann Lee"."""
        if isinstance(self.entry, Paper):
            return ", by ".join(filter(None, (self.name or self.number, *self.people[:1])))
        return ", ".join(filter(None, (self.name or self.number, *self.people)))


def is_a_name(entry: AnyEntry) -> bool:
    """Whether its id is a title or a name. Case matters in ids such as OpenReview's, but not in these."""
    if isinstance(entry, Paper):
        return " " in entry.id
    return not (any(map(str.isdigit, entry.id)) or entry.id.startswith("~") or "@" in entry.id)


class Presence(Enum):
    IN_THE_FILES = "in the files"
    GONE = "gone"
    """A later download lacks it, so it counts as withdrawn."""
    SET_ASIDE = "set aside"
    """The chair left out its row or removed its file, before anything was done with it."""
    BY_HAND = "by hand"


@dataclass(frozen=True)
class Known:
    id: str
    sightings: tuple[Sighting, ...]
    """Oldest first: one for each title, name or address that it has had."""
    presence: Presence = Presence.IN_THE_FILES
    is_provisional: bool = False
    """It is new in the last reading, and may still turn out to come from a wrong guess about a table."""

    @property
    def latest(self) -> Sighting:
        return self.sightings[-1]

    @property
    def names(self) -> list[str]:
        """All the titles, or names and addresses, that it has had. The latest come first."""
        names = []
        for each in reversed(self.sightings):
            names += [each.name] if isinstance(each.entry, Paper) else [each.name, *each.people]
        return list(dict.fromkeys(filter(None, names)))


@dataclass(frozen=True)
class Register:
    """Of the papers, or of the reviewers."""

    entries: tuple[Known, ...] = ()
    numberings: tuple[Mapping[str, str], ...] = ()
    """From a file's id to ours, once for each time that the list has been numbered otherwise."""
    worked_on: frozenset[str] = field(default=frozenset(), metadata={"is_stored": False})
    """The ids on which something of the chair's hangs, such as a seat or a decision."""
    reviewed: frozenset[str] = field(default=frozenset(), metadata={"is_stored": False})
