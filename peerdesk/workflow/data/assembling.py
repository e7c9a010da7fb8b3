"""From the files and the chair's edits to the workshop that every step works on."""

from collections.abc import Collection
from dataclasses import replace

from peerdesk.evidence.conflicts import detect_conflicts
from peerdesk.model.edits import Edits
from peerdesk.model.evidence import Detection, Embeddings
from peerdesk.model.workshop import IdPair, Workshop


def assemble_workshop(
    imported: Workshop,
    edits: Edits,
    detection: Detection,
    embeddings: Embeddings | None,
    excluded: Collection[IdPair],
) -> Workshop:
    """The files, then the chair's edits, then the conflicts that follow from both.

    A pair whose review is `excluded` is closed here, so its own limit and pin are still there afterwards.
    """
    workshop = edits.applied_to(imported)
    detected = {
        pair: reason
        for pair, reason in detect_conflicts(workshop, detection).items()
        if pair not in workshop.conflicts and workshop.ids_of(pair) not in detection.dismissed
    }
    closed = [pair for ids in excluded if (pair := workshop.pair_of(ids))]
    return replace(
        workshop,
        conflicts={**detected, **workshop.conflicts},
        detected=frozenset(detected),
        limits={**workshop.limits, **dict.fromkeys(closed, 0.0)},
        kept=workshop.kept.difference(closed),
        embeddings=embeddings,
    )
