"""From the files and the chair's edits to the workshop that every step works on."""

from collections.abc import Collection
from dataclasses import replace

from peerdesk.evidence.conflicts.search import search_for_conflicts
from peerdesk.evidence.conflicts.verdicts import with_conflicts_found
from peerdesk.model.chairs import Chairs
from peerdesk.model.edits import Edits
from peerdesk.model.evidence import Detection, Embeddings
from peerdesk.model.workshop import IdPair, Workshop
from peerdesk.workflow.chairs.conflicts import with_chairs


def assemble_workshop(
    imported: Workshop,
    edits: Edits,
    detection: Detection,
    embeddings: Embeddings | None,
    excluded: Collection[IdPair],
    chairs: Chairs,
) -> Workshop:
    """The files, then the chair's edits, then the conflicts that follow from both.

    A pair whose review is `excluded` is closed here, so its own limit and pin are still there afterwards.
    """
    workshop = edits.applied_to(imported)
    workshop = with_conflicts_found(workshop, search_for_conflicts(workshop, detection.aliases), detection)
    closed = [pair for ids in excluded if (pair := workshop.pair_of(ids))]
    return replace(
        with_chairs(workshop, chairs, detection),
        limits={**workshop.limits, **dict.fromkeys(closed, 0.0)},
        kept=workshop.kept.difference(closed),
        embeddings=embeddings,
    )
