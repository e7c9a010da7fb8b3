"""Tables of reviews."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce

from peerdesk.files.choices import Choices
from peerdesk.files.grades import ABSTENTIONS, Grade, grades_in_list, parse_grade, plain_mean
from peerdesk.files.mapping import PROSE_ROLES, GradeKind
from peerdesk.files.notices import cell_answer
from peerdesk.files.read.directory import Directory
from peerdesk.files.read.findings import Findings, Remedy
from peerdesk.files.read.grade_values import GradeValues, WrittenGrade
from peerdesk.files.read.pairs import meet_named
from peerdesk.files.read.question_rows import QuestionRows
from peerdesk.files.read.table import Record, Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import (
    NO_VALUE,
    bid_in_phrase,
    is_conflict_mark,
    is_number,
    parse_prediction,
    yes_or_no,
)
from peerdesk.model.monitor import Monitor
from peerdesk.model.problems import Place
from peerdesk.model.reviews import Review, Scale
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Bid, Pair, Paper

_SUM_TOLERANCE = 0.025
_LONGEST_RECUSAL = 120
_NOT_APPLICABLE = ("n/a", "na", "n.a.")


@dataclass(frozen=True)
class _Entry:
    """A review before the ids and the spelling of all the sheets are settled."""

    paper: int
    reviewer: int | None
    grade: Grade | None
    review: Review
    chances: tuple[tuple[Grade, float], ...] = ()
    text: str = ""


class ReviewReader:
    def __init__(
        self,
        directories: dict[str, Directory],
        findings: Findings,
        monitor: Monitor,
        offered_grades: Sequence[str],
    ) -> None:
        self._directories, self._findings, self._monitor = directories, findings, monitor
        self._entries: list[_Entry] = []
        self._scales = GradeValues(findings, offered_grades)
        self.conflicts: dict[Pair, str] = {}

    def read(self, table: Table) -> None:
        if not self._scales.admits(table):
            return
        meet_named(table, self._directories)
        if "question" in table.columns:
            self._read_questions(table)
            return
        for row in table.rows():
            self._monitor.check()
            own = self._directories[table.row_side]
            if table.row_side in table.row_sides and table.groups and own.find_for(row) is None:
                continue
            for record in _with_shared_prose(row, list(table.unfolded(row))):
                if sides := self._sides_of(record):
                    self._read_review(*sides, record)

    def _sides_of(self, record: Record) -> tuple[int, int | None] | None:
        """None if one of them is unknown. A review need not say who wrote it."""
        if (paper := self._directories["paper"].find_for(record)) is None:
            return None
        if not record.called("reviewer"):
            return paper, None
        people = self._directories["reviewer"]
        reviewer = people.find_for(record)
        if reviewer is None and (stranger := people.unmatched.get(record.called("reviewer").casefold())):
            stranger.papers.append(paper)
        return None if reviewer is None else (paper, reviewer)

    def _read_questions(self, table: Table) -> None:
        rows = defaultdict(list)
        for record in table.records():
            self._monitor.check()
            if sides := self._sides_of(record):
                rows[sides].append(record)
        questions = QuestionRows(table, self._findings)
        for (paper, reviewer), records in rows.items():
            for record in questions.joined(records, is_signed=reviewer is not None):
                self._read_review(paper, reviewer, record)

    def read_listed_grades(self, table: Table) -> None:
        """A list of papers may give each one's grades, or only their total, in one cell."""
        self._scales.admits(table)
        for record in table.rows():
            if (paper := self._directories["paper"].find_for(record)) is not None:
                place = record.place("grades")
                for text in grades_in_list(record.text("grades")):
                    self._entries.append(self._entry(paper, None, text, place))
        header = quoted(cell_at(table.header, table.columns["grades"][0]))
        self._findings.note(
            f"The grades were taken from {header}, which does not say who gave them.", table.sheet.place()
        )

    def finish(self) -> tuple[tuple[Review, ...], Scale]:
        """The reviews, and what their headers and words say of the scale."""
        papers, reviewers = self._directories["paper"].ids, self._directories["reviewer"].ids
        written = [
            WrittenGrade(entry.grade, entry.text, entry.review.place)
            for entry in self._entries
            if entry.grade and entry.review.place
        ]
        values = self._scales.values(
            written, {grade for entry in self._entries for grade, _ in entry.chances}
        )
        reviews: dict[tuple[int, int], Review] = {}
        for index, entry in enumerate(self._entries):
            review = replace(
                entry.review,
                paper=papers[entry.paper],
                reviewer="" if entry.reviewer is None else reviewers[entry.reviewer],
                grade=values.get(entry.grade) if entry.grade else None,
                distribution=tuple(
                    sorted((values[grade], chance) for grade, chance in entry.chances if grade in values)
                ),
            )
            key = entry.paper, -1 - index if entry.reviewer is None else entry.reviewer
            first = reviews.setdefault(key, review)
            if first is not review and review.grade is not None:
                reviews[key] = self._one_of(first, review, key)
        return tuple(reviews.values()), self._scales.scale(values)

    def _one_of(self, first: Review, second: Review, pair: Pair) -> Review:
        assert first.place is not None
        assert second.place is not None
        if first.grade is None:
            return second
        if replace(first, label="") == replace(second, label=""):
            self._findings.note(f"This repeats the review at {first.place}, and counts once.", second.place)
            return first
        paper = Paper(second.paper, self._directories["paper"].name_at(pair[0]))
        reviewer = self._directories["reviewer"].name_at(pair[1]) or second.reviewer
        message = (
            f"This is a second, different review of {paper.phrase} by {reviewer}. "
            f"The first is at {first.place}."
        )
        if second.grade is not None and first.grade != second.grade:
            message += f" This one has the grade {second.grade:g}, and the first has {first.grade:g}."
        remedies = [self._without(first, "Use this one"), self._without(second, "Use the first")]
        self._findings.bad_row("second review", message, second.place, *remedies)
        return first

    def _without(self, review: Review, label: str) -> Remedy:
        """Emptying one cell takes a grade away, but not the mean of several criteria."""
        assert review.place is not None
        if review.is_mean_of_criteria and not self._findings.table_at(review.place).groups:
            return self._findings.leaving_out(review.place, label)
        return self._findings.writing("", review.place, label)

    def _read_review(self, paper: int, reviewer: int | None, record: Record) -> None:
        self._read_conflict(paper, reviewer, record)
        text, place = self._grade_cell(record)
        # A judge who stands aside writes so in whichever of their cells comes first.
        if not text and any(map(_stands_aside, record.texts("criterion", *PROSE_ROLES))):
            text = "conflict"
        entry = self._entry(paper, reviewer, text, place)
        is_one_cell = len(record.group.own) == 1 and record.table.is_grid
        review = self._with_details(entry.review, record)
        # In a row of one's own, this declines the review. In a grid it only fills an empty cell.
        if reviewer is not None and text.casefold() in _NOT_APPLICABLE and not is_one_cell:
            review = replace(review, abstained=True)
        if not (is_one_cell and is_conflict_mark(text)):
            self._entries.append(replace(entry, review=review, chances=self._chances(record)))

    def _grade_cell(self, record: Record) -> tuple[str, Place]:
        """Without an overall score, the grade is the mean of the criteria."""
        if "grade" in record.group.columns:
            text = record.text("grade")
            is_a_sum_of_nothing = text == "0" and not any(map(is_number, record.texts("criterion")))
            is_unfilled = is_a_sum_of_nothing and _kind_of_grade(record) is GradeKind.TOTAL
            return "" if is_unfilled else text, record.place("grade")
        grades = []
        for column in record.group.columns.get("criterion", ()):
            text, place = record.text_in(column), record.place_of(column)
            if is_conflict_mark(text):
                return text, place
            grades.append(self._findings.parsed(parse_grade, text, place))
        mean = plain_mean(grades)
        return "" if mean is None else repr(mean), record.place("criterion")

    def _read_conflict(self, paper: int, reviewer: int | None, record: Record) -> None:
        for role, harmless in (("conflict", False), ("no_conflict", True)):
            for column in record.group.columns.get(role, ()):
                text = record.text_in(column)
                # Under a question about conflicts, any other word is the kind of conflict: "advisor".
                answer = True if yes_or_no(text) is None else yes_or_no(text)
                is_answered = text.casefold() not in NO_VALUE
                if is_answered and answer is not harmless and reviewer is not None:
                    reason = f"declared with the review, in the column {quoted(record.name_of(column), 80)}"
                    self.conflicts.setdefault((paper, reviewer), reason)

    def _with_details(self, review: Review, record: Record) -> Review:
        # Each column stays apart, so that the chair can confirm it by itself.
        first, *more = _by_name(record, "comments") or [("", "")]
        columns, overall = record.group.columns, None
        if "overall" in columns or _kind_of_grade(record) is GradeKind.CRITERION:
            overall = record.text("overall")
        return replace(
            review,
            prediction=next(
                (self._prediction(record, column) for column in columns.get("prediction", ())), None
            ),
            confidence=record.text("confidence"),
            confidence_header=next((name for name, _ in _by_name(record, "confidence")), ""),
            is_mean_of_criteria="grade" not in columns and "criterion" in columns,
            subreviewer=record.text("subreviewer"),
            comments=first[1],
            comments_header=first[0],
            for_authors=tuple(name for name, _ in more),
            overall=overall,
            confidential="\n\n".join(filter(None, record.texts("confidential"))),
            texts=(*more, *_by_name(record, "text")),
            criteria=_by_name(record, "criterion"),
        )

    def _prediction(self, record: Record, column: int) -> float | None:
        columns = record.table.mapping.columns
        # An answer from a row of its own has no column, so the column of questions has its scale.
        scale = columns[column if column < len(columns) else record.table.columns["question"][0]].scale
        parse = partial(parse_prediction, scale=scale)
        return self._findings.parsed(parse, record.text_in(column), record.place_of(column))

    def _entry(self, paper: int, reviewer: int | None, text: str, place: Place) -> _Entry:
        if is_conflict_mark(text):
            text = ""
            if reviewer is not None:
                self.conflicts.setdefault((paper, reviewer), "declared in place of a grade")
        grade = self._findings.parsed(parse_grade, text, place)
        label = text if grade and grade.words else ""
        review = Review("", "", None, label=label, abstained=text.casefold() in ABSTENTIONS, place=place)
        return _Entry(paper, reviewer, grade, review, text=text)

    def _chances(self, record: Record) -> tuple[tuple[Grade, float], ...]:
        table, columns, chances = record.table, record.group.columns.get("grade_prediction", ()), {}
        for column in columns:
            place = table.sheet.place(table.mapping.header_row, column)
            if grade := self._findings.parsed(parse_grade, record.name_of(column), place):
                chances[grade] = self._prediction(record, column)
        if all(chance is None for chance in chances.values()):
            return ()
        total = sum(chance or 0 for chance in chances.values())
        if abs(total - 1) > _SUM_TOLERANCE:
            message = f"The predictions in this row add up to {total:.0%}, not 100%."
            drop = (
                "Do not use these predictions",
                lambda: reduce(Choices.plus_all, (cell_answer(table, record.row, c, "") for c in columns)),
            )
            self._findings.bad_row("predictions", message, record.place("grade_prediction"), drop)
            return ()
        return tuple((grade, (chance or 0) / total) for grade, chance in chances.items())


