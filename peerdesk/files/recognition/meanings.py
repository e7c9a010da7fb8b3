"""What each column means, before the kind of table is known. A header proposes, and the contents decide."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from peerdesk.files import vocabulary as words
from peerdesk.files.loads import is_load
from peerdesk.files.recognition.candidate import PERSON_ROLES
from peerdesk.files.recognition.context import Context
from peerdesk.files.recognition.forms import FIRST_HEADERS
from peerdesk.files.recognition.headers import (
    has_a_scale,
    is_statistic,
    plain_role,
    suggested_roles,
    words_in,
)
from peerdesk.files.recognition.layout import BID_LISTS
from peerdesk.files.recognition.profile import Profile, is_full_name
from peerdesk.files.values import bid_for, split_id_and_title, words_of, yes_or_no
from peerdesk.model.workshop import Bid

Test = Callable[[Profile], bool]


def _is_label(column: Profile) -> bool:
    """It could name something: ids, names or titles."""
    return not (column.holds_links or column.holds_times or (column.holds_flags and not column.is_numeric))


def _is_short_text(column: Profile) -> bool:
    return column.holds_words and not column.holds_sentences


def _is_level(column: Profile) -> bool:
    levels = r"(very )?(high|low|medium|moderate|expert|some|confident|familiar|knowledgeable|not)\b"
    return column.holds_grades or column.mostly(lambda text: re.match(levels, text.casefold()))


def _is_title(column: Profile) -> bool:
    return column.holds_words and not column.mostly(lambda text: set(words_in(text)) <= words.HONORIFICS)


_BEARS_OUT: dict[str, Test] = {
    "paper": _is_label,
    "team": _is_label,
    "reviewer": lambda column: _is_label(column) and not column.holds_sentences,
    "id": lambda column: _is_label(column) and not column.holds_phrases,
    "title": _is_title,
    "abstract": lambda column: column.holds_words,
    "topics": lambda column: column.holds_words,
    "reason": lambda column: column.holds_words,
    "authors": _is_short_text,
    "affiliation": _is_short_text,
    "name": _is_short_text,
    "first_name": _is_short_text,
    "last_name": _is_short_text,
    "track": _is_short_text,
    "status": _is_short_text,
    "email": lambda column: column.holds_emails,
    "author_emails": lambda column: column.holds_emails,
    "link": lambda column: column.holds_links,
    "reviews_needed": lambda column: column.is_numeric,
    "min_load": lambda column: column.is_numeric,
    "max_load": lambda column: column.share(is_load) >= 0.3,
    "senior": lambda column: column.holds_flags,
    "left_out": lambda column: column.holds_flags,
    "available": lambda column: column.holds_flags and not column.is_numeric,
    "no_conflict": lambda column: column.holds_flags,
    "bid": lambda column: column.holds_bids,
    "similarity": lambda column: column.is_numeric,
    "prediction": lambda column: column.is_numeric,
    "confidence": _is_level,
    "grades": lambda column: column.holds_lists_of_grades,
    "grade": lambda column: column.holds_grades,
    "score": lambda column: column.holds_grades,
    "total": lambda column: column.is_numeric,
}
_COLUMNS_SEARCHED = 12
_SAID_BY_AN_EMPTY_COLUMN = {"grade", "score", "max_load", "paper", "title", "reviewer", "topics"}
_CHOSEN_AS = {"affiliations": "affiliation", "": "unused"}


def meanings_of(columns: Sequence[Profile], context: Context) -> list[str]:
    header = [column.header for column in columns]
    meanings = []
    for column in columns:
        chosen = context.choice.role_of(header, column.index)
        meanings.append(_meaning(column, context) if chosen is None else _CHOSEN_AS.get(chosen, chosen))
    _add_references(columns, meanings, context)
    _drop_paper_of_a_sign_up(columns, meanings)
    _add_name(columns, meanings, context)
    _add_bids(columns, meanings)
    return meanings


def _meaning(column: Profile, context: Context) -> str:
    plain, suggested = plain_role(column.header), suggested_roles(column.header)
    if "grades" in suggested and column.holds_lists_of_grades:
        return "grades"
    is_honorific = plain == "title" and column.holds_words and not column.is_empty and not _is_title(column)
    if plain and not is_honorific:
        return plain
    is_first_time = column.index < 3 and (column.holds_times or words_of(column.header) in FIRST_HEADERS)
    if is_first_time or words_of(column.header) == "timestamp":
        return "time"
    if is_statistic(column.header) and not {"total", "max_load", "conflict"} & set(suggested):
        return "statistic"
    for role in suggested:
        if _is_borne_out(role, column, context):
            return role
    if column.holds_loads_in_words:
        return "max_load"
    if column.holds_emails and not set(words_in(column.header)) & words.PROSE:
        return "email"
    return "link" if column.holds_links else ""


def _is_borne_out(role: str, column: Profile, context: Context) -> bool:
    if role in BID_LISTS:
        return context.has_other("papers") and column.mostly(context.knows_some_paper_in)
    if role == "conflict":
        # A header may also be a paper's title, in which the word can mean anything.
        is_a_paper = context.knows("paper", column.header) or bool(split_id_and_title(column.header)[1])
        has_bids = column.holds_bids and Bid.MAYBE in map(bid_for, column.distinct)
        return not (is_a_paper or has_bids or is_statistic(column.header))
    if column.is_empty:
        return role in _SAID_BY_AN_EMPTY_COLUMN
    if role in ("paper", "team") and _is_a_criterion(column):
        return False
    return _BEARS_OUT[role](column)


def _is_a_criterion(column: Profile) -> bool:
    """Over points, "Idea" and "Team (10)" are what is judged, and not whose it is."""
    found = set(words_in(column.header))
    is_called_so = has_a_scale(column.header) or (found <= words.CRITERION and not column.counts_the_rows)
    return is_called_so and column.is_numeric and column.index > 0


def _add_references(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    """A column that holds another table's ids, names or titles refers to that table, whatever its header."""
    for side, naming, open_to_it in (
        ("paper", {"paper", "title"}, ("", "team", "name")),
        ("reviewer", PERSON_ROLES, ("", "team")),
    ):
        if naming & set(meanings):
            continue
        for column in columns[:_COLUMNS_SEARCHED]:
            # Grades from 1 to 5 are also the ids of five papers, so numbers count only where ids would stand.
            stands_like_an_id = (
                column.index < 2 and "id" not in meanings and not context.knows_either(column.header)
            )
            may_refer = (
                meanings[column.index] in open_to_it
                and column.is_full
                and (stands_like_an_id or not column.is_numeric)
                and not column.holds_ticked_boxes
            )
            if may_refer and column.mostly(partial(context.knows, side)):
                meanings[column.index] = side
                break


