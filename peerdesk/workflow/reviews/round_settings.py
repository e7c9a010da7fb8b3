"""Checks and applies what the chair says about the round."""

import re
from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.grades import parse_grade
from peerdesk.files.values import BadValue
from peerdesk.model.errors import InputError
from peerdesk.model.round import RoundSettings
from peerdesk.model.wording import quoted
from peerdesk.workflow.project import Project, rebuilt

_LONGEST_DROP_DOWN = 255 - len(',abstain""')


def grade_values(grades: Sequence[str]) -> list[float]:
    """The numbers of a scale, which must fit Excel's drop-down and read back."""
    values = []
    for text in grades:
        try:
            grade = parse_grade(text)
        except BadValue:
            grade = None
        if grade is None or grade.kind != "number" or re.search('[,"]', text):
            raise InputError(
                f"{quoted(text)} can't be a grade. Write a number, perhaps with words but no comma, as in "
                f'"2 (good)".'
            )
        values.append(grade.value)
    if len(set(values)) != len(values) or len(values) < 2 or len(",".join(grades)) > _LONGEST_DROP_DOWN:
        raise InputError(
            f"A scale needs two or more different grades, in at most {_LONGEST_DROP_DOWN} characters."
        )
    return values


def set_round_settings(project: Project, settings: RoundSettings) -> Project:
    grade_values(settings.grades)
    accepting, others = set(settings.accept_labels), set(settings.reject_labels)
    if not accepting or not others or accepting & others:
        raise InputError("Name at least one decision that accepts, and a different one that doesn't.")
    return rebuilt(replace(project, round=replace(project.round, settings=settings)))
