"""The packet in which a reviewer reads the other reviews: written, and read back when it is filled in."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap

from peerdesk.files.sheet import Sheet, cell_at
from peerdesk.files.writing.cells import Cell
from peerdesk.files.writing.output import OutputTable
from peerdesk.model.errors import InputError
from peerdesk.model.people import plain_words
from peerdesk.model.problems import column_letters
from peerdesk.model.wording import digest_of, quoted
from peerdesk.model.workshop import SIDES, IdPair, ids_among
from peerdesk.workflow.mail.letters import Piece, discussion_texts, grade_and_text
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.rubric import ranks_by_criteria, settle_rubric
from peerdesk.workflow.reviews.amendments import CRITERION
from peerdesk.workflow.reviews.common_scale import Yardstick
from peerdesk.workflow.reviews.discussion import Answer
from peerdesk.workflow.reviews.packets import as_workbook, grade_question

_FILLED = ("paper", "title", "whose review", "its grade", "its text")
_REMARK, _CODE = "remark for the chairs", "code"
_NEW = "your new "
_YOURS = "yours"
_LONGEST_CELL = 1200
"""Excel's tallest row shows about this much."""
_ADVICE = (
    "Each paper has your own review first, and then the others. Please keep them confidential.",
    "If they change your mind, give a new grade in the shaded cell. Otherwise leave it empty, or repeat your "
    "grade.",
    "The authors will see your new grade. Only the chairs see your remark.",
)


def discussion_packet(project: Project, reviewer: str, papers: Sequence[str]) -> bytes:
    """Of each review, it has only what the authors would get."""
    settings, questions = project.round.settings, _questions(project)
    rows: list[list[Cell]] = []
    for letter in discussion_texts(project, papers):
        if not letter.is_approved_in(project):
            raise InputError(f"You have not approved the reviews of {letter.paper.phrase}.")
        for whose, pieces in _own_first(letter.reviews, reviewer):
            grade, text = grade_and_text(pieces)
            for number, part in enumerate(_in_cells(text)):
                is_to_fill = whose == _YOURS and not number
                title = letter.paper.title if is_to_fill else ""
                filled = [
                    letter.paper.id,
                    title,
                    whose,
                    "" if number else grade.removeprefix("Grade: "),
                    part,
                ]
                empty = ["" if is_to_fill else None for _ in questions]
                rows.append([*filled, *empty, f"{_code_of(project, reviewer, filled)} {reviewer}"])
    preamble = [
        f"The discussion for {settings.workshop}: {project.workshop.reviewer(reviewer).short_label}",
        *_ADVICE,
        f"Leave the other cells as they are, and send this file back by {settings.second_deadline}.",
    ]
    table = OutputTable(
        "Discussion",
        [*_FILLED, *questions, _CODE],
        rows,
        choices={question: answers for question, answers in questions.items() if answers},
        preamble=preamble,
        to_fill=tuple(questions),
        spacious=[_FILLED[-1]],
    )
    return as_workbook([table])


def _questions(project: Project) -> dict[str, Sequence[str]]:
    """They ask for whatever the ranking goes by."""
    yardstick, questions = Yardstick.for_new_reviews(project.ledger), dict[str, Sequence[str]]()
    if not all(each.is_mean_of_criteria for each in project.reviews if each.grade is not None):
        questions[_NEW + grade_question(yardstick.scale)] = yardstick.grades
    for each in settle_rubric(project).used if ranks_by_criteria(project) else ():
        if not each.answers.is_overall:
            questions[_NEW + CRITERION + each.name] = ()
    return {**questions, _REMARK: ()}


def _own_first(reviews: Sequence[Sequence[Piece]], reviewer: str) -> list[tuple[str, Sequence[Piece]]]:
    named = [
        (_YOURS if pieces[0].key[1] == reviewer else f"review {number}", pieces)
        for number, pieces in enumerate(reviews, 1)
        if pieces
    ]
    return sorted(named, key=lambda each: each[0] != _YOURS)


def _in_cells(text: str) -> list[str]:
    return wrap(text, _LONGEST_CELL, replace_whitespace=False, break_on_hyphens=False) or [""]


def _code_of(project: Project, reviewer: str, filled: Sequence[str]) -> str:
    """It tells whether the row is this project's, and whether its text and its other cells are as written."""
    *others, text = filled
    parts = (" ".join(others), text)
    return "-".join(digest_of(project.uid, reviewer, "".join(plain_words(each)))[:6] for each in parts)


