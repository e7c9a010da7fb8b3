"""Brings the grades of all the review sheets onto one scale, and asks about those that are not on it."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from statistics import mode

from peerdesk.files.grades import (
    Grade,
    Spelling,
    is_self_contradictory,
    parse_grade,
    scale_with_verdicts,
)
from peerdesk.files.notices import layout_question, skip_option
from peerdesk.files.read.findings import Findings
from peerdesk.files.read.table import Table
from peerdesk.model.problems import Place
from peerdesk.model.reviews import Scale
from peerdesk.model.wording import listed, quoted

_USUAL_TOPS = (5, 10, 20, 100)


@dataclass(frozen=True)
class WrittenGrade:
    grade: Grade
    text: str
    place: Place


class GradeValues:
    def __init__(self, findings: Findings, offered: Sequence[str]) -> None:
        self._findings = findings
        self._offered = [grade for label in offered if (grade := parse_grade(label))]
        self._stated = Scale()

    def admits(self, table: Table) -> bool:
        """Whether the scale of its grades goes with that of the other tables."""
        for scale in (each.scale for each in table.mapping.columns if each.role in ("grade", "grades")):
            if scale.contradicts(self._stated):
                self._ask_to_skip(table, "Its grades have another scale than the other reviews have.")
                return False
            known = {name: value for name, value in vars(scale).items() if value is not None}
            self._stated = replace(self._stated, **known)
        return True

    def values(self, written: Sequence[WrittenGrade], predicted: Set[Grade]) -> dict[Grade, float]:
        """A number for each spelling on the scale. Words join numbers only where a label gives both."""
        uses = Counter(each.grade for each in written)
        numbers = [grade for grade in uses if grade.kind is Spelling.NUMBER]
        has_offered_numbers = bool(numbers) and self._is_on_the_offered_scale()
        if has_offered_numbers:
            numbers = self._offered + numbers
        numbered = {grade.words: grade.value for grade in numbers if grade.words}

        def spelling(grade: Grade) -> Spelling:
            return Spelling.NUMBER if grade.words in numbered else grade.kind

        usual_spelling = Spelling.NUMBER
        if uses and not has_offered_numbers:
            usual_spelling = mode(map(spelling, uses.elements()))
        tops = [grade.out_of for grade in uses.elements() if spelling(grade) is usual_spelling]
        # Where as many grades are plain, it is the others that are in doubt.
        usual_top = mode(sorted(tops, key=bool) or [None])
        highest = max((grade.value for grade in uses if grade.out_of is None), default=0)
        odd = set()
        for each in written:
            if spelling(each.grade) is not usual_spelling:
                complaint = f"is a {each.grade.kind.value}, but most grades are {usual_spelling.value}s"
            elif each.grade.out_of and not self._is_out_of_the_top(each.grade, usual_top, highest):
                complaint = "is not on the scale of the other grades"
            else:
                continue
            self._findings.bad_value(each.text, complaint, each.place)
            odd.add(each.grade)
        spellings = (uses.keys() - odd) | predicted
        if all(grade.kind is Spelling.WORD and abs(grade.value) == 2 for grade in spellings):
            return {grade: float(grade.value > 0) for grade in spellings}
        values = {
            grade: float(
                numbered.get(grade.words, grade.value) if grade.kind is Spelling.WORD else grade.value
            )
            for grade in spellings
        }
        if is_self_contradictory(self._stated, values):
            worded = [each for each in written if each.grade.verdict]
            examples = listed(dict.fromkeys(quoted(each.text) for each in worded))
            self._ask_to_skip(
                self._findings.table_at(worded[-1].place), f"These grades are not on one scale: {examples}."
            )
            return {}
        return values

    def scale(self, values: Mapping[Grade, float]) -> Scale:
        return scale_with_verdicts(self._stated, values)

    def _is_on_the_offered_scale(self) -> bool:
        values = [grade.value for grade in self._offered if grade.kind is Spelling.NUMBER]
        return bool(values) and (self._stated.lowest, self._stated.highest) == (min(values), max(values))

    def _is_out_of_the_top(self, grade: Grade, usual_top: int | None, highest: float) -> bool:
        """Among plain numbers, "3/4" may as well mean "between 3 and 4"."""
        top = usual_top or self._stated.highest
        is_the_top = (
            grade.out_of == top if top else grade.out_of in _USUAL_TOPS and highest <= (grade.out_of or 0)
        )
        return is_the_top and grade.value <= (grade.out_of or 0)

    def _ask_to_skip(self, table: Table, cause: str) -> None:
        text = (
            f"{cause} All the reviews must share one scale. Correct the scale or the cells, "
            "or leave this sheet out."
        )
        self._findings.questions.append(layout_question(table, text, [skip_option(table)]))
