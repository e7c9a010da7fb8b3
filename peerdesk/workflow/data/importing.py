"""Opening and removing files, and answering questions about them.

A file that can't be opened at all raises, so the project in hand stays as it was.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from peerdesk.files.choices import Choices, MappingEdit
from peerdesk.files.containers.opening import is_within, read_pasted
from peerdesk.files.containers.sources import read_sources
from peerdesk.files.dropping import DROPPED, without_papers
from peerdesk.files.paths import changed_at, exists, files_in, is_folder
from peerdesk.files.reading import read_tables
from peerdesk.files.sheet import Sheet
from peerdesk.model.ledger import Origin
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import Rubric
from peerdesk.workflow.data.updating import registers_for, with_reading
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing import set_rubric
from peerdesk.workflow.ranking.score_column import (
    with_scale_of_its_column,
)
from peerdesk.workflow.reviews.discussion_sheet import header_row_of

OwnFiles = Mapping[Path, tuple[float, float]]
"""The files and folders that PeerDesk saved, each with the times of its first and its last file."""


def open_files(
    project: Project,
    paths: Sequence[Path],
    monitor: Monitor,
    numbers_are: str | None = None,
    own_files: OwnFiles | None = None,
    *,
    is_reload: bool = False,
) -> Project:
    """Add files to the project. One that is already in it is read again; the demo makes way.

    `numbers_are` says what the chair is after, "similarity" or "reviews", for numbers that could be either.
    """
    project = Project() if project.is_demo else project
    choices = project.choices
    exports = _exports_to_pass_over(project, paths, own_files or {})
    new = read_sources(
        paths, _open_paths(project), choices, monitor.part(0, 0.7, "Reading the files"), exports
    )
    new = {source: list(map(_unless_a_discussion, sheets)) for source, sheets in new.items()}
    new = _with_own_names(new, project.reading.sheets)
    new = _with_additions(new, project.reading.sheets, [] if is_reload else paths)
    for file in _names_within(paths, new) if numbers_are else ():
        choices = choices.plus(file, MappingEdit(numbers_are=numbers_are))
    return _add_sheets(replace(project, choices=choices), new, monitor.part(0.7, 1, "Checking the tables"))


def _unless_a_discussion(sheet: Sheet) -> Sheet:
    """As a table, it would give one reviewer the grades of the others."""
    if header_row_of(sheet) is None:
        return sheet
    return replace(sheet, packed_rows=(), failure="This is a discussion sheet. Add it on the Reviews step.")


def _with_own_names(new: Mapping[str, Sequence[Sheet]], old: Sequence[Sheet]) -> dict[str, list[Sheet]]:
    """Answers are kept by name, so a second file of one name also gets that of its folder."""
    sources = {sheet.file: sheet.path for sheet in old}
    named: dict[str, list[Sheet]] = {source: [] for source in new}
    for source, sheet in ((source, sheet) for source, sheets in new.items() for sheet in sheets):
        folders = Path(source).parts[: -1 if Path(source).name == sheet.file else None]
        names = ["/".join([*folders[start:], sheet.file]) for start in range(len(folders), 0, -1)]
        own = [name for name in names if sources.get(name) == source]
        name = next(iter(own or [name for name in names if name not in sources]), sheet.file)
        sources[name] = source
        named[source].append(replace(sheet, file=name))
    return named


def _with_additions(
    new: Mapping[str, Sequence[Sheet]], old: Sequence[Sheet], picked: Sequence[Path]
) -> dict[str, list[Sheet]]:
    """A file counts as added now if it is new, or if the chair picked that very file again."""
    files = {Path(os.path.realpath(path)) for path in picked if not is_folder(path)}
    kept = {
        (sheet.path, sheet.file): sheet.addition
        for sheet in old
        if files.isdisjoint((Path(sheet.path), Path(sheet.path, sheet.file)))
    }
    now = max((sheet.addition for sheet in old), default=0) + 1
    return {
        source: [replace(sheet, addition=kept.get((source, sheet.file), now)) for sheet in sheets]
        for source, sheets in new.items()
    }


def _exports_to_pass_over(project: Project, asked: Sequence[Path], own_files: OwnFiles) -> set[Path]:
    """Not those that the chair has since filled in, or has opened on purpose."""
    chosen = {Path(os.path.realpath(path)) for path in asked}
    folders = chosen.union(_open_paths(project))
    wanted = chosen | {Path(sheet.path, sheet.file) for sheet in project.reading.sheets}
    exports = set()
    for saved, (first, last) in own_files.items():
        if saved not in chosen and is_within(saved.parent, folders):
            files = files_in(saved) if is_folder(saved) else [saved]
            exports |= {file for file in files if file not in wanted and first <= changed_at(file) <= last}
    return exports


def _open_paths(project: Project) -> list[Path]:
    """Without the earlier downloads, which the chair may since have deleted."""
    tables = [table for table in project.reading.tables if not table.sheet.is_pasted and not project.is_demo]
    paths = (
        Path(table.sheet.path)
        for table in tables
        if not table.mapping.replaced_by or exists(Path(table.sheet.path))
    )
    return list(dict.fromkeys(paths))


def _names_within(paths: Sequence[Path], sheets: Mapping[str, Sequence[Sheet]]) -> set[str]:
    """The files that the chair chose, without the rest of a folder that was read again for them."""
    chosen = {path.resolve() for path in paths}
    places = {Path(source, sheet.file): sheet.file for source, group in sheets.items() for sheet in group}
    return {file for place, file in places.items() if is_within(place, chosen)}


def paste_cells(project: Project, text: str, monitor: Monitor) -> Project:
    taken = {sheet.path for sheet in project.reading.sheets}
    name = next(name for number in count(1) if (name := f"Pasted cells {number}") not in taken)
    return _add_sheets(project, {name: [read_pasted(text, name, monitor)]}, monitor)


def reload_files(
    project: Project, monitor: Monitor, refused: Sequence[Path] = (), own_files: OwnFiles | None = None
) -> Project:
    """Read the project's files again, and with them those that could not be added."""
    paths = [*_open_paths(project), *refused]
    return open_files(project, paths, monitor, own_files=own_files, is_reload=True) if paths else project