def header_row_of(sheet: Sheet) -> int | None:
    """None unless the sheet is a discussion."""
    for row in range(min(len(sheet), 30)):
        if set(_FILLED[2:]) <= set(sheet.row(row)):
            return row
    return None


def answers_in(project: Project, sheets: Sequence[Sheet]) -> list[Answer] | None:
    """None if these are no discussion. Whatever was typed outside the shaded cells becomes a remark."""
    found = [(sheet, top) for sheet in sheets if (top := header_row_of(sheet)) is not None]
    if not found:
        return None
    (sheet, top), *_ = found
    header = sheet.row(top)
    rows = {row: _named(header, cells) for row, cells in sheet.filled_rows(top + 1)}
    reviewer, intact = _signer_of(project, rows)
    papers, people = (ids_among(project.workshop.with_the_absent(side)) for side in SIDES)
    grades: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    remarks, papers_by_row = defaultdict(list), {}
    paper = rows[min(intact)]["paper"]
    for row, cells in rows.items():
        # A line that the reviewer has added is about the paper above it.
        paper = papers_by_row[row] = cells["paper"] if cells["paper"] in papers else paper
        whose, is_own = cells["whose review"], cells["whose review"] == _YOURS
        about = "" if is_own or not whose else f"About {whose}, with the grade {cells['its grade']}: "
        if changed := "" if row in intact else _what_was_changed(project, reviewer, cells):
            remarks[paper].append(f"They changed row {row + 1} of the sheet, which now has: {changed}")
        for name, text in cells.items():
            if text and name.startswith(_NEW) and is_own:
                grades[paper][name.removeprefix(_NEW) if CRITERION in name else "grade"].append(text)
            elif text and name not in (*_FILLED, _CODE):
                remarks[paper].append(about + (f"{name}: {text}" if name.startswith(_NEW) else text))
    for row, text in _elsewhere(sheet, top, sheets):
        remarks[papers_by_row.get(row, rows[min(intact)]["paper"])].append(text)

    def ids(paper: str) -> IdPair:
        return papers.get(paper, paper), people.get(reviewer, reviewer)

    return [
        Answer(
            ids(each),
            {name: " or ".join(dict.fromkeys(own)) for name, own in grades[each].items()},
            remarks[each],
        )
        for each in dict.fromkeys(papers_by_row.values())
    ]


def _what_was_changed(project: Project, reviewer: str, cells: Mapping[str, str]) -> str:
    *others, text = filled = [cells[name] for name in _FILLED]
    is_text_intact = _code_of(project, reviewer, filled).partition("-")[2] in cells[_CODE]
    return " | ".join(filter(None, others if is_text_intact else [*others, text]))


def _named(header: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    names = [cell_at(header, column) or f"column {column}" for column in range(max(len(header), len(cells)))]
    return dict.fromkeys((*_FILLED, _CODE), "") | {
        name: cell_at(cells, column) for column, name in enumerate(names)
    }


def _signer_of(project: Project, rows: Mapping[int, Mapping[str, str]]) -> tuple[str, set[int]]:
    """The reviewer, and the rows that are as PeerDesk wrote them."""
    intact = {}
    for row, cells in rows.items():
        code, _, reviewer = cells[_CODE].partition(" ")
        if code == _code_of(project, reviewer, [cells[name] for name in _FILLED]):
            intact[row] = reviewer
    if len(signers := set(intact.values())) != 1:
        raise InputError(
            "This is not one reviewer's discussion sheet from this project. You can type its grades with "
            '"Correct", on the tab Reviews.'
        )
    return signers.pop(), set(intact)


def _elsewhere(sheet: Sheet, top: int, sheets: Sequence[Sheet]) -> Iterator[tuple[int, str]]:
    """Notes on cells, words above the table, and other sheets. Each comes with its row of the table."""
    for row, cells in sheet.filled_rows():
        # PeerDesk's own lines are in the first column, and an empty row follows them.
        if row < top and (text := " ".join(filter(None, cells if row == top - 1 else cells[1:]))):
            yield row, f"Above the table: {text}"
    for row, column, text in sheet.notes:
        yield row, f"A note on cell {column_letters(column)}{row + 1}: {text}"
    for other in (each for each in sheets if each is not sheet):
        if text := "\n".join(" ".join(filter(None, cells)) for _, cells in other.filled_rows()):
            yield top, f"On the sheet {quoted(other.name)}: {text}"
