"""Find the probability of every pairing, and draw an assignment."""

import argparse
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from peerdesk.cli.console import (
    console_monitor,
    load_project,
    overridden,
    print_json,
    refuse_overwriting,
    say,
    say_notes,
)
from peerdesk.cli.evidence_flags import add_evidence_arguments, say_checklist, with_evidence
from peerdesk.cli.reading_flags import add_input_arguments
from peerdesk.files.choices import Choices
from peerdesk.files.propose.platforms import UPLOADS
from peerdesk.files.writing.tables import require_ending
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import MAX_STRENGTH, METHOD_NAMES, Settings, require_range
from peerdesk.workflow.assignment.assigning import fresh_seed, solve_assignment
from peerdesk.workflow.assignment.words import cost_and_gain, load_sentence, method_name, summary
from peerdesk.workflow.chairs.naming import as_if_alone
from peerdesk.workflow.data.fit import sources_of_fit
from peerdesk.workflow.panels.committee_export import (
    export_for_committee,
    export_for_members,
    what_the_committee_sees,
)
from peerdesk.workflow.panels.drawing import draw_panels
from peerdesk.workflow.panels.export import export_assignment, export_grid
from peerdesk.workflow.panels.leads import set_lead_rule
from peerdesk.workflow.panels.panels import Panels
from peerdesk.workflow.panels.receipts import fingerprint, write_receipt
from peerdesk.workflow.panels.repairing import propose_repair
from peerdesk.workflow.panels.samples import MOST_SAMPLES
from peerdesk.workflow.panels.seat_changes import apply_seat_change
from peerdesk.workflow.panels.uploading import export_leads_upload, export_upload, what_the_upload_lacks
from peerdesk.workflow.panels.warnings import panel_warnings
from peerdesk.workflow.project import LeadRule, Project

