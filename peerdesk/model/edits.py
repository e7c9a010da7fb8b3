"""The chair's own changes. They are kept by id, apart from the files, so that they outlive a reload."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from peerdesk.model.workshop import Workshop

IdPair = tuple[str, str]


@dataclass(frozen=True)
class Edits:
    papers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """New values for fields of `Paper`."""
    reviewers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    limits: Mapping[IdPair, float | None] = field(default_factory=dict)
    """None takes away a limit that a file gave."""

    def applied_to(self, workshop: Workshop) -> Workshop:
        if self == Edits():
            return workshop
        limits = dict(workshop.limits)
        for ids, limit in self.limits.items():
            if (pair := workshop.pair_of(ids)) and limit is not None:
                limits[pair] = limit
            elif pair:
                limits.pop(pair, None)
        return replace(
            workshop,
            papers=tuple(replace(paper, **self.papers.get(paper.id, {})) for paper in workshop.papers),
            reviewers=tuple(replace(each, **self.reviewers.get(each.id, {})) for each in workshop.reviewers),
            limits=limits,
        )
