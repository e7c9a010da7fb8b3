"""Weighs a grid as each kind: by what its cells hold, by its name, and by what it was opened for."""

from collections.abc import Mapping

from peerdesk.files.choices import CONFLICT_GRID, GRID
from peerdesk.files.mapping import ROLE_OF_CELLS, ROLES
from peerdesk.files.propose.candidate import Candidate, Columns, points_for
from peerdesk.files.propose.grid_axes import Axes, find_axes
from peerdesk.files.propose.grid_columns import COLUMNS_JUDGED
from peerdesk.files.propose.headers import speaks_of_conflicts
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.profile import Profile
from peerdesk.files.propose.roles import drop_seconds
from peerdesk.files.propose.vocabulary import JUDGES, OVERALL, SCORE
from peerdesk.files.values import bid_in_phrase, is_conflict_mark, is_mark, words_in
from peerdesk.model.wording import listed, quoted
from peerdesk.model.workshop import Bid

_WEIGHTS: dict[str, dict[str, float]] = {
    "conflicts": {
        "named conflicts": 5, "conflicts alone": 6, "a question about conflicts": 12,
        "ticks": 2, "zeros and ones": 2.2, "yes and no beside the name conflicts": 2,
    },
    "bids": {
        "named bids": 4, "bid words": 3, "more than yes and no": 4.5, "a legend of bids": 7,
        "ticks": 2, "ticks among other marks": 5, "zeros and ones": 2, "codes named bids": 4, "fractions": -5,
    },
    "similarity": {
        "named similarity": 5, "opened for similarity": 4, "numbers": 3, "fractions": 1,
        "zeros and ones beside other fit": -5, "named conflicts": -4,
    },
    "reviews": {
        "named reviews": 5, "opened for reviews": 5, "numbers": 2, "numbers above 1": 0.5,
        "grade words": 6, "like a score sheet": 2.5, "named conflicts": -4,
    },
    "assignment": {"named assignment": 6, "ticks": 2},
    "limits": {"named limits": 8},
}  # fmt: skip
_ROW_DETAILS = {
    "paper": {"title", "authors", "author_emails", "link", "status", "conflict"},
    "reviewer": {"name", "first_name", "last_name", "email", "conflict", "max_load"},
}
_SIGN_UP = {"affiliation", "topics", "min_load", "senior", "available"}


def grid_candidates(columns: Columns, legend: Mapping[str, Bid]) -> list[Candidate]:
    """Empty without evidence for a grid."""
    if (axes := find_axes(columns)) is None:
        return []
    facts = _facts(axes, columns, legend)
    return [
        Candidate(_layout(kind, axes, columns), points_for(facts, weights))
        for kind, weights in _WEIGHTS.items()
    ]


def _facts(axes: Axes, columns: Columns, legend: Mapping[str, Bid]) -> dict[str, object]:
    context, cells = columns.context, axes.cells[:COLUMNS_JUDGED]
    named = context.named if context.named & ROLE_OF_CELLS.keys() else context.named_by_file
    everything = Profile(0, "", [text for each in cells for text in each.cells])
    answers = Profile(0, "", [text for text in everything.texts if not is_conflict_mark(text)])
    bids = {bid_in_phrase(text) for text in everything.distinct}
    are_numbers, are_bids = answers.is_numeric, answers.holds_bid_phrases and not answers.is_numeric
    are_ticks = answers.mostly(is_mark)
    numbers = {number for number in answers.numbers if number is not None} if are_numbers else set()
    are_whole = all(number.is_integer() for number in numbers)
    is_sparse = len(everything.texts) * 2 < len(everything.cells)
    are_zeros_and_ones = numbers == {0, 1} or (numbers == {1} and not everything.is_full)
    is_of_judges = set(words_in(axes.corner.header)) & JUDGES
    has_totals = axes.derived or columns.has("total") or "reviews" in context.hinted or is_of_judges
    is_asked_for_scores = columns.is_form and set(words_in(_question_of(cells[0], axes))) & (SCORE | OVERALL)
    return {f"named {kind}": True for kind in named} | {
        "conflicts alone": everything.texts and not answers.texts,
        "a question about conflicts": columns.is_form
        and all(speaks_of_conflicts(_question_of(each, axes)) for each in cells),
        "yes and no beside the name conflicts": are_bids and "conflicts" in named and Bid.MAYBE not in bids,
        "bid words": are_bids,
        "more than yes and no": are_bids and bids & {Bid.MAYBE, Bid.CONFLICT} and not answers.holds_verdicts,
        "a legend of bids": set(legend.values()) - {Bid.CONFLICT}
        and answers.mostly(lambda text: text.casefold() in legend)
        and "reviews" not in named,
        "ticks": are_ticks,
        "ticks among other marks": are_ticks
        and ("?" in answers.distinct or Bid.CONFLICT in bids)
        and not named & {"assignment", "conflicts"},
        "zeros and ones": are_zeros_and_ones,
        "zeros and ones beside other fit": are_zeros_and_ones
        and context.has_other("bids", "similarity")
        and "similarity" not in named,
        "numbers": are_numbers,
        "fractions": not are_whole and ("bids" in named or answers.holds_fractions),
        "codes named bids": are_numbers and "bids" in named and "similarity" not in named,
        "numbers above 1": are_numbers and max(numbers) > 1,
        "grade words": answers.holds_grades and not (are_numbers or are_ticks or answers.holds_bids),
        "like a score sheet": are_numbers
        and (is_sparse or has_totals or is_asked_for_scores)
        and not (answers.holds_fractions or are_zeros_and_ones),
        "opened for similarity": are_numbers and context.purpose == "similarity",
        "opened for reviews": context.purpose == "reviews" and answers.holds_grades and Bid.MAYBE not in bids,
    }


def _question_of(column: Profile, axes: Axes) -> str:
    return column.header.replace(axes.labels[column.index], "")


def _layout(kind: str, axes: Axes, columns: Columns) -> Layout:
    details = _ROW_DETAILS[axes.side] | (_SIGN_UP if columns.is_form else set())
    roles = [meaning if meaning in details and meaning in ROLES[kind] else "" for meaning in columns.meanings]
    titles = [each for each in columns.having("paper", "team", "name") if each is not axes.corner]
    if axes.side == "paper" and "title" not in roles and titles:
        roles[titles[0].index] = "title"
    is_title = axes.side == "paper" and columns.meaning(axes.corner) == "title"
    roles[axes.corner.index] = "title" if is_title else axes.side
    for column in axes.cells:
        is_about_conflicts = (
            columns.is_form and kind != "conflicts" and speaks_of_conflicts(_question_of(column, axes))
        )
        roles[column.index] = CONFLICT_GRID if is_about_conflicts else GRID
    drop_seconds(roles, columns)
    remarks = []
    if axes.is_side_guessed:
        remarks.append(
            f"The rows were taken for {axes.side}s. If they are not, change the first column's role."
        )
    if computed := listed(quoted(each.header) for each in axes.derived if each not in axes.doubted):
        remarks.append(f"Left out, because they are computed from the other columns: {computed}.")
    ignored = columns.of_no_interest | {each.index for each in (*axes.derived, *columns.having("total"))}
    return Layout(
        kind,
        columns.row,
        tuple(roles),
        labels=axes.labels,
        ignored=ignored,
        remark=" ".join(remarks),
        doubted_columns=tuple(each.index for each in axes.doubted),
    )
