"""Who takes part in the discussion of a paper, and what their answers do to their reviews."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from peerdesk.files.grades import is_grade, parse_grade
from peerdesk.files.values import is_number, parse_number
from peerdesk.model.errors import InputError
from peerdesk.model.ledger import Amendment, LedgerEntry
from peerdesk.model.mail import Fate, Kind
from peerdesk.model.wording import listed, quoted
from peerdesk.model.workshop import SIDES, IdPair, ids_among
from peerdesk.workflow.mail.letters import goes_into_the_letter, in_reading_order
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.rubric import settle_rubric
from peerdesk.workflow.reviews.amendments import CRITERION, REMARK, field_name, fields_of, is_same_grade
from peerdesk.workflow.reviews.common_scale import Yardstick
from peerdesk.workflow.reviews.queries import can_be_asked
from peerdesk.workflow.reviews.review_status import Standing
from peerdesk.workflow.reviews.typing_in import BY_A_CRITERION, amendment_of

_UNCHANGED = "PeerDesk did not take that as a new grade."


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


def discussed_papers(project: Project) -> set[str]:
    """One that was merged lives on in the other."""
    ids = ids_among(project.workshop.papers)
    return {ids[paper] for paper in project.round.discussed if paper in ids}


def discussed_reviews(project: Project) -> dict[str, list[Standing]]:
    """By paper, in the order of its letter. A single review makes no discussion."""
    found, papers = defaultdict(list), discussed_papers(project)
    for each in project.standings if papers else ():
        if each.review.paper in papers and goes_into_the_letter(each):
            found[each.review.paper].append(each)
    return {paper: in_reading_order(own) for paper, own in found.items() if len(own) > 1}


def state_of_discussions(project: Project) -> dict[str, str]:
    """By paper, in a few words."""
    states = dict.fromkeys(discussed_papers(project), "needs two reviews")
    for paper, own in discussed_reviews(project).items():
        asked = [each for each in own if can_be_asked(project, each)]
        silent = [each for each in asked if not any(one.is_from_the_discussion for one in each.amendments)]
        names = listed(project.workshop.reviewer_name(each.review.reviewer) for each in silent)
        states[paper] = (
            f"waiting for {names}" if silent else "all have answered" if asked else "nobody can be asked"
        )
    return states


def remarks_from_the_discussion(standing: Standing) -> list[str]:
    return [each.after for each in standing.amendments if each.field == REMARK and each.after]


def split_revisions(
    project: Project, arrived: Sequence[LedgerEntry]
) -> tuple[list[LedgerEntry], list[Answer]]:
    """Whoever has seen the others' reviews may answer in their first packet. Its first votes must stay."""
    has_seen = _pairs_that_have_seen(project)
    present = {each.entry.ids: each for each in project.standings if each.entry.ids in has_seen}
    entries, answers = [], []
    for entry in arrived:
        standing, review = present.get(entry.ids), entry.review
        if standing and entry.file_time >= standing.entry.file_time and not review.abstained:
            answer = _answer_in(entry, standing)
            answers += [answer] if answer.grades or answer.remarks else []
            without_votes = replace(
                review, grade=None, label="", prediction=None, distribution=(), criteria=()
            )
            entry = replace(entry, review=without_votes)
        entries.append(entry)
    return entries, answers


def _answer_in(entry: LedgerEntry, standing: Standing) -> Answer:
    first, present = fields_of(standing.original), fields_of(standing.review)
    last = max((each.sheet_time or 0 for each in standing.amendments), default=0)
    grades, remarks = {}, []
    for name, text in fields_of(entry.review).items():
        if not (text and _is_a_grade(name)) or is_same_grade(text, present.get(name, "")):
            continue
        if not is_same_grade(text, first.get(name, "")):
            grades[name] = text
        elif 0 < last < entry.file_time:
            # They may have gone back to it, or may only have sent their old sheet again.
            remarks.append(f"A later sheet has the first grade again, {text}. {_UNCHANGED}")
    return Answer(entry.ids, grades, remarks)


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
            sentences.append(f"{pair}: {_in_words(each)}.")
    ledger = replace(project.ledger, amendments=(*project.ledger.amendments, *amendments))
    return replace(project, ledger=ledger) if amendments else project, sentences


def _in_words(amendment: Amendment) -> str:
    name, before, after = field_name(amendment.field), amendment.before, amendment.after
    if amendment.field == REMARK:
        return "a remark for you" if after else "no change"
    return f"{name} stays {after}" if before == after else f"{name} {before} → {after}"


def _amendments(project: Project, standing: Standing, answer: Answer, file_time: float) -> list[Amendment]:
    """What is not plainly a grade becomes a remark, so that the chair reads it."""
    earlier = [
        each for each in project.ledger.amendments if each.key == standing.key and each.is_from_the_discussion
    ]
    remarks, found = list(answer.remarks), []
    for field, text in answer.grades.items():
        last = next((each for each in reversed(earlier) if each.field == field), None)
        if (new := _plain_grade(project, standing, field, text)) is None:
            remarks.append(f"{field_name(field)}: {quoted(text, 10_000)}. {_UNCHANGED}")
        elif last is None or (last.after != new.after and (last.sheet_time or 0) < file_time):
            found.append(new)
    remarks = remarks or ([] if found or earlier else [""])
    known = {each.after for each in earlier if each.field == REMARK}
    found += [amendment_of(project, standing, REMARK, text) for text in remarks if text.strip() not in known]
    return [replace(each, sheet_time=file_time) for each in found]


def _plain_grade(project: Project, standing: Standing, field: str, text: str) -> Amendment | None:
    if field == "grade" and not _is_on_offer(Yardstick.for_new_reviews(project.ledger), text):
        return None
    try:
        new = amendment_of(project, standing, field, text)
    except InputError:
        return None
    if field == "grade":
        return new
    criterion = next(
        (each for each in settle_rubric(project).criteria if CRITERION + each.name == field), None
    )
    if criterion and is_number(text):
        return new if criterion.ends.holds(parse_number(text, decimal_comma=True)) else None
    return new if criterion and text in criterion.answers.texts.values() else None


def _is_on_offer(yardstick: Yardstick, text: str) -> bool:
    """Here "+1" or "1 higher" may be a change, a dash means none, and other words may be private."""
    scale, grade = yardstick.scale, parse_grade(text) if is_grade(text) else None
    if grade is None or grade.words:
        return grade is not None and grade.words in yardstick.by_words
    return scale.lowest <= grade.value <= scale.highest and not (text.startswith("+") and scale.lowest >= 0)
