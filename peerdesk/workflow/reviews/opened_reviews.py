"""Enters the reviews of the opened files in the ledger."""

from collections.abc import Sequence
from dataclasses import replace

from peerdesk.model.errors import InputError
from peerdesk.model.ledger import ChosenScale, Ledger, LedgerEntry, Origin
from peerdesk.model.reviews import Scale
from peerdesk.workflow.ranking.scale import stated_scale
from peerdesk.workflow.reviews.common_scale import Yardstick


def with_opened(ledger: Ledger, entries: Sequence[LedgerEntry]) -> Ledger:
    """These take the place of all that were opened before. Once a grade is collected, the scale stands."""
    entered = replace(ledger, entries=(*entries, *ledger.of_origin(Origin.COLLECTED)))
    graded, before = entered.graded(Origin.OPENED), ledger.grading
    stated = graded[0].sheet_scale if graded else Scale()
    if any(each.is_copied and stated.contradicts(each.sheet_scale) for each in graded):
        raise InputError(
            "These reviews are on another scale than those from your co-chair. All the reviews must "
            "share one scale, so nothing was changed."
        )
    if ledger.graded(Origin.COLLECTED):
        if before.from_files is not None and stated.contradicts(before.from_files):
            raise InputError(
                "The opened reviews are now on another scale than the reviews that you have collected. All "
                "the reviews must share one scale, so nothing was changed."
            )
        return entered
    is_on_rounds_scale = bool(before.grades) and Yardstick.of_grades(before.grades).takes_unchanged(graded)
    grading = replace(before, from_files=stated if graded and not is_on_rounds_scale else None)
    if ledger.graded() and not graded:
        # What the chair said was about reviews that are gone.
        grading = replace(grading, chosen=ChosenScale(), other_columns={})
    elif stated != stated_scale(before) and Scale(lower_is_better=stated.lower_is_better).contradicts(
        before.chosen.scale
    ):
        grading = replace(grading, chosen=ChosenScale())
    elif bool(stated_scale(grading).lower_is_better) != bool(stated_scale(before).lower_is_better):
        grading = replace(grading, chosen=replace(grading.chosen, is_confirmed=False))
    return replace(entered, grading=grading)
