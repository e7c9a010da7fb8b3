"""Joins the rows of a sheet that has one for each question, so that each review reads like a single row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from peerdesk.files.recognition.headers import suggested_roles
from peerdesk.files.recognition.layout import PROSE_ROLES, SLOT_ROLES, Record, Table
from peerdesk.files.recognition.profile import Profile
from peerdesk.files.recognition.question_rows import role_of_question
from peerdesk.files.sheet import cell_at
from peerdesk.files.tables.findings import Findings
from peerdesk.files.tables.review_slots import Slot
from peerdesk.files.values import words_of
from peerdesk.model.problems import Place
from peerdesk.model.wording import quoted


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
        self.answers: dict[str, list[str]] = defaultdict(list)
        for record in table.records():
            self.answers[self._question(record)].append(record.text("grade"))
        self.roles = {
            title: role_of_question(Profile(1, title, texts)) for title, texts in self.answers.items()
        }
        # Of several overall scores, a total is the least likely to be meant.
        overall = [title for title, role in self.roles.items() if role == "grade"]
        for title in sorted(overall, key=lambda each: "total" in suggested_roles(each))[1:]:
            self.roles[title] = "" if "total" in suggested_roles(title) else "criterion"

    def _question(self, record: Record) -> str:
        """In its first spelling."""
        return self._titles.setdefault(words_of(record.text("question")), record.text("question"))

    def joined(self, records: Sequence[Record], *, is_signed: bool) -> Iterator[tuple[Record, Slot]]:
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

    def _as_one_row(self, rows: dict[str, Record]) -> tuple[Record, Slot]:
        answers = [
            _Answer(self.roles[question], question, record.text("grade"), record.place("grade"))
            for question, record in rows.items()
        ]
        answers += self._beside_the_answers(rows)
        # The answers go after the sheet's own columns, which keep their meanings.
        first, start = next(iter(rows.values())), len(self._table.layout.roles)
        columns = defaultdict(list)
        for column, answer in enumerate(answers, start):
            columns[answer.role].append(column)
        cells = [*(cell_at(first.cells, column) for column in range(start)), *(each.text for each in answers)]
        moved = {column: (each.title, each.place) for column, each in enumerate(answers, start)}
        return replace(first, cells=cells), Slot(dict(columns), moved=moved)

    def _beside_the_answers(self, rows: dict[str, Record]) -> Iterator[_Answer]:
        table = self._table
        for column, role in enumerate(table.layout.roles):
            if role not in SLOT_ROLES or role in ("grade", "reviewer"):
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
            is_private = role in PROSE_ROLES and any(self.roles[each] == "confidential" for each in texts)
            place = table.sheet.place(first.row, column)
            yield _Answer("confidential" if is_private else role, cell_at(table.header, column), text, place)
