"""A review that the chair types in or corrects."""

import time
from collections.abc import Mapping
from dataclasses import replace

from peerdesk.files.grades import ABSTENTIONS, Spelling, parse_grade
from peerdesk.files.values import BadValue, parse_number
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Amendment, LedgerEntry, Origin
from peerdesk.model.reviews import Review, ReviewKey, Scale
from peerdesk.model.wording import percent, quoted, time_stamp
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.amendments import CRITERION, field_name, fields_of, with_field
from peerdesk.workflow.reviews.common_scale import Yardstick
from peerdesk.workflow.reviews.criteria import criterion_title
from peerdesk.workflow.reviews.grade_questions import is_doubtful
from peerdesk.workflow.reviews.review_status import Standing

BY_A_CRITERION = (
    "The ranking now uses one criterion, which may have another scale. Choose the overall score on the "
    "Ranking step before you give a grade."
)


def form_fields(project: Project, review: Review | None) -> dict[str, str]:
    """A review's own fields, or those of an empty one, with the round's criteria."""
    review = review or Review("", "", None)
    asked = {criterion_title(name): "" for name in project.round.settings.criteria}
    return fields_of(replace(review, criteria=tuple((asked | dict(review.criteria)).items())))


def type_review(project: Project, ids: IdPair, typed: Mapping[str, str]) -> Project:
    if project.workshop.pair_of(ids) is None:
        raise InputError("Choose the paper and the reviewer from the lists.")
    earlier = next((each for each in project.standings if each.entry.ids == ids), None)
    if earlier and earlier.review.abstained and typed.get("grade"):
        # The reason for abstaining must not become the text that the authors get.
        return correct_review(project, earlier.key, {"comments": "", **typed})
    if earlier and any(fields_of(earlier.review).values()):
        raise InputError(
            f"There is already a review of {project.workshop.paper_phrase(ids[0])} by "
            f"{project.workshop.reviewer_name(ids[1])}. Select it under Reviews to correct it."
        )
    if any(each.overall for each in project.reviews):
        raise InputError(BY_A_CRITERION)
    review = Review(*ids, None)
    for field, text in typed.items():
        if checked := _checked(project, field, text):
            review = with_field(review, field, checked)
    if review.grade is None and not review.abstained:
        raise InputError('Give the grade, or choose "abstain".')
    # The chair who types it knows whether the paper was assigned.
    entry = LedgerEntry(review, Origin.COLLECTED, file_time=time.time(), is_typed=True)
    others = (each for each in project.ledger.entries if (each.ids, each.origin) != (ids, Origin.COLLECTED))
    return replace(project, ledger=replace(project.ledger, entries=(*others, entry)))


def correct_review(project: Project, key: ReviewKey, typed: Mapping[str, str]) -> Project:
    standing = next((each for each in project.standings if each.key == key), None)
    if standing is None:
        raise InputError("This review is no longer in the project.")
    present = fields_of(standing.review)
    changed = {field: text for field, text in typed.items() if text.strip() != present.get(field, "").strip()}
    amendments = (amendment_of(project, standing, field, text) for field, text in changed.items())
    if not (real := [each for each in amendments if each.before != each.after]):
        return project
    return replace(project, ledger=replace(project.ledger, amendments=(*project.ledger.amendments, *real)))


def amendment_of(project: Project, standing: Standing, field: str, text: str) -> Amendment:
    before, after = fields_of(standing.review).get(field, ""), _checked(project, field, text)
    if field == "grade" and after != before:
        if standing.review.overall:
            raise InputError(BY_A_CRITERION)
        if standing.review.is_mean_of_criteria and after != "abstain":
            raise InputError("This grade is the mean of the criteria below. Correct those instead.")
    return Amendment(standing.key, field, before, after, time_stamp())


def _checked(project: Project, field: str, text: str) -> str:
    text = text.strip()
    try:
        if field == "grade" and text:
            return _grade_on_the_scale(Yardstick.for_new_reviews(project.ledger), text)
        if field == "prediction" and text:
            share = parse_number(text.removesuffix("%"), decimal_comma=True)
            if not 0 <= share <= 100 or (0 < share < 1 and "%" not in text):
                raise BadValue("is not a percentage from 0 to 100, such as 70%")
            return percent(share / 100)
    except BadValue as error:
        raise InputError(f"{field_name(field)}: {quoted(text)} {error}.") from None
    return " ".join(text.split()) if field.startswith(CRITERION) else text


def _grade_on_the_scale(yardstick: Yardstick, text: str) -> str:
    if text.casefold() in ABSTENTIONS or (grade := parse_grade(text)) is None:
        return "abstain"
    review = Review("", "", grade.value, label=text if grade.words else "")
    own_form = Scale(yardstick.scale.lowest, yardstick.scale.highest)
    (placed,) = yardstick.place([LedgerEntry(review, Origin.COLLECTED)])
    if placed is None or placed.grade is None or is_doubtful(yardstick, text, placed, own_form):
        raise InputError(f"{quoted(text)} is not on this workshop's scale. {yardstick.scale}")
    written = parse_grade(placed.label)
    if written and (written.value == placed.grade or written.kind is Spelling.NUMBER):
        return placed.label
    # Bare words have their number only on this scale, so it is kept with them.
    return f"{placed.grade:g} ({written.words})" if written else f"{placed.grade:g}"
