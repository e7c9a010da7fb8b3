"""The facts that the chair should know before approving a letter."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from peerdesk.files.writing.mail import addresses
from peerdesk.model.ledger import Status
from peerdesk.model.wording import listed, quoted
from peerdesk.workflow.data.conflicts import reviewed_in_doubt
from peerdesk.workflow.decisions.deciding import grades_by_paper
from peerdesk.workflow.mail.audiences import columns_of, is_for_authors
from peerdesk.workflow.mail.letters import Letter, goes_into_the_letter
from peerdesk.workflow.mail.rewording import removed_words
from peerdesk.workflow.mail.templates import template_of
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.amendments import TEXT
from peerdesk.workflow.reviews.concerns import papers_with_an_unread_remark
from peerdesk.workflow.reviews.missing_reviews import SeatState, tallies

_Points = Iterator[tuple[str, str]]
"""Each is a paper and a sentence."""


def points_about(project: Project, letters: Sequence[Letter]) -> dict[str, list[str]]:
    """By paper. Those that could leak come first."""
    points = defaultdict(list)
    for paper, text in (
        *_changed_since_edited(project, letters),
        *_about_reviews(project),
        *_gaps(project, [each for each in letters if each.decision.label]),
    ):
        points[paper].append(text)
    return points


def _changed_since_edited(project: Project, letters: Sequence[Letter]) -> _Points:
    """Text that the chair took out may be back in other words."""
    papers = {each.paper.id for each in letters}
    texts = {(piece.key, piece.original) for each in letters for piece in each.pieces}
    texts |= {(each.key, column.text) for each in project.standings for column in columns_of(each)}
    for each in project.round.rewordings:
        if each.key[0] in papers and (each.key, each.before) not in texts:
            removed = listed((quoted(words, 120) for words in removed_words(each)), 3)
            yield (
                each.key[0],
                f"A review has changed since you edited it. You had removed {removed or 'nothing'}.",
            )
    applied = {amendment for each in project.standings for amendment in each.amendments}
    latest = {(each.key, each.field): each for each in project.ledger.amendments}
    for (key, field), amendment in latest.items():
        if (field == "comments" or field.startswith(TEXT)) and amendment not in applied:
            yield key[0], "A newer sheet has replaced text that you had corrected."


def _about_reviews(project: Project) -> _Points:
    workshop = project.workshop
    for each in project.standings:
        paper, who = each.review.paper, workshop.reviewer_name(each.review.reviewer) or "an unnamed reviewer"
        if words := each.stated_conflict:
            yield paper, f"The review by {who} counts, but it mentions a conflict: {quoted(words, 160)}."
        is_left_out = each.status is not Status.EXCLUDED and not goes_into_the_letter(each)
        if is_left_out and not each.review.abstained:
            if each.status.is_held:
                yield paper, f"The letter leaves out the review by {who}, which is {each.words}."
            elif any(is_for_authors(project, column) for column in columns_of(each)):
                yield paper, f"The letter leaves out the review by {who}, which has no grade."
    for paper in papers_with_an_unread_remark(project):
        yield paper, 'A reviewer wrote to you in the discussion. Read it on Reviews, under "Needs attention".'
    for pair in reviewed_in_doubt(project):
        who = f"{workshop.names[pair[1]]} has a possible conflict ({workshop.conflicts[pair]})"
        yield workshop.papers[pair[0]].id, f"{who}, and their review counts."


def _gaps(project: Project, letters: Sequence[Letter]) -> _Points:
    workshop, grades, by_paper = project.workshop, grades_by_paper(project), tallies(project)[0]
    has_any_text = any(review.comments or review.texts for review in project.reviews)
    for letter in letters:
        paper, decision = letter.paper.id, letter.decision
        body = template_of(project, letter.template_in(project)).body
        if letter.change_of_mind:
            yield paper, f"{letter.change_of_mind} This letter changes that to {quoted(decision.label)}."
            if decision.meta_review.strip() and decision.meta_review.strip() in letter.earlier[-1].body:
                yield paper, "The meta-review is still the one that went with the earlier decision."
        if decision.grades != grades[paper]:
            yield paper, "Its grades have changed since you decided."
        if owing := by_paper[workshop.paper_positions[paper]][SeatState.MISSING]:
            yield paper, f"A review is still missing, from {listed(workshop.names[each] for each in owing)}."
        if unclear := [quoted(text) for text in letter.paper.author_emails if not addresses(text)]:
            yield (
                paper,
                f"Please check the recipients. Your list of papers has the address {listed(unclear)}.",
            )
        if has_any_text and not letter.has_review_text and "{reviews}" in body:
            yield paper, "The letter has no review text."
        if decision.meta_review and "{meta_review}" not in body:
            yield paper, "The meta-review is left out, because the letter's text has no field {meta_review}."
