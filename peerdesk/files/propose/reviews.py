"""The columns of a review sheet: a row a review, or a row a paper with numbered columns."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from peerdesk.files import spellings
from peerdesk.files.grades import is_grade
from peerdesk.files.mapping import ROLES
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.candidate import Columns
from peerdesk.files.propose.headers import (
    has_a_scale,
    is_criterion,
    is_overall,
    plain_role,
    prose_role,
    speaks_of_conflicts,
    suggested_roles,
    without_scale,
)
from peerdesk.files.propose.profile import Profile, are_similarities
from peerdesk.files.values import NO_VALUE, is_number, without_brackets, words_in, words_of
from peerdesk.model.wording import listed, quoted

_NUMBERED = re.compile(r"(.{0,300}?)[\s_#:-]{0,9}\(?(?<!\d)(\d{1,2})(?!\d)\)?[\s_:-]*+(.*+)")
_SLOT_WORDS = {"", "r", "rev", "review", "reviewer", "referee"}
_GRADE_PREDICTION = re.compile(
    r"(?:predict(?:ion|ed)?|pred|prob(?:ability)?|chance|share|p|%)[\s_:(\[]*(.+?)[)\]]?", re.IGNORECASE
)
_MOST_SLOTS = 12
_IN_A_SLOT = {
    "grade": "grade",
    "score": "grade",
    "total": "grade",
    "name": "reviewer",
    "prediction": "prediction",
    "confidence": "confidence",
}


def predicted_grade(header: str) -> str:
    """The grade in a header such as "prediction 3" or "P(weak accept)"; else empty."""
    match = _GRADE_PREDICTION.fullmatch(header)
    grade = match[1].replace("_", " ") if match else ""
    return grade if grade and is_grade(grade) and grade.casefold() not in NO_VALUE else ""


def criterion_columns(columns: Columns) -> list[Profile]:
    """Grades for one aspect of a paper, such as its novelty."""
    free = columns.having("", "topics", "track", "abstract", "team")
    found = {each.index for each in columns.having("criterion")}
    found |= {index for index, role in _rows_of_a_grid(columns).items() if role == "criterion"}
    found |= {each.index for each in free if each.holds_points and _is_called_a_criterion(each.header)}
    # Criteria stand together, so one that is known vouches for its neighbours, as their total does.
    unnamed = {each.index for each in free if _may_be_a_criterion(each, columns)}
    anchors = found | {each.index for each in columns.having("total") if each.index - 1 in unnamed}
    if not anchors and columns.has("reviewer") and not columns.has("grade", "score") and len(unnamed) > 1:
        anchors = found = set(unnamed)
    # A number far larger than theirs is something else, such as the minutes that the review took.
    top = max((columns.profiles[index].largest_number for index in anchors | found), default=0)
    unnamed = {index for index in unnamed if columns.profiles[index].largest_number <= 3 * max(top, 5)}
    while beside := {index for index in unnamed - found if {index - 1, index + 1} & (anchors | found)}:
        found |= beside
    return [columns.profiles[index] for index in sorted(found)]


def _rows_of_a_grid(columns: Columns) -> dict[int, str]:
    """A form heads them "Please rate [Novelty]", "Please rate [Overall]" and so on. The brackets decide."""
    grids = defaultdict(list)
    for column in columns.having("grade", "score"):
        if (
            aspect := without_scale(column.header)
            .removeprefix(stem := without_brackets(column.header))
            .strip()
        ):
            grids[stem].append((column.index, aspect))
    roles: dict[int, str] = {}
    for rows in grids.values():
        # "Score (before rebuttal)" and "Score (after rebuttal)" must not be averaged.
        if len(rows) > 1 and any(is_criterion(aspect) for _, aspect in rows):
            roles |= {index: _role_of_an_aspect(aspect.strip("()[] ")) for index, aspect in rows}
    return roles


def _role_of_an_aspect(aspect: str) -> str:
    if "confidence" in suggested_roles(aspect):
        return "confidence"
    return "grade" if is_overall(aspect) else "criterion"


def _is_called_a_criterion(header: str) -> bool:
    is_named = is_criterion(header) or set(words_in(header)) & (words.SCORE | {"how"})
    return bool(is_named or has_a_scale(header) or re.search(r"\[[^\[]+]$", header))


def _may_be_a_criterion(column: Profile, columns: Columns) -> bool:
    """Judges differ on a criterion, where a room's number is the same in all of a paper's rows."""
    found = set(words_in(column.header))
    if not (column.header and column.holds_points) or found & (
        spellings.ID | words.NOT_A_NAME - spellings.FILLER
    ):
        return False
    for side in columns.having("paper", "title", "team", "reviewer", "name"):
        is_fixed = len(set(zip(side.cells, column.cells, strict=True))) == len(set(side.cells))
        if is_fixed and len(side.distinct) < 0.7 * len(side.texts):
            return False
    return column.index > 0 and not columns.context.knows_either(column.header)


def review_roles(roles: Sequence[str], columns: Columns) -> tuple[list[str], str]:
    """The roles of a review sheet's columns, and a remark if a choice was made."""
    roles = [
        "" if role in ("grade", "score", "total", "comments", "confidential") else role for role in roles
    ]
    if slots := slot_roles(columns):
        return _in_slots(roles, slots, columns), ""
    for column in criterion_columns(columns):
        if roles[column.index] != "paper":
            roles[column.index] = "criterion"
    for index, role in _rows_of_a_grid(columns).items():
        roles[index] = "" if role == "grade" else role
    by_grade = [each for each in columns.having("", "prediction") if predicted_grade(each.header)]
    for column in by_grade if len(by_grade) > 1 else ():
        roles[column.index] = "grade_prediction"
    for column in columns.profiles:
        role, meaning = roles[column.index], columns.meanings[column.index]
        if role == "conflict" and _only_asks_for_secrecy(column, columns):
            roles[column.index] = "confidential"
        elif role not in ROLES["reviews"] and meaning != "unused" and _is_prose(column, meaning):
            roles[column.index] = prose_role(column.header)
    rivals = _grade_columns(columns)
    if not rivals:
        criteria = listed(quoted(each.header) for each in criterion_columns(columns))
        return roles, f"It has no overall score, so each review's grade is the mean of {criteria}."
    if repeated := _repeated_columns(columns):
        return _in_slots(roles, repeated, columns), ""
    roles[rivals[0].index] = "grade"
    if len(rivals) > 1:
        others = listed((quoted(each.header) for each in rivals[1:]), last="or")
        return roles, f"The grade was taken from {quoted(rivals[0].header)}, and not from {others}."
    return roles, ""


