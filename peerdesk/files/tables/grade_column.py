"""Asks which column of a review sheet is the grade, where one that is not used may be the real one."""

from collections.abc import Sequence

from peerdesk.files.grades import leaning_of
from peerdesk.files.questions import Option, layout_question, role_answer, unused_option
from peerdesk.files.recognition.headers import is_overall, suggested_roles
from peerdesk.files.recognition.layout import Table
from peerdesk.files.recognition.profile import Profile
from peerdesk.files.tables.findings import Findings
from peerdesk.model.wording import quoted

_MOST_VERDICTS = 7


def ask_about_the_grade(table: Table, profiles: Sequence[Profile], findings: Findings) -> None:
    choices = [each for each in profiles if _is_an_unused_choice(table, each)]
    grades = [each for each in profiles if table.layout.roles[each.index] == "grade"]
    if "criterion" in table.columns and "grade" not in table.columns:
        # The mean of the criteria must not stand in for a verdict that is only in unusual words.
        for column in choices:
            if "grade" in suggested_roles(column.header):
                _ask_whether_it_is_the_grade(table, column, findings)
    elif len(grades) == 1 and _is_a_guess(table, grades[0]):
        rivals = [each for each in choices if each.is_full and not table.layout.roles[each.index]]
        if rivals:
            _ask_which_is_the_grade(table, [*grades, *rivals], findings)


def _is_an_unused_choice(table: Table, column: Profile) -> bool:
    is_free = table.layout.roles[column.index] in ("", "text", "title")
    is_a_choice = 1 < len(column.distinct) <= _MOST_VERDICTS and not column.holds_sentences
    is_settled = column.index in table.layout.chosen_columns | table.layout.ignored
    return is_free and is_a_choice and not is_settled


def _is_a_guess(table: Table, grade: Profile) -> bool:
    """Neither its header nor its answers say that it is the grade."""
    is_said = is_overall(grade.header) or grade.share(leaning_of) > 0
    return not is_said and grade.index not in table.layout.chosen_columns


def _ask_whether_it_is_the_grade(table: Table, column: Profile, findings: Findings) -> None:
    options = [
        Option("Grade", role_answer(table, column.index, "grade")),
        unused_option(table, column.index),
    ]
    text = (
        f"The column {quoted(column.header, 80)} seems to hold the overall recommendation. Is it the grade?"
    )
    place = table.sheet.place(table.layout.header_row, column.index)
    findings.questions.append(layout_question(table, text, options, place))


def _ask_which_is_the_grade(table: Table, columns: Sequence[Profile], findings: Findings) -> None:
    options = [Option(quoted(each.header, 80), role_answer(table, each.index, "grade")) for each in columns]
    text = "Which column holds the overall grade, by which the papers are ranked?"
    place = table.sheet.place(table.layout.header_row, columns[0].index)
    findings.questions.append(layout_question(table, text, options, place, is_proposed=False))
