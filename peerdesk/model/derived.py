"""A value that follows from others, computed on first use and kept for as long as they stay the same."""

import operator
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Derived(Generic[T]):
    def __init__(self, compute: Callable[..., T], *inputs: object) -> None:
        self._compute, self._inputs = compute, inputs
        # functools.cached_property takes one lock for all instances, so a worker would stall the window.
        self._result: list[T] = []

    @property
    def value(self) -> T:
        if not self._result:
            self._result.append(self._compute(*self._inputs))
        return self._result[0]

    def or_same(self, earlier: "Derived[T] | None") -> "Derived[T]":
        """The earlier one, with whatever it has computed, if it has the very same inputs."""
        is_same = earlier is not None and all(map(operator.is_, self._inputs, earlier._inputs))
        return earlier if earlier and is_same else self
