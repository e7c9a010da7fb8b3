"""What a sheet says that its own marks mean, in lines such as "x = want it, ? = maybe"."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from peerdesk.files import spellings
from peerdesk.files.values import bid_for, bid_in_phrase, words_in
from peerdesk.model.workshop import Bid

_MARK = r"""(?<![^\s,;:|(])["“']?(\([^\s()]{1,3}\)|[^\s"“”'=,;:()]{1,8})["”']?"""
_WAYS_TO_EXPLAIN = tuple(
    re.compile(_MARK + joint)
    for joint in (r"\s*=\s*", r"\s+(?:if|means|for|[-–])\s+", r"\s*:\s*", r"\s\((?=[^()]+\))")
)
_END_OF_A_MEANING = re.compile(r"[;,|\n]|\.\s|(?<=\w)\)")
_LONGEST_LINE = 1000


def legend_in(lines: Iterable[list[str]]) -> dict[str, Bid]:
    legend = {}
    for cells in lines:
        entries = [entry for cell in cells for entry in _entries_in(cell[:_LONGEST_LINE])]
        if len(cells) == 2 and len(cells[0]) <= 4:
            entries.append((cells[0], cells[1]))
        for mark, meaning in entries:
            is_a_relation = set(words_in(meaning)) & spellings.RELATIONS
            if (bid := Bid.CONFLICT if is_a_relation else bid_in_phrase(meaning)) is not None:
                legend[mark.casefold()] = bid
    # Two marks that both seem to mean no will differ in something, which may be a conflict.
    refusals = [mark for mark, bid in legend.items() if bid is Bid.NO]
    unclear = [mark for mark in refusals if len(refusals) > 1 and bid_for(mark) is not Bid.NO]
    return {mark: bid for mark, bid in legend.items() if mark not in unclear}


def _entries_in(text: str) -> Iterator[tuple[str, str]]:
    """A line explains all its marks in one way. Each meaning ends where the next mark begins."""
    ways = [list(way.finditer(text)) for way in _WAYS_TO_EXPLAIN]
    starts = ways[0] or max(ways, key=lambda found: sum(len(match[1]) <= 3 for match in found))
    for start, following in zip_longest(starts, starts[1:]):
        meaning = text[start.end() : following.start() if following else None]
        yield start[1], _END_OF_A_MEANING.split(meaning)[0].strip()
