"""Several assignments from the same chances, side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import column_letters
from peerdesk.workflow.panels.drawing import draw_panels
from peerdesk.workflow.panels.panels import Panels

MOST_SAMPLES = 1000
_MOST_COMPARED = 20


def samples_like(panels: Panels, count: int, monitor: Monitor) -> list[Panels]:
    """These panels, and `count - 1` more draws whose seeds are theirs with -2, -3 and so on."""
    outcome, samples = panels.draw.outcome, [panels]
    if count > 1 and not panels.project.is_current(outcome):
        raise InputError(
            "The data or settings have changed since this draw, so no more can be drawn like it. Export "
            "one, or draw again."
        )
    undrawn = replace(panels.project, outcome=outcome, draw=None)
    for number in range(2, count + 1):
        monitor.advance(number / (count + 1))
        samples.append(Panels.of(draw_panels(undrawn, f"{panels.draw.seed}-{number}")))
    return samples


def numbers_of(samples: Sequence[Panels]) -> list[Cell]:
    """The panels have the number on screen, such as 2. The others are 2b, 2c, …, which no later draw gets."""
    number = samples[0].project.draw_number
    return [number, *(f"{number}{column_letters(place).lower()}" for place in range(1, len(samples)))]


def side_by_side(samples: Sequence[Panels]) -> OutputTable:
    workshop = samples[0].project.workshop

    def rows() -> Iterator[list[Cell]]:
        for p, paper in enumerate(workshop.papers):
            panels = [np.flatnonzero(each.chosen[p]).tolist() for each in samples]
            always, ever = set(panels[0]).intersection(*panels), set[int]().union(*panels)
            names = ("\n".join(workshop.names[r] for r in panel) for panel in panels)
            yield [paper.id, paper.title, len(always), len(ever), *names]

    header = ["Paper", "Title", "In every draw", "In any draw"]
    return OutputTable("Side by side", [*header, *(f"Draw {n}" for n in numbers_of(samples))], rows())


def overlap(samples: Sequence[Panels]) -> OutputTable:
    times_drawn = np.zeros(samples[0].chosen.shape, dtype=np.int64)
    for panels in samples:
        times_drawn += panels.chosen
    compared = samples[:_MOST_COMPARED]

    def rows() -> Iterator[list[Cell]]:
        for number, panels in zip(numbers_of(samples), samples, strict=True):
            seats = np.nonzero(panels.chosen)
            count = max(len(seats[0]), 1)
            with_the_rest = float((times_drawn[seats] - 1).sum()) / count / (len(samples) - 1)
            shares = (float(other.chosen[seats].sum()) / count for other in compared)
            yield [number, panels.draw.seed, panels.share_of_best_fit, with_the_rest, *shares]

    shares = ["Share of best fit", "Average overlap", *(f"With draw {n}" for n in numbers_of(compared))]
    return OutputTable(
        "Overlap",
        ["Draw", "Seed", *shares],
        rows(),
        formats=dict.fromkeys(shares, "0.0%"),
        preamble=["The overlap is the share of a draw's pairs that another draw also has."],
    )
