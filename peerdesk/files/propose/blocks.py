"""Reviews that stand side by side: a block of columns for each judge, or on a form for each paper.

The sheet is unfolded into a row a review, recognised like any such list, and its roles are folded back.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from peerdesk.files import spellings
from peerdesk.files.mapping import PROSE_ROLES
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.propose.candidate import NAMING_A_PERSON, Columns
from peerdesk.files.propose.context import Context
from peerdesk.files.propose.headers import has_a_scale, is_criterion, kinds_named, suggested_roles
from peerdesk.files.propose.layout import SLOT_ROLES, Layout
from peerdesk.files.propose.margins import paper_named_in
from peerdesk.files.propose.meanings import meanings_of
from peerdesk.files.propose.profile import Profile
from peerdesk.files.propose.reviews import criterion_columns, slot_roles
from peerdesk.files.propose.roles import list_layout
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import is_number, words_in

_MOST_COLUMNS = 600
_MOST_PARTS = 20
_LONGEST_HEADER = 500
_WAYS_TO_SPLIT = (
    re.compile(r"(.+?)\s*\[(.+)]"),
    re.compile(r"(.+?)(?::\s+|\s+[-–—|/]\s+|\n)(.+)"),
    re.compile(r"(.+)(?::\s+|\s+[-–—|/]\s+|\n)(.+)"),
    re.compile(r"(.+?)\s*\(([^()]+)\)"),
    re.compile(r'(.+?)\s*["“](.+)["”]\??'),
    re.compile(r"(.+?\s(?:for|on|of|about))\s+(.+)"),
    re.compile(r"(.+)[\s_.](\S+)"),
    re.compile(r"(\S+?)[\s_.](.+)"),
)
_AROUND_A_LABEL = " \n:-–—|/_.,"


@dataclass(frozen=True)
class _Cell:
    label: str
    """Whose review the column belongs to, or which paper's."""
    part: str
    """What it would be called in a list of reviews."""


def block_layout(columns: Columns, lines: Sequence[list[str]]) -> Layout | None:
    """`lines` are those around the table."""
    if len(columns.profiles) > _MOST_COLUMNS:
        return None
    cells = _under_names(columns) or ({} if slot_roles(columns) else _named_in_headers(columns))
    cells = cells or _of_one_paper(columns, lines)
    outside = [each for each in columns.profiles if each.index not in cells]
    if not (cells and outside):
        return None
    unfolded = _unfolded(columns, outside, cells)
    listed = list_layout("reviews", unfolded)
    of_parts = {each.header: listed.roles[each.index] for each in unfolded.profiles[len(outside) + 1 :]}
    # Under "First marker", a column may say who that was.
    of_parts = {part: "reviewer" if role == "name" else role for part, role in of_parts.items()}
    if not {"grade", "criterion"} & set(of_parts.values()):
        return None
    roles = {index: of_parts[cell.part] for index, cell in cells.items() if of_parts[cell.part] in SLOT_ROLES}
    # A total beside all the blocks is nobody's grade. A remark there may speak of any of them.
    for column, role in zip(outside, listed.roles, strict=False):
        if role in ("paper", "title", "track", *NAMING_A_PERSON, "first_name"):
            roles[column.index] = role
        elif role in PROSE_ROLES:
            roles[column.index] = "confidential"
    return replace(
        listed,
        roles=tuple(roles.get(each.index, "") for each in columns.profiles),
        labels={index: cell.label for index, cell in cells.items()},
        ignored=columns.of_no_interest | {each.index for each in columns.having("total")},
    )


