"""From a workshop and its settings to the arrays that the solvers take."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from peerdesk.assign.even_share import with_even_loads, with_fair_share
from peerdesk.assign.feasibility import is_feasible
from peerdesk.assign.instance import NOT_SET, Counts, Instance
from peerdesk.model.arrays import Bools
from peerdesk.model.errors import InfeasibleError
from peerdesk.model.monitor import Monitor
from peerdesk.model.settings import Settings
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.assignment.rules import barred_by_rule, with_second_rule, with_side_rules
from peerdesk.workflow.data.fit import fit_of, silent_reviewers


def instance_of(
    workshop: Workshop, settings: Settings, also_kept: Bools | None = None
) -> tuple[Instance, list[str]]:
    """The instance before its shared loads are set, and notes on it."""
    similarity, notes = fit_of(workshop, settings)
    limits = None
    if workshop.limits:
        limits = np.full(workshop.shape, np.nan)
        limits[tuple(np.array(list(workshop.limits)).T)] = list(workshop.limits.values())
    kept = workshop.kept_mask & ~workshop.closed_mask
    if kept.any():
        notes.append(f"Every draw keeps the {counted(kept.sum(), 'pinned pair')}.")
    if dropped := sorted(pair for pair in workshop.kept if not kept[pair]):
        names = listed(workshop.pair_phrase(workshop.ids_of(pair)) for pair in dropped)
        notes.append(
            "These pinned pairs are not kept, because of a conflict, a limit of 0 or a maximum load of "
            f"0: {names}."
        )
    if in_doubt := sorted(pair for pair in workshop.kept & workshop.possible if kept[pair]):
        names = listed(workshop.pair_phrase(workshop.ids_of(pair)) for pair in in_doubt)
        notes.append(f"These pinned pairs are kept, although they may be conflicts: {names}.")
    # Another chair's papers keep their seats. A first draw also leaves out the papers that come on top.
    is_apart = workshop.are_among(workshop.elsewhere | (workshop.on_top if also_kept is None else set()))
    kept = kept & ~is_apart[:, None]
    kept = kept if also_kept is None else kept | also_kept
    # A panel that is already larger than the usual one stays as it is.
    usual = settings.loads.per_paper
    needed = [
        count if is_fixed or (paper.reviews_needed is None and count > usual) else paper.reviews_needed
        for paper, count, is_fixed in zip(workshop.papers, kept.sum(axis=1).tolist(), is_apart, strict=True)
    ]
    # Whoever has dropped out has room for the reviews that they finished, and for no more.
    most = [
        count if reviewer.max_load == 0 else reviewer.max_load
        for reviewer, count in zip(workshop.reviewers, kept.sum(axis=0).tolist(), strict=True)
    ]
    barred = barred_by_rule(workshop, settings.rules, similarity, kept)
    instance = Instance(
        similarity=similarity,
        conflicts=np.logical_or.reduce([workshop.conflict_mask & ~kept, *barred.values()]),
        kept=kept,
        limits=limits,
        per_paper=_counts(usual, needed),
        min_load=_counts(0, (reviewer.min_load for reviewer in workshop.reviewers)),
        max_load=_counts(0, most),
        paper_names=tuple(f"{each.id} ({each.title})" if each.title else each.id for each in workshop.papers),
        reviewer_names=tuple(reviewer.label for reviewer in workshop.reviewers),
    )
    return with_side_rules(instance, workshop, settings.rules), notes


def with_loads(instance: Instance, workshop: Workshop, settings: Settings, monitor: Monitor) -> Instance:
    is_best, loads = settings.randomness.method == "best", settings.loads
    q = 1.0 if is_best else settings.randomness.q or 1.0
    sized = with_even_loads(
        instance.for_best_match() if is_best else instance, q, loads.min_load, loads.max_load, monitor
    )
    if loads.max_load is not None and loads.min_load is None:
        sized = with_fair_share(sized, silent_reviewers(workshop), q)
    return with_second_rule(
        replace(instance, min_load=sized.min_load, max_load=sized.max_load), workshop, settings.rules, q
    )


def blaming_rules(
    error: InfeasibleError, instance: Instance, workshop: Workshop, settings: Settings
) -> InfeasibleError:
    """To the solver a barred pair is a conflict, so here is where the rule that barred it gets named."""
    if settings.rules.seniors and not any(each.senior for each in workshop.reviewers):
        return InfeasibleError(
            f'{error} Nobody is marked "yes" in the reviewers\' "senior" column.', error.fixes
        )
    names = barred_by_rule(workshop, settings.rules, instance.similarity, instance.kept)
    q, conflicts = settings.randomness.q or 1.0, workshop.conflict_mask & ~instance.kept
    if not names or is_feasible(instance, q) or not is_feasible(replace(instance, conflicts=conflicts), q):
        return error
    alone = [
        name
        for name, mask in names.items()
        if not is_feasible(replace(instance, conflicts=conflicts | mask), q)
    ]
    rules = listed(f'"{name}"' for name in alone or names)
    return InfeasibleError(f"With the rule {rules}, no assignment exists. {error}", error.fixes)


def _counts(shared: int, own: Iterable[int | None]) -> Counts:
    return Counts(shared, np.array([NOT_SET if count is None else count for count in own], dtype=np.int64))
