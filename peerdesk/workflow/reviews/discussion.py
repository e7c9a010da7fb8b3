"""Who takes part in the discussion of a paper, and what their answers do to their reviews."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from peerdesk.files.values import is_number, parse_number
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Amendment, LedgerEntry
from peerdesk.model.mail import Fate, Kind
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import SIDES, IdPair, ids_among
from peerdesk.workflow.mail.letters import goes_into_the_letter, in_reading_order
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.rubric import settle_rubric
from peerdesk.workflow.reviews.amendments import CRITERION, field_name, fields_of
from peerdesk.workflow.reviews.queries import can_be_asked
from peerdesk.workflow.reviews.review_status import Standing
from peerdesk.workflow.reviews.typing_in import BY_A_CRITERION, amendment_of

_AFTERWARDS = "In the discussion: "


@dataclass(frozen=True)
class Answer:
    """What one reviewer sent back about one paper."""

    ids: IdPair
    grades: Mapping[str, str]
    """As written, by the review's field."""
    remarks: Sequence[str] = ()


def set_discussed(project: Project, papers: Iterable[str]) -> Project:
    if any(each.overall for each in project.reviews):
        raise InputError(BY_A_CRITERION)
    return replace(project, round=replace(project.round, discussed=frozenset(papers)))


def discussed_reviews(project: Project) -> dict[str, list[Standing]]:
    """By paper, in the order of its letter. A single review makes no discussion."""
    found = defaultdict(list)
    for each in project.standings if project.round.discussed else ():
        if each.review.paper in project.round.discussed and goes_into_the_letter(each):
            found[each.review.paper].append(each)
    return {paper: in_reading_order(own) for paper, own in found.items() if len(own) > 1}


def state_of_discussions(project: Project) -> dict[str, str]:
    """By paper, in a few words."""
    states = dict.fromkeys(project.round.discussed, "needs two reviews")
    for paper, own in discussed_reviews(project).items():
        asked = [each for each in own if can_be_asked(project, each)]
        answered = sum(any(one.is_from_the_discussion for one in each.amendments) for each in asked)
        states[paper] = f"{answered} of {len(asked)} answered" if asked else "nobody can be asked"
    return states


def remarks_from_the_discussion(standing: Standing) -> list[str]:
    added = (
        each for each in standing.amendments if each.is_from_the_discussion and each.field == "confidential"
    )
    return [each.after.removeprefix(each.before.strip()).strip().removeprefix(_AFTERWARDS) for each in added]


def split_revisions(
    project: Project, arrived: Sequence[LedgerEntry]
) -> tuple[list[LedgerEntry], list[Answer]]:
    """Whoever has seen the others' reviews may answer in their first packet. Its first votes must stay."""
    has_seen = _pairs_that_have_seen(project)
    present = {each.entry.ids: each for each in project.standings if each.entry.ids in has_seen}
    entries, answers = [], []
    for entry in arrived:
        standing, review = present.get(entry.ids), entry.review
        if standing and entry.file_time > standing.entry.file_time and not review.abstained:
            first = fields_of(standing.original)
            grades = {name: text for name, text in fields_of(review).items() if _is_a_grade(name)}
            changed = {name: text for name, text in grades.items() if text and text != first.get(name)}
            answers += [Answer(entry.ids, changed)] if changed else []
            without_votes = replace(
                review, grade=None, label="", prediction=None, distribution=(), criteria=()
            )
            entry = replace(entry, review=without_votes)
        entries.append(entry)
    return entries, answers


def _is_a_grade(field: str) -> bool:
    return field == "grade" or field.startswith(CRITERION)


def _pairs_that_have_seen(project: Project) -> set[IdPair]:
    sent = [each for each in project.sent.values() if each.kind is Kind.DISCUSSION]
    if not sent:
        return set()
    papers, people = (ids_among(project.workshop.entries(side)) for side in SIDES)
    return {
        (papers.get(paper, paper), people.get(each.about, each.about))
        for each in sent
        if each.fate is not Fate.NOT_SENT
        for _, paper in each.told
    }


def take_answers(project: Project, answers: Sequence[Answer], file_time: float) -> tuple[Project, list[str]]:
    """The project, and what happened. A sheet that was taken before changes nothing."""
    standings = {each.entry.ids: each for each in project.standings}
    amendments, sentences = list[Amendment](), []
    for answer in answers:
        pair = project.workshop.pair_phrase(answer.ids)
        if (standing := standings.get(answer.ids)) is None:
            written = quoted(" ".join((*answer.grades.values(), *answer.remarks)), 600)
            sentences.append(f"There is no review by {pair}, so this changed nothing: {written}.")
            continue
        for each in _amendments(project, standing, answer, file_time):
            amendments.append(each)
            change = f"{field_name(each.field)} {each.before} → {each.after}"
            if each.before == each.after:
                change = f"{field_name(each.field)} stays {each.after}"
            sentences.append(f"{pair}: {change if _is_a_grade(each.field) else 'a remark for you'}.")
    ledger = replace(project.ledger, amendments=(*project.ledger.amendments, *amendments))
    return replace(project, ledger=ledger) if amendments else project, sentences


def _amendments(project: Project, standing: Standing, answer: Answer, file_time: float) -> list[Amendment]:
    """What is not plainly a grade becomes a remark, so that the chair reads it."""
    earlier = [
        each for each in project.ledger.amendments if each.key == standing.key and each.is_from_the_discussion
    ]
    remarks, found = list(answer.remarks), []
    for field, text in answer.grades.items():
        last = next((each for each in reversed(earlier) if each.field == field), None)
        if (new := _plain_grade(project, standing, field, text)) is None:
            remarks.append(
                f"{field_name(field)}: {quoted(text, 10_000)}. PeerDesk has not changed that grade."
            )
        elif last is None or (last.after != new.after and (last.sheet_time or 0) < file_time):
            found.append(new)
    if new_remarks := [text for text in remarks if not any(text in each.after for each in earlier)]:
        text = f"{standing.review.confidential.strip()}\n\n{_AFTERWARDS}" + "\n".join(new_remarks)
        found.append(amendment_of(project, standing, "confidential", text))
    return [replace(each, sheet_time=file_time) for each in found]


def _plain_grade(project: Project, standing: Standing, field: str, text: str) -> Amendment | None:
    try:
        new = amendment_of(project, standing, field, text)
    except InputError:
        return None
    # A dash would be read as an abstention, and here it means that nothing changes.
    if field == "grade":
        return None if new.after == "abstain" else new
    criterion = next(
        (each for each in settle_rubric(project).criteria if CRITERION + each.name == field), None
    )
    if criterion and is_number(text):
        return new if criterion.ends.holds(parse_number(text, decimal_comma=True)) else None
    return new if criterion and text in criterion.answers.texts.values() else None