def _kind_of_grade(record: Record) -> GradeKind:
    columns = record.table.mapping.columns
    kinds = (columns[n].grade_kind for n in record.group.columns.get("grade", ()) if n < len(columns))
    return next(kinds, GradeKind.OVERALL)


def _by_name(record: Record, role: str) -> tuple[tuple[str, str], ...]:
    texts: dict[str, str] = {}
    for column in record.group.columns.get(role, ()):
        if text := record.text_in(column):
            name = record.name_of(column)
            texts[name] = f"{texts[name]}\n\n{text}" if name in texts else text
    return tuple(texts.items())


def _with_shared_prose(row: Record, records: list[Record]) -> list[Record]:
    """Prose that belongs to no one review of the row is kept with the first that has a grade."""
    table = row.table
    shared = [(role, column) for role in PROSE_ROLES for column in table.shared.columns.get(role, ())]
    if not (table.groups and any(row.text_in(column) for _, column in shared)):
        return records
    if not records:
        return [row] if table.names_papers else []
    keeper = next((each for each in records if any(each.texts("grade", "criterion"))), records[0])
    columns, cells = dict(keeper.group.columns), list(keeper.cells)
    for role, column in shared:
        # Where the row has several papers, it may speak of another one.
        kept_as = role if "paper" in table.row_sides else "confidential"
        columns[kept_as] = [*columns.get(kept_as, ()), column]
        if kept_as == "confidential" and table.is_grid and row.text_in(column):
            cells[column] = f"{row.name_of(column)}\n{cells[column]}"
    with_prose = replace(keeper, cells=cells, group=replace(keeper.group, columns=columns))
    return [with_prose if each is keeper else each for each in records]


def _stands_aside(text: str) -> bool:
    return is_conflict_mark(text) or (len(text) < _LONGEST_RECUSAL and bid_in_phrase(text) is Bid.CONFLICT)
