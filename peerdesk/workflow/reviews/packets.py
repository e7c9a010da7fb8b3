"""The sheets that go out to reviewers. Each is built from scratch, so it holds nobody else's data."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from peerdesk.files.propose.vocabulary import ABSTRACTS_SHEET, CONFLICT_QUESTION
from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.folders import safe_stem
from peerdesk.files.writing.output import OutputTable
from peerdesk.model.chairs import FIRST
from peerdesk.model.wording import listed
from peerdesk.model.workshop import IdPair, Paper
from peerdesk.workflow.mail.audiences import columns_of, is_for_authors
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.scale import SettledScale
from peerdesk.workflow.reviews.amendments import fields_of
from peerdesk.workflow.reviews.common_scale import Yardstick
from peerdesk.workflow.reviews.criteria import criterion_answers, criterion_title

CONFIDENCE_HEADER = "confidence (1 to 5)"
PREDICTION = "What % of the other reviewers will recommend acceptance?"
_COMMENTS = "comments for the authors"
_PACKET_ADVICE = (
    "Fill in the shaded cells. The abstracts are on the second sheet. "
    "If you can't review a paper, choose abstain.",
    "Confidence is how sure you are of your grade: 1 is a guess, 3 is fairly sure, and 5 means that you are "
    "an expert in this very topic.",
    "Answer the % question on your own, before you see or discuss any other review.",
    "The authors will see your grade and your comments for them, without your name. Only the chairs see the "
    "rest.",
)


def bidding_sheet(project: Project, reviewer: int, only: Sequence[int] = ()) -> bytes:
    """Without their certain conflicts. A possible one may yet be allowed, and then needs its bid."""
    workshop = project.workshop
    advice = "For each paper that you have a view on, choose yes, maybe, no or conflict under bid."
    papers = [
        workshop.papers[p]
        for p in only or range(len(workshop.papers))
        if not workshop.certain_mask[p, reviewer]
    ]
    questions = {"bid": ["yes", "maybe", "no", "conflict"]}
    table = _form(
        project,
        reviewer,
        "Your bids",
        _described(project, papers),
        questions,
        [advice],
        project.round.settings.bid_deadline,
    )
    return as_workbook([table])


def review_packet(
    project: Project, reviewer: int, papers: Sequence[int], *, is_filled: bool = False
) -> bytes:
    settings, theirs = project.round.settings, [project.workshop.papers[p] for p in papers]
    yardstick = Yardstick.for_new_reviews(project.ledger)
    questions = {
        CONFLICT_QUESTION: ["no", "yes"],
        grade_question(yardstick.scale): [*yardstick.grades, "abstain"] if yardstick.grades else [],
        CONFIDENCE_HEADER: [str(number) for number in range(1, 6)],
        PREDICTION: [f"{share}%" for share in range(0, 101, 5)],
        **{f"criterion: {criterion_title(name)}": criterion_answers(name) for name in settings.criteria},
        _COMMENTS: [],
        "confidential remarks": [],
    }
    # The abstracts have a sheet of their own, so that the form fits the width of a screen.
    described = _described(project, theirs)
    titles = {name: described[name] for name in ("paper", "title")}
    id_ = project.workshop.reviewers[reviewer].id
    deadline = (
        settings.second_deadline if is_filled else deadline_for(project, id_, [each.id for each in theirs])
    )
    form = _form(project, reviewer, "Your reviews", titles, questions, _PACKET_ADVICE, deadline)
    if is_filled:
        answers = (_as_answered(project, (each.id, id_), questions) for each in theirs)
        rows = [[each.id, each.title, *own, id_] for each, own in zip(theirs, answers, strict=True)]
        form = replace(form, rows=rows)
    abstracts = OutputTable(ABSTRACTS_SHEET, list(described), zip(*described.values(), strict=True))
    return as_workbook([form, abstracts])


def _as_answered(project: Project, ids: IdPair, questions: Mapping[str, Sequence[str]]) -> list[str]:
    """With the present grade, and none of the chair's words. A cell that stays empty keeps its answer."""
    standing = next(each for each in project.standings if each.entry.ids == ids)
    review, fields = standing.original, fields_of(standing.original)
    is_public = any(
        each.text == standing.review.comments and is_for_authors(project, each)
        for each in columns_of(standing)
    )
    answers = {name: fields.get(name, "") for name in questions} | {
        CONFIDENCE_HEADER: review.confidence if review.confidence_header == CONFIDENCE_HEADER else "",
        PREDICTION: fields["prediction"],
        _COMMENTS: review.comments if is_public else "",
    }
    if not (review.is_mean_of_criteria or review.overall):
        answers[grade_question(Yardstick.for_new_reviews(project.ledger).scale)] = (
            standing.review.overall_grade
        )
    return [answers[name] for name in questions]


def are_extra(project: Project, reviewer: str, papers: Collection[str]) -> bool:
    origins = [project.seats.get((paper, reviewer)) for paper in papers]
    return bool(origins) and all(origin and origin.is_extra for origin in origins)


def deadline_for(project: Project, reviewer: str, papers: Collection[str]) -> str:
    settings = project.round.settings
    return settings.second_deadline if are_extra(project, reviewer, papers) else settings.deadline


def form_in_words(project: Project) -> str:
    scale, criteria = Yardstick.for_new_reviews(project.ledger).scale, project.round.settings.criteria
    further = f"They also ask about {listed(criteria)}." if criteria else "They ask for no other grades."
    return f"The review packets ask for a grade from {scale.lowest:g} to {scale.highest:g}. {further}"


def grade_question(scale: SettledScale) -> str:
    best = f", {scale.lowest:g} = best" if scale.lower_is_better else ""
    return f"grade ({scale.lowest:g} to {scale.highest:g}{best})"


def sheet_stem(project: Project, reviewer: str, kind: str) -> str:
    """With the reviewer's name, so that returned files don't overwrite each other."""
    chairs = project.chairs
    kind = kind if chairs.own == FIRST else f"{kind} for {safe_stem(chairs.people[chairs.own].name)}"
    return f"{kind} - {safe_stem(project.workshop.reviewer_name(reviewer))}"


def _described(project: Project, papers: Sequence[Paper]) -> dict[str, list[Cell]]:
    """The columns that say which paper is which."""
    columns: dict[str, list[Cell]] = {
        "paper": [each.id for each in papers],
        "title": [each.title for each in papers],
    }
    if not project.round.settings.double_blind:
        columns["authors"] = ["; ".join(each.authors) for each in papers]
    return columns | {"abstract": [each.abstract for each in papers]}


def _form(
    project: Project,
    reviewer: int,
    name: str,
    papers: dict[str, list[Cell]],
    questions: dict[str, list[str]],
    advice: Sequence[str],
    deadline: str,
) -> OutputTable:
    """It has the reviewer's id on every row, to survive renaming, sorting and saving as CSV."""
    settings, person = project.round.settings, project.workshop.reviewers[reviewer]
    rows = [[*cells, *("" for _ in questions), person.id] for cells in zip(*papers.values(), strict=True)]
    preamble = [
        f"{name} for {settings.workshop}: {person.short_label}",
        *advice,
        f"Leave the other cells as they are, and send this file back by {deadline}.",
    ]
    choices = {question: answers for question, answers in questions.items() if answers}
    header = [*papers, *questions, "reviewer"]
    return OutputTable(name, header, rows, choices=choices, preamble=preamble, to_fill=tuple(questions))


def as_workbook(tables: Sequence[OutputTable]) -> bytes:
    from peerdesk.files.writing.workbook import workbook_bytes

    return workbook_bytes(tables)