def _under_names(columns: Columns) -> dict[int, _Cell]:
    """The same headers again and again, with a name somewhere above each run."""
    header = [each.header for each in columns.profiles]
    copies = Counter(filter(None, header))
    repeated = [index for index, text in enumerate(header) if copies[text] > 1 and not is_number(text)]
    if not repeated or columns.row < 1:
        return {}
    above = columns.context.sheet.row(columns.row - 1)
    starts = [index for index in repeated if header[index] == header[repeated[0]]]
    cells: dict[int, _Cell] = {}
    labels = []
    for start, end in pairwise([*starts, repeated[-1] + 1]):
        label = next(filter(None, (cell_at(above, index) for index in range(start, end))), "")
        labels.append(label)
        if label and not set(words_in(label)) <= words.STATISTIC | words.COUNTED:
            cells |= {index: _Cell(label, header[index]) for index in repeated if start <= index < end}
    return cells if all(labels) and len(set(labels)) == len(labels) else {}


def _named_in_headers(columns: Columns) -> dict[int, _Cell]:
    """Headers such as "Ann - Novelty" or "Team A [Pitch]", in which each name meets each criterion."""
    graded = [each for each in columns.profiles if each.header and (each.holds_grades or each.is_empty)]
    products = [_product(columns.profiles, way) for way in _WAYS_TO_SPLIT] if len(graded) > 1 else []
    halves = max(products, key=len, default=[])
    if not halves:
        return {}
    firsts, seconds = ([*dict.fromkeys(side)] for side in zip(*halves, strict=True))
    knows = columns.context.knows_either
    likeness = [_share(side, _is_a_part) - _share(side, knows) for side in (firsts, seconds)]
    if max(likeness) <= 0 and min(likeness) >= 0:
        return {}
    names = seconds if likeness[0] > likeness[1] else firsts
    labels = _without_shared_words(names, knows)
    longest_first = sorted(labels, key=len, reverse=True)
    cells = {}
    for column in columns.profiles:
        label = next((each for each in longest_first if _label_in(each, column.header)), None)
        if label is not None and not set(words_in(label)) <= words.STATISTIC | words.COUNTED:
            name = names[labels.index(label)]
            part = without_label(column.header, name if _label_in(name, column.header) else label)
            cells[column.index] = _Cell(label, part or "Name")
    return cells


def _of_one_paper(columns: Columns, lines: Sequence[list[str]]) -> dict[int, _Cell]:
    """A sheet for each paper, with a row for each judge, is a single block."""
    context, judges = columns.context, columns.having("reviewer", "name")
    if columns.is_form or columns.has("paper", "title", "max_load") or not (judges and judges[0].is_unique):
        return {}
    others = [each for each in columns.profiles if each.index > judges[0].index and each.header]
    is_graded = columns.has("grade", "score", "total") or len(criterion_columns(columns)) > 1
    if not is_graded or any(context.knows("paper", each.header) for each in others):
        return {}
    headings = [context.sheet.name, *(cells[0] for cells in lines if len(cells) == 1)]
    known = (each for each in headings if each and context.knows("paper", each))
    paper = next(known, "") or paper_named_in(lines)
    # Without criteria, many columns beside the judges are rather papers.
    if not paper and (criterion_columns(columns) or len(others) < 3) and _is_named_after_a_paper(context):
        paper = context.sheet.name
    parts = [each for each in others if paper and columns.meaning(each) not in NAMING_A_PERSON]
    return {each.index: _Cell(paper, each.header) for each in parts}


def _is_named_after_a_paper(context: Context) -> bool:
    name = context.sheet.name
    found = set(words_in(name))
    is_numbered = name[-1:].isdigit() and found & words.UNNAMED_SHEETS
    if is_numbered or found <= words.UNNAMED_SHEETS | words.STATISTIC:
        return False
    names_a_kind = kinds_named(name) or "reviewers" in kinds_named(name, words.KIND_HINTS)
    return not (names_a_kind or context.named - {"reviews"})


def _product(profiles: Sequence[Profile], way: re.Pattern[str]) -> list[tuple[str, str]]:
    """The headers' halves, where each first half comes with several second halves, and the reverse."""
    headers = [each.header for each in profiles if len(each.header) <= _LONGEST_HEADER]
    halves = [(match[1], match[2]) for header in headers if (match := way.fullmatch(header))]
    firsts, seconds = (Counter(half[side] for half in set(halves)) for side in (0, 1))
    halves = [half for half in halves if firsts[half[0]] > 1 and seconds[half[1]] > 1]
    sizes = [len({half[side] for half in halves}) for side in (0, 1)]
    is_complete = 1 < min(sizes) <= _MOST_PARTS and len(halves) >= 0.8 * sizes[0] * sizes[1]
    return halves if is_complete else []


