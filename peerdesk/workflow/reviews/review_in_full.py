"""One review in full, for the chair alone."""

from peerdesk.model.prose import Part, Style
from peerdesk.model.reviews import Review
from peerdesk.workflow.mail.audiences import columns_of, is_for_authors
from peerdesk.workflow.mail.letters import goes_into_the_letter
from peerdesk.workflow.mail.rewording import reworded
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.amendments import TEXT, field_name, fields_of, short_answers
from peerdesk.workflow.reviews.review_status import Standing, conflict_of


def review_in_full(project: Project, standing: Standing) -> list[Part]:
    workshop, review = project.workshop, standing.review
    helper = f", with the subreviewer {review.subreviewer}" if review.subreviewer else ""
    source = "you typed it" if standing.entry.is_typed else str(review.place or "")
    parts = [
        Part(f"{workshop.paper_phrase(review.paper)}".replace("paper", "Paper", 1), Style.HEADING),
        Part(f"By {workshop.reviewer_name(review.reviewer) or 'a reviewer who is not named'}{helper}"),
        Part(short_answers(review), Style.STRONG),
        Part("; ".join(filter(None, (f"Status: {standing.words}", source))), Style.MUTED),
    ]
    if conflict := conflict_of(standing, workshop):
        parts.append(Part(conflict, Style.ALERT))
    for column in columns_of(standing):
        audience = (
            "in the letter"
            if goes_into_the_letter(standing) and is_for_authors(project, column)
            else "not in the letter"
        )
        parts += [Part(f"{column.header} ({audience})", Style.HEADING), Part(column.text)]
        text = reworded(column.text, project.round.rewordings, standing.key, TEXT + column.header)
        if text != column.text:
            parts.append(Part(f"As you changed it for the letter: {text or '(nothing)'}", Style.MUTED))
    for remark in standing.entry.remarks:
        parts += [Part(remark.where, Style.HEADING), Part(remark.text)]
    for title, text in history_of(project, standing):
        parts += [Part(title, Style.HEADING), Part(text, Style.MUTED)]
    return parts


def text_of(standing: Standing) -> str:
    """For a search, which a line break must not stop."""
    texts = [*fields_of(standing.review).values(), *(each.text for each in standing.entry.remarks)]
    return " ".join(" ".join(texts).split())


def history_of(project: Project, standing: Standing) -> list[tuple[str, str]]:
    """Each earlier state of the review and each change to it, oldest first, as a title and its text."""
    entry = standing.entry
    lines = [("An earlier version", _all_fields(review)) for review in entry.earlier]
    own = [each for each in project.ledger.amendments if each.key == standing.key]
    if own:
        lines.append(
            ("As you first typed it" if entry.is_typed else "As it came", _all_fields(standing.original))
        )
    for each in own:
        lapsed = "" if each in standing.amendments else ". A newer sheet has replaced this change"
        change = f"From: {each.before or '(empty)'}\nTo: {each.after or '(empty)'}"
        how = "from the discussion" if each.is_from_the_discussion else "changed"
        lines.append((f"{field_name(each.field)}, {how} at {each.time}{lapsed}", change))
    return lines


def _all_fields(review: Review) -> str:
    return "\n".join(f"{field_name(field)}: {text}" for field, text in fields_of(review).items() if text)
