"""Converts a tracker's timestamps to the pen's clock, `time.perf_counter`."""

import math
import time
from collections import deque
from collections.abc import Callable

WINDOW_S = 2.0
"""The length of the sliding window over which the minimum delay is taken."""
LONGEST_STEP_S = 0.1
"""The most that one stall advances that window, so that a backlog keeps its timestamps."""
LONGEST_BACKLOG_S = 5.0
LONGEST_LATENCY_S = 1.0
JITTER_S = 0.01


def clock_offset_s(their_clock_s: Callable[[], float]) -> float:
    """The offset to add to another clock's times to get `time.perf_counter` times."""
    reads = [(time.perf_counter(), their_clock_s(), time.perf_counter()) for _ in range(5)]
    before, theirs, after = min(reads, key=lambda read: read[2] - read[0])
    return (before + after) / 2 - theirs


class ClockFollower:
    """Corrects the times of one connection's samples for the offset and drift of their clock.

    A sample's delay is its arrival minus its stamp. The least recent delay is the tracker's
    latency plus the clocks' difference. Stamps that stay at a believable latency are left alone;
    any more or less than that is taken for the difference, and followed as it changes.
    """

    def __init__(self) -> None:
        self._arrived_s = -math.inf
        self._streamed_s = 0.0
        self._least_s = math.inf
        self._delays: deque[tuple[float, float]] = deque()
        """The stream time and delay of each sample whose delay is less than all later ones."""

    def corrected(self, stamp_s: float, now: float) -> float:
        """The time on the pen's clock of a sample that is stamped `stamp_s` and arrived `now`."""
        recent_s = self._least_recent(now - stamp_s, now)
        self._least_s = min(self._least_s, recent_s)
        longest_s = LONGEST_BACKLOG_S if self._streamed_s < WINDOW_S else LONGEST_LATENCY_S
        latency_s = self._least_s + JITTER_S if 0 <= self._least_s <= longest_s else 0
        return stamp_s + recent_s - min(max(recent_s, 0), latency_s)

    def _least_recent(self, delay_s: float, now: float) -> float:
        self._streamed_s += min(now - self._arrived_s, LONGEST_STEP_S)
        self._arrived_s, delays = now, self._delays
        while delays and delays[-1][1] >= delay_s:
            delays.pop()
        delays.append((self._streamed_s, delay_s))
        while delays[0][0] < self._streamed_s - WINDOW_S:
            delays.popleft()
        return delays[0][1]
