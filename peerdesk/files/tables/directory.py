"""The papers or the reviewers met so far, and how a cell's text finds one of them."""

import difflib
import re
from collections import defaultdict

from peerdesk.files.tables.findings import Findings
from peerdesk.files.values import words_of
from peerdesk.model.problems import Place
from peerdesk.model.wording import listed, quoted

_WHOLE_WITH_ZEROS = re.compile(r"(0|[1-9]\d*)[.,]0{1,2}")
_MOST_SUGGESTIONS = 50


def id_key(text: str) -> str:
    """Ids match exactly, except that 7.0 is 7 and an email address has no case."""
    if whole := _WHOLE_WITH_ZEROS.fullmatch(text):
        return whole[1]
    return text.casefold() if "@" in text else " ".join(text.split())


def name_key(text: str) -> str:
    """Names match in any case, and as "Last, First". Anything looser is only a suggestion."""
    last, _, first = text.partition(",")
    return " ".join(f"{first} {last}".casefold().split())


class Directory:
    def __init__(self, noun: str, findings: Findings) -> None:
        self.noun = noun
        self.places: list[Place] = []
        self.closed_by = ""
        """Once set, the source that lists them all; any other id is then unknown."""
        self.left_out: dict[str, str] = {}
        self._ids: list[str] = []
        self._findings = findings
        self._by_id: dict[str, int] = {}
        self._by_alias: dict[str, set[int]] = defaultdict(set)
        self._by_lower_case: dict[str, str] = {}
        self._found: dict[str, int] = {}
        self._suggestions: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._ids)

    @property
    def ids(self) -> list[str]:
        """As written; but where all are whole numbers, without the .0 that a spreadsheet may have added."""
        keys = [id_key(text) for text in self._ids]
        return keys if all(key.isdigit() for key in keys) else list(self._ids)

    def position(self, text: str) -> int | None:
        return self._by_id.get(id_key(text))

    def knows(self, text: str) -> bool:
        return (
            self.position(text) is not None
            or name_key(text) in self._by_alias
            or id_key(text) in self.left_out
        )

    def leave_out(self, text: str) -> None:
        """For a withdrawn paper, say: whatever other tables say about it is passed over."""
        self.left_out[id_key(text)] = text

    def alias_from_elsewhere(self, text: str, place: Place) -> int | None:
        matches = self._by_alias.get(name_key(text), ())
        elsewhere = [
            m for m in matches if (self.places[m].file, self.places[m].sheet) != (place.file, place.sheet)
        ]
        return elsewhere[0] if len(elsewhere) == 1 else None

    def add(self, text: str, place: Place) -> int:
        self._by_id[id_key(text)] = len(self._ids)
        self._ids.append(" ".join(text.split()))
        self.places.append(place)
        return len(self._ids) - 1

    def add_aliases(self, position: int, *aliases: str) -> None:
        for alias in filter(None, aliases):
            self._by_alias[name_key(alias)].add(position)

    def find(self, text: str, place: Place) -> int | None:
        """The position of this paper or reviewer, who is added if the directory is still open."""
        position = self._found.get(text)
        if position is None and (position := self._look_up(text, place)) is not None:
            self._found[text] = position
        return position

    def note_look_alikes(self) -> None:
        """Point out ids that differ only in case, accents, punctuation or leading zeros."""
        first_with: dict[str, str] = {}
        for text, place in zip(self._ids, self.places, strict=True):
            twin = first_with.setdefault(_loose_key(text), text)
            if twin != text:
                self._findings.note(
                    f"{quoted(text)} and {quoted(twin)} were read as two {self.noun}s. "
                    "If they are one, spell them alike.",
                    place,
                )

    def _look_up(self, text: str, place: Place) -> int | None:
        if not text:
            self._findings.problem(f"The {self.noun} is missing here.", place)
            return None
        if (position := self.position(text)) is not None:
            return position
        if id_key(text) in self.left_out:
            return None
        matches = sorted(self._by_alias.get(name_key(text), ()))
        if len(matches) == 1:
            return matches[0]
        if matches:
            names = listed((self._ids[match] for match in matches), last="or")
            self._findings.problem(f"{quoted(text)} could be {self.noun} {names}. Use the id here.", place)
        elif not self.closed_by:
            # OpenReview's ids, which start with ~, are the only names of people in which case matters.
            twin = self._by_lower_case.setdefault(text.casefold(), text)
            if twin != text and self.noun == "reviewer" and not text.startswith("~"):
                self._findings.problem(
                    f"Is {quoted(text)} the reviewer {quoted(twin)}? Spell them alike.", place
                )
            return self.add(text, place)
        else:
            advice = self._suggestion(text) or "Correct it, or add it there."
            self._findings.problem(
                f"There is no {self.noun} {quoted(text)} in {self.closed_by}. {advice}", place
            )
        return None

    def _suggestion(self, text: str) -> str:
        if text not in self._suggestions and len(self._suggestions) < _MOST_SUGGESTIONS:
            spellings = {_loose_key(alias): self._ids[min(found)] for alias, found in self._by_alias.items()}
            spellings |= {_loose_key(known): known for known in self._ids}
            close = difflib.get_close_matches(_loose_key(text[:200]), spellings, n=1, cutoff=0.85)
            self._suggestions[text] = f"Did you mean {quoted(spellings[close[0]])}?" if close else ""
        return self._suggestions.get(text, "")


def _loose_key(text: str) -> str:
    words = words_of(text).split()
    return re.sub(r"(?<!\d)0+(?=\d)", "", "".join(words if any(map(str.isdigit, text)) else sorted(words)))
