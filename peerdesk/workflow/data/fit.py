"""Turns what is known about each pair into one similarity from 0 to 1."""

from dataclasses import replace

import numpy as np

from peerdesk.evidence.expertise import expertise_of
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import FIT_SOURCES, Settings
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import Bid, Workshop
from peerdesk.workflow.project import Project, rebuilt

SOURCES_NOTE = "Fit comes from"


def fit_of(workshop: Workshop, settings: Settings) -> tuple[Floats, list[str]]:
    """The weighted mean of the sources that there are, 0 on conflicts, and notes on what was done."""
    similarity, notes = blended_fit(workshop, settings)
    similarity[workshop.conflict_mask] = 0
    return similarity, notes


def blended_fit(workshop: Workshop, settings: Settings) -> tuple[Floats, list[str]]:
    notes: list[str] = []
    expertise, values = expertise_of(workshop), settings.bid_values
    by_bid = np.array([values.no_answer, values.yes, values.maybe, values.no, 0.0])
    grids = {
        "bids": by_bid[workshop.bids] if workshop.bids is not None and _answered(workshop).any() else None,
        "scores": None if workshop.scores is None else _rescaled(workshop, workshop.scores, notes),
        "topics": _filled(expertise.topics),
        "text": _filled(expertise.text),
    }
    parts = {
        name: (weight, grid)
        for name, grid in grids.items()
        if grid is not None and (weight := getattr(settings.weights, name))
    }
    if not parts:
        return np.ones(workshop.shape), [
            "Nothing says who suits which paper, so every reviewer fits every paper equally."
        ]
    if "text" in parts and workshop.embeddings and expertise.model_vectors is None:
        notes.append(
            "Some texts are new to the language model, so it is not used. Run it again under Data, Fit."
        )
    total = sum(weight for weight, _ in parts.values())
    if set(parts) not in ({"bids"}, {"scores"}):
        shares = (
            f"{FIT_SOURCES[name].lower()} ({weight / total:.0%})" for name, (weight, _) in parts.items()
        )
        notes.append(f"{SOURCES_NOTE} {listed(shares)}.")
    similarity = np.zeros(workshop.shape)
    for weight, grid in parts.values():
        similarity += weight / total * grid
    return similarity, notes


def silent_reviewers(workshop: Workshop) -> Bools:
    """Those who gave no bid, score, topic or publication, where others gave topics or publications."""
    expertise = expertise_of(workshop)
    computed = [grid for grid in (expertise.topics, expertise.text) if grid is not None]
    known = [~np.isnan(grid).all(axis=0) for grid in (*computed, workshop.scores) if grid is not None]
    return np.asarray(~np.any([_answered(workshop).any(axis=0), *known], axis=0) & bool(computed))


def papers_nobody_fits(workshop: Workshop, similarity: Floats) -> list[int]:
    """Those whose best free reviewer has under half the fit that the typical paper's has."""
    best = np.where(workshop.never_mask, 0, similarity).max(axis=1, initial=0)
    return [int(paper) for paper in np.argsort(best, kind="stable") if best[paper] < np.median(best) / 2]


def why_it_fits(workshop: Workshop, paper: int, reviewer: int) -> list[str]:
    return expertise_of(workshop).why(paper, reviewer)


def use_language_model(project: Project, model: str, monitor: Monitor) -> Project:
    from peerdesk.evidence.language_model import embed

    texts = expertise_of(project.workshop).texts
    if len(texts) == len(project.workshop.papers):
        raise InputError(
            "A language model needs reviewers' publications or topics to compare the papers with."
        )
    return rebuilt(replace(project, embeddings=embed(texts, model, project.embeddings, monitor)))


def _answered(workshop: Workshop) -> Bools:
    return (
        np.zeros(workshop.shape, dtype=bool)
        if workshop.bids is None
        else np.isin(workshop.bids, (Bid.YES, Bid.MAYBE, Bid.NO))
    )


def _filled(grid: Floats | None) -> Floats | None:
    """Where a side said nothing, the fit is that paper's average: neither a good match nor a bad one."""
    if grid is None:
        return None
    known = ~np.isnan(grid)
    counts = known.sum(axis=1, keepdims=True)
    return np.where(
        known,
        grid,
        np.where(counts, np.nansum(grid, axis=1, keepdims=True) / np.maximum(counts, 1), grid[known].mean()),
    )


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
