"""Review sheets, in all their layouts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain

from peerdesk.files.choices import Choices
from peerdesk.files.grades import ABSTENTIONS, Grade, grades_in_list, parse_grade, plain_mean
from peerdesk.files.questions import cell_answer
from peerdesk.files.recognition.headers import is_criterion, is_overall, suggested_roles
from peerdesk.files.recognition.layout import PROSE_ROLES, SLOT_ROLES, Record, Table
from peerdesk.files.recognition.reviews import predicted_grade
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings, Remedy
from peerdesk.files.tables.pair_cells import marks_conflict
from peerdesk.files.tables.predictions import PredictionUnit
from peerdesk.files.tables.question_rows import QuestionRows
from peerdesk.files.tables.review_slots import Slot, owners_of, remarks_beside, slots_of, with_shared_prose
from peerdesk.files.tables.sheet_scales import SheetScales, WrittenGrade
from peerdesk.files.tables.sides import grid_columns
from peerdesk.files.values import bid_in_phrase, is_conflict_mark, is_number, yes_or_no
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
        self._scales = SheetScales(findings, offered_grades)
        self.conflicts: dict[Pair, str] = {}

    def read(self, tables: Sequence[Table]) -> None:
        owners = owners_of(tables, self._directories["reviewer"], self._findings)
        for table in tables:
            if self._scales.admits(table):
                self._entries += self._entries_of(table, owners.get(table))

    def _entries_of(self, table: Table, owner: int | None) -> Iterator[_Entry]:
        if table.is_grid:
            return self._grid(table)
        if "question" in table.columns:
            return self._questions(table, owner)
        return self._blocks(table) if table.has_blocks else self._rows(table, owner)

    def read_listed_grades(self, table: Table) -> None:
        """A list of papers may give each one's grades, or only their total, in one cell."""
        self._scales.admits(table)
        for record in table.records():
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
        if review.is_mean_of_criteria and not self._findings.table_at(review.place).has_blocks:
            return self._findings.leaving_out(review.place, label)
        return self._findings.writing("", review.place, label)

    def _grid(self, table: Table) -> Iterator[_Entry]:
        side, columns = table.row_side, grid_columns(table, self._directories)
        for record in table.records():
            self._monitor.check()
            own = self._directories[side].find_for(record)
            for column, other in columns:
                if (text := cell_at(record.cells, column)) and own is not None:
                    paper, reviewer = (own, other) if side == "paper" else (other, own)
                    entry = self._entry(paper, reviewer, text, table.sheet.place(record.row, column))
                    if not is_conflict_mark(text):
                        yield entry

    def _rows(self, table: Table, owner: int | None) -> Iterator[_Entry]:
        unit, slots = PredictionUnit(table), slots_of(table, self._findings)
        for record in table.records():
            self._monitor.check()
            if (paper := self._directories["paper"].find_for(record)) is None:
                continue
            for number, slot in enumerate(with_shared_prose(slots, record) if len(slots) > 1 else slots):
                who = slot.text(record, "reviewer") if len(slots) > 1 else record.identity("reviewer")[0]
                if number and not who and not slot.text(record, "grade"):
                    continue
                reviewer = owner
                if who:
                    people = self._directories["reviewer"]
                    reviewer = (
                        people.find(who, slot.place(record, "reviewer"))
                        if len(slots) > 1
                        else people.find_for(record)
                    )
                    if reviewer is None:
                        continue
                yield self._review(paper, reviewer, record, slot, unit)

    def _questions(self, table: Table, owner: int | None) -> Iterator[_Entry]:
        rows, groups = QuestionRows(table, self._findings), defaultdict(list)
        predicted = (rows.answers[title] for title, role in rows.roles.items() if role == "prediction")
        unit = PredictionUnit(table, list(chain.from_iterable(predicted)))
        for record in table.records():
            self._monitor.check()
            paper, is_signed = self._directories["paper"].find_for(record), record.identity("reviewer")[0]
            reviewer = self._directories["reviewer"].find_for(record) if is_signed else owner
            if paper is not None and (reviewer is not None or not is_signed):
                groups[paper, reviewer].append(record)
        for (paper, reviewer), records in groups.items():
            for record, slot in rows.joined(records, is_signed=reviewer is not None):
                yield self._review(paper, reviewer, record, slot, unit)

    def _blocks(self, table: Table) -> Iterator[_Entry]:
        unit, slots, side = PredictionUnit(table), slots_of(table, self._findings), table.row_side
        across = self._directories["reviewer" if side == "paper" else "paper"]
        for record in table.records():
            self._monitor.check()
            own, remarks = self._directories[side].find_for(record), remarks_beside(slots, record)
            for slot in slots:
                if own is None or not any(slot.cells(record, *SLOT_ROLES)):
                    continue
                if who := slot.text(record, "reviewer"):
                    other = across.find(who, slot.place(record, "reviewer"))
                else:
                    start = min(map(min, slot.columns.values()))
                    other = across.find(slot.label, table.sheet.place(table.layout.header_row, start))
                if other is not None:
                    paper, reviewer = (own, other) if side == "paper" else (other, own)
                    entry = self._review(paper, reviewer, record, slot, unit)
                    if remarks and entry.grade:
                        entry = _with_remarks(entry, remarks)
                        remarks = ""
                    yield entry

    def _review(
        self, paper: int, reviewer: int | None, record: Record, slot: Slot, unit: PredictionUnit
    ) -> _Entry:
        self._read_conflict(paper, reviewer, record, slot)
        text, place = self._grade_cell(record, slot)
        # A judge who stands aside writes so in whichever of their cells comes first.
        if not text and any(map(_stands_aside, slot.cells(record, "criterion", *PROSE_ROLES))):
            text = "conflict"
        entry = self._entry(paper, reviewer, text, place)
        review = self._with_details(entry.review, record, slot, unit)
        # In a row of one's own, this declines the review. In a grid it only fills an empty cell.
        if reviewer is not None and text.casefold() in _NOT_APPLICABLE:
            review = replace(review, abstained=True)
        return replace(entry, review=review, chances=self._chances(record, unit))

    def _grade_cell(self, record: Record, slot: Slot) -> tuple[str, Place]:
        """Without an overall score, the grade is the mean of the criteria."""
        if "grade" in slot.columns:
            text = slot.text(record, "grade")
            # A formula gives a total of 0 for a row that the judge left empty.
            is_unfilled = text == "0" and _sums_criteria(record.table)
            is_unfilled = is_unfilled and not any(map(is_number, slot.cells(record, "criterion")))
            return "" if is_unfilled else text, slot.place(record, "grade")
        grades = []
        for column in slot.columns.get("criterion", ()):
            text, place = cell_at(record.cells, column), slot.place_of(record, column)
            if is_conflict_mark(text):
                return text, place
            grades.append(self._findings.parsed(parse_grade, text, place))
        mean = plain_mean(grades)
        return "" if mean is None else repr(mean), slot.place(record, "criterion")

    def _read_conflict(self, paper: int, reviewer: int | None, record: Record, slot: Slot) -> None:
        if marks_conflict(slot.text(record, "conflict"), record.table):
            role = "conflict"
        elif yes_or_no(slot.text(record, "no_conflict") or "yes") is False:
            role = "no_conflict"
        else:
            return
        if reviewer is not None:
            header = quoted(cell_at(record.table.header, slot.columns[role][0]), 80)
            self.conflicts.setdefault((paper, reviewer), f"declared with the review, in the column {header}")

    def _with_details(self, review: Review, record: Record, slot: Slot, unit: PredictionUnit) -> Review:
        # Each column stays apart, so that the chair can confirm it by itself.
        first, *more = slot.by_header(record, "comments") or [("", "")]
        return replace(
            review,
            prediction=self._findings.parsed(
                unit.parse, slot.text(record, "prediction"), slot.place(record, "prediction")
            ),
            confidence=slot.text(record, "confidence"),
            confidence_header=next((header for header, _ in slot.by_header(record, "confidence")), ""),
            is_mean_of_criteria="grade" not in slot.columns and "criterion" in slot.columns,
            subreviewer=slot.text(record, "subreviewer"),
            comments=first[1],
            comments_header=first[0],
            for_authors=tuple(header for header, _ in more),
            overall=_overall_beside_a_criterion(record, slot),
            confidential=slot.text(record, "confidential"),
            texts=(*more, *slot.by_header(record, "text")),
            criteria=tuple(
                (header.removeprefix("criterion: "), text)
                for header, text in slot.by_header(record, "criterion")
            ),
        )

    def _entry(self, paper: int, reviewer: int | None, text: str, place: Place) -> _Entry:
        if is_conflict_mark(text):
            text = ""
            if reviewer is not None:
                self.conflicts.setdefault((paper, reviewer), "declared in place of a grade")
        grade = self._findings.parsed(parse_grade, text, place)
        label = text if grade and grade.words else ""
        review = Review("", "", None, label=label, abstained=text.casefold() in ABSTENTIONS, place=place)
        return _Entry(paper, reviewer, grade, review, text=text)

    def _chances(self, record: Record, unit: PredictionUnit) -> tuple[tuple[Grade, float], ...]:
        table, chances = record.table, {}
        for column in table.columns.get("grade_prediction", ()):
            header, place = cell_at(table.header, column), table.sheet.place(record.row, column)
            grade = self._findings.parsed(
                parse_grade,
                predicted_grade(header) or header,
                table.sheet.place(table.layout.header_row, column),
            )
            if grade:
                chances[grade] = self._findings.parsed(unit.parse, cell_at(record.cells, column), place)
        if all(chance is None for chance in chances.values()):
            return ()
        total = sum(chance or 0 for chance in chances.values())
        if abs(total - 1) > _SUM_TOLERANCE:
            message = f"The predictions in this row add up to {total:.0%}, not 100%."
            columns = table.columns["grade_prediction"]
            drop = (
                "Do not use these predictions",
                lambda: reduce(Choices.plus_all, (cell_answer(table, record.row, c, "") for c in columns)),
            )
            self._findings.bad_row("predictions", message, record.place("grade_prediction"), drop)
            return ()
        return tuple((grade, (chance or 0) / total) for grade, chance in chances.items())