def _in_slots(roles: Sequence[str], slots: Mapping[int, str], columns: Columns) -> list[str]:
    def beside_the_slots(column: Profile) -> str:
        role, meaning = roles[column.index], columns.meanings[column.index]
        if role in ("paper", "title", "authors", "track"):
            return role
        if meaning == "unused" or not _is_prose(column, meaning):
            return ""
        # One "Comments" beside several scores may well be the chair's own.
        return "confidential" if prose_role(column.header) == "confidential" else "text"

    return [slots.get(column.index) or beside_the_slots(column) for column in columns.profiles]


def _only_asks_for_secrecy(column: Profile, columns: Columns) -> bool:
    """What the authors "must not read" is no paper that the reviewer must not read.

    Nor do private remarks all become conflicts because the brackets name one as an example.
    """
    header = [each.header for each in columns.profiles]
    if columns.context.choice.role_of(header, column.index) or prose_role(column.header) != "confidential":
        return False
    question = [word for word in words_in(without_brackets(column.header)) if word not in words.READING]
    is_about_prose = not set(words_in(column.header)).isdisjoint(words.PROSE | words.READING)
    return is_about_prose and not speaks_of_conflicts(" ".join(question))


def _is_prose(column: Profile, meaning: str) -> bool:
    if meaning in ("comments", "confidential", "text"):
        return True
    if plain_role(column.header) in ("abstract", "topics", "track") and words_of(column.header) != "summary":
        return False
    if meaning == "authors":
        # A question may only say who reads the answers, or ask what the authors should do.
        is_about_them = prose_role(column.header) != "text" or "should" in words_in(column.header)
        return is_about_them and column.holds_words
    is_called_prose = set(words_in(column.header)) & (
        words.PROSE | {"review", "text", "strength", "weakness", "summary"}
    )
    is_free = meaning in ("", "abstract", "reason", "topics", "name") and column.header
    # An optional question may have only a few short answers.
    has_remarks = not column.is_full and column.mostly(lambda text: len(text.split()) > 2)
    return bool(is_free and column.holds_words and (is_called_prose or column.holds_sentences or has_remarks))


def _lone_score(columns: Columns) -> list[Profile]:
    """Among questions about aspects, the only one that asks for a score of nothing in particular."""
    scores = [each for each in criterion_columns(columns) if set(words_in(each.header)) & words.SCORE]
    is_general = len(scores) == 1 and not set(words_in(scores[0].header)) & spellings.TEAM
    return scores if is_general and not is_criterion(scores[0].header) else []


def _grade_columns(columns: Columns) -> list[Profile]:
    """Best first. On a sheet with plain headers, the first plain one. Otherwise numbers before words."""
    aspects = _rows_of_a_grid(columns)
    found = [
        each
        for each in columns.having("grade", "score", "total")
        if aspects.get(each.index, "grade") == "grade"
    ]
    found = found or _lone_score(columns)
    subjects = columns.having("paper", "id")
    is_plain_sheet = any(plain_role(each.header) for each in subjects) and not columns.is_form

    def preference(column: Profile) -> tuple[bool, ...]:
        is_plain = is_plain_sheet and bool(plain_role(column.header))
        is_chosen = (
            columns.context.choice.role_of([each.header for each in columns.profiles], column.index)
            == "grade"
        )
        is_readable = column.is_empty or column.share(is_grade) > 0.5
        has_numbers = is_plain or column.mostly(lambda text: any(map(str.isdigit, text)))
        return not is_chosen, not is_readable, not is_plain, not has_numbers

    return sorted(found, key=preference)


