"""Choosing the criteria that make the grade. A column that was not read so far is read for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from peerdesk.files.choices import EVERY_SHEET, Choices, MappingEdit
from peerdesk.files.propose.headers import without_scale
from peerdesk.files.values import words_of
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import Criterion, Ends, Rubric
from peerdesk.model.wording import listed, quoted
from peerdesk.workflow.data.importing import answer
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing import set_rubric
from peerdesk.workflow.ranking.criteria import answers_in
from peerdesk.workflow.ranking.rubric import ranks_by_criteria, settle_rubric
from peerdesk.workflow.ranking.score_column import unused_grade_columns


@dataclass(frozen=True)
class Offer:
    """A column that could have a part in the grade, as it stands now."""

    name: str
    answers: str
    weight: float
    ends: Ends
    has_chosen_ends: bool = False
    is_overall: bool = False
    is_read: bool = True


def has_criteria(project: Project) -> bool:
    is_answered = any(review.criteria for review in project.reviews)
    return bool(is_answered or project.ranking_settings.rubric.criteria or unused_grade_columns(project))


def offers_in(project: Project) -> list[Offer]:
    rubric, is_by_criteria = settle_rubric(project), ranks_by_criteria(project)
    chosen = {each.name for each in project.ranking_settings.rubric.criteria if each.ends}
    offers = []
    for each in rubric.criteria:
        answers = each.answers
        texts = {value: answers.texts[review] for review, value in answers.values.items()}
        seen = " to ".join(dict.fromkeys((texts[min(texts)], texts[max(texts)])))
        weight = each.weight if is_by_criteria else float(answers.is_overall)
        offers.append(Offer(each.name, seen, weight, each.ends, each.name in chosen, answers.is_overall))
    unused = [name for name in unused_grade_columns(project) if name not in {each.name for each in offers}]
    return [*offers, *(Offer(name, "not read so far", 0, rubric.ends, is_read=False) for name in unused)]


def require_a_weight(criteria: Sequence[Criterion]) -> None:
    if not any(each.weight for each in criteria):
        raise InputError("Give at least one criterion a weight above 0.")


def choose_criteria(project: Project, criteria: Sequence[Criterion], monitor: Monitor) -> Project:
    require_a_weight(criteria)
    overall = [Criterion(each.name) for each in answers_in(project) if each.is_overall]
    if [replace(each, weight=1) for each in criteria if each.weight] == overall:
        return set_rubric(project, Rubric())
    unused = unused_grade_columns(project)
    roles = {each.name.casefold(): "criterion" for each in criteria if each.weight and each.name in unused}
    if roles:
        project = answer(project, Choices({EVERY_SHEET: MappingEdit(roles=roles)}), monitor)
    return set_rubric(project, Rubric(tuple(criteria), project.ranking_settings.rubric.scale))


def criteria_named(
    project: Project, weights: Mapping[str, float], ends: Mapping[str, Ends]
) -> list[Criterion]:
    """From headers as somebody would type them. Without weights, the present ones stay."""
    headers = list(
        dict.fromkeys([*(each.name for each in answers_in(project)), *unused_grade_columns(project)])
    )
    stored = {each.name: each for each in project.ranking_settings.rubric.criteria}
    chosen = {name: weight for typed, weight in weights.items() for name in _meant_by(typed, headers)}
    chosen = chosen or {each.name: each.weight for each in settle_rubric(project).used}
    criteria = {
        name: replace(stored.get(name, Criterion(name)), weight=weight) for name, weight in chosen.items()
    }
    for typed, scale in ends.items():
        for name in _meant_by(typed, headers):
            if name not in criteria:
                raise InputError(f"{quoted(typed)} has a scale, but no weight. Give it one with --criterion.")
            criteria[name] = replace(criteria[name], ends=scale)
    return list(criteria.values())


def _meant_by(typed: str, headers: Sequence[str]) -> list[str]:
    """Two forms may head one criterion "Novelty" and "Novelty (1 to 5)"."""
    wanted = words_of(typed).removeprefix("criterion ")
    meant = [each for each in headers if wanted in (words_of(each), words_of(without_scale(each)))]
    # A form's grid heads its columns "Please rate [Novelty]".
    meant = meant or [each for each in headers if words_of(each.rpartition("[")[2]) == wanted]
    if not meant:
        raise InputError(
            f"The reviews have no column of grades called {quoted(typed)}. "
            f"They have {listed(map(quoted, headers), most=12) or 'none'}."
        )
    return meant
