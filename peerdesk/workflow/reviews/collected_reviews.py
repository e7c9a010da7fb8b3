"""Takes in the reviews of one returned sheet."""

from collections.abc import Sequence
from dataclasses import replace

from peerdesk.model.errors import InputError
from peerdesk.model.ledger import LedgerEntry, Origin
from peerdesk.model.problems import Problem
from peerdesk.model.reviews import Scale
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.choosing import confirm_scale
from peerdesk.workflow.ranking.scale import settle_scale, stated_scale
from peerdesk.workflow.reviews.revising import difference, has_prose, is_finished, revised_by
from peerdesk.workflow.reviews.yardstick import Yardstick


def take_reviews(project: Project, read: Sequence[LedgerEntry], time: float) -> tuple[Project, list[str]]:
    """The project, and what happened."""
    read = [replace(entry, origin=Origin.COLLECTED, file_time=time) for entry in read]
    arrived = _on_the_scale(read, Yardstick.for_new_reviews(project.ledger))
    before = {entry.ids: entry for entry in project.ledger.latest}
    before |= {each.entry.ids: replace(each.entry, review=each.review) for each in project.standings}
    changed = {}
    for entry in arrived:
        earlier = before.get(entry.ids)
        if earlier is None:
            changed[entry.ids] = replace(entry, was_assigned=not project.draw or entry.ids in project.seats)
        elif (joined := _joined(earlier, entry)) != earlier:
            changed[entry.ids] = joined
    if not changed:
        return project, []
    collected = {entry.ids: entry for entry in project.ledger.of_origin(Origin.COLLECTED)} | changed
    entries = (*project.ledger.of_origin(Origin.OPENED), *collected.values())
    taken = replace(project, ledger=replace(project.ledger, entries=entries))
    if project.ledger.graded() and _scale_in_words(taken) != _scale_in_words(project):
        taken = confirm_scale(taken, is_confirmed=False)

    who = listed(dict.fromkeys(project.workshop.reviewer_label(reviewer) for _, reviewer in changed))
    sentences = [f"{counted(len(changed.keys() - before.keys()), 'new review')} from {who}."]
    revised = [
        f"paper {ids[0]}: {difference(before[ids].review, entry.review)}"
        for ids, entry in changed.items()
        if ids in before and before[ids].review != entry.review
    ]
    if revised:
        sentences.append(f"Revised {'; '.join(revised)}.")
    renumbered = [
        f"{quoted(old.review.label)} as {quoted(new.review.label)}"
        for old, new in zip(read, arrived, strict=True)
        if old.review.label != new.review.label and old.review.grade != new.review.grade
    ]
    if renumbered:
        sentences.append(f"Read by their words, on this round's scale: {listed(dict.fromkeys(renumbered))}.")
    if held := [
        each.review.paper for each in taken.standings if each.status.is_held and each.entry.ids in changed
    ]:
        sentences.append(f"Held for you: {listed(held)}.")
    return taken, sentences


def _scale_in_words(project: Project) -> str:
    """What the chair is asked to confirm."""
    grading = project.ledger.grading
    return str(settle_scale(project.reviews, grading.chosen.scale, stated_scale(grading)))


def _on_the_scale(entries: Sequence[LedgerEntry], yardstick: Yardstick) -> list[LedgerEntry]:
    problems, placed_entries = [], []
    for entry, placed in zip(entries, yardstick.place(entries), strict=True):
        review = entry.review
        if not review.reviewer:
            problems.append(Problem("Nothing says whose review this is.", review.place))
        elif placed is None or (placed.grade is not None and not yardstick.has(placed.grade)):
            grade = quoted(review.label) if review.label else f"The grade {review.grade:g}"
            cause = "" if placed or review.label else ", since its sheet uses another one"
            message = f"{grade} is not on this round's scale{cause}. {yardstick.scale}"
            problems.append(Problem(message, review.place))
        else:
            placed_entries.append(replace(entry, review=placed, sheet_scale=Scale()))
    if problems:
        raise InputError(problems)
    return placed_entries


def _joined(earlier: LedgerEntry, arrived: LedgerEntry) -> LedgerEntry:
    if earlier.origin is Origin.OPENED or arrived.file_time > earlier.file_time:
        review = revised_by(earlier.review, arrived.review)
        # A grade that stays is still to be measured as its own sheet had it.
        scale = arrived.sheet_scale if is_finished(arrived.review) else earlier.sheet_scale
        return replace(arrived, review=review, sheet_scale=scale, was_assigned=earlier.was_assigned)
    if has_prose(earlier.review) and is_finished(earlier.review):
        return earlier
    # An older sheet that is collected late still fills what the newer one left empty.
    return replace(earlier, review=revised_by(arrived.review, earlier.review))
