"""From scores to ranks, within tracks or across them, and against an acceptance line. It fits nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from peerdesk.calibrate.order import rank_chances, ranks_by
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import RankingSettings
from peerdesk.model.wording import natural_key
from peerdesk.workflow.ranking.calibration import Calibration
from peerdesk.workflow.ranking.methods import METHODS
from peerdesk.workflow.ranking.methods.evidence import Scored
from peerdesk.workflow.ranking.ranked import (
    AVERAGE,
    POOLED,
    SURPRISAL,
    Contest,
    Position,
    RankedPaper,
    Ranking,
    Side,
    still_tied,
)

_NEAR_SHARE, _NEAR_PLACES = 0.1, 2


@dataclass(frozen=True)
class Tracks:
    of_paper: Mapping[str, str] = field(default_factory=dict)
    places: Mapping[str, int] = field(default_factory=dict)
    """For those that have places of their own."""


def arrange(
    calibration: Calibration, settings: RankingSettings, tracks: Tracks, monitor: Monitor, *, compare: bool
) -> Ranking:
    """With `compare`, each paper is also placed by the methods that were not chosen."""
    evidence, tried = calibration.evidence, calibration.method_for(settings.method)
    names = [AVERAGE, tried]
    if compare:
        names += [POOLED, SURPRISAL] if evidence.prediction_count else [POOLED]
    by_method = {name: calibration.scored(name, monitor) for name in METHODS if name in names}
    scored = by_method[tried]
    method = AVERAGE if scored.is_only_the_average else tried
    by_method = {name: each for name, each in by_method.items() if not each.is_only_the_average}
    track_of = [tracks.of_paper.get(panel[0].paper, "") for panel in evidence.panels]
    members = defaultdict(list)
    for number, track in enumerate(track_of):
        members[track if settings.by_track else ""].append(number)
    total = min(settings.places or max(round(len(track_of) / 3), 1), len(track_of))
    sizes = {track: len(members[track]) for track in sorted(members, key=lambda t: (not t, natural_key(t)))}
    places = places_by_track(sizes, total, tracks.places if len(sizes) > 1 else {})
    rows: dict[int, RankedPaper] = {}
    contests = []
    for track in sizes:
        own = _rows(calibration, method, by_method, members[track], places[track], track_of)
        rows |= zip(members[track], own, strict=True)
        contests.append(Contest(track, places[track], tuple(sorted(own, key=lambda row: row.rank))))
    order = np.argsort(ranks_by(scored.keys, evidence.averages), kind="stable")
    is_weighed = method == POOLED and settings.weigh_confidence
    return Ranking(
        settings=settings,
        method=method,
        method_tried=tried,
        scale=evidence.scale,
        criteria=calibration.criteria,
        doubts_its_criteria=bool(calibration.criteria_doubts),
        confidence_ends=calibration.confidences.ends,
        rows=tuple(rows[number] for number in order.tolist()),
        contests=tuple(contests),
        leniency=tuple(scored.leniency),
        notes=(*calibration.notes, *(calibration.confidences.notes if is_weighed else ()), *scored.notes),
    )


def places_by_track(sizes: Mapping[str, int], total: int, own: Mapping[str, int]) -> dict[str, int]:
    """The tracks without places of their own share what is left by their sizes, largest remainder first."""
    places = {track: min(own[track], size) for track, size in sizes.items() if track in own}
    sharing = {track: size for track, size in sizes.items() if track not in own}
    papers = sum(sharing.values())
    left = min(max(total - sum(places.values()), 0), papers)
    shares = {track: divmod(left * size, papers) for track, size in sharing.items()}
    spare = left - sum(whole for whole, _ in shares.values())
    for number, track in enumerate(sorted(shares, key=lambda each: -shares[each][1])):
        places[track] = shares[track][0] + (1 if number < spare else 0)
    return places


def _rows(
    calibration: Calibration,
    method: str,
    by_method: Mapping[str, Scored],
    members: Sequence[int],
    places: int,
    track_of: Sequence[str],
) -> list[RankedPaper]:
    evidence, scored = calibration.evidence, by_method[method]
    averages = by_method[AVERAGE].keys[members]
    positions = {
        name: _positions(ranks_by(each.keys[members], averages).tolist(), places)
        for name, each in by_method.items()
    }
    if POOLED in positions:
        order = sorted(range(len(members)), key=lambda n: positions[POOLED][n].first)
        grades = by_method[POOLED].keys[members]
        for place in still_tied(averages[order].tolist(), grades[order].tolist(), places, evidence.scale):
            positions[POOLED][order[place]] = replace(positions[POOLED][order[place]], side=Side.TIED)
    ranges, chances = (
        (None, None) if scored.samples is None else rank_chances(scored.samples[members], places)
    )
    shows_surprisal = evidence.prediction_count or METHODS[method].needs_predictions
    reach = max(_NEAR_PLACES, round(_NEAR_SHARE * len(members)))
    rows = []
    for n, paper in enumerate(members):
        position = positions[method][n]
        # A stand-in only gives a paper a place in the list. It is no opinion about it.
        opinions = {
            name: each[n]
            for name, each in positions.items()
            if by_method[name].scores[paper] is not None or name == method
        }
        is_close = position.last > places - reach and position.first <= places + reach
        is_settled = {each.side for each in opinions.values()} in ({Side.IN}, {Side.OUT})
        rank_range = None
        if ranges is not None:
            rank_range = min(int(ranges[n, 0]), position.first), max(int(ranges[n, 1]), position.first)
        row = RankedPaper(
            paper=evidence.panels[paper][0].paper,
            reviews=evidence.panels[paper],
            track=track_of[paper],
            position=position,
            positions=opinions,
            is_near_line=0 < places < len(members) and (is_close or not is_settled),
            score=scored.scores[paper],
            status=scored.statuses[paper],
            average=float(evidence.scale.sign * averages[n]) + 0.0,
            surprisal=evidence.surprisals[paper] if shows_surprisal else None,
            flags=calibration.flags[paper],
            rank_range=rank_range,
            top_chance=None if chances is None else float(chances[n]),
            changes={cause: float(each[paper]) for cause, each in scored.changes.items()},
        )
        rows.append(row)
    return rows


def _positions(ranks: Sequence[int], places: int) -> list[Position]:
    positions = {}
    for first, size in Counter(ranks).items():
        last = first + size - 1
        side = Side.IN if last <= places else Side.OUT if first > places else Side.TIED
        positions[first] = Position(first, last, side)
    return [positions[rank] for rank in ranks]
