"""Turns what is known about each pair into one similarity from 0 to 1."""

import numpy as np

from peerdesk.model.arrays import Floats
from peerdesk.model.settings import BidValues
from peerdesk.model.wording import counted
from peerdesk.model.workshop import Workshop


def similarity_of(workshop: Workshop, values: BidValues) -> tuple[Floats, list[str]]:
    """The similarities, and notes on what was done to get them."""
    notes: list[str] = []
    parts = []
    if workshop.bids is not None:
        parts.append(np.array([values.no_answer, values.yes, values.maybe, values.no, 0.0])[workshop.bids])
    if workshop.scores is not None:
        parts.append(_rescaled(workshop, workshop.scores, notes))
    if not parts:
        notes.append("There are no bids or similarities, so every reviewer fits every paper equally.")
        parts.append(np.ones(workshop.shape))
    if len(parts) == 2:
        notes.append("Fit is the average of the bid's value and the similarity.")
    similarity = parts[0] if len(parts) == 1 else (parts[0] + parts[1]) / 2
    similarity[workshop.conflict_mask] = 0
    return similarity, notes


def _rescaled(workshop: Workshop, scores: Floats, notes: list[str]) -> Floats:
    given = ~np.isnan(scores) & ~workshop.conflict_mask
    low = float(np.min(scores, where=given, initial=0))
    high = float(np.max(scores, where=given, initial=low))
    if missing := scores.size - int(given.sum()) - len(workshop.conflicts):
        notes.append(
            f"{counted(missing, 'pair')} without a similarity count as 0: a poor match, not a conflict."
        )
    if low < 0 or high > 1:
        notes.append(
            f"Similarities from {low:g} to {high:g} were rescaled to run from 0 to 1."
            + (" A negative one is a poor match, not a conflict." if low < 0 else "")
        )
        # Halved first, so that the span of extreme scores can't overflow.
        scores = (scores / 2 - low / 2) / (high / 2 - low / 2 or 1)
    return np.where(given, scores, 0.0)
