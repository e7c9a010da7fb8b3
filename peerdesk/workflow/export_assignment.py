"""The files that an assignment is sent as."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.tables import OutputTable, write_tables
from peerdesk.files.writing.uploads import UPLOADS, write_upload
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import METHOD_NAMES
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.describing import METRIC_GUIDES, settings_rows, summary
from peerdesk.workflow.project import Draw, Outcome

Samples = list[tuple[str, Bools]]
"""Seeds, each with its assignment."""


def export_assignment(draw: Draw, path: Path, count: int, monitor: Monitor) -> None:
    """Write this draw and `count - 1` more, whose seeds are its seed with -2, -3 and so on."""
    outcome = draw.outcome
    samples = [(draw.seed, draw.chosen)]
    for number in range(2, count + 1):
        monitor.advance(number / (count + 1))
        samples.append((f"{draw.seed}-{number}", outcome.plan.draw(f"{draw.seed}-{number}")))
    pairs = _pairs(outcome, samples)
    tables = [
        _by_paper(outcome.workshop, samples),
        _by_reviewer(outcome.workshop, samples),
        pairs,
        _probabilities(outcome),
        _metrics(outcome),
        OutputTable("Settings", ["Setting", "Value"], _settings(draw, count)),
    ]
    write_tables(path, tables, main=tables.index(pairs))


def export_upload(draw: Draw, platform: str, path: Path) -> None:
    workshop, similarity = draw.outcome.workshop, draw.outcome.plan.instance.similarity
    seats = [
        (workshop.papers[p].id, workshop.reviewers[r], float(similarity[p, r]))
        for p, r in np.argwhere(draw.chosen)
    ]
    write_upload(UPLOADS[platform], seats, path)


def export_grid(workshop: Workshop, values: Floats, name: str, path: Path) -> None:
    """Papers by reviewers, at full precision."""
    rows = ([paper.id, *line.tolist()] for paper, line in zip(workshop.papers, values, strict=True))
    write_tables(path, [OutputTable(name, ["paper", *(each.id for each in workshop.reviewers)], rows)])


def _numbered(samples: Samples) -> Iterator[tuple[list[Cell], Bools]]:
    """Each sample with the cells that its rows start with: its number, if there are several."""
    for number, (_, chosen) in enumerate(samples, 1):
        yield [number] if len(samples) > 1 else [], chosen


def _by_paper(workshop: Workshop, samples: Samples) -> OutputTable:
    seats = int(samples[0][1].sum(axis=1).max())
    header = ["Draw"] * (len(samples) > 1) + ["Paper", "Title", *(f"Reviewer {n + 1}" for n in range(seats))]
    rows = (
        [*start, paper.id, paper.title, *(workshop.reviewers[r].label for r in np.flatnonzero(panel))]
        for start, chosen in _numbered(samples)
        for paper, panel in zip(workshop.papers, chosen, strict=True)
    )
    return OutputTable("By paper", header, rows)


def _by_reviewer(workshop: Workshop, samples: Samples) -> OutputTable:
    header = ["Draw"] * (len(samples) > 1) + ["Reviewer", "Name", "Email", "Load", "Papers"]
    rows: Iterator[list[Cell]] = (
        [
            *start,
            *(reviewer.id, reviewer.name, reviewer.email, int(pile.sum())),
            "\n".join(workshop.papers[p].label for p in np.flatnonzero(pile)),
        ]
        for start, chosen in _numbered(samples)
        for reviewer, pile in zip(workshop.reviewers, chosen.T, strict=True)
    )
    return OutputTable("By reviewer", header, rows)


def _pairs(outcome: Outcome, samples: Samples) -> OutputTable:
    workshop, plan = outcome.workshop, outcome.plan
    rows: Iterator[list[Cell]] = (
        [
            *workshop.ids_of((p, r)),
            *(workshop.papers[p].title, workshop.reviewers[r].name, workshop.reviewers[r].email),
            *(round(float(grid[p, r]), 6) for grid in (plan.instance.similarity, plan.marginals)),
            *(number, seed),
        ]
        for number, (seed, chosen) in enumerate(samples, 1)
        for p, r in np.argwhere(chosen).tolist()
    )
    header = ["paper", "reviewer", "title", "name", "email", "fit", "probability", "draw", "seed"]
    return OutputTable("Assignment", header, rows, formats={"fit": "0.00", "probability": "0.0%"})


def _probabilities(outcome: Outcome) -> OutputTable:
    workshop = outcome.workshop

    def rows() -> Iterator[list[Cell]]:
        for paper, chances, conflicts in zip(
            workshop.papers, outcome.plan.marginals, workshop.conflict_mask, strict=True
        ):
            cells = zip(chances.round(6).tolist(), conflicts, strict=True)
            yield [paper.id, *("conflict" if conflict else chance or None for chance, conflict in cells)]

    ids = [reviewer.id for reviewer in workshop.reviewers]
    return OutputTable("Probabilities", ["Paper", *ids], rows(), formats=dict.fromkeys(ids, "0.0%"))


def _metrics(outcome: Outcome) -> OutputTable:
    names = [METHOD_NAMES[method] + " (chosen)" * (method == outcome.method) for method in outcome.plans]
    rows: list[list[Cell]] = [
        [
            guide.name,
            *(round(getattr(plan.metrics, guide.field), 4) for plan in outcome.plans.values()),
            guide.better,
            guide.meaning,
        ]
        for guide in METRIC_GUIDES
    ]
    return OutputTable("Metrics", ["Metric", *names, "Better", "Meaning"], rows)


def _settings(draw: Draw, count: int) -> list[tuple[str, str]]:
    rows = [("Result", summary(draw.outcome)), ("Seed", draw.seed)]
    if draw.number > 1 or count > 1:
        rows.append(
            (
                "Draws",
                f"{draw.number + count - 1} assignments were drawn. Q is a promise about one draw: "
                "it no longer holds if you choose among them.",
            )
        )
    return rows + settings_rows(draw.outcome)
