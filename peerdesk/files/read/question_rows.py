"""Joins the rows of a sheet that has one for each question, so that each review reads like a single row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from peerdesk.files.mapping import PROSE_ROLES
from peerdesk.files.read.findings import Findings
from peerdesk.files.read.table import Group, Record, Table
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import value_key, words_of
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted

_PARTS_OF_A_REVIEW = (
    "prediction",
    "confidence",
    "subreviewer",
    "criterion",
    "conflict",
    "no_conflict",
    *PROSE_ROLES,
)


@dataclass(frozen=True)
class _Answer:
    role: str
    title: str
    text: str
    place: Place


class QuestionRows:
    def __init__(self, table: Table, findings: Findings) -> None:
        self._table, self._findings = table, findings
        self._titles: dict[str, str] = {}
        self._roles = table.mapping.columns[table.columns["question"][0]].values

    def _role_of(self, question: str) -> str:
        return self._roles.get(value_key(question), "text")

    def _question(self, record: Record) -> str:
        """In its first spelling."""
        return self._titles.setdefault(words_of(record.text("question")), record.text("question"))

    def joined(self, records: Sequence[Record], *, is_signed: bool) -> Iterator[Record]:
        """From one reviewer's rows about one paper. Unsigned rows may hold several reviews."""
        reviews: list[dict[str, Record]] = [{}]
        for record in records:
            question = self._question(record)
            if not question:
                if record.text("grade"):
                    place = record.place("question")
                    message = "This row has an answer, but no question."
                    self._findings.bad_row("no question", message, place, *self._findings.filling_down(place))
            elif is_signed and (first := reviews[0].get(question)) and first.text("grade"):
                self._ask_about_a_repeat(first, record)
            elif is_signed:
                reviews[0][question] = record
            else:
                if all(question in review for review in reviews):
                    reviews.append({})
                next(review for review in reviews if question not in review)[question] = record
        return (self._as_one_row(review) for review in reviews if review)

    def _ask_about_a_repeat(self, first: Record, second: Record) -> None:
        if second.text("grade") in ("", first.text("grade")):
            return
        message = (
            f"This is the reviewer's second, different answer to {quoted(first.text('question'))} for this "
            f"paper; the first is at {first.place('grade')}."
        )
        use_this = self._findings.leaving_out(first.place("grade"), "Use this one")
        self._findings.bad_row("second answer", message, second.place("grade"), use_this)

    def _as_one_row(self, rows: dict[str, Record]) -> Record:
        answers = [
            _Answer(self._role_of(question), question, record.text("grade"), record.place("grade"))
            for question, record in rows.items()
        ]
        answers += self._beside_the_answers(rows)
        # The answers go after the sheet's own columns, which keep their meanings.
        first, start = next(iter(rows.values())), len(self._table.header)
        columns = defaultdict(list)
        for column, answer in enumerate(answers, start):
            columns[answer.role].append(column)
        cells = [*(first.text_in(column) for column in range(start)), *(each.text for each in answers)]
        brought_in = {column: (each.title, each.place) for column, each in enumerate(answers, start)}
        return Record(self._table, first.row, cells, Group(dict(columns)), brought_in)

    def _beside_the_answers(self, rows: dict[str, Record]) -> Iterator[_Answer]:
        table = self._table
        for column, role in enumerate(table.mapping.roles):
            if role not in _PARTS_OF_A_REVIEW:
                continue
            filled = {question: each for question, each in rows.items() if cell_at(each.cells, column)}
            if not filled:
                continue
            texts = {question: each.cells[column] for question, each in filled.items()}
            first = next(iter(filled.values()))
            text = first.cells[column]
            if role in PROSE_ROLES and len(set(texts.values())) > 1:
                text = "\n\n".join(f"{question}: {remark}" for question, remark in texts.items())
            # A remark beside a confidential question is as confidential as its answer.
            is_private = role in PROSE_ROLES and any(self._role_of(each) == "confidential" for each in texts)
            place = table.sheet.place(first.row, column)
            yield _Answer("confidential" if is_private else role, first.name_of(column), text, place)
