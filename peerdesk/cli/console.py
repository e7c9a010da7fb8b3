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
from peerdesk.files.mapping_file import read_mapping
from peerdesk.files.notices import NoticeKind
from peerdesk.files.paths import exists
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place, Problem
from peerdesk.model.settings import require_choice
from peerdesk.model.wording import counted
from peerdesk.workflow.chairs.taking_in import adopted
from peerdesk.workflow.data.cards import card_in_lines, confirm
from peerdesk.workflow.data.changes import NO_CHANGE, is_an_update, update_between
from peerdesk.workflow.data.extra_columns import choose_extra_columns, extra_headers
from peerdesk.workflow.data.importing import open_files
from peerdesk.workflow.data.warnings import notes_about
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
    say_cards(project)
    if questions := project.reading.questions:
        raise InputError(describe_questions(questions, project.reading.tables))
    # Nobody can be asked here, so the printed reading stands for the card.
    project = confirm(project, project.reading.unconfirmed)
    said_by_the_ranking = (NoticeKind.REVIEW_HELD, NoticeKind.REVIEW_IN_DOUBT)
    say_notes(each for each in notes_about(project) if each.kind not in said_by_the_ranking)
    say(f"Read {data_summary(project)}.")
    unused = tuple(extra_headers([*project.workshop.papers, *project.workshop.reviewers]))
    for header in options.with_column:
        require_choice("--with-column", header, unused)
    return choose_extra_columns(project, dict.fromkeys(options.with_column, True))


def say_cards(project: Project) -> None:
    for table in project.reading.unconfirmed:
        say("\n".join(card_in_lines(table, project.workshop)))


def read_project(
    options: argparse.Namespace, monitor: Monitor, numbers_are: str, choices: Choices
) -> Project:
    flags = choices_from(options, choices)
    mapped = read_mapping(options.mapping) if options.mapping else Choices()
    choices = mapped.plus_all(flags)
    projects = [path for path in options.files if is_project(path)]
    if len(projects) > 1:
        raise InputError("Give one project at a time.")
    project = Project(choices=choices)
    if projects:
        project = open_project(projects[0])
        if project.chairs.sender is not None:
            project = adopted(project, monitor)
        project = replace(project, is_demo=False, choices=project.choices.plus_all(choices))
    others = [path for path in options.files if path not in projects]
    if others or choices != Choices():
        before, project = project, open_files(project, others, monitor, numbers_are)
        _say_changes(before, project)
    # The rest of a sheet, below a table's last row, may be empty.
    named = {name: edit for name, edit in mapped.by_name.items() if edit.mapping}
    for given in (Choices(named), flags):
        require_all_used(given, project.reading.tables)
    return project


def _say_changes(before: Project, after: Project) -> None:
    """Its questions are printed with all the others."""
    if is_an_update(before, after) and not (update := update_between(before, after)).questions:
        say("\n".join(map(str, update.changes)) or NO_CHANGE)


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
