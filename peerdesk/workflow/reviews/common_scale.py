"""The ledger's scale as a measure: the grades that a packet offers, and whether a review is on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from peerdesk.files.grades import Spelling, is_letter, parse_grade, scale_of_labels
from peerdesk.model.ledger import DEFAULT_GRADES, Ledger, LedgerEntry, Origin
from peerdesk.model.reviews import Review, Scale
from peerdesk.workflow.ranking.scale import SettledScale, settle_scale

LONGEST_DROP_DOWN = 255 - len(',abstain""')
_MOST_STEPS = 21


@dataclass(frozen=True)
class Yardstick:
    scale: SettledScale
    grades: tuple[str, ...]
    """What a packet offers. Empty where the scale has too many steps for a list."""
    by_words: Mapping[str, tuple[float, str]]
    """The number and the label that each grade's words stand for."""
    has_known_ends: bool = True
    set_by: Origin | None = None
    """The origin of the reviews that the scale was taken from, which are on it by definition."""

    @classmethod
    def of(cls, ledger: Ledger) -> "Yardstick":
        grading = ledger.grading
        usual = cls.of_grades(grading.grades or DEFAULT_GRADES)
        if grading.from_files is None or not ledger.graded():
            return usual
        opened = ledger.graded(Origin.OPENED)
        reviews = [entry.review for entry in opened or ledger.graded()]
        scale = settle_scale(reviews, grading.chosen.scale, grading.from_files)
        has_known_ends = grading.chosen.scale.lowest is not None or grading.from_files.lowest is not None
        known = Scale(lower_is_better=scale.lower_is_better)
        if has_known_ends:
            known = replace(known, lowest=scale.lowest, highest=scale.highest)
        if usual.agrees_with(known) and usual.takes_unchanged(opened):
            return replace(usual, set_by=Origin.OPENED)
        by_words = _by_words((entry.review.grade, entry.review.label) for entry in opened)
        return cls(scale, _steps(scale, by_words), by_words, has_known_ends, Origin.OPENED)

    @classmethod
    def for_new_reviews(cls, ledger: Ledger) -> "Yardstick":
        """As `of`; but if the chair has turned the round's scale round, its words no longer apply."""
        usual, chosen = cls.of(ledger), ledger.grading.chosen.scale
        if ledger.grading.from_files or chosen.lower_is_better in (None, usual.scale.lower_is_better):
            return usual
        reviews = [Review("", "", grade) for grade in usual.scale.grades]
        scale = settle_scale(reviews, chosen, Scale())
        return cls(scale, tuple(f"{grade:g}" for grade in scale.grades), {})

    @classmethod
    def of_grades(cls, grades: tuple[str, ...]) -> "Yardstick":
        values = [(grade.value, label) for label in grades if (grade := parse_grade(label))]
        reviews = [Review("", "", value) for value, _ in values]
        return cls(settle_scale(reviews, Scale(), scale_of_labels(grades)), grades, _by_words(values))

    def place(self, entries: Sequence[LedgerEntry]) -> list[Review | None]:
        """Each review with its grade on this scale; None for one that can't be put there.

        Words mean what they mean here. A bare number is trusted unless its sheet shows another scale.
        """
        by_words = [
            entry.review if entry.origin is self.set_by else self._by_its_words(entry) for entry in entries
        ]
        foreign_files = {
            _file_of(entry)
            for entry, placed in zip(entries, by_words, strict=True)
            if _has_number(entry.review) and (placed is None or placed.grade != entry.review.grade)
        }

        def is_doubtful(entry: LedgerEntry) -> bool:
            if entry.origin is self.set_by or entry.review.grade is None:
                return False
            if _words_of(entry.review) in self.by_words:
                return False
            return _file_of(entry) in foreign_files or not self.agrees_with(entry.sheet_scale)

        return [
            None if is_doubtful(entry) else placed for entry, placed in zip(entries, by_words, strict=True)
        ]

    def has(self, grade: float) -> bool:
        if self.set_by is None:
            return grade in self.scale.grades
        return not self.has_known_ends or self.scale.lowest <= grade <= self.scale.highest

    def agrees_with(self, other: Scale) -> bool:
        if other.lower_is_better not in (None, self.scale.lower_is_better):
            return False
        if other.lowest is None or other.highest is None:
            return True
        if self.has_known_ends:
            return (other.lowest, other.highest) == (self.scale.lowest, self.scale.highest)
        return other.lowest <= self.scale.lowest and self.scale.highest <= other.highest

    def misfit(self, entries: Sequence[LedgerEntry]) -> Review | None:
        """The first graded review that is off this scale, or whose number would have to change."""
        for entry, placed in zip(entries, self.place(entries), strict=True):
            if placed is None or placed.grade is None:
                return entry.review
            is_changed = _has_number(entry.review) and placed.grade != entry.review.grade
            if is_changed or not self.scale.lowest <= placed.grade <= self.scale.highest:
                return entry.review
        return None

    def takes_unchanged(self, entries: Sequence[LedgerEntry]) -> bool:
        placed = self.place(entries)
        is_same = all(new and new.grade == old.review.grade for new, old in zip(placed, entries, strict=True))
        return is_same and self.misfit(entries) is None

    def _by_its_words(self, entry: LedgerEntry) -> Review | None:
        review, written = entry.review, parse_grade(entry.review.label)
        if written is None or review.grade is None:
            return review
        if written.words in self.by_words:
            value, label = self.by_words[written.words]
            is_as_written = value == review.grade and written.kind is Spelling.NUMBER
            return review if is_as_written else replace(review, grade=value, label=label)
        if written.kind is not Spelling.NUMBER:
            # Letters join letters: C has its place between B and D, though nobody has given it yet.
            is_lettered = written.kind is Spelling.LETTER and any(
                is_letter(label) for _, label in self.by_words.values()
            )
            return review if is_lettered else None
        above_middle = self.scale.sign * (review.grade - (self.scale.lowest + self.scale.highest) / 2)
        return None if (written.verdict or 0) * above_middle < 0 else review