def _is_a_part(text: str) -> bool:
    """Whether it could head a column in a list of reviews. "Team Design" could not."""
    found = set(words_in(text))
    if len(found) > 1 and found & (spellings.TEAM | words.PERSON):
        return False
    is_a_role = {"grade", "score", "total", "confidence"} & set(suggested_roles(text))
    return bool(is_a_role or is_criterion(text) or has_a_scale(text) or found & words.PROSE)


def _share(texts: Sequence[str], holds: Callable[[str], bool]) -> float:
    return sum(map(holds, texts)) / len(texts)


def _without_shared_words(names: Sequence[str], knows: Callable[[str], bool]) -> list[str]:
    """A form may ask "Please rate Loopware" of each paper. The "Team" of "Team A" is part of its name."""
    split = [name.split() for name in names]
    for end in (0, -1):
        while all(len(each) > 1 for each in split) and len({each[end] for each in split}) == 1:
            word = set(words_in(split[0][end]))
            is_a_noun = word & (spellings.PAPER | spellings.TEAM | words.PERSON)
            is_of_the_name = is_a_noun and not split[0][end].endswith(":")
            if is_of_the_name or all(knows(" ".join(each)) for each in split):
                break
            for each in split:
                each.pop(end)
    return [" ".join(each).strip(_AROUND_A_LABEL + "?") for each in split]


def _label_in(label: str, header: str) -> re.Match[str] | None:
    return re.search(rf"(?<![^\W_]){re.escape(label)}(?![^\W_])", header)


def without_label(header: str, label: str) -> str:
    """ "Pitch", from "Team A [Pitch]"."""
    if not label or (match := _label_in(label, header)) is None:
        return header
    rest = re.sub(r'\(\s*\)|\[\s*]|""|“”', "", header[: match.start()] + header[match.end() :])
    return re.sub(r"^\[(.*)]$", r"\1", rest.strip(_AROUND_A_LABEL))


def _unfolded(columns: Columns, outside: Sequence[Profile], cells: Mapping[int, _Cell]) -> Columns:
    labels = list(dict.fromkeys(cell.label for cell in cells.values()))
    height = len(outside[0].cells)
    by_part: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for index, cell in cells.items():
        by_part[cell.part][cell.label] = columns.profiles[index].cells
    contents = [(each.header, each.cells * len(labels)) for each in outside]
    across = "Paper" if _are_papers(labels, outside, columns) else "Reviewer"
    contents.append((across, [label for label in labels for _ in range(height)]))
    for part, by_label in by_part.items():
        contents.append((part, [text for label in labels for text in by_label.get(label, [""] * height)]))
    profiles = [Profile(index, header, texts) for index, (header, texts) in enumerate(contents)]
    # The chair's roles are by column, and are applied once the sheet is folded again.
    context = replace(columns.context, choice=replace(columns.context.choice, roles={}))
    meanings = meanings_of(profiles, context)
    for number, column in enumerate(outside):
        if meanings[number] in ("grade", "score", "total", "conflict") or columns.meaning(column) == "unused":
            meanings[number] = "unused"
    return Columns(context, columns.row, profiles, meanings)


def _are_papers(labels: Sequence[str], outside: Sequence[Profile], columns: Columns) -> bool:
    as_papers, as_people = (
        sum(columns.context.knows(side, label) for label in labels) for side in ("paper", "reviewer")
    )
    if as_papers != as_people:
        return as_papers > as_people
    meanings = {columns.meaning(each) for each in outside}
    if meanings & {"paper", "title", "team"}:
        return False
    return columns.is_form or len(labels) == 1 or bool(meanings & {"reviewer", "email"})
