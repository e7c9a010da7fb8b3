"""Under which text `Choices.names` keeps each kind of answer about who is who."""

from collections.abc import Collection

from peerdesk.files.choices import Answers, Naming
from peerdesk.files.identity.register import Sighting

NUMBERS_OF_THE_LIST = "numbers of the list"
"""NEW if the list has been numbered anew, and SAME if each number still means what it did."""


def about_row(row: Sighting) -> str:
    """Which known entry it is. The register takes the answer over, so it is used only once."""
    return " ".join(filter(None, ("row", row.number, row.words, row.row[1:7]))).casefold()


def about_entry(id_: str) -> str:
    """Whether it is merged into another entry."""
    return f"entry {id_}".casefold()


def merges_among(ids: Collection[str], side: str, answers: Answers) -> dict[str, str]:
    """For each entry that is merged into another, the one that stays in the end."""
    into: dict[str, str] = {}
    for id_ in ids if answers else ():
        answer = answers.get((side, about_entry(id_)))
        if answer and answer.naming is Naming.SAME and answer.same_as in ids:
            kept = into.get(answer.same_as, answer.same_as)
            if kept != id_:
                into = {other: kept if target == id_ else target for other, target in into.items()}
                into[id_] = kept
    return into