def _overall_beside_a_criterion(record: Record, slot: Slot) -> str | None:
    """None unless the chair has chosen a criterion's column for the grade."""
    table, columns = record.table, slot.columns.get("grade", ())
    if not columns or columns[0] not in table.layout.chosen_columns:
        return None
    header = cell_at(table.header, columns[0])
    if is_overall(header):
        return None
    unused = (column for column, role in enumerate(table.layout.roles) if not role)
    overall = next((column for column in unused if is_overall(cell_at(table.header, column))), None)
    if overall is not None:
        return cell_at(record.cells, overall)
    return "" if is_criterion(header) and "criterion" in table.columns else None


def _with_remarks(entry: _Entry, remarks: str) -> _Entry:
    """They are confidential whatever their header says, since they may be about another paper."""
    confidential = f"{entry.review.confidential}\n\n{remarks}".strip()
    return replace(entry, review=replace(entry.review, confidential=confidential))


def _stands_aside(text: str) -> bool:
    return is_conflict_mark(text) or (len(text) < _LONGEST_RECUSAL and bid_in_phrase(text) is Bid.CONFLICT)


def _sums_criteria(table: Table) -> bool:
    header = cell_at(table.header, table.columns["grade"][0])
    return "criterion" in table.columns and "total" in suggested_roles(header)
