"""What every subcommand shares: reading its files, and talking on standard error."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from peerdesk.cli.reading_flags import choices_from, require_all_used
from peerdesk.files.choices import Choices
from peerdesk.model.errors import MOST_PROBLEMS_IN_TEXT, InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place, Problem
from peerdesk.workflow.describing import data_summary
from peerdesk.workflow.importing import ImportRefused, open_files
from peerdesk.workflow.project import Project

_MOST_NOTES = 30


def say(text: str) -> None:
    print(text, file=sys.stderr)


def say_notes(notes: Iterable[object]) -> None:
    lines = [f"Note: {note}" for note in notes]
    for line in lines[:_MOST_NOTES]:
        say(line)
    if len(lines) > _MOST_NOTES:
        say(f"… and {len(lines) - _MOST_NOTES:,} more notes.")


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
    choices = choices_from(options, choices)
    try:
        project = open_files(Project(choices=choices), options.files, monitor, numbers_are)
    except ImportRefused as refused:
        hint = Problem(
            "If a sheet, column or bid is meant otherwise, see --read-as, --column and --bid in --help."
        )
        raise InputError(
            [*refused.problems, hint] if len(refused.problems) < MOST_PROBLEMS_IN_TEXT else refused.problems
        ) from None
    require_all_used(choices, project.reading.tables)
    say_notes(project.reading.notes)
    say(f"Read {data_summary(project.workshop)}.")
    return project


def refuse_overwriting(inputs: Iterable[Path], outputs: Iterable[Path | None]) -> None:
    taken = {path.resolve() for path in inputs}
    for path in filter(None, outputs):
        if path.resolve() in taken or (path.exists() and taken & set(path.resolve().parents)):
            message = "This file is already an input or an output of this command. Choose another name."
            raise InputError(Problem(message, Place(str(path))))
        taken.add(path.resolve())
