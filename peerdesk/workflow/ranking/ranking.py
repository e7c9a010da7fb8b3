"""From a project to its ranking."""

from dataclasses import dataclass, replace

from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.round import ALL
from peerdesk.model.wording import counted, listed, natural_key
from peerdesk.workflow.data.answering import why_incomplete
from peerdesk.workflow.data.conflicts import reviews_in_doubt
from peerdesk.workflow.decisions.places import places_for, tracks_of
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.arranging import Tracks, arrange
from peerdesk.workflow.ranking.calibration import Calibration, settings_that_need_a_fit
from peerdesk.workflow.ranking.grading import grade_reviews, with_first_grades
from peerdesk.workflow.ranking.ranked import Ranking
from peerdesk.workflow.ranking.scale import stated_scale
from peerdesk.workflow.reviews.review_status import held_notes, overridden_notes, unlisted_notes


@dataclass(frozen=True, eq=False)
class _Remembered:
    fitted_from: object
    calibration: Calibration
    arranged_by: object
    ranking: Ranking


class Ranker:
    """Remembers its last result, since the calibration is slow, and two steps show the same ranking."""

    def __init__(self) -> None:
        self._last: _Remembered | None = None

    def ranking_of(self, project: Project, monitor: Monitor) -> Ranking:
        fitted_from, last = _calibration_inputs(project), self._last
        arranged_by = project.ranking_settings, project.workshop, tracks_in(project), why_incomplete(project)
        if last is None or last.fitted_from != fitted_from:
            calibration = calibrate_project(project)
        elif last.arranged_by == arranged_by:
            return last.ranking
        else:
            calibration = last.calibration
        ranking = rank_project(project, monitor, calibration)
        self._last = _Remembered(fitted_from, calibration, arranged_by, ranking)
        return ranking


def _calibration_inputs(project: Project) -> object:
    """While these stay equal, so does the project's calibration."""
    grading = project.ledger.grading
    settings = settings_that_need_a_fit(project.ranking_settings)
    mapped = [project.reading.scales_of(role) for role in ("criterion", "confidence")]
    return project.standings, grading.chosen.scale, stated_scale(grading), mapped, settings


def calibrate_project(project: Project) -> Calibration:
    held = held_notes(project.standings, project.workshop)
    if held and all(review.grade is None for review in project.reviews):
        raise InputError(f"No review counts yet. {' '.join(held)}")
    graded = with_first_grades(project, grade_reviews(project))
    graded = replace(graded, confidence_scales=project.reading.scales_of("confidence"))
    return Calibration(graded, project.ranking_settings)


def rank_project(
    project: Project, monitor: Monitor, calibration: Calibration | None = None, *, compare: bool = True
) -> Ranking:
    calibration = calibration or calibrate_project(project)
    ranking = arrange(calibration, project.ranking_settings, tracks_in(project), monitor, compare=compare)
    if first := calibration.before_the_discussion:
        earlier = arrange(first, project.ranking_settings, tracks_in(project), monitor, compare=False)
        ranking = replace(ranking, before_the_discussion={row.paper: row.position for row in earlier.rows})
    notes = (
        *why_incomplete(project),
        *held_notes(project.standings, project.workshop),
        *overridden_notes(project.ledger, project.standings, project.workshop),
        *reviews_in_doubt(project),
        *unlisted_notes(project.ledger, project.workshop),
        *_unranked_notes(project, ranking),
        *_limit_notes(project, ranking),
        *ranking.notes,
    )
    return replace(ranking, notes=notes)


def tracks_in(project: Project) -> Tracks:
    own = {track: places_for(project, ALL, track) for track in tracks_of(project)}
    return Tracks(project.workshop.tracks, {track: n for track, n in own.items() if n is not None})


def _limit_notes(project: Project, ranking: Ranking) -> list[str]:
    own = tracks_in(project).places
    if ranking.is_by_track or not own or len({row.track for row in ranking.rows}) < 2:
        return []
    return [
        "This line is for all tracks together. Decisions also keeps to the limits that you set for "
        f"{listed(own)}."
    ]


def _unranked_notes(project: Project, ranking: Ranking) -> list[str]:
    unranked = (
        project.workshop.paper_positions.keys() - {row.paper for row in ranking.rows} - project.chairs.sealed
    )
    if not unranked:
        return []
    verbs = "has no grade, and is" if len(unranked) == 1 else "have no grade, and are"
    papers = project.workshop.papers_phrase(sorted(unranked, key=natural_key))
    return [f"{counted(len(unranked), 'paper')} {verbs} not ranked: {papers}."]
