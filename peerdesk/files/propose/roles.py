"""From what the columns mean to the roles that they have in one kind of list."""

import re

from peerdesk.files import spellings
from peerdesk.files.choices import GROUPED_ROLES, SEAT
from peerdesk.files.mapping import REPEATABLE_ROLES, ROLES
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.candidate import NAMING_A_PERSON, Columns
from peerdesk.files.propose.grid_columns import is_like_a_person
from peerdesk.files.propose.headers import is_numbered_person, plain_role
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.profile import Profile
from peerdesk.files.propose.reviews import review_roles
from peerdesk.files.values import is_flag, words_in

_RENAMED = {
    "papers": {
        "affiliation": "affiliations",
        "email": "author_emails",
        "team": "other_id",
        "name": "authors",
    },
    "reviewers": {"limit": "max_load", "bid": "topics", "author_emails": "email"},
    "bids": {"score": "bid"},
    "similarity": {"score": "similarity"},
    "reviews": {"similarity": "criterion"},
}
_LONGEST_TITLE = 20
_MOST_PLACES = 500
_MUST_BE_ONE = {"paper", "reviewer", "bid", "similarity", "limit", "max_load", "min_load", "prediction"}
"""Where two plain headers claim one of these, the chair is asked. For other roles, the fuller will do."""


def subject_of(columns: Columns) -> Profile | None:
    """The column that says which paper a row is about."""
    if papers := columns.having("paper"):
        return min(papers, key=lambda each: (each.is_empty, each.holds_phrases, not plain_role(each.header)))
    titles, ids = columns.having("title", "team"), columns.having("id")
    is_graded = columns.has("grade", "score", "total", "bid")
    counts_answers = columns.is_form and is_graded and ids and (titles or ids[0].index == 0)
    if ids and not counts_answers and (not titles or _is_id_of(ids[0], titles[0])):
        return ids[0]
    code, is_judged = _code_column(columns), is_graded or columns.has("reviewer")
    if code and (not (titles and is_judged) or _is_id_of(code, titles[0])):
        return code
    # A panel may know each application by its applicant.
    applicants = (
        columns.having("authors", "name" if columns.has("reviewer") else "authors") if is_graded else []
    )
    return next(iter(titles + applicants), None)


def _code_column(columns: Columns) -> Profile | None:
    """A column at the start with a different code in each row is the id, whatever it is called."""
    start = [each for each in columns.profiles[:10] if not each.is_empty][:2]
    has_title = columns.has("title", "team")
    for column in start:
        if columns.meaning(column) or not column.could_be_ids:
            continue
        is_called_so = set(words_in(column.header)) & spellings.ID or column.header.endswith("°")
        is_a_code = column.holds_codes and (is_called_so or not column.is_numeric)
        # Such as the number of a table or a stall, as opposed to a year or a sum of money.
        is_a_place = has_title and column.holds_codes and column.largest_number < _MOST_PLACES
        is_unexplained = (has_title or not column.header) and is_like_a_person(column.header)
        if column is start[0] and (is_a_code or is_a_place or is_unexplained):
            return column
        if is_a_code and is_called_so and not has_title:
            return column
    return None


def _is_id_of(id_: Profile, title: Profile) -> bool:
    """Beside a title that repeats, an id that doesn't is only the number of the row."""
    return not id_.is_empty and (title.is_empty or len(title.distinct) > 0.7 * len(id_.distinct))


def list_layout(kind: str, columns: Columns) -> Layout:
    roles = [_RENAMED.get(kind, {}).get(meaning, meaning) for meaning in columns.meanings]
    names_a_paper = columns.has("paper", "title", "team")
    is_about_people = kind in ("reviewers", "publications") or (
        kind == "conflicts" and columns.has("conflict") and not names_a_paper
    )
    if is_about_people:
        _name_the_person(roles, columns)
    elif kind != "topics" or not columns.has(*NAMING_A_PERSON):
        _name_the_paper(kind, roles, columns)
    if kind in ("papers", "reviews") and "track" not in roles:
        _find_the_track(roles, columns)
    remark = ""
    if kind == "papers":
        _complete_papers(roles, columns)
    elif kind == "reviews":
        roles, remark = review_roles(roles, columns)
    elif kind == "assignment" and (seats := seat_columns(columns)):
        roles = ["" if role in NAMING_A_PERSON else role for role in roles]
        for column in seats:
            roles[column.index] = SEAT
    roles = [role if role in (*ROLES[kind], SEAT) else "" for role in roles]
    if roles.count("grade") < 2:
        drop_seconds(roles, columns)
    return Layout(kind, columns.row, tuple(roles), ignored=columns.of_no_interest, remark=remark)


