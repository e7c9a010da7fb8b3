"""What every subcommand shares: reading its files, and talking on standard error."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from peerdesk.files.choices import Choices
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place, Problem
from peerdesk.workflow.describing import data_summary
from peerdesk.workflow.importing import open_files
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


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="Excel or CSV files")


def load_project(
    options: argparse.Namespace, monitor: Monitor, numbers_are: str, choices: Choices
) -> Project:
    project = open_files(Project(choices=choices), options.files, monitor, numbers_are)
    say_notes(project.reading.notes)
    say(f"Read {data_summary(project.workshop)}.")
    return project


def refuse_overwriting(inputs: Iterable[Path], outputs: Iterable[Path | None]) -> None:
    taken = {path.resolve() for path in inputs}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            message = "This file is already an input or an output of this command. Choose another name."
            raise InputError(Problem(message, Place(str(path))))
        taken.add(path.resolve())
