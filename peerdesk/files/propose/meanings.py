"""What each column means, before the kind of table is known. A header proposes, and the contents decide."""

from collections.abc import Callable, Sequence

from peerdesk.files.levels import level_of
from peerdesk.files.mapping import BID_LISTS
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.headers import (
    FIRST_HEADERS,
    has_a_scale,
    is_statistic,
    plain_role,
    suggested_roles,
    without_scale,
)
from peerdesk.files.propose.inference import complete
from peerdesk.files.propose.profile import Profile
from peerdesk.files.values import bid_for, split_id_and_title, words_in, words_of
from peerdesk.model.workshop import Bid

Test = Callable[[Profile], bool]


def _is_label(column: Profile) -> bool:
    """It could name something: ids, names or titles."""
    return not (column.holds_links or column.holds_times or (column.holds_flags and not column.is_numeric))


def _is_short_text(column: Profile) -> bool:
    return column.holds_words and not column.holds_sentences


def _is_level(column: Profile) -> bool:
    return column.holds_grades or column.mostly(level_of)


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
    "max_load": lambda column: column.holds_loads,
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
_SAID_BY_AN_EMPTY_COLUMN = {"grade", "score", "max_load", "paper", "title", "reviewer", "topics"}
_DETAILS_OF_A_PAPER = ("track", "topics", "authors", "affiliation", "abstract", "status")
_CHOSEN_AS = {"affiliations": "affiliation", "": "unused"}


def meanings_of(columns: Sequence[Profile], context: Context) -> list[str]:
    header = [column.header for column in columns]
    meanings = []
    for column in columns:
        chosen = context.choice.role_of(header, column.index)
        meanings.append(_meaning(column, context) if chosen is None else _CHOSEN_AS.get(chosen, chosen))
    if "title" in meanings:
        for column in columns:
            if meanings[column.index] == "paper" and context.choice.role_of(header, column.index) is None:
                meanings[column.index] = _beside_a_title(column, context)
    complete(columns, meanings, context)
    return meanings


def _beside_a_title(column: Profile, context: Context) -> str:
    """ "Which themes fit your paper?" speaks of the paper too. But beside its title, words are no id."""
    if plain_role(column.header) or column.mostly(lambda text: any(map(str.isdigit, text))):
        return "paper"
    others = (role for role in _DETAILS_OF_A_PAPER if role in suggested_roles(column.header))
    return next((role for role in others if _is_borne_out(role, column, context)), "paper")


def _meaning(column: Profile, context: Context) -> str:
    plain, suggested = plain_role(column.header), suggested_roles(column.header)
    if "grades" in suggested and column.holds_lists_of_grades:
        return "grades"
    is_honorific = plain == "title" and column.holds_words and not column.is_empty and not _is_title(column)
    if words_in(column.header) == ("member",) and column.holds_groups_of_names:
        return "authors"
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
        lists_papers = context.has_other("papers") and column.mostly(context.knows_some_paper_in)
        return lists_papers or (context.has_other("reviewers") and column.mostly(context.knows_somebody_in))
    if role == "conflict":
        # A header may also be a paper's title, in which the word can mean anything.
        is_a_paper = context.knows("paper", column.header) or bool(split_id_and_title(column.header)[1])
        has_bids = column.holds_bids and Bid.MAYBE in map(bid_for, column.distinct)
        return not (is_a_paper or has_bids or is_statistic(column.header))
    if column.is_empty:
        return role in _SAID_BY_AN_EMPTY_COLUMN
    if role in ("paper", "team") and (_is_a_criterion(column) or is_statistic(column.header)):
        return False
    return _BEARS_OUT[role](column)


def _is_a_criterion(column: Profile) -> bool:
    """Over points, "Idea" and "Team (10)" are what is judged, and not whose it is."""
    found = set(words_in(without_scale(column.header)))
    is_called_so = has_a_scale(column.header) or (found <= words.CRITERION and not column.counts_the_rows)
    return is_called_so and column.is_numeric and column.index > 0