def _words_of(review: Review) -> str:
    written = parse_grade(review.label)
    return written.words if written else ""


def _has_number(review: Review) -> bool:
    written = parse_grade(review.label)
    return written is None or written.kind is Spelling.NUMBER


def _file_of(entry: LedgerEntry) -> tuple[Origin, str, float]:
    return entry.origin, entry.review.place.file if entry.review.place else "", entry.file_time


def _by_words(grades: Iterable[tuple[float | None, str]]) -> dict[str, tuple[float, str]]:
    """Words that go with two numbers, such as "6 (good)" and "7 (good)", stand for neither."""
    found: dict[str, dict[float, str]] = {}
    for value, label in grades:
        if value is not None and (written := parse_grade(label)) and written.words:
            found.setdefault(written.words, {})[value] = label
    return {words: labels.popitem() for words, labels in found.items() if len(labels) == 1}


def _steps(scale: SettledScale, by_words: Mapping[str, tuple[float, str]]) -> tuple[str, ...]:
    """The whole numbers of a scale that came from files, best first, with the words that they used."""
    values = [scale.lowest, scale.highest, *scale.grades]
    if (
        not all(float(value).is_integer() for value in values)
        or not 0 < scale.highest - scale.lowest < _MOST_STEPS
    ):
        return ()
    words = {value: text for text, (value, _) in by_words.items()}
    steps = sorted(range(int(scale.lowest), int(scale.highest) + 1), reverse=not scale.lower_is_better)
    labels = tuple(f"{step} ({words[step]})" if step in words else str(step) for step in steps)
    return labels if len(",".join(labels)) <= LONGEST_DROP_DOWN else tuple(map(str, steps))