_SWITCHES = {
    "--distinct-affiliations": "no two reviewers of one affiliation on a panel",
    "--affiliations-first": "guarantee that rule, not --senior, when both are given",
    "--ignore-tracks": "let reviewers outside their tracks",
    "--forbid-no": 'nobody gets a paper on which they bid "no"',
    "--no-mutual-reviews": "no two people review each other's papers",
    "--cap-poor-matches": "PM makes no more poor matches than PLRA would",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add_evidence_arguments(parser)
    add = parser.add_argument
    add("--method", choices=METHOD_NAMES, help="default: pm")
    add("--per-paper", type=int, metavar="N", help="reviewers per paper; default: 3")
    add("--min-load", type=int, metavar="N", help="default: near the even share, or 0 with --max-load")
    add("--max-load", type=int, metavar="N", help="default: near the even share")
    add("--q", type=float, help="the highest chance of any pairing")
    add("--perturbation", choices=MAX_STRENGTH, help="default: quadratic")
    add("--strength", type=float, metavar="X", help="how evenly PM spreads the chances; 0.1 with --q alone")
    add("--quality", type=float, metavar="SHARE", help="the share of the best fit to keep; 0.95 without --q")
    add(
        "--q-slack",
        type=float,
        metavar="D",
        help="added to PM's tuned Q; default: 0.02",
    )
    add("--senior", type=int, metavar="N", help="at least this many senior reviewers on every panel")
    for flag, purpose in _SWITCHES.items():
        add(flag, action="store_true", default=None, help=purpose)
    add("--fit-floor", type=float, metavar="X", help="the least expected fit of any paper")
    add("--leads", choices=[rule.value for rule in LeadRule], help="who leads each paper; default: none")
    add("--seed", metavar="TEXT", help="default: a fresh one, which is shown")
    add("--out", type=Path, metavar="FILE", help="write the assignment as .xlsx, .csv or .tsv")
    add("--format", type=str.lower, choices=UPLOADS, help="write --out as this platform's upload file")
    add(
        "--leads-out",
        type=Path,
        metavar="FILE",
        help="write the leads alone, as the --format platform's upload",
    )
    add("--samples", type=int, default=1, metavar="N", help="write this many draws to --out, for comparison")
    add("--committee", type=Path, metavar="FILE", help="write the panels that the whole committee may see")
    add("--members", type=Path, metavar="FOLDER", help="write each member's own list into a new folder there")
    add("--marginals", type=Path, metavar="FILE", help="write the grid of probabilities")
    add("--receipt", type=Path, metavar="FILE", help="write what `peerdesk verify` needs to repeat the draw")
    add("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    _check_outputs(options)
    monitor = console_monitor()
    project = with_evidence(load_project(options, monitor, "similarity", Choices()), options, monitor)
    project = _assigned(project, options, monitor)
    panels = Panels.of(project)
    outcome = panels.draw.outcome
    say_notes(
        [
            *sources_of_fit(outcome.workshop, outcome.settings),
            *outcome.notes,
            *(
                f"Paper {project.workshop.papers[p].id} misses a rule: {', '.join(how)}."
                for p, how in panels.misses.items()
            ),
        ]
    )
    strength = f", strength {outcome.plan.strength:g}" if outcome.method == "pm" else ""
    say(f"{method_name(outcome)}, Q = {outcome.plan.q:g}{strength}. {load_sentence(outcome)}")
    say(
        f"{summary(outcome)}\n{cost_and_gain(outcome)}\nFingerprint: {fingerprint(outcome)}\nSeed: "
        f"{panels.draw.seed}"
    )
    say_notes(panel_warnings(panels), "Warning")
    _write_outputs(panels, options, monitor)
    if options.json:
        print_json(_as_json(panels))
    elif not options.out:
        for paper, reviewers in _by_paper(panels).items():
            lead = f"; lead: {project.leads[paper]}" if paper in project.leads else ""
            print(f"{paper}: {', '.join(reviewers)}{lead}")
    return 0


def _check_outputs(options: argparse.Namespace) -> None:
    if options.format and not options.out:
        raise InputError("--format needs --out, the name of the file to write.")
    if options.leads_out and not options.format:
        raise InputError("--leads-out needs --format, the platform that the file is for.")
    require_range("--samples", options.samples, 1, MOST_SAMPLES)
    if options.samples > 1 and (options.format or not options.out):
        raise InputError("--samples needs --out, and no --format.")
    if options.members and not options.members.is_dir():
        raise InputError(f"--members needs a folder that exists, and {options.members} is not one.")
    for path in filter(None, (None if options.format else options.out, options.marginals, options.committee)):
        require_ending(path)
    outputs = options.out, options.leads_out, options.committee, options.marginals, options.receipt
    refuse_overwriting(options.files, outputs)


def _write_outputs(panels: Panels, options: argparse.Namespace, monitor: Monitor) -> None:
    project, outcome = panels.project, panels.draw.outcome
    if options.leads_out:
        export_leads_upload(project, options.format, options.leads_out)
    if options.format:
        export_upload(project, options.format, options.out)
        say_notes(filter(None, [what_the_upload_lacks(project, options.format)]))
        if project.leads and not (UPLOADS[options.format].carries_leads or options.leads_out):
            say_notes(
                ["This platform's file has no place for leads. --leads-out writes them to a second file."]
            )
    elif options.out:
        export_assignment(project, options.out, options.samples, monitor)
    if options.committee:
        export_for_committee(project, options.committee)
        say(f"Wrote {options.committee}. {what_the_committee_sees(project)}")
    if options.members:
        say(f"Wrote {export_for_members(project, options.members, monitor)}.")
    if options.marginals:
        export_grid(outcome.workshop, outcome.plan.marginals, "Probabilities", options.marginals)
    if options.receipt:
        write_receipt(panels.draw, options.receipt)


def _settings(saved: Settings, options: argparse.Namespace) -> Settings:
    def given(*names: str) -> dict[str, object]:
        return {name: getattr(options, name) for name in names}

    dials = given("q", "strength", "quality")
    # The three dials are one choice, so giving any of them sets aside all three of a project's.
    randomness = (
        replace(saved.randomness, q=None, strength=None, quality=None)
        if set(dials.values()) != {None}
        else saved.randomness
    )
    switches = given(
        "distinct_affiliations",
        "affiliations_first",
        "no_mutual_reviews",
        "cap_poor_matches",
        "fit_floor",
        "forbid_no",
    )
    return replace(
        saved,
        loads=overridden(saved.loads, **given("per_paper", "min_load", "max_load")),
        randomness=overridden(randomness, **dials, **given("method", "perturbation", "q_slack")),
        rules=overridden(
            saved.rules,
            seniors=options.senior,
            within_tracks=False if options.ignore_tracks else None,
            **switches,
        ),
    )


def _assigned(project: Project, options: argparse.Namespace, monitor: Monitor) -> Project:
    """A project's own panels stand, repaired if need be, unless a seed or settings ask for a new draw."""
    settings = _settings(project.settings, options)
    lead_rule = LeadRule(options.leads) if options.leads else project.lead_rule
    say_checklist(replace(project, settings=settings))
    if project.draw and options.seed is None and settings == project.settings:
        if Panels.of(project).damage:
            project = apply_seat_change(project, propose_repair(project, monitor))
            say(
                f"The project's panels needed a repair. The project file is "
                f"unchanged.\n{project.events[-1].details}"
            )
        return set_lead_rule(project, lead_rule)
    project = as_if_alone(replace(project, settings=settings))
    if not project.is_current(project.outcome):
        project = replace(project, outcome=solve_assignment(project, monitor))
    if project.draw:
        say_notes(["This is a new draw, and not the panels in the project. The project file is unchanged."])
    drawn = draw_panels(project, fresh_seed() if options.seed is None else options.seed)
    return set_lead_rule(drawn, lead_rule)


def _by_paper(panels: Panels) -> dict[str, list[str]]:
    workshop = panels.project.workshop
    return {
        paper.id: [workshop.reviewers[reviewer].id for reviewer in np.flatnonzero(panel)]
        for paper, panel in zip(workshop.papers, panels.chosen, strict=True)
    }


def _as_json(panels: Panels) -> dict[str, object]:
    outcome, workshop = panels.draw.outcome, panels.project.workshop
    result: dict[str, object] = {
        "papers": len(workshop.papers),
        "reviewers": len(workshop.reviewers),
        "conflicts": len(workshop.conflicts),
        "method": outcome.method,
        "q": outcome.plan.q,
        "strength": outcome.plan.strength,
        "seed": panels.draw.seed,
        "solver": outcome.plan.solver,
        "fingerprint": fingerprint(outcome),
        "metrics": asdict(outcome.plan.metrics),
        "assignment": _by_paper(panels),
    }
    if panels.project.lead_rule is not LeadRule.NONE:
        result["leads"] = dict(map(workshop.ids_of, sorted(panels.leads.items())))
    return result
