"""The files that an assignment is sent as."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from peerdesk.files.recognition.platforms import UPLOADS
from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import write_tables
from peerdesk.files.writing.uploads import Seat, write_upload
from peerdesk.model.arrays import Floats
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import METHOD_NAMES
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.assignment.assigning import compare_methods, draw_assignment
from peerdesk.workflow.assignment.words import METRIC_GUIDES, settings_rows, summary
from peerdesk.workflow.data.carried import CarriedColumns
from peerdesk.workflow.panels.panels import Panels, sound_panels
from peerdesk.workflow.panels.receipts import fingerprint
from peerdesk.workflow.project import Outcome, Project


def export_assignment(project: Project, path: Path, count: int, monitor: Monitor) -> None:
    """Write the panels, and `count - 1` more draws whose seeds are theirs with -2, -3 and so on."""
    panels = sound_panels(project)
    outcome, samples = panels.draw.outcome, [panels]
    if count > 1 and not project.is_current(outcome):
        raise InputError(
            "The data or settings have changed since this draw, so no more can be drawn like it. Export "
            "one, or draw again."
        )
    for number in range(2, count + 1):
        monitor.advance(number / (count + 1))
        as_drawn = replace(project, outcome=outcome)
        samples.append(Panels.of(draw_assignment(as_drawn, f"{panels.draw.seed}-{number}")))
    if not outcome.others and path.suffix.lower() == ".xlsx":
        outcome = compare_methods(outcome, monitor)
    pairs = _pairs(samples)
    tables = [
        *(_by_paper(samples), _by_reviewer(samples), pairs, _probabilities(outcome), _metrics(outcome)),
        OutputTable("Settings", ["Setting", "Value"], _settings(panels, count)),
        OutputTable(
            "History",
            ["When", "What", "Details"],
            [(each.time, each.title, each.details) for each in project.history],
        ),
    ]
    write_tables(path, tables, main=tables.index(pairs))


def export_upload(project: Project, platform: str, path: Path) -> None:
    panels, workshop = sound_panels(project), project.workshop
    seats = [
        Seat(workshop.papers[p].id, workshop.reviewers[r], float(panels.instance.similarity[p, r]))
        for p, r in np.argwhere(panels.chosen)
    ]
    write_upload(UPLOADS[platform], seats, path)


def export_grid(workshop: Workshop, values: Floats, name: str, path: Path) -> None:
    """Papers by reviewers, at full precision."""
    rows = ([paper.id, *line.tolist()] for paper, line in zip(workshop.papers, values, strict=True))
    write_tables(path, [OutputTable(name, ["paper", *(each.id for each in workshop.reviewers)], rows)])


def _numbered(samples: Sequence[Panels]) -> Iterator[tuple[list[Cell], Panels, Workshop]]:
    """Each sample with the cells that its rows start with: its number, if there are several."""
    for number, panels in enumerate(samples, 1):
        yield [number] if len(samples) > 1 else [], panels, panels.project.workshop


def _header(samples: Sequence[Panels], *titles: str) -> list[str]:
    return ["Draw", *titles] if len(samples) > 1 else list(titles)


def _by_paper(samples: Sequence[Panels]) -> OutputTable:
    seats = max(int(panels.chosen.sum(axis=1).max()) for panels in samples)
    reviewers = [f"Reviewer {n + 1}" for n in range(seats)]
    header = _header(samples, "Paper", "Title", *reviewers, "Reserve", "Misses")
    carried = CarriedColumns(samples[0].project.workshop.papers)

    def rows() -> Iterator[list[Cell]]:
        for start, panels, workshop in _numbered(samples):
            for p, paper in enumerate(workshop.papers):
                reserve = panels.reserve_of(p)
                names = [workshop.reviewers[r].label for r in np.flatnonzero(panels.chosen[p])]
                stand_in = reserve.named(workshop.reviewers[reserve.reviewer].label) if reserve else None
                yield [
                    *start,
                    paper.id,
                    paper.title,
                    *names,
                    *[None] * (seats - len(names)),
                    stand_in,
                    ", ".join(panels.misses.get(p, ())),
                    *carried.cells(paper),
                ]

    return OutputTable("By paper", [*header, *carried.header], rows())


def _by_reviewer(samples: Sequence[Panels]) -> OutputTable:
    header = _header(samples, "Reviewer", "Name", "Email", "Load", "Papers")
    carried = CarriedColumns(samples[0].project.workshop.reviewers)
    rows: Iterator[list[Cell]] = (
        [
            *start,
            reviewer.id,
            reviewer.name,
            reviewer.email,
            int(pile.sum()),
            "\n".join(workshop.papers[p].label for p in np.flatnonzero(pile)),
            *carried.cells(reviewer),
        ]
        for start, panels, workshop in _numbered(samples)
        for reviewer, pile in zip(workshop.reviewers, panels.chosen.T, strict=True)
    )
    return OutputTable("By reviewer", [*header, *carried.header], rows)


def _pairs(samples: Sequence[Panels]) -> OutputTable:
    def rows() -> Iterator[list[Cell]]:
        for number, panels in enumerate(samples, 1):
            workshop = panels.project.workshop
            for p, r in np.argwhere(panels.chosen).tolist():
                ids, reviewer = workshop.ids_of((p, r)), workshop.reviewers[r]
                numbers = [
                    round(float(grid[p, r]), 6) for grid in (panels.instance.similarity, panels.chances)
                ]
                covered = "yes" if len(samples) == 1 and panels.is_covered_by_q(ids) else "no"
                yield [
                    *ids,
                    workshop.papers[p].title,
                    reviewer.name,
                    reviewer.email,
                    *numbers,
                    number,
                    panels.draw.seed,
                    panels.project.seats[ids].value,
                    covered,
                ]

    header = [
        "paper",
        "reviewer",
        "title",
        "name",
        "email",
        "fit",
        "probability",
        "draw",
        "seed",
        "origin",
        "covered_by_q",
    ]
    return OutputTable("Assignment", header, rows(), formats={"fit": "0.00", "probability": "0.0%"})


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
    names = [
        f"{METHOD_NAMES[method]} (chosen)" if method == outcome.method else METHOD_NAMES[method]
        for method in outcome.plans
    ]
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


def _settings(panels: Panels, count: int) -> list[tuple[str, str]]:
    outcome, drawn = panels.draw.outcome, len(panels.project.draws) + count - 1
    rows = [("Result", summary(outcome)), ("Seed", panels.draw.seed), ("Fingerprint", fingerprint(outcome))]
    if drawn > 1:
        rows.append(
            (
                "Draws",
                f"{drawn} assignments were drawn. Q is a promise about one draw: it no longer holds if you "
                f"choose among them.",
            )
        )
    return rows + settings_rows(outcome)
