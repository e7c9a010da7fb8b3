"""Turns what is known about each pair into one similarity from 0 to 1."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from peerdesk.evidence.expertise import expertise_of
from peerdesk.model.arrays import Bools, Floats
from peerdesk.model.errors import InputError
from peerdesk.model.evidence import Embeddings
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import FIT_SOURCES, Settings
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import Bid, Workshop
from peerdesk.workflow.project import Project


def fit_of(workshop: Workshop, settings: Settings) -> tuple[Floats, list[str]]:
    """The weighted mean of the sources that there are, 0 on certain conflicts, and notes on it."""
    similarity, notes = _remembered_fit(
        workshop, Settings(bid_values=settings.bid_values, weights=settings.weights)
    )
    return similarity, list(notes)


@lru_cache(maxsize=3)
def _remembered_fit(workshop: Workshop, settings: Settings) -> tuple[Floats, list[str]]:
    similarity, notes = blended_fit(workshop, settings)
    similarity[workshop.certain_mask] = 0
    similarity.flags.writeable = False
    return similarity, notes


def blended_fit(workshop: Workshop, settings: Settings) -> tuple[Floats, list[str]]:
    notes: list[str] = []
    expertise, values = expertise_of(workshop), settings.bid_values
    shares = fit_shares(workshop, settings)
    if not shares:
        return np.ones(workshop.shape), [
            "Nothing says who suits which paper, so every reviewer fits every paper equally."
        ]
    if "text" in shares and workshop.embeddings and expertise.model_vectors is None:
        notes.append(
            "Some texts are new to the language model, so it is not used. Run it again under Bids, Fit."
        )
    similarity = np.zeros(workshop.shape)
    if workshop.bids is not None and "bids" in shares:
        by_bid = np.array([values.no_answer, values.yes, values.maybe, values.no, 0.0])
        similarity += shares["bids"] * by_bid[workshop.bids]
    if workshop.scores is not None and "scores" in shares:
        similarity += shares["scores"] * _rescaled(workshop, workshop.scores, notes)
    for name, grid in (("topics", expertise.topics), ("text", expertise.text)):
        if grid is not None and name in shares:
            similarity += shares[name] * _filled(grid)
    if workshop.bids is not None and "bids" in shares:
        # A "no" stands alone. Where bids weigh little, it shrinks with them, so that it stays the lowest.
        is_lowest = values.no < shares["bids"] * min(values.no_answer, values.maybe, values.yes)
        similarity[workshop.bids == Bid.NO] = values.no * (1 if is_lowest else shares["bids"])
    return similarity, notes


def sources_of_fit(workshop: Workshop, settings: Settings) -> list[str]:
    """A note on where fit comes from, unless that is plain."""
    shares = fit_shares(workshop, settings)
    if set(shares) in (set(), {"bids"}, {"scores"}):
        return []
    parts = (f"{FIT_SOURCES[name].lower()} ({share:.0%})" for name, share in shares.items())
    return [f"Fit comes from {listed(parts)}."]


def bids_count(workshop: Workshop, settings: Settings) -> bool:
    return "bids" in fit_shares(workshop, settings)


def fit_shares(workshop: Workshop, settings: Settings) -> dict[str, float]:
    """Each source's share of the fit, for those that are present and have a weight."""
    expertise = expertise_of(workshop)
    is_present = {
        "bids": workshop.answered_mask.any(),
        "scores": workshop.scores is not None,
        "topics": expertise.topics is not None,
        "text": expertise.text is not None,
    }
    weights = {name: weight for name, weight in vars(settings.weights).items() if weight and is_present[name]}
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def silent_reviewers(workshop: Workshop) -> Bools:
    """Those who gave no bid, score, topic or publication, where others gave topics or publications."""
    expertise = expertise_of(workshop)
    computed = [grid for grid in (expertise.topics, expertise.text) if grid is not None]
    known = [~np.isnan(grid).all(axis=0) for grid in (*computed, workshop.scores) if grid is not None]
    return np.asarray(~np.any([workshop.answered_mask.any(axis=0), *known], axis=0) & bool(computed))


def papers_nobody_fits(workshop: Workshop, settings: Settings, similarity: Floats) -> list[int]:
    """Their best free reviewer has only the fit of no answer, or under half that of the typical paper's."""
    best = np.where(workshop.never_mask, 0, similarity).max(axis=1, initial=0)
    in_silence = fit_shares(workshop, settings).get("bids", 0) * settings.bid_values.no_answer
    is_unfit = (best < np.median(best) / 2) | (best <= in_silence)
    is_unfit &= ~workshop.are_among(workshop.elsewhere)
    return [paper for paper in np.argsort(best, kind="stable").tolist() if is_unfit[paper]]


def why_it_fits(workshop: Workshop, paper: int, reviewer: int) -> list[str]:
    return expertise_of(workshop).why(paper, reviewer)


def use_language_model(project: Project, model: str, monitor: Monitor) -> Project:
    from peerdesk.evidence.language_model import embed

    texts = expertise_of(project.workshop).texts
    if len(texts) == len(project.workshop.papers):
        raise InputError(
            "A language model needs reviewers' publications or topics to compare the papers with."
        )
    return set_embeddings(project, embed(texts, model, project.embeddings, monitor))


def set_embeddings(project: Project, embeddings: Embeddings | None) -> Project:
    """Without them, texts are compared by their shared words."""
    return replace(project, embeddings=embeddings)


def _filled(grid: Floats) -> Floats:
    """Where a side said nothing, the fit is that paper's average: neither a good match nor a bad one."""
    known = ~np.isnan(grid)
    counts = known.sum(axis=1, keepdims=True)
    return np.where(
        known,
        grid,
        np.where(counts, np.nansum(grid, axis=1, keepdims=True) / np.maximum(counts, 1), grid[known].mean()),
    )


def _rescaled(workshop: Workshop, scores: Floats, notes: list[str]) -> Floats:
    given = ~np.isnan(scores) & ~workshop.certain_mask
    low = float(np.min(scores, where=given, initial=0))
    high = float(np.max(scores, where=given, initial=low))
    if missing := scores.size - int(given.sum()) - int(workshop.certain_mask.sum()):
        notes.append(
            f"{counted(missing, 'pair')} without a similarity count as 0. That is a poor match, and not a "
            "conflict."
        )
    if low < 0 or high > 1:
        notes.append(
            f"Similarities from {low:g} to {high:g} were rescaled to run from 0 to 1."
            + (" A negative one is a poor match, not a conflict." if low < 0 else "")
        )
        # Halved first, so that the span of extreme scores can't overflow.
        scores = (scores / 2 - low / 2) / (high / 2 - low / 2 or 1)
    return np.where(given, scores, 0.0)
