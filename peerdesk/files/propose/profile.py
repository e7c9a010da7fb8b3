"""What one column holds, judged once from its header and its first rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from peerdesk.files import spellings
from peerdesk.files.grades import grades_in_list, is_grade
from peerdesk.files.loads import is_load, is_load_in_words
from peerdesk.files.propose import vocabulary as words
from peerdesk.files.read.forms import is_time
from peerdesk.files.sheet import cell_at
from peerdesk.files.values import (
    NO_VALUE,
    bid_for,
    bid_in_phrase,
    is_conflict_mark,
    is_mark,
    is_number,
    parse_number,
    without_brackets,
    words_of,
    yes_or_no,
)
from peerdesk.model.people import PARTICLES, emails_in

SAMPLE_ROWS = 200
_MOST = 0.6
_LINK = re.compile(r"(https?://|www\.)\S+|[^/\\]+\.(pdf|docx?)$", re.IGNORECASE)
_NAME_WORD = re.compile(r"[^\W\d_]+(['’.-][^\W\d_]+)*[.,]?")
_LIST_OF_NUMBERS = re.compile(r"\d+(\s*[,;]\s*\d+)+;?")
_JOINED_WORDS = re.compile(r"(?!Mac|Van)[A-Z][a-z]{2,}[A-Z]\w+")
_MOST_POINTS = 100


@dataclass(frozen=True, eq=False)
class Profile:
    index: int
    header: str
    cells: list[str]
    """One for each sampled row."""

    @cached_property
    def texts(self) -> list[str]:
        """The cells that say something."""
        return [
            text for text in self.cells if text.casefold() not in NO_VALUE and text != spellings.NO_ADDRESS
        ]

    @cached_property
    def distinct(self) -> Counter[str]:
        return Counter(self.texts)

    def share(self, holds: Callable[[str], object]) -> float:
        return sum(count for text, count in self.distinct.items() if holds(text)) / max(len(self.texts), 1)

    def mostly(self, holds: Callable[[str], object]) -> bool:
        return self.share(holds) >= _MOST

    @property
    def is_empty(self) -> bool:
        return not self.texts

    @property
    def is_unique(self) -> bool:
        return len(self.distinct) == len(self.texts)

    @property
    def is_full(self) -> bool:
        return len(self.texts) >= 0.9 * len(self.cells) > 0

    @cached_property
    def is_numeric(self) -> bool:
        return self.mostly(is_number)

    @cached_property
    def numbers(self) -> list[float | None]:
        values = {text: parse_number(text, decimal_comma=True) for text in self.distinct if is_number(text)}
        return [values.get(text) for text in self.cells]

    @cached_property
    def holds_fractions(self) -> bool:
        return are_similarities(self.distinct)

    @cached_property
    def holds_emails(self) -> bool:
        return self.mostly(lambda text: emails_in(text) and len(text.split()) <= 2 * text.count("@"))

    @cached_property
    def holds_links(self) -> bool:
        return self.mostly(_LINK.match)

    @cached_property
    def holds_times(self) -> bool:
        return self.mostly(is_time)

    @cached_property
    def holds_flags(self) -> bool:
        return self.mostly(lambda text: yes_or_no(text) is not None)

    @cached_property
    def holds_bids(self) -> bool:
        return self.mostly(lambda text: bid_for(text) is not None)

    @cached_property
    def holds_grades(self) -> bool:
        return self.mostly(
            lambda text: is_grade(text) or is_conflict_mark(text) or words_of(text) in spellings.QUALITY_WORDS
        )

    @cached_property
    def holds_bid_phrases(self) -> bool:
        """As a form offers them: "I would rather not"."""
        return self.mostly(lambda text: len(text) < 80 and bid_in_phrase(text) is not None)

    @cached_property
    def holds_points(self) -> bool:
        """What a judge could have given, as opposed to a year, a sum of money or a yes and no."""
        is_graded = self.holds_grades and (self.is_numeric or not self.holds_flags)
        return is_graded and self.largest_number <= _MOST_POINTS and not self.counts_the_rows

    @cached_property
    def holds_loads(self) -> bool:
        """Under a header such as "Could review", lists of numbers are papers and not how many."""
        return self.share(is_load) >= 0.3 and self.share(_LIST_OF_NUMBERS.fullmatch) < 0.2

    @cached_property
    def holds_loads_in_words(self) -> bool:
        """Such as "4 papers" or "up to 3", which say what they are under any header."""
        return self.mostly(is_load_in_words)

    @cached_property
    def holds_ticked_boxes(self) -> bool:
        """Any number of choices to a cell. Microsoft Forms ends each with a semicolon."""
        says_none = any(words_of(text[:40]).startswith("none of") for text in self.distinct)
        return says_none or self.mostly(lambda text: text.endswith(";"))

    @cached_property
    def holds_verdicts(self) -> bool:
        return self.mostly(lambda text: {"accept", "reject", "fund"} & set(words_of(text).split()))

    @cached_property
    def holds_answers(self) -> bool:
        """What a grid's cells hold: grades, bids or ticks."""
        return self.mostly(
            lambda text: (
                is_grade(text)
                or is_mark(text)
                or bid_for(text) is not None
                or words_of(text) in spellings.QUALITY_WORDS
            )
        )

    @cached_property
    def holds_own_text(self) -> bool:
        """Each row says something of its own, where a grid repeats a few answers."""
        if self.is_empty or self.holds_answers:
            return False
        if self.holds_emails or self.holds_links or self.holds_times:
            return True
        return (
            self.holds_phrases
            and not self.holds_bid_phrases
            and (self.holds_sentences or len(self.distinct) > 4)
        )

    @property
    def largest_number(self) -> float:
        return max((abs(number) for number in self.numbers if number is not None), default=0)

    @cached_property
    def holds_lists_of_grades(self) -> bool:
        return self.mostly(grades_in_list) and any(len(grades_in_list(text)) > 1 for text in self.distinct)

    @cached_property
    def holds_phrases(self) -> bool:
        return self.mostly(lambda text: " " in text and not is_grade(text))

    @cached_property
    def holds_sentences(self) -> bool:
        return self.mostly(_is_sentence)

    @cached_property
    def holds_names(self) -> bool:
        """People's full names, perhaps several to a cell."""
        return self.mostly(lambda text: all(is_full_name(part) for part in _mentions(text)))

    @cached_property
    def holds_groups_of_names(self) -> bool:
        """Several full names to a cell, which "Lee, Ann" is not."""
        return self.holds_names and self.share(lambda text: len(_mentions(text)) > 1) >= 0.3

    @cached_property
    def holds_people(self) -> bool:
        """One full name to a cell, and nothing that only a title would have."""
        return self.holds_words and self.share(is_full_name) >= 0.8 and not self.holds_titles

    @cached_property
    def holds_titles(self) -> bool:
        """Many titles could be names, such as "Signal Lost", but hardly ever all of a column's."""
        return self.holds_words and not self.holds_codes and self.share(_is_no_name) >= 0.25

    @property
    def holds_labels(self) -> bool:
        """Every row has something by which a paper or a person could be called."""
        is_other = self.holds_flags or self.holds_times or self.holds_links or self.holds_bids
        return self.is_full and not is_other and (self.is_numeric or not self.mostly(_is_a_worded_grade))

    @cached_property
    def holds_codes(self) -> bool:
        """Such as "12", "A3" or "2025/310"."""
        is_short = self.share(
            lambda text: len(text) <= 24 and text.count(" ") < 2 and any(map(str.isdigit, text))
        )
        return is_short == 1 and not (self.holds_times or self.holds_emails or self.holds_links)

    @property
    def holds_words(self) -> bool:
        """Text of any length, rather than numbers, answers, addresses or dates."""
        return not (
            self.is_numeric or self.holds_flags or self.holds_emails or self.holds_links or self.holds_times
        )

    @property
    def counts_the_rows(self) -> bool:
        return len(self.cells) > 3 and self.cells == [str(number + 1) for number in range(len(self.cells))]

    @property
    def could_be_ids(self) -> bool:
        is_short = self.share(lambda text: len(text) <= 24 and " " not in text) == 1
        return self.is_full and self.is_unique and is_short and not (self.holds_emails or self.holds_times)


