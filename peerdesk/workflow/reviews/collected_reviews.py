"""Takes in the reviews of returned sheets."""

from collections.abc import Sequence
from dataclasses import replace

from peerdesk.model.ledger import LedgerEntry, Origin
from peerdesk.model.wording import counted, listed
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing import confirm_scale
from peerdesk.workflow.ranking.scale import settle_scale, stated_scale
from peerdesk.workflow.reviews.revising import difference, has_prose, is_finished, revised_by


class ReviewTaker:
    def __init__(self, project: Project) -> None:
        self._project, self._changed = project, dict[IdPair, LedgerEntry]()
        self._entries = {entry.ids: entry for entry in project.ledger.latest}
        self._entries |= {
            each.entry.ids: replace(each.entry, review=each.original) for each in project.standings
        }

    def take(self, arrived: Sequence[LedgerEntry], *, is_read_again: bool) -> list[str]:
        """What happened; nothing if these change no review."""
        project, before, changed, outdated = self._project, self._entries, {}, []
        for entry in arrived:
            earlier = before.get(entry.ids)
            if earlier and _has_replaced_text(entry, earlier):
                entry = replace(entry, review=replace(entry.review, comments=earlier.review.comments))
                outdated.append(entry.review.paper)
            if earlier is None:
                changed[entry.ids] = replace(
                    entry, was_assigned=not project.draw or entry.ids in project.seats
                )
            elif (joined := _joined(earlier, entry, is_read_again)) != earlier:
                changed[entry.ids] = joined
        if not changed:
            return []
        new = [ids for ids in changed if ids not in before]
        who = listed(map(project.workshop.reviewer_label, dict.fromkeys(ids[1] for ids in new or changed)))
        sentences = [f"{counted(len(new), 'new review')} from {who}." if new else f"From {who}."]
        revised = [
            f"{project.workshop.paper_phrase(ids[0])}: {difference(before[ids].review, entry.review)}"
            for ids, entry in changed.items()
            if ids in before and before[ids].review != entry.review
        ]
        if revised:
            sentences.append(f"Revised {'; '.join(revised)}.")
        if papers := project.workshop.papers_phrase(outdated):
            sentences.append(f"It has an earlier text for {papers} again, so the later text stays.")
        self._entries |= changed
        self._changed |= changed
        return sentences

    def applied_to(self, project: Project) -> Project:
        if not self._changed:
            return project
        collected = {entry.ids: entry for entry in project.ledger.of_origin(Origin.COLLECTED)} | self._changed
        entries = (*project.ledger.of_origin(Origin.OPENED), *collected.values())
        taken = replace(project, ledger=replace(project.ledger, entries=entries))
        if project.ledger.graded() and _scale_in_words(taken) != _scale_in_words(project):
            return confirm_scale(taken, is_confirmed=False)
        return taken


def _scale_in_words(project: Project) -> str:
    """What the chair is asked to confirm."""
    grading = project.ledger.grading
    return str(settle_scale(project.reviews, grading.chosen.scale, stated_scale(grading)))


def _has_replaced_text(arrived: LedgerEntry, present: LedgerEntry) -> bool:
    """A reviewer who changes another paper in their first packet sends its old texts along."""
    text, is_newer = arrived.review.comments, arrived.file_time > present.file_time
    was_replaced = any(each.comments == text for each in present.earlier) and present.review.comments != text
    return bool(text) and is_newer and was_replaced


def _joined(earlier: LedgerEntry, arrived: LedgerEntry, is_read_again: bool) -> LedgerEntry:
    remarks = tuple(dict.fromkeys((*earlier.remarks, *arrived.remarks)))
    is_same_file = is_read_again and arrived.file_time == earlier.file_time
    if earlier.origin is Origin.OPENED or arrived.file_time > earlier.file_time or is_same_file:
        review = revised_by(earlier.review, arrived.review)
        versions = earlier.earlier
        if review != earlier.review and not is_same_file:
            versions = (*versions, earlier.review)
        # A grade that stays is still to be measured as its own sheet had it.
        scale = arrived.sheet_scale if is_finished(arrived.review) else earlier.sheet_scale
        return replace(
            arrived,
            review=review,
            sheet_scale=scale,
            was_assigned=earlier.was_assigned,
            earlier=versions,
            remarks=remarks,
        )
    if has_prose(earlier.review) and is_finished(earlier.review):
        return replace(earlier, remarks=remarks)
    # An older sheet that is collected late still fills what the newer one left empty.
    return replace(earlier, review=revised_by(arrived.review, earlier.review), remarks=remarks)
