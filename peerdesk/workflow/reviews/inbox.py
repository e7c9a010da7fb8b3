"""What became of every returned sheet, and those that still wait for an answer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from peerdesk.files.choices import Choices
from peerdesk.files.notices import Notice
from peerdesk.files.sheet import Sheet
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import IdPair


class ArrivalState(Enum):
    REFUSED = "not taken"
    ASKED = "asked about"
    TAKEN = "taken"
    UNCHANGED = "unchanged"
    DOWNLOAD = "download"
    """Of a form or a platform. It is opened instead, so that a later download can take its place."""


_FATES = {
    ArrivalState.TAKEN: "PeerDesk took in {}.",
    ArrivalState.UNCHANGED: "There was nothing new in {}.",
    ArrivalState.ASKED: "PeerDesk has questions about {}.",
    ArrivalState.REFUSED: "PeerDesk could not use {}.",
    ArrivalState.DOWNLOAD: "PeerDesk opens {} from a form or a platform with your other files.",
}


@dataclass(frozen=True)
class Arrival:
    time: str
    file: str
    state: ArrivalState
    outcome: str
    is_to_pass_on: bool = field(default=False, metadata={"is_stored": False})
    """It is about another chair's paper too. A log that said so would tell who reviews that paper."""


@dataclass(frozen=True)
class WaitingFile:
    """Its cells are kept, so that the chair can answer after the file is gone."""

    name: str
    time: float
    sheets: tuple[Sheet, ...]
    questions: tuple[Notice, ...]
    pairs: frozenset[IdPair]
    """All that it says something about."""
    in_question: frozenset[IdPair]
    """The reviews whose grade waits for an answer. Nobody is reminded of these."""


@dataclass(frozen=True)
class Inbox:
    log: tuple[Arrival, ...] = ()
    waiting: Mapping[str, WaitingFile] = field(default_factory=dict)
    """Like the answers, by a digest of the file's cells."""
    answers: Mapping[str, Choices] = field(default_factory=dict)

    @property
    def questions(self) -> list[Notice]:
        return [question for file in self.waiting.values() for question in file.questions]


def arrivals_in_words(arrivals: Sequence[Arrival]) -> str:
    if not arrivals:
        return "No sheet was found there."
    counts = Counter(each.state for each in arrivals)
    sentences = [
        words.format(counted(counts[state], "file")) for state, words in _FATES.items() if counts[state]
    ]
    if files := [each.file for each in arrivals if each.is_to_pass_on]:
        sentences.append(
            f"It has left out your co-chair's papers in {listed(files, 4)}. Do not forward a file, since "
            "it may show who reviews their own paper. They can ask for those reviews with a reminder."
        )
    return " ".join(sentences)
