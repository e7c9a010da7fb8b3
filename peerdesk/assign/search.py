"""Finding where a yes turns into a no, over whole numbers."""

import itertools
import math
from collections.abc import Callable

_MOST_GUESSES = 8


def last_true(holds: Callable[[int], bool], good: int, bad: int) -> int:
    """The value nearest `bad` that still holds. `good` holds and `bad` doesn't; either may be the larger."""
    while abs(good - bad) > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good


def first_reaching(
    value: Callable[[int], float], goal: float, low: int, high: int, first: int | None = None
) -> int:
    """The smallest step above `low` at which a rising, smooth function reaches `goal`; `high` if none does.

    Each guess follows the line through the last two values, which takes about half the trials of halving.
    """
    before, last = None, (high, value(high))
    if last[1] < goal:
        return high
    for trial in itertools.count():
        if high - low <= 1:
            break
        guess = (low + high) // 2 if first is None or trial else first
        if before and before[1] > 0 < last[1] != before[1] and trial < _MOST_GUESSES:
            guess = math.ceil(last[0] + (goal - last[1]) * (last[0] - before[0]) / (last[1] - before[1]))
            guess = min(max(guess, low + 1), high - 1)
        before, last = last, (guess, value(guess))
        low, high = (low, guess) if last[1] >= goal else (guess, high)
    return high
