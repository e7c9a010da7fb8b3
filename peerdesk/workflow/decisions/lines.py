"""The decision that each paper's rank would give it, and every line between two decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from peerdesk.model.round import ALL, PlaceKey
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.decisions.places import places_taken, places_used
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.ranked import AVERAGE, POOLED, RankedPaper, Ranking, still_tied
from peerdesk.workflow.ranking.ranking import tracks_in

_RANGE_IN_SDS = 2 * NormalDist().inv_cdf(0.95)
_SD_WITHOUT_A_RANGE = 0.08
"""As a share of the papers."""
_ACCEPTANCE = "the acceptance line"


@dataclass(frozen=True)
class Line:
    name: str
    rows: Sequence[RankedPaper]
    """The papers that compete across it, best first."""
    places: int

    @property
    def neighbours(self) -> list[str]:
        return [row.paper for row in self.rows[self.places - 1 : self.places + 1]]

    def distances(self, ranking: Ranking) -> Iterator[tuple[str, float]]:
        """Of each paper from the line, in standard deviations of its rank."""
        sizes = {row.paper: len(contest.rows) for contest in ranking.contests for row in contest.rows}
        for place, row in enumerate(self.rows, 1):
            share = _SD_WITHOUT_A_RANGE
            if row.rank_range:
                share = (row.rank_range[1] - row.rank_range[0]) / _RANGE_IN_SDS / sizes[row.paper]
            yield row.paper, abs(place - self.places - 0.5) / max(share * len(self.rows), 0.5)

    def tied(self, ranking: Ranking) -> set[str]:
        ranks = [(row.track if ranking.is_by_track else ALL, row.rank) for row in self.rows]
        last_in, first_out = ranks[self.places - 1 : self.places + 1]
        tied = {number for number, rank in enumerate(ranks) if rank == last_in == first_out}
        if ranking.method in (POOLED, AVERAGE):
            averages, scores = [row.average for row in self.rows], [row.score or 0 for row in self.rows]
            tied |= still_tied(averages, scores, self.places, ranking.scale)
        return {self.rows[number].paper for number in tied}


@dataclass(frozen=True)
class Allotment:
    """The places, given out from the top. A paper that was decided otherwise has its place already."""

    accepted: set[str]
    """The papers above their acceptance line."""
    labels: Mapping[str, str]
    """By paper. Empty where the limits leave no room, or no decision is plainly the rejection."""
    acceptance_lines: Sequence[Line]
    other_lines: Sequence[Line]

    @property
    def lines(self) -> list[Line]:
        return [*self.acceptance_lines, *self.other_lines]


def allotment(project: Project, ranking: Ranking, *, by_average: bool = False) -> Allotment:
    """Decisions that follow the ranks move no line, so that the agenda stays as it is."""
    rows, decisions = list(ranking.rows), decided(project)
    if by_average:
        # As in the Ranking step's left list, a tie of averages keeps the calibrated order.
        rows.sort(key=lambda row: round(-ranking.scale.sign * row.average, 9))
    settled = decisions.keys() - {row.paper for row in rows}
    while True:
        given = _given_out(project, ranking, [row for row in rows if row.paper not in settled], settled)
        labels = given.labels.items()
        if not (
            others := {each for each, label in labels if each in decisions and decisions[each].label != label}
        ):
            return given
        settled |= others


def _given_out(
    project: Project, ranking: Ranking, rows: Sequence[RankedPaper], settled: set[str]
) -> Allotment:
    settings, limits, used = project.round.settings, project.round.places, places_used(project, settled)
    pools = _pools(project, ranking, rows, used)
    accepted = {row.paper for pool in pools for row in pool.rows[: pool.places]}
    labels, cuts = dict[str, str](), dict[PlaceKey, int]()
    for number, row in enumerate(rows):
        if row.paper in accepted:
            offered = settings.accept_labels if used[ALL, ALL] < ranking.places else ()
        else:
            limited = (
                each for each in settings.waiting_labels if {(each, row.track), (each, ALL)} & limits.keys()
            )
            offered = (*limited, settings.usual_rejection)
        labels[row.paper] = ""
        for label in filter(None, offered):
            keys = (label, row.track), (label, ALL)
            if not (full := [key for key in keys if key in limits and used[key] >= limits[key]]):
                labels[row.paper] = label
                used.update(places_taken(project, row.track, label))
                break
            for key in full:
                cuts.setdefault(key, number)
    others = (_line_of(key, rows, cut, labels, project) for key, cut in cuts.items())
    return Allotment(accepted, labels, list(filter(_divides, pools)), list(filter(_divides, others)))


def _divides(line: Line) -> bool:
    return 0 < line.places < len(line.rows)


def _pools(
    project: Project, ranking: Ranking, rows: Sequence[RankedPaper], used: Counter[PlaceKey]
) -> list[Line]:
    """A track with places of its own has its own line. The other papers share the places that are left."""
    places = {contest.track: contest.places for contest in ranking.contests}
    if not ranking.is_by_track:
        own = tracks_in(project).places
        places = {**own, ALL: max(ranking.places - sum(own.values()), 0)}
    taken = {track: used[ALL, track] for track in places if track}
    taken[ALL] = used[ALL, ALL] - sum(taken.values())
    members = defaultdict(list)
    for row in rows:
        members[row.track if row.track in places else ALL].append(row)
    return [
        Line(_in_track(_ACCEPTANCE, track), own, max(places[track] - taken[track], 0))
        for track, own in members.items()
    ]


def _line_of(
    key: PlaceKey, rows: Sequence[RankedPaper], cut: int, labels: Mapping[str, str], project: Project
) -> Line:
    """`cut` is the place of the first paper for which this limit had no room."""
    (label, track), settings = key, project.round.settings
    order = list(dict.fromkeys((*settings.accept_labels, *settings.waiting_labels)))
    as_good = order[: order.index(label) + 1]
    above = [row for row in rows[:cut] if track in (ALL, row.track) and labels[row.paper] in as_good]
    below = [row for row in rows[cut:] if track in (ALL, row.track) and labels[row.paper] not in as_good]
    name = f"the line between {label} and {labels[rows[cut].paper] or 'the rest'}"
    return Line(_in_track(name, track), [*above, *below], len(above))


def _in_track(name: str, track: str) -> str:
    return f"{name} in {track}" if track else name
