"""Reads files and folders that may overlap with each other or with those open, so that no file counts twice.

A source is a path that was opened. A file belongs to the innermost source that holds it, and so keeps the
name under which the chair's choices for it are stored.
"""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from peerdesk.files.choices import Choices
from peerdesk.files.containers.opening import (
    is_passed_over,
    is_stray,
    read_sheets,
    sheet_for_failure,
    sheet_for_strays,
)
from peerdesk.files.paths import exists, is_folder
from peerdesk.files.sheet import Sheet
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor


def read_sources(
    asked: Sequence[Path],
    already_open: Collection[Path],
    choices: Choices,
    monitor: Monitor,
    not_input: Collection[Path] = (),
) -> dict[str, list[Sheet]]:
    """The sheets by source, for the paths asked for and the open sources that overlap them.

    The files in `not_input` are passed over where a folder holds them.
    """
    # Path.resolve would raise on a loop of links, where reading gives a plain refusal.
    given = {Path(os.path.realpath(path)): path for path in asked}
    is_open = set(already_open)
    covered = {path for path in given.keys() - is_open if _folders_over(path) & is_open}
    enclosing = {folder for path in given for folder in _folders_over(path)}
    overlapping = [
        source
        for source in sorted(is_open - given.keys())
        if (source in enclosing or given.keys() & _folders_over(source)) and exists(source)
    ]
    paths = [*given, *overlapping]
    sources = (is_open | given.keys()) - covered
    sheets: dict[str, list[Sheet]] = {}
    failures: dict[Path, InputError] = {}
    for index, path in enumerate(paths):
        part = monitor.part(index / len(paths), (index + 1) / len(paths), f"Reading {path.name}")
        apart = [each for each in (*sources, *not_input) if path in each.parents] if is_folder(path) else []
        try:
            # A covered path is read too, since its folder would skip it in silence if it held no table.
            found = read_sheets(given.get(path, path), part, apart, choices)
        except InputError as error:
            failures[path] = error
        else:
            if path not in covered:
                sheets[str(path)] = found
    # What was read before is never given up for a file that has since broken, or is only misspelt.
    if failures and (not sheets or any(path in is_open or not exists(path) for path in failures)):
        raise InputError(dict.fromkeys(problem for error in failures.values() for problem in error.problems))
    for path, failure in failures.items():
        if path not in covered:
            sheets[str(path)] = [replace(_stand_in(path, failure), path=str(path))]
    return sheets


def _stand_in(path: Path, failure: InputError) -> Sheet:
    if not is_folder(path) and (is_stray(path.name, failure) or is_passed_over(path.name)):
        return sheet_for_strays(path.name, [path.name])
    return sheet_for_failure(path.name, failure)


def _folders_over(path: Path) -> set[Path]:
    """The folders whose reading takes in this path."""
    return {folder for folder in path.parents if not is_passed_over(path.relative_to(folder).as_posix())}
