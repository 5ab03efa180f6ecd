"""A budget of CPU time, spent by this thread and by the searches that it starts."""

import time
from collections.abc import Iterable, Iterator
from itertools import takewhile


class Clock:
    def __init__(self) -> None:
        self._elsewhere = -time.thread_time()

    def charge(self, seconds: float) -> None:
        self._elsewhere += seconds

    @property
    def spent(self) -> float:
        return time.thread_time() + self._elsewhere


class Budget:
    def __init__(self, seconds: float, clock: Clock | None = None) -> None:
        self.clock = clock or Clock()
        self._end = self.clock.spent + seconds

    @property
    def left(self) -> float:
        return max(self._end - self.clock.spent, 0.0)

    @property
    def is_spent(self) -> bool:
        return not self.left

    def share(self, fraction: float) -> Budget:
        """A part of what is left. What it spends, this one spends too."""
        return Budget(fraction * self.left, self.clock)

    def at_most(self, seconds: float) -> Budget:
        return Budget(min(seconds, self.left), self.clock)

    def within[Item](self, items: Iterable[Item]) -> Iterator[Item]:
        return takewhile(lambda _: not self.is_spent, items)
