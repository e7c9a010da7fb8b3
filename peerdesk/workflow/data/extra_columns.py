"""The columns of the files that PeerDesk has no use for. The chair chooses those that are exported."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from peerdesk.model.workshop import AnyEntry, Paper
from peerdesk.workflow.project import Project

_LINK = "Link"


class ExtraColumns:
    def __init__(self, entries: Sequence[AnyEntry], chosen: Container[str] | None = None) -> None:
        """None chooses them all. A paper's link always goes along."""
        has_links = any(isinstance(entry, Paper) and entry.link for entry in entries)
        headers = [header for header in extra_headers(entries) if chosen is None or header in chosen]
        self.header = list(dict.fromkeys([_LINK, *headers] if has_links else headers))

    def cells(self, entry: AnyEntry) -> list[str]:
        texts = {_LINK: entry.link if isinstance(entry, Paper) else "", **dict(entry.extras)}
        return [texts.get(title, "") for title in self.header]


def extra_headers(entries: Sequence[AnyEntry]) -> list[str]:
    return list(dict.fromkeys(header for entry in entries for header, _ in entry.extras))


def choose_extra_columns(project: Project, ticks: Mapping[str, bool]) -> Project:
    chosen = project.round.extra_columns.difference(ticks).union(filter(ticks.get, ticks))
    if chosen == project.round.extra_columns:
        return project
    return replace(project, round=replace(project.round, extra_columns=chosen))
