"""What every subcommand shares: reading its files, and talking on standard error."""

import argparse
import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from peerdesk.cli.questions import describe_questions
from peerdesk.cli.reading_flags import choices_from, require_all_used
from peerdesk.files.choices import Choices
from peerdesk.files.containers.archive import is_project
from peerdesk.files.paths import exists
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import NoteKind, Place, Problem
from peerdesk.model.wording import counted
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.data.warnings import cautions_of
from peerdesk.workflow.data.words import data_summary
from peerdesk.workflow.project import Project
from peerdesk.workflow.storage.saving import open_project

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_MOST_NOTES = 30
T = TypeVar("T", bound="DataclassInstance")


def say(text: str) -> None:
    print(text, file=sys.stderr)


def say_notes(notes: Iterable[object], noun: str = "Note") -> None:
    lines = [f"{noun}: {note}" for note in notes]
    for line in lines[:_MOST_NOTES]:
        say(line)
    if len(lines) > _MOST_NOTES:
        say(f"… and {counted(len(lines) - _MOST_NOTES, f'more {noun.lower()}')}.")


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False, indent=2))


def console_monitor() -> Monitor:
    """Names each stage once, when somebody is watching."""
    said = {""}

    def tell(stage: str, _done: float) -> None:
        if stage not in said:
            said.add(stage)
            say(f"{stage}…")

    return Monitor(tell if sys.stderr.isatty() else None)


def load_project(
    options: argparse.Namespace, monitor: Monitor, numbers_are: str, choices: Choices
) -> Project:
    """The files as one project, with no question open."""
    project = read_project(options, monitor, numbers_are, choices)
    if questions := project.reading.questions:
        raise InputError(describe_questions(questions, project.reading.tables))
    said_by_the_ranking = (NoteKind.REVIEW_HELD, NoteKind.REVIEW_IN_DOUBT)
    say_notes(each.problem for each in cautions_of(project) if each.kind not in said_by_the_ranking)
    say(f"Read {data_summary(project)}.")
    return project


def read_project(
    options: argparse.Namespace, monitor: Monitor, numbers_are: str, choices: Choices
) -> Project:
    choices = choices_from(options, choices)
    projects = [path for path in options.files if is_project(path)]
    if len(projects) > 1:
        raise InputError("Give one project at a time.")
    project = Project(choices=choices)
    if projects:
        project = open_project(projects[0])
        project = replace(project, is_demo=False, choices=project.choices.plus_all(choices))
    others = [path for path in options.files if path not in projects]
    if others or choices != Choices():
        project = open_files(project, others, monitor, numbers_are)
    require_all_used(choices, project.reading.tables)
    return project


def refuse_overwriting(inputs: Iterable[Path], outputs: Iterable[Path | None]) -> None:
    taken = {path.resolve() for path in inputs}
    for path in filter(None, outputs):
        if path.resolve() in taken or (exists(path) and taken & set(path.resolve().parents)):
            message = "This file is already an input or an output of this command. Choose another name."
            raise InputError(Problem(message, Place(str(path))))
        taken.add(path.resolve())


def overridden(settings: T, **flags: Any) -> T:
    """The settings, from a project or by default, with the flags that were given."""
    return replace(settings, **{name: value for name, value in flags.items() if value is not None})
