"""Proposes what a column's labels mean, and its scale, wherever the mapping does not say yet."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.grades import Spelling, is_grade, parse_grade, scale_in_header, scale_with_verdicts
from peerdesk.files.mapping import ColumnMapping, GradeKind, TableMapping
from peerdesk.files.propose.headers import is_criterion, is_overall, points_in_header, suggested_roles
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.profile import Profile
from peerdesk.files.propose.question_rows import role_of_question
from peerdesk.files.read.table import Table, items_in
from peerdesk.files.spellings import QUALITY_WORDS
from peerdesk.files.values import bid_for, is_mark, is_number, parse_number, value_key, words_of
from peerdesk.model.reviews import Ends, Scale
from peerdesk.model.workshop import Bid


def labels_in(table: Table, columns: Sequence[int]) -> list[str]:
    """The different texts of these columns, before the mapping's `values`, in their first spelling."""
    found: dict[str, None] = {}
    for cells in map(table.sheet.row, table.data_rows):
        for column in columns:
            if column < len(cells) and cells[column]:
                found[cells[column]] = None
    separator = next((table.mapping.columns[column].separator for column in columns), "")
    items = [item for text in found for item in items_in(text, separator) if item]
    return list({value_key(item): item for item in reversed(items)}.values())[::-1]


def ends_of(table: Table, number: int) -> Ends | None:
    """Of a column's scale. What it leaves open follows from its header and its numbers."""
    column = table.mapping.columns[number]
    labels = labels_in(
        table, [n for n in table.columns.get(column.role, ()) if is_alike(table.mapping.columns[n], column)]
    )
    texts = [column.values.get(value_key(label), label) for label in labels]
    numbers = [grade.value for text in texts if is_grade(text) and (grade := parse_grade(text))]
    stated = Scale(*scale_in_header(column.header)) if column.scale == Scale() else column.scale
    low = min(numbers, default=0) if stated.lowest is None else stated.lowest
    high = max(numbers, default=0) if stated.highest is None else stated.highest
    return Scale(low, high, stated.lower_is_better).ends if low < high else None


def is_alike(column: ColumnMapping, other: ColumnMapping) -> bool:
    """Whether they ask one question, as the columns of a grid do, and so share their scale and labels."""
    return column.role == other.role and (column.role != "criterion" or column.name == other.name)


def with_scales(table: Table, layout: Layout) -> TableMapping:
    columns = list(table.mapping.columns)
    bids = _marks_of_bids(labels_in(table, table.columns["bid"]), layout) if "bid" in table.columns else {}
    predicting = [*table.columns.get("prediction", ()), *table.columns.get("grade_prediction", ())]
    for n, column in enumerate(columns):
        if column.role == "bid" and bids:
            columns[n] = replace(column, values={**bids, **column.values})
        elif column.role == "question":
            columns[n] = _with_roles_of_questions(column, table)
        elif column.scale != Scale():
            continue
        elif n in predicting:
            texts = [row.text_in(each) for row in table.rows() for each in predicting]
            columns[n] = replace(column, scale=_scale_of_predictions(column.header, texts))
        elif column.role in ("grade", "grades"):
            columns[n] = replace(column, scale=_scale_of_grades(table, n, layout))
    return _with_kinds_of_grades(replace(table.mapping, columns=tuple(columns)))


def _marks_of_bids(labels: Sequence[str], layout: Layout) -> dict[str, str]:
    """For the labels that mean something by the sheet's legend, or beside its other labels."""
    keys = [value_key(label) for label in labels]
    ticks = [key for key in keys if is_mark(key) and key != "?"]
    meanings = {"?": Bid.MAYBE}
    # Beside a word for yes, or a second kind of tick, an x may well mean no or a conflict.
    if len(ticks) == 1 and Bid.YES not in map(bid_for, keys):
        meanings[ticks[0]] = Bid.YES
    # On OpenReview, "high" is the second best. On a scale of the chair's own, it may be the best.
    if "very high" not in keys and any(key in QUALITY_WORDS and bid_for(key) is None for key in keys):
        meanings["high"] = Bid.YES
    meanings |= {key: bid for key, bid in layout.legend.items() if len(key) == 1 or bid_for(key) is None}
    return {key: meanings[key].word for key in keys if key in meanings and meanings[key] is not bid_for(key)}


