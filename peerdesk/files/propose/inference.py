"""What a column means by its part in the whole table, where its header says nothing that PeerDesk knows."""

from collections.abc import Container, Sequence
from functools import partial

from peerdesk.files import spellings
from peerdesk.files.grades import leaning_of
from peerdesk.files.mapping import BID_LISTS
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.candidate import NAMING_A_PERSON
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.headers import has_a_scale, is_numbered_person, plain_role, suggested_roles
from peerdesk.files.propose.profile import Profile, is_name
from peerdesk.files.values import words_in

_COLUMNS_SEARCHED = 12
_OF_A_PAPER = {"paper", "title", "team"}
_VALUES = {"grade", "score", "total", "bid"}


def complete(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    _add_authors_by_id(columns, meanings, context)
    _add_references(columns, meanings, context)
    _drop_paper_of_a_sign_up(columns, meanings)
    _add_name(columns, meanings, context)
    _add_other_side(columns, meanings)
    _add_load(columns, meanings, context)
    _add_grade(columns, meanings, context)


def _having(columns: Sequence[Profile], meanings: list[str], wanted: Container[str]) -> list[Profile]:
    return [each for each in columns if meanings[each.index] in wanted and not each.is_empty]


def _add_authors_by_id(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    """A database's export gives a paper's authors by their ids in its list of people."""
    found = set(meanings)
    if not found & {"title", "abstract"} or found & {"authors", *_VALUES}:
        return
    for column in columns:
        header = set(words_in(column.header))
        if meanings[column.index] not in ("", "reviewer", "id") or header & (words.COUNT | {"number", "#"}):
            continue
        is_called_so = bool(header & words.AUTHOR) and bool(header & spellings.ID or "list" in header)
        are_people = bool(header & words.ANYBODY) and header <= words.ANYBODY | spellings.ID | {"list"}
        lists_them = are_people and column.share(context.knows_several_people_in) > 0
        if (is_called_so or lists_them) and column.mostly(lambda text: any(map(str.isdigit, text))):
            meanings[column.index] = "authors"
            return


def _add_references(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    """A column that holds another table's ids, names or titles refers to that table, whatever its header."""
    for side, naming, open_to_it in (
        ("paper", {"paper", "title"}, ("", "team", "name", "id")),
        ("reviewer", NAMING_A_PERSON, ("", "team")),
    ):
        if naming & set(meanings):
            continue
        for column in columns[:_COLUMNS_SEARCHED]:
            # Grades from 1 to 5 are also the ids of five papers, so numbers count only where ids would stand.
            stands_like_an_id = (
                column.index < 2 and "id" not in meanings and not context.knows_either(column.header)
            )
            numbers_a_roster = column.counts_the_rows and any(
                each.is_unique for each in _having(columns, meanings, NAMING_A_PERSON)
            )
            may_refer = (
                meanings[column.index] in open_to_it
                and not numbers_a_roster
                and column.is_full
                and (stands_like_an_id or not column.is_numeric)
                and not (meanings[column.index] == "id" and column.is_unique)
                and not column.holds_ticked_boxes
                and not is_numbered_person(column.header)
            )
            if may_refer and column.mostly(partial(context.knows, side)):
                meanings[column.index] = side
                break


def _drop_paper_of_a_sign_up(columns: Sequence[Profile], meanings: list[str]) -> None:
    """A row is about a paper only if every row names one. Otherwise it is about whoever signed up."""
    found = set(meanings)
    people = _having(columns, meanings, NAMING_A_PERSON)
    is_a_roster = bool(found & {"max_load", *BID_LISTS}) and any(each.is_unique for each in people)
    if not ("time" in found or is_a_roster) or found & {"title", *_VALUES}:
        return
    for column in columns:
        is_optional = not column.is_empty and (not column.is_full or column.holds_ticked_boxes)
        is_inferred = meanings[column.index] == "paper" and not plain_role(column.header)
        if is_inferred and (is_optional or is_a_roster):
            meanings[column.index] = ""


def _add_name(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    """Where each row is about somebody, the only column of names says whom, whatever its header."""
    found = set(meanings)
    is_about_papers = found & {"abstract", "authors", *_OF_A_PAPER}
    has_wishes = found & {"conflict", "max_load", *BID_LISTS} and "id" not in found
    is_a_roster = has_wishes or "email" in found or "reviewers" in context.named | context.hinted
    is_a_signed_form = "time" in found and _having(columns, meanings, {"email"})
    if _having(columns, meanings, NAMING_A_PERSON - {"email"}) or is_a_signed_form:
        return
    if "time" not in found and (is_about_papers or not is_a_roster):
        return
    unexplained = [each for each in columns[:_COLUMNS_SEARCHED] if not meanings[each.index] and each.is_full]
    names = [
        each for each in unexplained if each.holds_people and not each.mostly(context.knows_some_paper_in)
    ]
    if len(names) == 1 or (names and names[0].index == 0):
        meanings[names[0].index] = "name"


def _add_other_side(columns: Sequence[Profile], meanings: list[str]) -> None:
    """Where papers or judges come back row after row, one more column tells their rows apart."""
    if not any(each.holds_grades or each.holds_bids for each in columns if not each.is_empty):
        return
    papers, people = _having(columns, meanings, _OF_A_PAPER), _having(columns, meanings, NAMING_A_PERSON)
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


def _add_load(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    """Beside each person, small counts under a word for a limit or an offer are their loads."""
    people = _having(columns, meanings, NAMING_A_PERSON)
    if (
        not people
        or set(meanings) & {"max_load", *_OF_A_PAPER}
        or len(people[0].distinct) < 0.7 * len(people[0].texts)
    ):
        return
    for column in columns[:_COLUMNS_SEARCHED]:
        found = set(words_in(column.header))
        is_free = meanings[column.index] in ("", "statistic", "available", "wanted", "willing")
        is_called_so = found & words.LIMITS and not found & words.NOT_A_LOAD
        is_somebody = (is_name(column.header) and " " in column.header) or context.knows_either(column.header)
        if is_free and is_called_so and not is_somebody and column.holds_loads:
            meanings[column.index] = "max_load"
            return


def _is_headed_as_an_id(column: Profile) -> bool:
    found = set(words_in(column.header))
    return bool(found & spellings.ID or "which" in found) or (
        column.index < 2 and bool(found & words.NOT_A_NAME)
    )


def _tells_apart(column: Profile, other: Profile) -> bool:
    """Both columns repeat, and hardly any pair of them does."""
    rows = len(column.cells)
    repeats = all(1 < len(each.distinct) <= 0.7 * rows for each in (column, other))
    return repeats and len(set(zip(column.cells, other.cells, strict=True))) >= 0.85 * rows


def _add_grade(columns: Sequence[Profile], meanings: list[str], context: Context) -> None:
    """Among a review's other parts, a column of verdicts is the grade, or else the only one of points."""
    found = set(meanings)
    is_of_a_pair = found & _OF_A_PAPER and found & NAMING_A_PERSON
    is_named_otherwise = context.named - {"papers", "reviewers", "reviews"}
    if not is_of_a_pair or is_named_otherwise or found & {"criterion", "similarity", "abstract", *_VALUES}:
        return
    unexplained = [each for each in columns if not meanings[each.index] and not each.is_empty]
    points = [each for each in unexplained if each.holds_points]
    has_prose = found & {"comments", "confidential"} or any(each.holds_sentences for each in unexplained)
    is_a_review = context.expects_reviews or (has_prose and found & {"time", "confidence", "prediction"})
    verdicts = [each for each in unexplained if each.share(leaning_of) > 0.5 and len(each.distinct) > 1]
    if len(verdicts) == 1:
        meanings[verdicts[0].index] = "grade"
    elif is_a_review and len(points) == 1 and _asks_for_a_judgement(points[0]):
        meanings[points[0].index] = "score"


def _asks_for_a_judgement(column: Profile) -> bool:
    """As opposed to a wish to review, or to a count such as the reminders that were sent."""
    found = set(words_in(column.header))
    if found & {"many", "long"} or not BID_LISTS.keys().isdisjoint(suggested_roles(column.header)):
        return False
    has_labels = not (column.is_numeric or column.holds_bid_phrases)
    return has_labels or has_a_scale(column.header) or "how" in found
