"""Answers that give a degree in words, such as "fairly confident", "very low" or "agree"."""

from peerdesk.files import spellings
from peerdesk.files.values import words_of

_LOWEST, _MIDDLE = 1.0, 3.0
_MOST_WORDS = 12


def level_of(text: str) -> float | None:
    """From 1 for none to 5 for very high, and a little more for praise. None if the words give no degree."""
    # A form may explain its answer after a colon or in brackets.
    found = words_of(text.partition(":")[0].partition("(")[0].partition(" - ")[0] or text).split()
    if len(found) > _MOST_WORDS:
        return None
    if "neither" in found:
        return _MIDDLE
    degrees = [spellings.DEGREES[word] for word in found if word in spellings.DEGREES]
    levels = [spellings.LEVELS[word] for word in found if word in spellings.LEVELS]
    is_stressed = not spellings.STRESS.isdisjoint(found)
    if not spellings.NEGATION.isdisjoint(found) or "none" in found:
        # "Not very sure" and "not an expert" leave some room, where "not sure" leaves none.
        return _LOWEST + 1 if is_stressed or max(levels, default=0) >= _MIDDLE + 2 else _LOWEST
    if not levels:
        return degrees[0] if degrees else (_MIDDLE + 2 if is_stressed else None)
    level = levels[0]
    if degrees:
        is_two_sided = level < _MIDDLE or "agree" in found
        return (level + _MIDDLE) / 2 if is_two_sided else degrees[0]
    return _MIDDLE + 2 * (level - _MIDDLE) if is_stressed and abs(level - _MIDDLE) == 1 else level
