"""Places for each decision and each track, and how full they are."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from peerdesk.model.round import ALL, PlaceKey
from peerdesk.model.wording import listed
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing import set_places


@dataclass(frozen=True)
class Count:
    used: int
    places: int | None

    @property
    def is_overfull(self) -> bool:
        return self.places is not None and self.used > self.places

    def __str__(self) -> str:
        count = f"{self.used:,}" if self.places is None else f"{self.used:,} of {self.places:,}"
        return f"⚑ {count}" if self.is_overfull else count


def tracks_of(project: Project) -> list[str]:
    return list(dict.fromkeys(filter(None, project.workshop.tracks.values())))


def places_for(project: Project, label: str, track: str) -> int | None:
    """As the chair set them, or else the sum of their parts, if all of those are set."""
    given = project.round.places
    if (label, track) in given:
        return given[label, track]
    ways = []
    if label == ALL:
        ways.append([places_for(project, each, track) for each in project.round.settings.accept_labels])
    if track == ALL and all(project.workshop.tracks.values()):
        ways.append([places_for(project, label, each) for each in tracks_of(project)])
    return next((sum(filter(None, parts)) for parts in ways if parts and None not in parts), None)


def set_places_by_part(project: Project, places: Mapping[PlaceKey, int]) -> Project:
    """The total follows, where the parts add up to one."""
    if places == project.round.places:
        return project
    project = replace(project, round=replace(project.round, places=dict(places)))
    total = places_for(project, ALL, ALL)
    return set_places(project, total) if total else project


def places_taken(project: Project, track: str, label: str) -> set[PlaceKey]:
    """All that this decision in this track counts towards."""
    labels = [label, ALL] if label in project.round.settings.accept_labels else [label]
    return {(each, where) for each in labels for where in (track, ALL)}


def places_used(project: Project, papers: Container[str] | None = None) -> Counter[PlaceKey]:
    """By these papers, or by all."""
    used, tracks = Counter[PlaceKey](), project.workshop.tracks
    for paper, each in decided(project).items():
        if papers is None or paper in papers:
            used.update(places_taken(project, tracks[paper], each.label))
    return used


def running_counts(project: Project, total: int | None) -> dict[PlaceKey, Count]:
    """A table, track by track. It leaves out a row or a column that would only repeat the totals."""
    settings, used, tracks = project.round.settings, places_used(project), tracks_of(project)
    limited = {label for label, _ in project.round.places}
    labels = [each for each in settings.accept_labels if len(settings.accept_labels) > 1 or each in limited]
    labels += [ALL, *(each for each in settings.waiting_labels if each in limited)]
    keys = [(label, track) for track in (*(tracks if len(tracks) > 1 else ()), ALL) for label in labels]
    return {key: Count(used[key], total if key == (ALL, ALL) else places_for(project, *key)) for key in keys}


def too_many(counts: Mapping[PlaceKey, Count], start: str = "You have given") -> str:
    """A sentence, or empty."""
    over = [
        f"{count.used:,} of {count.places:,} for {label or 'all decisions'}{f' in {track}' if track else ''}"
        for (label, track), count in counts.items()
        if count.is_overfull
    ]
    return f"{start} too many papers a place: {listed(over)}." if over else ""