def profiles_of(header: Sequence[str], body: Sequence[list[str]]) -> list[Profile]:
    return [
        Profile(index, text, [cell_at(cells, index) for cells in body]) for index, text in enumerate(header)
    ]


def is_name(text: str) -> bool:
    """Shaped like a person's name: a few words that start with capitals, or one word of any case."""
    parts = without_brackets(text).split()
    if not 0 < len(parts) <= 5 or not all(map(_NAME_WORD.fullmatch, parts)):
        return False
    return text.islower() or all(not part[0].islower() or part in PARTICLES for part in parts)


def is_full_name(text: str) -> bool:
    return " " in text and is_name(text)


def _mentions(text: str) -> list[str]:
    parts = re.split(r"[;,|/+\n&]|\band\b", re.sub(r"\([^()]*\)", "", text))
    return [part.strip() for part in parts if part.strip()] or [""]


def _is_no_name(text: str) -> bool:
    parts = [part for part in without_brackets(text).split() if words_of(part) not in words.HONORIFICS]
    if len(parts) == 1:
        return bool(_JOINED_WORDS.fullmatch(parts[0]))
    return bool(parts) and not all(map(_is_a_short_name, _mentions(" ".join(parts))))


def _is_a_short_name(text: str) -> bool:
    """Four words with capitals, not counting initials and particles, are more often a title."""
    main = [part for part in text.split() if "." not in part and part.casefold() not in PARTICLES]
    return is_name(text) and len(main) < 4


def _is_a_worded_grade(text: str) -> bool:
    return (is_grade(text) and "/" not in text) or words_of(text) in spellings.QUALITY_WORDS


def _is_sentence(text: str) -> bool:
    parts = text.split()
    is_long = len(parts) >= 6 or (len(parts) >= 2 and text.endswith((".", "!", "?")))
    return is_long and sum(part[0].islower() for part in parts) * 2 >= len(parts) - 1 and not is_grade(text)


def are_similarities(texts: Iterable[str]) -> bool:
    numbers = [parse_number(text, decimal_comma=True) for text in texts if is_number(text)]
    return all(-1 <= number <= 1 for number in numbers) and not all(number.is_integer() for number in numbers)
