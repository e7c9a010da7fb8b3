"""Write the grid of fit: topics and text, blended with any bids and scores."""

import argparse
from pathlib import Path

from peerdesk.cli.console import console_monitor, load_project, refuse_overwriting, say_notes
from peerdesk.cli.evidence_flags import add_evidence_arguments, say_checklist, with_evidence
from peerdesk.cli.reading_flags import add_input_arguments
from peerdesk.files.choices import Choices
from peerdesk.files.writing.tables import require_ending
from peerdesk.workflow.assignment.assigning import require_both_sides
from peerdesk.workflow.data.fit import blended_fit, sources_of_fit
from peerdesk.workflow.panels.export import export_grid


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help=".xlsx, .csv or .tsv")
    add_evidence_arguments(parser)


def run(options: argparse.Namespace) -> int:
    require_ending(options.out)
    refuse_overwriting(options.files, [options.out])
    monitor = console_monitor()
    project = with_evidence(load_project(options, monitor, "similarity", Choices()), options, monitor)
    require_both_sides(project.workshop)
    say_checklist(project)
    similarity, notes = blended_fit(project.workshop, project.settings)
    if project.workshop.conflicts:
        notes.append("The grid holds fit alone. It doesn't mark the conflicts.")
    say_notes([*sources_of_fit(project.workshop, project.settings), *notes])
    export_grid(project.workshop, similarity, "similarity", options.out)
    return 0
