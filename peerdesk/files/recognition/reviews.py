"""Recognises the hand-made review sheets: a row a review, or a row a paper with numbered columns."""

import re

from peerdesk.files.grades import is_grade
from peerdesk.files.recognition.headers import role_of
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import NO_VALUE, is_number, parse_number, words_of

_NUMBERED = re.compile(r"(.*?)[\s_#:-]*\(?(\d{1,2})\)?[\s_:-]*(.*)")
_SLOT_WORDS = {"", "r", "rev", "review", "reviewer", "referee"}
_GRADE_PREDICTION = re.compile(
    r"(?:predict(?:ion|ed)?|pred|prob(?:ability)?|chance|share|p|%)[\s_:(\[]*(.+?)[)\]]?", re.IGNORECASE
)
_MOST_SLOTS = 12


def predicted_grade(header: str) -> str:
    """The grade in a header such as "prediction 3" or "P(weak accept)"; else empty."""
    match = _GRADE_PREDICTION.fullmatch(header)
    grade = match[1].replace("_", " ") if match else ""
    return grade if grade and is_grade(grade) and grade.casefold() not in NO_VALUE else ""


def review_roles(
    cells: list[str], roles: list[str], body: list[list[str]], expected: bool
) -> list[str] | None:
    """The columns' roles if these headers are a review sheet's.

    `expected` says that its name or use says so.
    """
    if not {"paper", "id"} & set(roles) or {"bid", "similarity", "limit"} & set(roles):
        return None
    roles = list(roles)
    grade_columns = [
        column for wanted in ("grade", "score") for column, role in enumerate(roles) if role == wanted
    ]
    slots = _slots(cells, roles, body, expected)
    if sum(role == "grade" for role in slots.values()) > 1:
        # Beside numbered columns, a lone "score" is their total.
        return [
            slots.get(column, "" if column in grade_columns else role) for column, role in enumerate(roles)
        ]
    if not grade_columns:
        return None
    is_plain_score = roles[grade_columns[0]] == "score" and not {
        "prediction",
        "confidence",
        "comments",
    } & set(roles)
    if is_plain_score and not expected and are_similarities([cell_at(row, grade_columns[0]) for row in body]):
        return None
    for column in grade_columns:
        roles[column] = "grade" if column == grade_columns[0] else ""
    by_grade = [
        column
        for column, cell in enumerate(cells)
        if predicted_grade(cell) and roles[column] in ("", "prediction")
    ]
    for column in by_grade if len(by_grade) > 1 else ():
        roles[column] = "grade_prediction"
    return roles


def _slots(cells: list[str], roles: list[str], body: list[list[str]], expected: bool) -> dict[int, str]:
    """Roles of the numbered columns: "Score 1", "Reviewer 2", "R3 prediction", or just "4"."""
    slots, bare = {}, []
    for column, cell in enumerate(cells):
        match = None if roles[column] else _NUMBERED.fullmatch(cell)
        if not match:
            continue
        before, after = words_of(match[1]), words_of(match[3])
        if before in _SLOT_WORDS and not after:
            bare.append(column)
        elif before in _SLOT_WORDS or not after:
            role = role_of(after or before)
            if role in ("grade", "score", "prediction", "confidence", "comments", "confidential", "name"):
                slots[column] = {"score": "grade", "name": "reviewer"}.get(role, role)
    if "grade" in slots.values():
        return slots | dict.fromkeys(bare, "reviewer")
    filled = [[bool(cell_at(row, column)) for column in bare] for row in body]
    values = [cell_at(row, column) for row in body for column in bare if cell_at(row, column)]
    # Slots fill from the left. People, as in a grid by reviewer, leave gaps anywhere.
    is_packed = sum(row != sorted(row, reverse=True) for row in filled) <= 0.05 * len(filled)
    is_ragged = not all(map(all, filled))
    looks_graded = (
        is_ragged and not are_similarities(values) and sum(map(is_number, values)) > 0.9 * len(values)
    )
    others = [cell for column, cell in enumerate(cells) if cell and not roles[column] and column not in bare]
    if len(others) < len(bare) <= _MOST_SLOTS and is_packed and values and (expected or looks_graded):
        return slots | dict.fromkeys(bare, "grade")
    return {}


def are_similarities(texts: list[str]) -> bool:
    numbers = [parse_number(text, decimal_comma=True) for text in texts if is_number(text)]
    return all(-1 <= number <= 1 for number in numbers) and not all(number.is_integer() for number in numbers)
