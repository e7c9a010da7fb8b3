"""Opening and removing files. A failure raises, so the project in hand stays as it was."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from peerdesk.files.choices import Choices, SheetChoice
from peerdesk.files.containers.opening import is_within, read_pasted
from peerdesk.files.containers.sources import read_sources
from peerdesk.files.reading import read_workshop
from peerdesk.files.recognition.layout import GRID, Table
from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Origin
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Problem
from peerdesk.model.resources import resource
from peerdesk.model.wording import listed
from peerdesk.model.workshop import Bid
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing import confirm_scale
from peerdesk.workflow.ranking.score_column import (
    require_same_column_once_collected,
    with_scale_of_its_column,
)
from peerdesk.workflow.reviews.entering import with_opened
from peerdesk.workflow.reviews.excluding import without_idle_admissions

_MOST_BID_WORDS = 16


class ImportRefused(InputError):
    """The files were opened, but can't be used as they are read. `candidate` is for the preview."""

    def __init__(self, candidate: Project) -> None:
        super().__init__(candidate.reading.problems)
        self.candidate = candidate


def open_files(
    project: Project, paths: Sequence[Path], monitor: Monitor, numbers_are: str | None = None
) -> Project:
    """Add files to the project. One that is already in it is read again; the demo makes way.

    `numbers_are` says what the chair is after, "similarity" or "reviews", for numbers that could be either.
    """
    project = Project() if project.is_demo else project
    new = read_sources(paths, _open_paths(project), monitor.part(0, 0.7, "Reading the files"))
    choices = project.choices
    for file in _names_within(paths, new) if numbers_are else ():
        choices = choices.plus(file, SheetChoice(numbers_are=numbers_are))
    return _add_sheets(replace(project, choices=choices), new, monitor.part(0.7, 1, "Checking the tables"))


def _open_paths(project: Project) -> list[Path]:
    sheets = [] if project.is_demo else [table.sheet for table in project.reading.tables]
    return list(dict.fromkeys(Path(sheet.path) for sheet in sheets if not sheet.is_pasted))


def _names_within(paths: Sequence[Path], sheets: Mapping[str, Sequence[Sheet]]) -> set[str]:
    """The files that the chair chose, without the rest of a folder that was read again for them."""
    chosen = {path.resolve() for path in paths}
    places = {Path(source, sheet.file): sheet.file for source, group in sheets.items() for sheet in group}
    return {file for place, file in places.items() if is_within(place, chosen)}


def paste_cells(project: Project, text: str, monitor: Monitor) -> Project:
    taken = {table.sheet.path for table in project.reading.tables}
    name = next(name for number in count(1) if (name := f"Pasted cells {number}") not in taken)
    return _add_sheets(project, {name: [read_pasted(text, name, monitor)]}, monitor)


def reload_files(project: Project, monitor: Monitor, refused: Sequence[Path] = ()) -> Project:
    """Read the project's files again, and with them those that could not be added."""
    paths = [*_open_paths(project), *refused]
    return open_files(project, paths, monitor) if paths else project


def _add_sheets(project: Project, new: dict[str, list[Sheet]], monitor: Monitor) -> Project:
    project = Project() if project.is_demo else project
    # A file that is opened again keeps its place, so that papers and reviewers keep their order.
    by_path = _by_path([table.sheet for table in project.reading.tables]) | new
    return _with_sheets(project, [sheet for group in by_path.values() for sheet in group], monitor)


def _by_path(sheets: Sequence[Sheet]) -> dict[str, list[Sheet]]:
    groups: dict[str, list[Sheet]] = {}
    for sheet in sheets:
        groups.setdefault(sheet.path, []).append(sheet)
    return groups


def preview(candidate: Project, monitor: Monitor) -> Project:
    """The candidate read again by its choices, problems and all."""
    try:
        return with_choices(candidate, candidate.choices, monitor)
    except ImportRefused as refused:
        return refused.candidate


def bid_words_in(table: Table) -> dict[str, Bid | None]:
    """The words in a table's bids, each with its present meaning."""
    columns = table.columns.get(GRID if table.kind == "bids" and table.is_grid else "bid", [])
    words: dict[str, Bid | None] = {}
    for record in table.records() if columns else ():
        for word in {cell_at(record.cells, column).casefold() for column in columns} - {""} - words.keys():
            words[word] = table.layout.meaning_of(word)
        if len(words) > _MOST_BID_WORDS:
            break
    return dict(sorted(words.items())[:_MOST_BID_WORDS])


def remove_file(project: Project, path: str, monitor: Monitor) -> Project:
    sheets = [table.sheet for table in project.reading.tables if table.sheet.path != path]
    return _with_sheets(project, sheets, monitor)


def with_choices(project: Project, choices: Choices, monitor: Monitor) -> Project:
    sheets = [table.sheet for table in project.reading.tables]
    return _with_sheets(replace(project, choices=choices), sheets, monitor)


def open_demo(monitor: Monitor) -> Project:
    project = open_files(Project(), sorted(resource("demo").glob("*.csv")), monitor)
    return replace(confirm_scale(project), is_demo=True)


def _with_sheets(project: Project, sheets: Sequence[Sheet], monitor: Monitor) -> Project:
    contents = read_workshop(sheets, project.choices, monitor)
    reading = contents.reading
    if reading.problems:
        raise ImportRefused(replace(project, reading=reading))
    for side in ("papers", "reviewers"):
        before, now = (
            {entry.id for entry in getattr(each.workshop, side)} for each in (project.reading, reading)
        )
        if clashes := [id_ for id_ in getattr(project.edits, side).added if id_ in now - before]:
            note = (
                f"The files now have {side} with ids that you added by hand: {listed(clashes)}. They are "
                f"taken to be the same."
            )
            reading = replace(reading, notes=(Problem(note), *reading.notes))
    read = replace(project, reading=reading, ledger=with_opened(project.ledger, contents.reviews))
    require_same_column_once_collected(project, read)
    project = without_idle_admissions(read)
    # Slow on a large workshop, so not left to the window's thread.
    _ = project.workshop.fingerprint, project.standings
    return project


def with_files_of(project: Project, read: Project) -> Project:
    """The project with all that the chair has done in it, on the files as `read` has them."""
    ledger = with_opened(project.ledger, read.ledger.of_origin(Origin.OPENED))
    return with_scale_of_its_column(
        project, replace(project, reading=read.reading, choices=read.choices, ledger=ledger)
    )


def choose_score_column(project: Project, header: str, monitor: Monitor) -> Project:
    read = with_choices(project, project.choices.with_score_column(header), monitor)
    return with_scale_of_its_column(project, read)
