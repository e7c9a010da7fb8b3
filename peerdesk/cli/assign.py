"""Find the probability of every pairing, and draw an assignment."""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from peerdesk.cli.console import (
    console_monitor,
    load_project,
    print_json,
    refuse_overwriting,
    say,
    say_notes,
)
from peerdesk.cli.reading_flags import add_input_arguments
from peerdesk.files.choices import Choices
from peerdesk.files.writing.tables import require_ending
from peerdesk.files.writing.uploads import UPLOADS
from peerdesk.model.errors import InputError
from peerdesk.model.settings import DEFAULT_Q_SLACK, MAX_STRENGTH, METHOD_NAMES, Loads, Randomness, Settings
from peerdesk.workflow.assigning import compare_methods, draw_assignment, fresh_seed, solve_assignment
from peerdesk.workflow.describing import cost_and_gain, load_sentence, method_name, summary
from peerdesk.workflow.export_assignment import export_assignment, export_grid, export_upload
from peerdesk.workflow.project import Draw


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add = parser.add_argument
    add("--method", choices=METHOD_NAMES, default="pm", help="default: pm")
    add("--per-paper", type=int, default=3, metavar="N", help="reviewers a paper; default: 3")
    add("--min-load", type=int, metavar="N", help="default: near the even share, or 0 with --max-load")
    add("--max-load", type=int, metavar="N", help="default: near the even share")
    add("--q", type=float, help="the highest chance of any pairing")
    add("--perturbation", choices=MAX_STRENGTH, default="quadratic", help="default: quadratic")
    add("--strength", type=float, metavar="X", help="how evenly PM spreads the chances; 0.1 with --q alone")
    add("--quality", type=float, metavar="SHARE", help="the share of the best fit to keep; 0.95 without --q")
    add(
        "--q-slack",
        type=float,
        default=DEFAULT_Q_SLACK,
        metavar="D",
        help="added to PM's tuned Q; default: 0.02",
    )
    add("--seed", metavar="TEXT", help="default: a fresh one, which is shown")
    add("--out", type=Path, metavar="FILE", help="write the assignment as .xlsx, .csv or .tsv")
    add("--format", type=str.lower, choices=UPLOADS, help="write --out as this platform's upload file")
    add("--marginals", type=Path, metavar="FILE", help="write the grid of probabilities")
    add("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    settings = Settings(
        Loads(options.per_paper, options.min_load, options.max_load),
        Randomness(
            options.method,
            options.q,
            options.perturbation,
            options.strength,
            options.quality,
            options.q_slack,
        ),
    )
    if options.format and not options.out:
        raise InputError("--format needs --out, the name of the file to write.")
    for path in filter(None, (None if options.format else options.out, options.marginals)):
        require_ending(path)
    refuse_overwriting(options.files, (options.out, options.marginals))
    monitor = console_monitor()
    project = replace(load_project(options, monitor, "similarity", Choices()), settings=settings)
    outcome = solve_assignment(project, monitor)
    if options.out and options.out.suffix.lower() == ".xlsx":
        outcome = compare_methods(outcome, monitor)
    seed = fresh_seed() if options.seed is None else options.seed
    draw = draw_assignment(replace(project, outcome=outcome), seed).draw
    assert draw is not None
    say_notes(outcome.notes)
    strength = f", strength {outcome.plan.strength:g}" if outcome.method == "pm" else ""
    say(f"{method_name(outcome)}, Q = {outcome.plan.q:g}{strength}. {load_sentence(outcome)}")
    say(f"{summary(outcome)}\n{cost_and_gain(outcome)}\nSeed: {seed}")
    if options.format:
        export_upload(draw, options.format, options.out)
    elif options.out:
        export_assignment(draw, options.out, 1, monitor)
    if options.marginals:
        export_grid(outcome.workshop, outcome.plan.marginals, "Probabilities", options.marginals)
    if options.json:
        print_json(_as_json(draw))
    elif not options.out:
        for paper, reviewers in _panels(draw).items():
            print(f"{paper}: {', '.join(reviewers)}")
    return 0


def _panels(draw: Draw) -> dict[str, list[str]]:
    workshop = draw.outcome.workshop
    return {
        paper.id: [workshop.reviewers[reviewer].id for reviewer in np.flatnonzero(panel)]
        for paper, panel in zip(workshop.papers, draw.chosen, strict=True)
    }


def _as_json(draw: Draw) -> dict[str, object]:
    outcome, plan = draw.outcome, draw.outcome.plan
    return {
        "papers": len(outcome.workshop.papers),
        "reviewers": len(outcome.workshop.reviewers),
        "conflicts": len(outcome.workshop.conflicts),
        "method": outcome.method,
        "q": plan.q,
        "strength": plan.strength,
        "seed": draw.seed,
        "solver": plan.solver,
        "metrics": asdict(plan.metrics),
        "assignment": _panels(draw),
    }
