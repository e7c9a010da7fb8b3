"""The columns of the chair's files that PeerDesk only carries: shown on the Data step, and exported."""

from collections.abc import Sequence

from peerdesk.model.workshop import Paper, Reviewer


class ExtraColumns:
    def __init__(self, entries: Sequence[Paper | Reviewer]) -> None:
        self.header = list(dict.fromkeys(title for entry in entries for title in _carried(entry)))

    def cells(self, entry: Paper | Reviewer) -> list[str]:
        texts = _carried(entry)
        return [texts.get(title, "") for title in self.header]


def _carried(entry: Paper | Reviewer) -> dict[str, str]:
    link = {"Link": entry.link} if isinstance(entry, Paper) and entry.link else {}
    return link | dict(entry.extras)
