"""Changes that the chair types into the tables."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from peerdesk.files.values import BadValue, parse_count, parse_probability
from peerdesk.model.edits import Edits, IdPair
from peerdesk.model.errors import InputError
from peerdesk.model.wording import quoted
from peerdesk.workflow.project import Project

T = TypeVar("T")


def edit_paper(project: Project, paper: str, field: str, text: str) -> Project:
    changes: dict[str, Any] = {**project.edits.papers.get(paper, {}), field: _typed(parse_count, text)}
    return _with_edits(project, replace(project.edits, papers={**project.edits.papers, paper: changes}))


def edit_reviewer(project: Project, reviewer: str, field: str, text: str) -> Project:
    changes: dict[str, Any] = {**project.edits.reviewers.get(reviewer, {}), field: _typed(parse_count, text)}
    edited = _with_edits(
        project, replace(project.edits, reviewers={**project.edits.reviewers, reviewer: changes})
    )
    person = edited.workshop.reviewers[edited.workshop.reviewer_positions[reviewer]]
    if person.min_load is not None and person.max_load is not None and person.min_load > person.max_load:
        raise InputError(
            f"{person.label} would have a minimum load of {person.min_load}, above their maximum of "
            f"{person.max_load}."
        )
    return edited


def set_limit(project: Project, pair: IdPair, text: str) -> Project:
    """Give a pair its own Q; empty text takes it away."""
    limits = {**project.edits.limits, pair: _typed(parse_probability, text)}
    return _with_edits(project, replace(project.edits, limits=limits))


def _typed(parse: Callable[[str], T], text: str) -> T | None:
    try:
        return parse(text.strip()) if text.strip() else None
    except BadValue as error:
        raise InputError(f"{quoted(text)} {error}.") from None


def _with_edits(project: Project, edits: Edits) -> Project:
    return replace(project, edits=edits, workshop=edits.applied_to(project.reading.workshop))