def _drop_paper_of_a_sign_up(columns: Sequence[Profile], meanings: list[str]) -> None:
    """A form's row is about a paper only if every answer names one. Otherwise it is about who answered."""
    found = set(meanings)
    if "time" not in found or found & {"title", "grade", "score", "total", "bid"}:
        return
    for column in columns:
        is_optional = not column.is_empty and (not column.is_full or column.holds_ticked_boxes)
        is_inferred = meanings[column.index] == "paper" and not plain_role(column.header)
        if is_inferred and (is_optional or found & BID_LISTS.keys()):
            meanings[column.index] = ""


def _add_name(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    """Where each row is somebody's answer, the only column of names says whose, whatever its header."""
    found = set(meanings)
    has_wishes = found & {"conflict", "max_load", *BID_LISTS} and not found & {"paper", "title", "id", "team"}
    has_person = any(meanings[each.index] in PERSON_ROLES and not each.is_empty for each in columns)
    if has_person or not ("time" in found or has_wishes):
        return
    unexplained = [each for each in columns[:_COLUMNS_SEARCHED] if not meanings[each.index] and each.is_full]
    names = [
        each
        for each in unexplained
        if each.mostly(is_full_name) and not each.mostly(context.knows_some_paper_in)
    ]
    if len(names) == 1:
        meanings[names[0].index] = "name"


def _add_bids(columns: Sequence[Profile], meanings: list[str]) -> None:
    """Beside a paper and a reviewer, a column of more than yes and no is the bid, whatever its header."""
    found = set(meanings)
    people = [each for each in columns if meanings[each.index] in PERSON_ROLES]
    has_reviewer = "reviewer" in found or any(set(words_in(each.header)) & words.PERSON for each in people)
    has_value = found & {"bid", "grade", "score", "total", "conflict"}
    if has_value or not (has_reviewer and found & {"paper", "title"}):
        return
    for column in columns:
        if meanings[column.index] in ("", "available") and column.holds_bids:
            asks_for_a_wish = {"wanted", "willing", "available"} & set(suggested_roles(column.header))
            if asks_for_a_wish or any(yes_or_no(text) is None for text in column.distinct):
                meanings[column.index] = "bid"
                break
