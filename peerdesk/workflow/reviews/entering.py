"""Enters the reviews of the opened files in the ledger."""

from collections.abc import Sequence
from dataclasses import replace

from peerdesk.model.ledger import Ledger, LedgerEntry, Origin
from peerdesk.workflow.ranking.scale import stated_scale
from peerdesk.workflow.reviews.yardstick import Yardstick


def with_opened(ledger: Ledger, entries: Sequence[LedgerEntry]) -> Ledger:
    """These take the place of all that were opened before. Once a grade is collected, the scale stands."""
    entered = replace(ledger, entries=(*entries, *ledger.of_origin(Origin.COLLECTED)))
    if ledger.graded(Origin.COLLECTED):
        return entered
    graded, before = entered.graded(), ledger.grading
    is_on_rounds_scale = bool(before.grades) and Yardstick.of_grades(before.grades).takes_unchanged(graded)
    grading = replace(before, from_files=graded[0].sheet_scale if graded and not is_on_rounds_scale else None)
    if bool(stated_scale(grading).lower_is_better) != bool(stated_scale(before).lower_is_better):
        grading = replace(grading, chosen=replace(grading.chosen, is_confirmed=False))
    return replace(entered, grading=grading)
