"""Checks and applies what the chair says about the round."""

import re
from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.grades import Spelling, parse_grade, scale_of_labels
from peerdesk.files.values import BadValue
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import ChosenScale, Grading
from peerdesk.model.reviews import Scale
from peerdesk.model.round import RoundSettings
from peerdesk.model.wording import counted, quoted
from peerdesk.workflow.decisions.deciding import decided
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.common_scale import LONGEST_DROP_DOWN, Yardstick
from peerdesk.workflow.reviews.criteria import require_criterion


def set_round_settings(project: Project, settings: RoundSettings) -> Project:
    for name in settings.criteria:
        require_criterion(name)
    accepting, others = set(settings.accept_labels), set(settings.reject_labels)
    if both := sorted(accepting & others):
        raise InputError(f"The decision {quoted(both[0])} is in both lists. Keep it in only one.")
    if settings.waiting_list not in ("", *others):
        raise InputError(
            f"The waiting list {quoted(settings.waiting_list)} must be one of the other decisions."
        )
    if not accepting or not others:
        raise InputError("Name at least one decision that accepts, and a different one that doesn't.")
    for label in dict.fromkeys(decision.label for decision in decided(project).values()):
        if label not in accepting | others:
            papers = [paper for paper, decision in decided(project).items() if decision.label == label]
            raise InputError(
                f"The decision {quoted(label)} was given to {counted(len(papers), 'paper')}, such as "
                f"{project.workshop.paper_phrase(papers[0])}. Keep it in one of the lists, or change those "
                "decisions first."
            )
    return replace(project, round=replace(project.round, settings=settings))


def offered_grades(project: Project) -> tuple[str, ...]:
    return Yardstick.for_new_reviews(project.ledger).grades


def set_grades(project: Project, grades: tuple[str, ...]) -> Project:
    """The reviews that are in keep their numbers, so they must be on the new scale too."""
    if grades == offered_grades(project):
        return project
    _require_scale(grades)
    if misfit := Yardstick.of_grades(grades).misfit(project.ledger.graded()):
        raise InputError(
            f"Reviews on another scale are already in: {project.workshop.paper_phrase(misfit.paper)} has "
            f"the grade {quoted(misfit.label or f'{misfit.grade:g}')}. All the reviews must share one scale."
        )
    grading = Grading(grades)
    if project.ledger.graded() and scale_of_labels(grades).lower_is_better is None:
        # The new labels don't say which way they run, so what the chair said of the reviews stands.
        direction = Scale(lower_is_better=project.ledger.grading.chosen.scale.lower_is_better)
        grading = Grading(grades, chosen=ChosenScale(direction))
    return replace(project, ledger=replace(project.ledger, grading=grading))


def _require_scale(grades: Sequence[str]) -> None:
    """A scale must fit Excel's drop-down, and read back."""
    values = []
    for text in grades:
        try:
            grade = parse_grade(text)
        except BadValue:
            grade = None
        if grade is None or grade.kind is not Spelling.NUMBER or re.search('[,"]', text):
            raise InputError(
                f"{quoted(text)} can't be a grade. Write a number, perhaps with words but no comma, as in "
                f'"2 (good)".'
            )
        values.append(grade.value)
    if len(set(values)) != len(values) or len(values) < 2 or len(",".join(grades)) > LONGEST_DROP_DOWN:
        raise InputError(
            f"A scale needs two or more different grades, in at most {LONGEST_DROP_DOWN} characters."
        )
