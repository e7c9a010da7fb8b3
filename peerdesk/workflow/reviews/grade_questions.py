"""Asks about the grades of a returned sheet that are not plainly on the round's scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from peerdesk.files.checks.likely_values import NO_GRADE
from peerdesk.files.grades import Spelling, is_grade, parse_grade
from peerdesk.files.notices import (
    Item,
    Notice,
    NoticeKind,
    Option,
    cell_answer,
    skip_option,
    value_answer,
)
from peerdesk.files.read.table import Table
from peerdesk.model.problems import Place
from peerdesk.model.reviews import Review, Scale
from peerdesk.model.wording import quoted
from peerdesk.workflow.reviews.common_scale import Yardstick


@dataclass(frozen=True)
class GradeCell:
    paper_phrase: str
    text: str
    place: Place


def is_doubtful(yardstick: Yardstick, text: str, placed: Review, stated: Scale) -> bool:
    """`placed` is the review as the yardstick understood it, and `stated` the scale of its sheet."""
    if placed.grade is None:
        return False
    written = parse_grade(text) if is_grade(text) else None
    if written is None or written.kind is not Spelling.NUMBER:
        return not yardstick.has(placed.grade)
    # On a scale up to 5, "3/4" more likely means "between 3 and 4".
    has_another_top = written.out_of not in (None, yardstick.scale.highest)
    # On the round's own form, nothing says whether the number or the word of "3 (accept)" is the slip.
    is_own_form = (stated.lowest, stated.highest) == (yardstick.scale.lowest, yardstick.scale.highest)
    contradicts_itself = is_own_form and bool(written.words) and written.value != placed.grade
    return has_another_top or contradicts_itself or not yardstick.has(placed.grade)


def with_the_rounds_grades(yardstick: Yardstick, item: Item, table: Table) -> Item:
    """The reader of files doesn't know the round's scale, so it may propose a grade that is not on it."""
    if not yardstick.grades:
        return item
    proposed = item.options[0].label
    others = [each for each in item.options if not is_grade(each.label)]
    grades = [Option(each, value_answer(table, "grade", item.text, each)) for each in yardstick.grades]
    if not is_grade(proposed):
        return replace(item, options=(*others, *grades), is_proposed=proposed != NO_GRADE)
    # Of "3-4" and "8/10" no single number is the evident one.
    is_evident = sum(is_grade(each.label) for each in item.options) == 1
    likely = _grade_for(yardstick, proposed) if is_evident else None
    grades.sort(key=lambda each: each.label != likely)
    return replace(item, options=(*grades, *others), is_proposed=likely is not None)


def about_the_scale(yardstick: Yardstick, table: Table, cells: Sequence[GradeCell], stated: Scale) -> Notice:
    if not yardstick.agrees_with(stated) and stated.lowest is not None:
        words = f"The grades of this sheet are not on this workshop's scale. {yardstick.scale}"
        skip = (Item("", (skip_option(table),)),)
        return Notice(NoticeKind.LAYOUT, words, cells[0].place, skip, affects_ranking=True)
    # A number that is on the scale is in doubt only because of the other grades in its sheet.
    plain = [cell for cell in cells if _grade_for(yardstick, cell.text)]
    odd = [cell for cell in cells if cell not in plain]
    if odd:
        words = (
            f"The grade {quoted(odd[0].text)} is not on this workshop's scale. {yardstick.scale} Choose the "
            "grade that was meant, or correct the cell."
        )
        if plain:
            words += " The whole sheet may use another scale, so please check its other grades too."
    else:
        words = (
            "Some grades of this sheet are not on this workshop's scale, so its plain numbers may not be "
            f"either. {yardstick.scale} Choose the grades that were meant."
        )
    items = tuple(_about_a_cell(yardstick, table, cell) for cell in (*odd, *plain))
    return Notice(NoticeKind.VALUE, words, items[0].places[0], items, affects_ranking=True)


def _about_a_cell(yardstick: Yardstick, table: Table, cell: GradeCell) -> Item:
    row, column = cell.place.row or 0, cell.place.column or 0
    options = [Option(grade, cell_answer(table, row, column, grade)) for grade in yardstick.grades]
    options.append(Option(NO_GRADE, cell_answer(table, row, column, "")))
    return Item(
        cell.text, tuple(options), is_proposed=False, places=(cell.place,), about=f"For {cell.paper_phrase}"
    )


def _grade_for(yardstick: Yardstick, text: str) -> str | None:
    """The round's grade that a plain number stands for."""
    written = parse_grade(text) if is_grade(text) else None
    if written is None or written.words or written.out_of:
        return None
    offered = ((label, parse_grade(label)) for label in yardstick.grades)
    return next((label for label, grade in offered if grade and grade.value == written.value), None)
