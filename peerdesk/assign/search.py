"""Finding where a yes turns into a no, over whole numbers."""

from collections.abc import Callable


def last_true(holds: Callable[[int], bool], good: int, bad: int) -> int:
    """The value nearest `bad` that still holds. `good` holds and `bad` doesn't; either may be the larger."""
    while abs(good - bad) > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good