def _add_sheets(project: Project, new: dict[str, list[Sheet]], monitor: Monitor) -> Project:
    project = Project() if project.is_demo else project
    by_path: dict[str, list[Sheet]] = {}
    for sheet in project.reading.sheets:
        by_path.setdefault(sheet.path, []).append(sheet)
    # A file that is opened again keeps its place, so that papers and reviewers keep their order.
    return with_sheets(project, [sheet for group in (by_path | new).values() for sheet in group], monitor)


def remove_file(project: Project, path: str, monitor: Monitor) -> Project:
    return with_sheets(project, [sheet for sheet in project.reading.sheets if sheet.path != path], monitor)


def answer(project: Project, given: Choices, monitor: Monitor, own_files: OwnFiles | None = None) -> Project:
    """Read the files again with this answer. Only another encoding, or dropped rows, need the file itself."""
    answered = replace(project, choices=project.choices.plus_all(given))
    recoded = {name for name, choice in given.by_name.items() if choice.encoding}
    # Rows were dropped by a mapping or a numbering that may have been wrong.
    remapped = {name.partition(":")[0] for name in given.by_name}
    remapped |= {each.place.file for each in project.reading.questions if each.place}
    recoded |= {
        each.file
        for each in project.reading.sheets
        if DROPPED in each.remark and each.file in remapped and _is_still_on_disk(each)
    }
    paths = dict.fromkeys(Path(sheet.path) for sheet in project.reading.sheets if sheet.file in recoded)
    if paths:
        own = replace(answered, is_demo=False)
        read = open_files(own, list(paths), monitor, own_files=own_files, is_reload=True)
        return replace(read, is_demo=project.is_demo)
    return with_scale_of_its_column(project, read_again(answered, monitor))


def _is_still_on_disk(sheet: Sheet) -> bool:
    path = Path(sheet.path, sheet.file) if is_folder(Path(sheet.path)) else Path(sheet.path)
    return not sheet.is_pasted and exists(path) and changed_at(path) == sheet.changed_at


def choose_score_column(project: Project, header: str, monitor: Monitor) -> Project:
    chosen = replace(set_rubric(project, Rubric()), choices=project.choices.with_score_column(header))
    return with_scale_of_its_column(project, read_again(chosen, monitor))


def read_again(project: Project, monitor: Monitor) -> Project:
    """The sheets in hand, with the project's present answers."""
    return with_sheets(project, project.reading.sheets, monitor)


def with_sheets(project: Project, sheets: Sequence[Sheet], monitor: Monitor) -> Project:
    before = replace(project.reading, registers=registers_for(project, sheets))
    found = read_tables(sheets, project.choices, monitor, before)
    sealed = list(map(project.workshop.paper, project.chairs.sealed)) if project.chairs.sealed else []
    if sealed and (
        rest := without_papers(found.reading.tables, found.contents.papers, sealed, project.choices)
    ):
        found = read_tables(*rest, monitor, before)
    read = with_reading(project, found.reading, found.choices, found.contents.reviews)
    # Slow on a large workshop, so not left to the window's thread.
    _ = read.workshop.fingerprint, read.standings
    return read


def with_files_of(project: Project, read: Project) -> Project:
    """The project with all that the chair has done in it, on the files as `read` has them."""
    opened = read.ledger.of_origin(Origin.OPENED)
    return with_scale_of_its_column(project, with_reading(project, read.reading, read.choices, opened))
