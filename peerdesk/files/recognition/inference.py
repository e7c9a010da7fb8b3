"""What a column means by its part in the whole table, where its header says nothing that PeerDesk knows."""

from collections.abc import Sequence
from functools import partial

from peerdesk.files import vocabulary as words
from peerdesk.files.recognition.candidate import PERSON_ROLES
from peerdesk.files.recognition.context import Context
from peerdesk.files.recognition.headers import is_numbered_person, plain_role, suggested_roles, words_in
from peerdesk.files.recognition.layout import BID_LISTS
from peerdesk.files.recognition.profile import Profile, is_full_name, is_name
from peerdesk.files.values import yes_or_no

_COLUMNS_SEARCHED = 12
_OF_A_PAPER = {"paper", "title", "team"}
_VALUES = {"grade", "score", "total", "bid"}


def complete(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    _drop_false_papers(columns, meanings)
    _add_references(columns, meanings, context)
    _drop_paper_of_a_sign_up(columns, meanings)
    _add_name(columns, meanings, context)
    _add_other_side(columns, meanings)
    _add_bids(columns, meanings)


def _having(
    columns: Sequence[Profile], meanings: list[str], wanted: set[str] | frozenset[str]
) -> list[Profile]:
    return [each for each in columns if meanings[each.index] in wanted and not each.is_empty]


def _drop_false_papers(columns: Sequence[Profile], meanings: list[str]) -> None:
    """Beside the paper's name, "Contribution" may be points, and "Session" what many papers share."""
    naming = _having(columns, meanings, _OF_A_PAPER)
    most = max((len(each.distinct) for each in naming if not each.holds_points), default=0)
    for column in naming:
        if plain_role(column.header) or set(words_in(column.header)) & words.ID:
            continue
        are_points = column is not naming[0] and column.holds_points and not column.is_unique
        if are_points or len(column.distinct) < 0.6 * most:
            meanings[column.index] = ""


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
                and not is_numbered_person(column.header)
            )
            if may_refer and column.mostly(partial(context.knows, side)):
                meanings[column.index] = side
                break


def _drop_paper_of_a_sign_up(columns: Sequence[Profile], meanings: list[str]) -> None:
    """A row is about a paper only if every row names one. Otherwise it is about whoever signed up."""
    found = set(meanings)
    people = _having(columns, meanings, PERSON_ROLES)
    is_a_roster = bool(found & {"max_load", *BID_LISTS}) and any(each.is_unique for each in people)
    if not ("time" in found or is_a_roster) or found & {"title", *_VALUES}:
        return
    for column in columns:
        is_optional = not column.is_empty and (not column.is_full or column.holds_ticked_boxes)
        is_inferred = meanings[column.index] == "paper" and not plain_role(column.header)
        if is_inferred and (is_optional or is_a_roster):
            meanings[column.index] = ""


def _add_name(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    """Where each row is somebody's answer, the only column of names says whose, whatever its header."""
    found = set(meanings)
    is_about_papers = found & {"id", "abstract", "authors", *_OF_A_PAPER}
    has_wishes = found & {"conflict", "max_load", *BID_LISTS} and not is_about_papers
    if _having(columns, meanings, PERSON_ROLES) or not ("time" in found or has_wishes):
        return
    unexplained = [each for each in columns[:_COLUMNS_SEARCHED] if not meanings[each.index] and each.is_full]
    names = [
        each
        for each in unexplained
        if each.mostly(is_full_name) and not each.mostly(context.knows_some_paper_in)
    ]
    if len(names) == 1:
        meanings[names[0].index] = "name"


def _add_other_side(columns: Sequence[Profile], meanings: list[str]) -> None:
    """Where papers or judges come back row after row, one more column tells their rows apart."""
    if not any(each.holds_grades or each.holds_bids for each in columns if not each.is_empty):
        return
    papers, people = _having(columns, meanings, _OF_A_PAPER), _having(columns, meanings, PERSON_ROLES)
    if bool(papers) == bool(people):
        return
    known = (papers or people)[0]
    fitting = [
        each
        for each in columns[:_COLUMNS_SEARCHED]
        if meanings[each.index] in (("",) if papers else ("", "authors", "affiliation", "abstract"))
        and (each.mostly(is_name) if papers else each.holds_words or _is_headed_as_an_id(each))
        and each.holds_labels
        and _tells_apart(each, known)
    ]
    if fitting:
        meanings[fitting[0].index] = "reviewer" if papers else "paper"


def _is_headed_as_an_id(column: Profile) -> bool:
    found = set(words_in(column.header))
    return bool(found & words.ID or "which" in found) or (column.index < 2 and bool(found & words.NOT_A_NAME))


def _tells_apart(column: Profile, other: Profile) -> bool:
    """Both columns repeat, and hardly any pair of them does."""
    rows = len(column.cells)
    repeats = all(1 < len(each.distinct) <= 0.7 * rows for each in (column, other))
    return repeats and len(set(zip(column.cells, other.cells, strict=True))) >= 0.85 * rows


def _add_bids(columns: Sequence[Profile], meanings: list[str]) -> None:
    """Beside a paper and a reviewer, a column of more than yes and no is the bid, whatever its header."""
    found = set(meanings)
    people = [each for each in columns if meanings[each.index] in PERSON_ROLES]
    has_reviewer = "reviewer" in found or any(set(words_in(each.header)) & words.PERSON for each in people)
    if found & {"conflict", *_VALUES} or not (has_reviewer and found & {"paper", "title"}):
        return
    for column in columns:
        if meanings[column.index] in ("", "available") and column.holds_bids:
            asks_for_a_wish = {"wanted", "willing", "available"} & set(suggested_roles(column.header))
            if asks_for_a_wish or any(yes_or_no(text) is None for text in column.distinct):
                meanings[column.index] = "bid"
                break
