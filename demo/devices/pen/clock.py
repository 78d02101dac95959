"""Putting a device's times on the window's clock."""

import math

DRIFT = 2e-4
"""The most by which the device's clock is taken to run slow."""
LONGEST_DELIVERY_S = 0.25


class DeviceClock:
    """Converts a device's times to the window's.

    Its offset is that of the report which arrived soonest, so waiting changes no interval.
    """

    def __init__(self) -> None:
        self._offset_s = math.inf
        self._synced_s = 0.0

    def convert(self, times: list[float], since_s: float, now: float) -> list[float]:
        """`times` are of the reports that arrived between `since_s` and `now`."""
        if not times:
            return []
        earliest_s = since_s - LONGEST_DELIVERY_S
        drifted_s = self._offset_s + DRIFT * (now - self._synced_s)
        # Reports cannot be this old, so the device's clock has wrapped round or slept.
        jumped = times[-1] + drifted_s < earliest_s
        self._offset_s = min(math.inf if jumped else drifted_s, now - times[-1])
        self._synced_s = now
        return [min(max(t + self._offset_s, earliest_s), now) for t in times]
