"""Review sheets, in all their layouts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from peerdesk.files.grades import (
    ABSTENTIONS,
    Grade,
    Spelling,
    is_self_contradictory,
    parse_grade,
    scale_in_header,
    scale_with_verdicts,
)
from peerdesk.files.recognition.layout import Record, Table
from peerdesk.files.recognition.reviews import predicted_grade
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.files.tables.predictions import PredictionUnit
from peerdesk.files.tables.sides import grid_columns, row_side
from peerdesk.model.monitor import Monitor
from peerdesk.model.reviews import Review, Scale
from peerdesk.model.wording import listed, quoted

_SUM_TOLERANCE = 0.025


@dataclass(frozen=True)
class _Entry:
    """A review before the ids and the spelling of all the sheets are settled."""

    paper: int
    reviewer: int | None
    grade: Grade | None
    review: Review
    chances: tuple[tuple[Grade, float], ...] = ()


class ReviewReader:
    def __init__(self, directories: dict[str, Directory], findings: Findings, monitor: Monitor) -> None:
        self._directories, self._findings, self._monitor = directories, findings, monitor
        self._entries: list[_Entry] = []
        self._header_scale = Scale()

    def read(self, tables: Sequence[Table]) -> None:
        personal = [table for table in tables if _could_be_one_reviewers(table)]
        for table in tables:
            owner = self._owner(table) if len(personal) > 1 and table in personal else None
            self._entries += self._grid(table) if table.is_grid else self._rows(table, owner)
            for column in table.columns.get("grade", ()):
                self._take_scale(Scale(*scale_in_header(cell_at(table.header, column))), table)

    def _take_scale(self, scale: Scale, table: Table) -> None:
        if scale.contradicts(self._header_scale):
            message = "Its header gives another scale than the other reviews have. They must share one scale."
            self._findings.problem(message, table.sheet.place(table.layout.header_row))
        elif scale != Scale():
            if scale.lower_is_better is None:
                scale = replace(scale, lower_is_better=self._header_scale.lower_is_better)
            self._header_scale = scale

    def finish(self) -> tuple[tuple[Review, ...], Scale]:
        """The reviews, and what their headers and words say of the scale."""
        papers, reviewers = self._directories["paper"].ids, self._directories["reviewer"].ids
        values = self._values()
        reviews: dict[tuple[int, int], Review] = {}
        for index, entry in enumerate(self._entries):
            review = replace(
                entry.review,
                paper=papers[entry.paper],
                reviewer="" if entry.reviewer is None else reviewers[entry.reviewer],
                grade=values[entry.grade] if entry.grade else None,
                distribution=tuple(sorted((values[grade], chance) for grade, chance in entry.chances)),
            )
            key = entry.paper, -1 - index if entry.reviewer is None else entry.reviewer
            first = reviews.setdefault(key, review)
            if first is review or review.grade is None:
                continue
            if first.grade is None:
                reviews[key] = review
            elif replace(first, label="") == replace(review, label=""):
                self._findings.note(
                    f"This repeats the review at {first.place}, and counts once.", review.place
                )
            else:
                self._findings.problem(
                    f"This is a second, different review of paper {review.paper} by {review.reviewer}; "
                    f"the first is at {first.place}. Keep one of them.",
                    review.place,
                )
        self._require_one_direction(values)
        return tuple(reviews.values()), scale_with_verdicts(self._header_scale, values)

    def _require_one_direction(self, values: dict[Grade, float]) -> None:
        """Sheets in which 1 is a strong accept can't be averaged with sheets in which 5 is."""
        if not is_self_contradictory(self._header_scale, values):
            return
        worded = [entry for entry in self._entries if entry.grade and entry.grade.verdict]
        examples = dict.fromkeys(quoted(entry.review.label) for entry in worded)
        self._findings.problem(
            f"These grades are not on one scale: {listed(examples)}. All the reviews must share one scale.",
            worded[-1].review.place,
        )

    def _owner(self, table: Table) -> int | None:
        name, directory = table.sheet.name, self._directories["reviewer"]
        if not name or name.rstrip("0123456789 ").casefold() in ("sheet", "review", "reviews"):
            name = PurePath(table.sheet.file).stem
        if directory.closed_by and not directory.knows(name):
            return None
        self._findings.note(
            f"It has no reviewer column, so its reviews are taken as {quoted(name)}'s.", table.sheet.place()
        )
        return directory.find(name, table.sheet.place())

    def _grid(self, table: Table) -> Iterator[_Entry]:
        side, columns = row_side(table), grid_columns(table, self._directories)
        for record in table.records():
            self._monitor.check()
            own = self._directories[side].find(*record.identity(side))
            for column, other in columns:
                if cell_at(record.cells, column) and own is not None:
                    paper, reviewer = (own, other) if side == "paper" else (other, own)
                    yield self._entry(paper, reviewer, record, column)

    def _rows(self, table: Table, owner: int | None) -> Iterator[_Entry]:
        unit, slots = PredictionUnit(table), table.columns.get("grade", [])

        def beside(role: str, slot: int) -> int | None:
            columns = table.columns.get(role, [])
            return columns[slot] if len(columns) == len(slots) else None

        for role in ("reviewer", "prediction"):
            if len(columns := table.columns.get(role, slots)) != len(slots):
                message = (
                    f"There are {len(slots)} grade columns but {len(columns)} for the {role}, so they "
                    f"can't be paired."
                )
                self._findings.problem(message, table.sheet.place(table.layout.header_row, columns[0]))
        for record in table.records():
            self._monitor.check()
            if (paper := self._directories["paper"].find(*record.identity("paper"))) is None:
                continue
            for slot, column in enumerate(slots):
                found = {
                    role: beside(role, slot)
                    for role in ("reviewer", "prediction", "confidence", "comments", "confidential")
                }
                texts = {role: "" if at is None else cell_at(record.cells, at) for role, at in found.items()}
                who, place = (
                    record.identity("reviewer")
                    if len(slots) == 1
                    else (texts["reviewer"], table.sheet.place(record.row, found["reviewer"]))
                )
                if slot and not who and not cell_at(record.cells, column):
                    continue
                entry = self._entry(
                    paper, self._directories["reviewer"].find(who, place) if who else owner, record, column
                )
                place = table.sheet.place(record.row, found["prediction"])
                review = replace(
                    entry.review,
                    prediction=self._findings.parsed(unit.parse, texts["prediction"], place),
                    confidence=texts["confidence"],
                    comments=texts["comments"],
                    confidential=texts["confidential"],
                    criteria=tuple(
                        (cell_at(table.header, at).removeprefix("criterion: "), text)
                        for at in table.columns.get("criterion", ())
                        if (text := cell_at(record.cells, at))
                    ),
                )
                yield replace(entry, review=review, chances=self._chances(record, unit))

    def _entry(self, paper: int, reviewer: int | None, record: Record, column: int) -> _Entry:
        text, place = cell_at(record.cells, column), record.table.sheet.place(record.row, column)
        grade = self._findings.parsed(parse_grade, text, place)
        label = text if grade and grade.words else ""
        return _Entry(
            paper,
            reviewer,
            grade,
            Review("", "", None, label=label, abstained=text.casefold() in ABSTENTIONS, place=place),
        )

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
            self._findings.problem(
                f"The predictions in this row add up to {total:.0%}, not 100%.",
                record.place("grade_prediction"),
            )
            return ()
        return tuple((grade, (chance or 0) / total) for grade, chance in chances.items())

    def _values(self) -> dict[Grade, float]:
        """A number for each spelling. Words join numbers only where some cell gives both."""
        uses = Counter(entry.grade for entry in self._entries if entry.grade)
        spellings = {*uses, *(grade for entry in self._entries for grade, _ in entry.chances)}
        numbered = {
            grade.words: grade.value for grade in uses if grade.kind is Spelling.NUMBER and grade.words
        }
        is_vote = all(grade.kind is Spelling.WORD and abs(grade.value) == 2 for grade in spellings)
        kinds = Counter(
            (Spelling.NUMBER if grade.words in numbered else grade.kind, grade.out_of)
            for grade in uses.elements()
        )
        usual = kinds.most_common(1)[0][0] if kinds else (Spelling.NUMBER, None)
        for entry in self._entries:
            if (grade := entry.grade) is None:
                continue
            place = entry.review.place
            if (Spelling.NUMBER if grade.words in numbered else grade.kind) != usual[0]:
                text = quoted(entry.review.label or f"{grade.value:g}")
                self._findings.problem(
                    f"{text} is a {grade.kind.value}, but most grades are {usual[0].value}s. Use one scale.",
                    place,
                )
            elif grade.out_of and (grade.value > grade.out_of or usual[1] not in (None, grade.out_of)):
                self._findings.problem(
                    f"{grade.value:g}/{grade.out_of} is not on the scale of the other grades.", place
                )
        if is_vote:
            return {grade: float(grade.value > 0) for grade in spellings}
        return {
            grade: float(
                numbered.get(grade.words, grade.value) if grade.kind is Spelling.WORD else grade.value
            )
            for grade in spellings
        }


def _could_be_one_reviewers(table: Table) -> bool:
    if len(table.columns.get("grade", ())) != 1 or any(
        record.identity("reviewer")[0] for record in table.records()
    ):
        return False
    papers = [record.text("paper") for record in table.records()]
    return len(set(papers)) == len(papers)