def _find_the_track(roles: list[str], columns: Columns) -> None:
    """Under another name: a few groups, with each paper in one of them."""
    paper = subject_of(columns)
    for column in columns.having(""):
        if paper and set(words_in(column.header)) & words.GROUPING and column.holds_words:
            pairs = {pair for pair in zip(paper.cells, column.cells, strict=True) if pair[1]}
            is_fixed = len(pairs) == len({name for name, _ in pairs})
            if is_fixed and 1 < len(column.distinct) <= len(pairs) / 2:
                roles[column.index] = "track"
                return


def _name_the_person(roles: list[str], columns: Columns) -> None:
    for column in columns.having("reviewer"):
        if not plain_role(column.header) and column.holds_names and "name" not in roles:
            roles[column.index] = "name"
    # A form's own id is the number of the answer, which changes when somebody answers again.
    ids = [] if columns.is_form else columns.having("id")
    if ids and "reviewer" not in roles:
        roles[ids[0].index] = "reviewer"


def _name_the_paper(kind: str, roles: list[str], columns: Columns) -> None:
    if (subject := subject_of(columns)) is None:
        return
    is_title = columns.meaning(subject) == "title"
    if kind == "papers" and not columns.has("title") and not plain_role(subject.header):
        is_title = subject.holds_phrases or (columns.meaning(subject) == "team" and not subject.is_numeric)
    roles[subject.index] = "title" if is_title else "paper"
    for column in columns.having("paper", "team"):
        if column is not subject and column.holds_words and "title" not in roles:
            roles[column.index] = "title"
    code = _code_column(columns)
    for column in columns.having("id") or filter(None, [code]) if kind == "papers" else ():
        if column is not subject:
            roles[column.index] = "paper" if is_title and _is_id_of(column, subject) else "other_id"


def _complete_papers(roles: list[str], columns: Columns) -> None:
    names = [each for each in columns.having("name") if not each.is_empty]
    if names and "title" not in roles:
        roles[names[0].index] = "title"
    for column in columns.profiles:
        if roles[column.index] == "other_id" and not column.is_unique:
            roles[column.index] = ""
    if "title" not in roles and (title := _untitled_titles(roles, columns)):
        roles[title.index] = "title"
    for column in columns.having("reviewer"):
        # Whoever sends a submission is its author. Google's own download calls their address "Username".
        names_a_reviewer = set(words_in(column.header)) & (words.PERSON - words.ANYBODY)
        if column.holds_emails and not names_a_reviewer:
            roles[column.index] = "author_emails"
    if "grades" not in roles and (totals := columns.having("total")):
        roles[totals[-1].index] = "grades"
    # Under a header that says nothing, the contents decide, if only one column fits.
    unexplained = [
        each for each in columns.having("") if not set(words_in(each.header)) & words.NOT_OF_THE_PAPER
    ]
    abstracts = [each for each in unexplained if each.holds_sentences and each.is_full and each.is_unique]
    authors = [
        each
        for each in unexplained
        if each.holds_names and each.mostly(lambda text: re.search(r"[,;&]| and ", text))
    ]
    for role, fitting in (("abstract", abstracts), ("authors", authors)):
        if role not in roles and len(fitting) == 1:
            roles[fitting[0].index] = role


def _untitled_titles(roles: list[str], columns: Columns) -> Profile | None:
    """Right after the id, a different phrase in each row is the title."""
    if "paper" not in roles or roles.index("paper") + 1 >= len(roles):
        return None
    column = columns.profiles[roles.index("paper") + 1]
    is_free = roles[column.index] == "" or words_in(column.header) == ("summary",)
    is_short = column.share(lambda text: len(text.split()) <= _LONGEST_TITLE and not text.endswith(".")) == 1
    is_of_people = set(words_in(column.header)) & words.NOT_OF_THE_PAPER or column.holds_groups_of_names
    fits = column.is_full and column.is_unique and column.holds_words and not column.holds_codes
    return column if is_free and is_short and fits and not is_of_people else None


def drop_seconds(roles: list[str], columns: Columns) -> None:
    """Of several columns for one role, keep the best."""
    for role in set(roles) - REPEATABLE_ROLES - GROUPED_ROLES - {""}:
        rivals = [each for each in columns.profiles if roles[each.index] == role]
        best = min(
            rivals, key=lambda each: (each.is_empty, plain_role(each.header) != role, -len(each.texts))
        )
        for column in rivals:
            is_a_real_rival = (
                role in _MUST_BE_ONE and plain_role(column.header) == role and not column.is_empty
            )
            if column is not best and not is_a_real_rival:
                roles[column.index] = ""


def seat_columns(columns: Columns) -> list[Profile]:
    """ "Reviewer 1", "Reviewer 2" and so on. Over mere ticks, those would be people in a grid."""
    seats = [each for each in columns.profiles if is_numbered_person(each.header)]
    are_ticks = all(is_flag(text) for each in seats for text in each.distinct)
    return (
        [] if are_ticks or any(plain_role(each.header) == "reviewer" for each in columns.profiles) else seats
    )
