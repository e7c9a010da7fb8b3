"""How long work reports its progress and learns that it was cancelled."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from peerdesk.model.errors import Cancelled

T = TypeVar("T")


@dataclass(frozen=True)
class Monitor:
    """A progress callback and a cancel token. `Monitor()` reports to nobody."""

    on_progress: Callable[[str, float], None] | None = None
    _cancelled: threading.Event = field(default_factory=threading.Event)
    _label: str = ""
    _start: float = 0.0
    _width: float = 1.0

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def advance(self, done: float) -> None:
        """Report the share of this part that is done, and stop here if cancelled."""
        self.check()
        self.tell(done)

    def tell(self, done: float) -> None:
        """Report without stopping, for callbacks that must not raise."""
        if self.on_progress:
            self.on_progress(self._label, self._start + self._width * min(max(done, 0.0), 1.0))

    def over(self, items: Sequence[T]) -> Iterator[T]:
        for index, item in enumerate(items):
            self.advance(index / len(items))
            yield item

    def part(self, start: float, end: float, label: str = "") -> "Monitor":
        """The monitor for a stretch of this work."""
        part = replace(
            self,
            _label=label or self._label,
            _start=self._start + self._width * start,
            _width=self._width * (end - start),
        )
        part.advance(0)
        return part
