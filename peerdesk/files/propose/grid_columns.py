"""Which columns would be a grid's, and who or what each is about."""

import re
import statistics
from collections import defaultdict
from collections.abc import Sequence

from peerdesk.files import spellings
from peerdesk.files.choices import GRID
from peerdesk.files.grades import scale_in_header
from peerdesk.files.loads import load_in_header
from peerdesk.files.mapping import BID_LISTS
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.candidate import Columns
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.headers import (
    form_label,
    is_criterion,
    is_numbered_person,
    is_statistic,
    plain_role,
)
from peerdesk.files.propose.profile import Profile, is_full_name, is_name
from peerdesk.files.values import split_id_and_title, without_brackets, words_in

COLUMNS_JUDGED = 200
_ALSO_NAMES = {"max_load", "min_load", "first_name", "last_name", "senior"}
"""Across the top of a grid, Max and Min are people."""
_ABOUT_A_PERSON = {"max_load", "affiliation", "email", "conflict", *BID_LISTS}
_AROUND_A_NAME = (words.SCORE | words.TOTAL | words.OVERALL | {"bid", "from", "by"}) - {"mark"}
_ASKS_ABOUT_PAPERS = (
    spellings.PAPER
    | spellings.TEAM
    | words.SCORE
    | spellings.CONFLICT
    | words.KIND_WORDS["bids"]
    | {"review"}
)

Labels = dict[int, str]


def labels_across(columns: Columns, corner: Profile, side: str) -> Labels:
    """By column. `side` is what the rows seem to be, or empty."""
    others = [each for each in columns.profiles if each is not corner and each.header]
    chosen = {each.index: form_label(each.header) for each in columns.having(GRID)}
    others = [each for each in others if columns.meaning(each) != "unused"]
    if columns.is_form:
        return _in_a_form(others, columns) | chosen
    names = {each.index: _name_in(each.header, columns.context) for each in others}
    answered = [each for each in others[:COLUMNS_JUDGED] if each.holds_answers]
    if side == "reviewer" and sum(names[each.index] != each.header for each in answered) * 2 <= len(answered):
        # Unless most headers have such words around them, they belong to the title, as in "Total Recall".
        names = {each.index: each.header for each in others}
    labels = {
        each.index: names[each.index] for each in others if _is_across(each, names[each.index], side, columns)
    }
    labels = _without_odd_ones(labels, side, columns)
    # Amid a grid, a column of answers belongs to it, even if its judge is called Page.
    first, last = min(labels, default=0), max(labels, default=0)
    amid = [each for each in answered if first < each.index < last and columns.meaning(each) != "conflict"]
    named = [each for each in amid if is_name(each.header) and not is_statistic(each.header)]
    return {each.index: each.header for each in named if not plain_role(each.header)} | labels | chosen


def _in_a_form(others: Sequence[Profile], columns: Columns) -> Labels:
    """Google heads a column "The question [one paper]". Microsoft gives the paper alone."""
    labels, doubtful = _after_one_question(others, columns), []
    for column in others:
        label = labels.get(column.index) or form_label(column.header)
        question = set(words_in(column.header.replace(label, "")))
        names_a_paper = columns.context.knows("paper", label) or bool(split_id_and_title(label)[1])
        if names_a_paper or (question & _ASKS_ABOUT_PAPERS and not question & words.TOPIC):
            labels[column.index] = label
        elif not (columns.meaning(column) or question or column.holds_flags) and column.holds_bid_phrases:
            doubtful.append(column)
    # The rows of one question offer the same answers.
    offered = {text for index in labels for text in columns.profiles[index].distinct}
    return labels | {
        each.index: each.header for each in doubtful if not offered or each.mostly(offered.__contains__)
    }


def _after_one_question(others: Sequence[Profile], columns: Columns) -> Labels:
    """A question that was copied for each paper, as in "Your score: A title"."""
    if columns.has("paper", "title", "team"):
        return {}
    copies: dict[str, Labels] = defaultdict(dict)
    for column in others:
        question, *label = re.split(r":\s+|\s[-–—]\s+", column.header, maxsplit=1)
        if label and column.holds_answers and not split_id_and_title(column.header)[1]:
            copies[question][column.index] = label[0]
    asking = [labels for question, labels in copies.items() if set(words_in(question)) & _ASKS_ABOUT_PAPERS]
    return max((labels for labels in asking if len(labels) > 1), key=len, default={})


def _name_in(header: str, context: Context) -> str:
    """Ann, in "Ann's score" or "Ann (1-5)"."""
    if context.knows_either(header):
        return header
    if scale_in_header(header)[0] is not None or load_in_header(header):
        header = without_brackets(header)
    seat, *name = re.split(r"\s?[:(]\s*|\s[-–—]\s+", header.removesuffix(")"), maxsplit=1)
    if name and is_numbered_person(seat) and is_name(name[0]):
        return name[0]
    parts = [part for part in re.split(r"[\s:]+|['’]s\b", header) if words_in(part)]
    kept = [part for part in parts if not set(words_in(part)) <= _AROUND_A_NAME]
    return " ".join(kept) if 0 < len(kept) < len(parts) and not is_statistic(header) else header


def _is_across(column: Profile, label: str, side: str, columns: Columns) -> bool:
    meaning, plain = columns.meaning(column), plain_role(label)
    if column.index < COLUMNS_JUDGED and column.holds_own_text:
        return False
    if plain:
        return plain in _ALSO_NAMES and side != "reviewer" and " " not in label
    if columns.context.knows_either(label) or is_numbered_person(label):
        return True
    if is_statistic(label) or (set(words_in(label)) & words.PROSE and len(label.split()) < 4):
        return False
    if side == "reviewer":
        # The headers are then papers, whose titles may hold any word.
        return meaning not in _ABOUT_A_PERSON
    # A surname such as Grant or Field suggests a role, too.
    return (
        not meaning
        or label != column.header
        or (
            is_full_name(label)
            and column.holds_answers
            and meaning not in ("conflict", "confidence", "max_load", "grade", "status")
        )
    )


def _without_odd_ones(labels: Labels, side: str, columns: Columns) -> Labels:
    """Beside people, a column such as "Room" or "Budget" is not one of them."""
    context = columns.context
    people = {
        c: label for c, label in labels.items() if is_like_a_person(label) or context.knows("reviewer", label)
    }
    are_named = all(is_name(label) or is_numbered_person(label) for label in people.values())
    if side != "reviewer" and are_named and len(people) >= max(len(labels) / 2, 2):
        labels = people
    if not 2 < len(labels) <= COLUMNS_JUDGED:
        return labels
    numeric = [c for c in labels if columns.profiles[c].is_numeric]
    worded = [c for c in labels if c not in numeric and columns.profiles[c].holds_bids]
    if len(worded) > 2 * len(numeric):
        # Beside bids in words, a full column of numbers counts them.
        counts = [c for c in numeric if columns.profiles[c].is_full and not context.knows_either(labels[c])]
        labels = {c: label for c, label in labels.items() if c not in counts}
    sizes = {c: columns.profiles[c].largest_number for c in labels}
    ceiling = max(20 * statistics.median(sizes.values()), 200)
    if not statistics.median(sizes.values()):
        return labels
    return {c: label for c, label in labels.items() if sizes[c] <= ceiling or context.knows_either(label)}


def is_like_a_person(label: str) -> bool:
    """A name, an address or an id, and not a word for what a paper is judged on."""
    if "@" in label or label.startswith("~") or is_numbered_person(label):
        return True
    if is_criterion(label) or set(words_in(label)) & words.NOT_A_NAME or label.endswith("?"):
        return False
    return is_name(label) or " " not in label
