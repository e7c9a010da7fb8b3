"""The chair's choices on the Ranking step."""

from dataclasses import replace

from peerdesk.model.ledger import ChosenScale
from peerdesk.model.reviews import RankingSettings, Rubric, Scale
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.rubric import ranks_by_criteria


def set_ranking_settings(project: Project, settings: RankingSettings) -> Project:
    return replace(project, ranking_settings=settings)


def set_places(project: Project, places: int) -> Project:
    return set_ranking_settings(project, replace(project.ranking_settings, places=places))


def set_rubric(project: Project, rubric: Rubric) -> Project:
    return set_ranking_settings(project, replace(project.ranking_settings, rubric=rubric))


def chosen_scale(project: Project) -> Scale:
    """Of the grade that is ranked by. The overall score keeps its own while criteria are used."""
    if ranks_by_criteria(project):
        return project.ranking_settings.rubric.scale
    return project.ledger.grading.chosen.scale


def set_scale(project: Project, scale: Scale) -> Project:
    if ranks_by_criteria(project):
        return set_rubric(project, replace(project.ranking_settings.rubric, scale=scale))
    return _with_chosen(project, replace(project.ledger.grading.chosen, scale=scale))


def confirm_scale(project: Project, is_confirmed: bool = True) -> Project:
    return _with_chosen(project, replace(project.ledger.grading.chosen, is_confirmed=is_confirmed))


def _with_chosen(project: Project, chosen: ChosenScale) -> Project:
    grading = replace(project.ledger.grading, chosen=chosen)
    return replace(project, ledger=replace(project.ledger, grading=grading))
