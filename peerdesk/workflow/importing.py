"""Opening and removing files. A failure raises, so the project in hand stays as it was."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from peerdesk.files.choices import Choices, SheetChoice
from peerdesk.files.opening import read_sheets
from peerdesk.files.reading import read_workshop
from peerdesk.files.sheet import Sheet
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Problem
from peerdesk.model.resources import resource
from peerdesk.workflow.project import Project


def open_files(
    project: Project, paths: Sequence[Path], monitor: Monitor, numbers_are: str | None = None
) -> Project:
    """Add files to the project. One that is already in it is read again; the demo makes way.

    `numbers_are` says what the chair is after, "similarity" or "reviews", for numbers that could be either.
    """
    project = Project() if project.is_demo else project
    by_path: dict[str, list[Sheet]] = {}
    for table in project.reading.tables:
        by_path.setdefault(table.sheet.path, []).append(table.sheet)
    problems: list[Problem] = []
    for index, path in enumerate(paths):
        reading = monitor.part(
            0.7 * index / len(paths), 0.7 * (index + 1) / len(paths), f"Reading {path.name}"
        )
        try:
            by_path[str(path.resolve())] = read_sheets(path, reading)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(problems)
    sheets = [sheet for group in by_path.values() for sheet in group]
    choices = project.choices
    for file in (
        {sheet.file for path in paths for sheet in by_path[str(path.resolve())]} if numbers_are else ()
    ):
        choices = choices.plus(file, SheetChoice(numbers_are=numbers_are))
    return _with_sheets(
        replace(project, choices=choices), sheets, monitor.part(0.7, 1, "Checking the tables")
    )


def remove_file(project: Project, path: str, monitor: Monitor) -> Project:
    sheets = [table.sheet for table in project.reading.tables if table.sheet.path != path]
    return _with_sheets(project, sheets, monitor) if sheets else Project(settings=project.settings)


def with_choices(project: Project, choices: Choices, monitor: Monitor) -> Project:
    sheets = [table.sheet for table in project.reading.tables]
    return _with_sheets(replace(project, choices=choices), sheets, monitor)


def open_demo(monitor: Monitor) -> Project:
    return replace(
        open_files(Project(), sorted(resource("demo").glob("*.csv")), monitor),
        is_demo=True,
        scale_confirmed=True,
    )


def _with_sheets(project: Project, sheets: Sequence[Sheet], monitor: Monitor) -> Project:
    reading = read_workshop(sheets, project.choices, monitor)
    if reading.problems:
        raise InputError(reading.problems)
    workshop = project.edits.applied_to(reading.workshop)
    _ = workshop.fingerprint  # Slow on a large grid, so not left to the window's thread.
    return replace(project, reading=reading, workshop=workshop)