def slot_roles(columns: Columns) -> dict[int, str]:
    """The roles of numbered columns, such as "Score 1", "Reviewer 2" or just "4"; empty if there are none."""
    if "reviewer" in (repeated := _repeated_columns(columns)).values():
        return repeated
    slots, bare = {}, []
    for column in columns.profiles:
        header = _with_ordinal_as_number(column.header)
        match = _NUMBERED.fullmatch(without_brackets(header)) or _NUMBERED.fullmatch(header)
        if not match or plain_role(column.header) or columns.meanings[column.index] == "unused":
            continue
        before, after = words_of(match[1]), match[3]
        is_slot = before in _SLOT_WORDS or (before in words.PERSON and (after or not column.holds_grades))
        if is_slot and not after:
            bare.append(column)
        elif (is_slot or not after) and (role := _role_in_a_slot(after or before, column)):
            slots[column.index] = role
    if "grade" in slots.values():
        slots |= {column.index: "reviewer" for column in bare}
    elif _are_bare_slots(bare, columns):
        slots |= {column.index: "grade" for column in bare}
    return slots if sum(role == "grade" for role in slots.values()) > 1 else {}


def _with_ordinal_as_number(header: str) -> str:
    """ "Second reader's mark" becomes "reader 2 mark"."""
    match = re.fullmatch(r"(?:(\d)(?:st|nd|rd|th)|(\w+))\s+(\w+)(?:['’]s)?(.*)", header)
    number = match and (match[1] or words.ORDINALS.get(match[2].casefold()))
    return f"{match[3]} {number}{match[4]}" if match and number else header


def _repeated_columns(columns: Columns) -> dict[int, str]:
    """Slots without numbers: "Name, Mark, Name, Mark". Excel and Forms make the second "Mark2"."""
    copies: dict[str, list[Profile]] = {}
    for column in columns.profiles:
        header = column.header if column.header in copies else re.sub(r"\.?\d$", "", column.header)
        copies.setdefault(header if header in copies else column.header, []).append(column)
    groups = [group for group in copies.values() if 1 < len(group) <= _MOST_SLOTS]
    grades = [group for group in groups if columns.meaning(group[0]) in ("grade", "score", "total")]
    if not grades:
        return {}
    slots = {column.index: "grade" for column in grades[0]}
    for first, *others in (group for group in groups if len(group) == len(grades[0])):
        meaning = columns.meaning(first)
        if meaning in ("reviewer", "name", "prediction", "confidence"):
            slots |= {each.index: _IN_A_SLOT.get(meaning, meaning) for each in (first, *others)}
        elif set(words_in(first.header)) & words.PROSE:
            slots |= {each.index: prose_role(first.header) for each in (first, *others)}
    before = [columns.profiles[each.index - 1] for each in grades[0]]
    are_judges = all(each.index not in slots and set(words_in(each.header)) & words.PERSON for each in before)
    if are_judges and "reviewer" not in slots.values():
        slots |= {each.index: "reviewer" for each in before}
    return slots


def _role_in_a_slot(header: str, column: Profile) -> str:
    if plain_role(header) in _IN_A_SLOT:
        return _IN_A_SLOT[plain_role(header)]
    if set(words_in(header)) & words.PROSE or plain_role(header) == "confidential":
        return prose_role(header)
    found = set(words_in(header))
    return (
        "grade"
        if found and found <= words.SCORE | words.OVERALL | words.TOTAL and column.holds_grades
        else ""
    )


def _are_bare_slots(bare: Sequence[Profile], columns: Columns) -> bool:
    """Slots fill from the left. People, as in a grid by reviewer, leave gaps anywhere."""
    rows = [list(map(bool, cells)) for cells in zip(*(column.cells for column in bare), strict=True)]
    is_packed = sum(row != sorted(row, reverse=True) for row in rows) <= 0.05 * len(rows)
    values = [text for column in bare for text in column.texts]
    others = [each for each in columns.having("") if each.header and each not in bare]
    if not (values and is_packed and len(others) < len(bare) <= _MOST_SLOTS):
        return False
    context = columns.context
    if "reviews" in context.named or context.purpose == "reviews":
        return sum(map(is_grade, values)) > 0.5 * len(values)
    is_ragged = not all(map(all, rows))
    are_numbers = sum(map(is_number, values)) > 0.9 * len(values) and not are_similarities(values)
    return is_ragged and are_numbers and not context.named - {"papers"} and context.purpose != "similarity"
