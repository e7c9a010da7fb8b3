"""Write the whole workshop as a workbook, or as a project."""

import argparse
from pathlib import Path

from peerdesk.cli.console import console_monitor, refuse_overwriting, say
from peerdesk.files.endings import PROJECT_ENDING
from peerdesk.files.writing.tables import require_ending
from peerdesk.workflow.chairs.copies import copy_for_name
from peerdesk.workflow.storage.saving import open_project, save_project
from peerdesk.workflow.storage.whole_workshop import export_whole_workshop


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT", help=f"a {PROJECT_ENDING} file")
    add(
        "--for",
        dest="name",
        metavar="NAME",
        help="a chair or reviewer; of their conflicts, they get only the title, authors and decision",
    )
    add("--out", type=Path, required=True, metavar="FILE", help=f"ends in .xlsx or {PROJECT_ENDING}")


def run(options: argparse.Namespace) -> int:
    require_ending(options.out, (".xlsx", PROJECT_ENDING))
    refuse_overwriting([options.project], [options.out])
    project = open_project(options.project)
    if options.name is not None:
        project = copy_for_name(project, options.name)
    if options.out.suffix.lower() == PROJECT_ENDING:
        save_project(project, options.out)
    else:
        export_whole_workshop(project, options.out, console_monitor())
    say(f"Wrote {options.out}.")
    if sealed := sorted(project.chairs.sealed):
        papers = project.workshop.papers_phrase(sealed, len(sealed))
        say(f"It has no bids, reviewers, reviews or rank of {papers}.")
    return 0