def _scale_of_grades(table: Table, number: int, layout: Layout) -> Scale:
    """Without ends, they are left to the grades that occur."""
    scale = Scale(*scale_in_header(table.header[number]))
    if layout.scale != Scale():
        return layout.scale
    if scale.highest is None or scale.lower_is_better is not None:
        return scale
    grades = [grade for text in labels_in(table, [number]) if is_grade(text) and (grade := parse_grade(text))]
    by_words = scale_with_verdicts(
        scale, {each: each.value for each in grades if each.kind is Spelling.NUMBER}
    )
    return replace(by_words, accept_from=None)


def _scale_of_predictions(header: str, texts: Sequence[str]) -> Scale:
    bare = [parse_number(text, True) for text in texts if is_number(text) and not text.endswith("%")]
    lowest, highest, _ = scale_in_header(header)
    top = highest or points_in_header(header)
    fractions, percents = sum(0 < number < 1 for number in bare), sum(number > 1 for number in bare)
    if top and percents and 2 * sum(number <= top for number in bare) > len(bare):
        return Scale(lowest or 0, top)
    if not (percents or fractions) and (not bare or any(text.endswith("%") for text in texts)):
        return Scale()
    # The majority decides, so that it is the odd cell that gets reported.
    return Scale(0, 100 if percents > fractions else 1)


def _with_roles_of_questions(column: ColumnMapping, table: Table) -> ColumnMapping:
    answers: dict[str, list[str]] = defaultdict(list)
    titles: dict[str, str] = {}
    spelt: dict[str, str] = {}
    for record in table.records():
        title = titles.setdefault(words_of(record.text("question")), record.text("question"))
        spelt[value_key(record.text("question"))] = title
        answers[title].append(record.text("grade"))
    roles = {title: role_of_question(Profile(1, title, texts)) for title, texts in answers.items()}
    # Of several overall scores, a total is the least likely to be meant.
    overall = [title for title, role in roles.items() if role == "grade"]
    for title in sorted(overall, key=lambda each: "total" in suggested_roles(each))[1:]:
        roles[title] = "" if "total" in suggested_roles(title) else "criterion"
    values = {**{key: roles[title] for key, title in spelt.items() if key}, **column.values}
    predicted = [
        text for key, title in spelt.items() if values.get(key) == "prediction" for text in answers[title]
    ]
    scale = _scale_of_predictions("", predicted) if column.scale == Scale() else column.scale
    return replace(column, values=values, scale=scale)


def _with_kinds_of_grades(mapping: TableMapping) -> TableMapping:
    """Where the chair ranks by a criterion, the authors are still told the overall grade."""
    changed, has_criteria = {}, "criterion" in mapping.roles
    for n, column in enumerate(mapping.columns):
        if column.role != "grade" or column.grade_kind is not GradeKind.OVERALL:
            continue
        if has_criteria and "total" in suggested_roles(column.header):
            changed[n] = replace(column, grade_kind=GradeKind.TOTAL)
        elif column.is_chosen and not column.is_grouped and not is_overall(column.header):
            others = enumerate(mapping.columns)
            unused = [
                m for m, each in others if not (each.role or each.is_chosen) and is_overall(each.header)
            ]
            if unused and "overall" not in mapping.roles:
                changed[unused[0]] = replace(mapping.columns[unused[0]], role="overall", reason="")
            elif has_criteria and is_criterion(column.header):
                changed[n] = replace(column, grade_kind=GradeKind.CRITERION)
    return mapping.with_columns(changed)
