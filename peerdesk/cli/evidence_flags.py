"""The flags for computed fit and detected conflicts, and the report of what was found."""

import argparse
from dataclasses import replace

from peerdesk.cli.console import say, say_notes
from peerdesk.files.notices import NoticeKind
from peerdesk.model.evidence import CONFLICT_KINDS
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import FIT_SOURCES, FitWeights
from peerdesk.workflow.assignment.checklist import checklist_of
from peerdesk.workflow.data.editing import parse_aliases, set_detection
from peerdesk.workflow.data.fit import use_language_model
from peerdesk.workflow.project import Project


def add_evidence_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("fit").add_argument
    add(
        "--weights",
        nargs=4,
        type=float,
        metavar=tuple(name.upper() for name in FIT_SOURCES),
        help="default: 3 3 1 1",
    )
    add(
        "--model",
        metavar="NAME_OR_FOLDER",
        help="compare texts with a sentence-embedding model; a name downloads it",
    )
    add_conflict_arguments(parser)


def add_conflict_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("conflicts").add_argument
    add(
        "--no-detect",
        action="append",
        default=[],
        choices=CONFLICT_KINDS,
        help="switch off one kind of detected conflict",
    )
    add(
        "--alias",
        action="append",
        default=[],
        metavar="NAME=NAME",
        help="names or email domains of one institution",
    )


def with_detection(project: Project, options: argparse.Namespace) -> Project:
    if not (options.no_detect or options.alias):
        return project
    before = project.detection
    switched_off = before.switched_off | set(options.no_detect)
    return set_detection(project, switched_off, before.aliases + parse_aliases(options.alias))


def with_evidence(project: Project, options: argparse.Namespace, monitor: Monitor) -> Project:
    project = with_detection(project, options)
    if options.weights:
        project = replace(project, settings=replace(project.settings, weights=FitWeights(*options.weights)))
    if options.model:
        project = use_language_model(project, options.model, monitor)
    workshop = project.workshop
    for paper, reviewer in sorted(workshop.detected):
        say(
            f"Conflict of paper {workshop.papers[paper].id} and {workshop.reviewers[reviewer].label}, "
            f"{workshop.conflicts[paper, reviewer]}"
        )
    return project


def say_checklist(project: Project) -> None:
    # Reading has already named the duplicates.
    warnings = (each for each in checklist_of(project) if not each.is_fine)
    say_notes((each for each in warnings if each.kind is not NoticeKind.DUPLICATE_PAPER), "Warning")
