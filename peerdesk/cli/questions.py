"""The command line can't ask, so it prints each question with the flags that would answer it."""

import shlex
from collections.abc import Iterator, Sequence

from peerdesk.files.choices import Choices, MappingEdit, row_keys
from peerdesk.files.mapping_file import answer_as_written
from peerdesk.files.notices import Notice
from peerdesk.files.read.table import Table
from peerdesk.files.sheet import Sheet
from peerdesk.model.problems import column_letters

_MOST_SHOWN = 30
_MOST_OPTIONS = 4


def describe_questions(questions: Sequence[Notice], tables: Sequence[Table]) -> str:
    lines = []
    for question in questions[:_MOST_SHOWN]:
        lines.append(f"Question: {question}")
        for item in question.items[:_MOST_SHOWN]:
            lines += [f"  {line}" for line in item.remark.splitlines()]
            shown = item.options[: _MOST_OPTIONS if len(question.items) == 1 or not item.is_proposed else 1]
            for number, option in enumerate(shown):
                start = "Proposed" if number == 0 and item.is_proposed else "Or"
                lines.append(f"  {start}: {shlex.join(_flags(option.answer, tables))}   ({option.label})")
    if len(questions) > _MOST_SHOWN:
        lines.append(f"… and {len(questions) - _MOST_SHOWN:,} more questions.")
    return "\n".join(
        [
            *lines,
            "Answer with these flags or with --mapping, or open the files in the window. "
            "--help lists more flags.",
        ]
    )


def _flags(answer: Choices, tables: Sequence[Table]) -> Iterator[str]:
    for (side, text), name in answer.names.items():
        yield f"--{side}={text}={answer_as_written(name)}"
    if answer.uses_named:
        yield "--use-named"
    for label, choice in answer.by_name.items():
        sheet = next(table.as_in_file for table in tables if table.sheet.label == label)
        yield from _flags_for_sheet(sheet, choice)


def _flags_for_sheet(sheet: Sheet, choice: MappingEdit) -> Iterator[str]:
    """Joined by =, since a value may start with a minus sign."""
    name = sheet.label
    if choice.kind is not None:
        yield f"--read-as={name}={choice.kind or 'ignore'}"
    if choice.mapping:
        yield "--mapping=FILE"
    if choice.header_rows is not None:
        yield f"--header-row={name}={max(choice.header_rows, default=-1) + 1}"
    for header, role in choice.roles.items():
        yield f"--column={name}::{header}={role or 'ignore'}"
    for (role, text), new in choice.values.items():
        yield (
            f"--bid={text}={new.replace(' ', '-')}"
            if role == "bid"
            else f"--value={name}::{role}:{text}={new}"
        )
    if choice.cells or choice.left_out:
        numbers = {key: row + 1 for row, key in enumerate(row_keys(sheet))}
        for cell, text in choice.cells.items():
            yield f"--cell={name}::{column_letters(cell.column)}{numbers[cell.row]}={text}"
        for key, is_left_out in choice.left_out.items():
            yield f"--{'skip' if is_left_out else 'keep'}-row={name}={numbers.get(key, key)}"
