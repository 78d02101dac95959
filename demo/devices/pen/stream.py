"""All of a window's input as one stream, from the best source that works."""

import logging
import math
import os
from collections.abc import Callable, Iterator
from importlib import import_module

import pygame
from msgspec import structs

from ....engine.workspace.events import Event, Touch
from ... import background
from .adapter import PenAdapter, Report, Sample
from .pointer import Pointer
from .sdl_stream import SdlStream

ADAPTERS = {
    "x11": "x11.X11Adapter",
    "windows": "windows.WindowsAdapter",
    "cocoa": "macos.MacAdapter",
}
"""The adapter's module and class for each SDL video driver. Only the one in use is imported."""

ECHO_S = 0.2
"""For this long after an adapter's report, SDL's mouse motion is ignored as a duplicate."""

log = logging.getLogger(__name__)

DRIFT = 2e-4
"""The largest assumed drift of the device's clock, in seconds per second."""
LONGEST_DELIVERY_S = 0.25


class InputStream:
    """Pens, mice and fingers as events, and SDL's other events with a time `t` added."""

    def __init__(self, window: pygame.Window, clock: Callable[[], float]) -> None:
        self.pointer = Pointer()
        self.adapter = PenAdapter(window)
        self.trouble = ""
        """Why the system's adapter is not in use, if it failed."""
        self._window = window
        self._now = clock
        self._device_clock = DeviceClock()
        self._sdl = SdlStream(window)
        self._read_s = clock()
        self._reported_s = -math.inf
        driver = pygame.display.get_driver()
        if os.environ.get("GAZEPEN_PEN") == "sdl":
            return
        if driver == "wayland":
            self._note(OSError("pressure needs XWayland (SDL_VIDEODRIVER=x11)"))
        elif name := ADAPTERS.get(driver):
            module, adapter = name.split(".")
            try:
                self.adapter = getattr(import_module(f".{module}", __package__), adapter)(window)
                self.pointer.unnamed = "mouse"
            except Exception as error:
                self._note(error)

    def read(self) -> list[Event | pygame.Event]:
        batch: list[Report] = []
        failure = None
        try:
            batch.extend(self.adapter.read())
        except Exception as error:
            failure = error
        since_s, self._read_s = self._read_s, self._now()
        self._sdl.look_ahead(batch)
        events = [
            event
            for report, t in zip(batch, self._times(batch, since_s), strict=True)
            for event in self._translate(report, round(t, 5))
        ]
        for sample in self._sdl.unseen_release(round(self._read_s, 5)):
            events.extend(self.pointer.translate(sample))
        if failure:
            events += self._fall_back(failure)
        return events

    def close(self) -> None:
        adapter, self.adapter = self.adapter, PenAdapter(self._window)
        adapter.close()

    def _times(self, batch: list[Report], since_s: float) -> Iterator[float]:
        """Yields a time on the window's clock for each report.

        SDL's events have no timestamps. Each takes the time of the adapter's report before it or,
        in a batch with no such reports, they are spread evenly since the last read.
        """
        own = [report.t for report in batch if not isinstance(report, pygame.Event)]
        converted = self._device_clock.convert(own, since_s, self._read_s)[::-1]
        t = since_s
        for report in batch:
            if not own:
                t += (self._read_s - since_s) / len(batch)
            elif not isinstance(report, pygame.Event):
                t = self._reported_s = converted.pop()
            yield t

    def _translate(self, report: Report, t: float) -> Iterator[Event | pygame.Event]:
        if isinstance(report, Sample):
            yield from self.pointer.translate(report._replace(t=t))
        elif isinstance(report, Touch):
            yield self.pointer.touch(structs.replace(report, t=t))
        elif report.type == pygame.MOUSEWHEEL:
            yield self.pointer.wheel(report, t)
        elif not self._is_echo(report, t):
            for each in self._sdl.translate(report, t):
                yield from self._translate(each, t)
            report.t = t
            yield report

    def _is_echo(self, event: pygame.Event, t: float) -> bool:
        hovers = event.type == pygame.MOUSEMOTION and not any(event.buttons)
        return hovers and t - self._reported_s < ECHO_S

    def _fall_back(self, error: Exception) -> list[Touch]:
        """Switches from a failed adapter to SDL, and returns a cancel event for each touch.

        A stroke in progress continues. Touches cannot, since SDL will not report their end.
        """
        self._note(error)
        self.close()
        self._reported_s, self.pointer.unnamed = -math.inf, None
        if (down := self.pointer.down) and down.device:
            self._sdl.inherit(down)
            self.pointer.down = down._replace(device=None)
        touches, self.pointer.touches = self.pointer.touches.values(), {}
        return [structs.replace(touch, t=self._read_s, phase="cancel") for touch in touches]

    def _note(self, error: Exception) -> None:
        self.trouble = str(error) or type(error).__name__
        log.warning("the pen is read as a mouse: %s", self.trouble)
        background.failures.append(f"The pen is read as a mouse: {self.trouble}")


class DeviceClock:
    """Converts a device's times to the window's.

    Its offset is that of the report which arrived soonest, so waiting changes no interval.
    """

    def __init__(self) -> None:
        self._offset_s = math.inf
        self._synced_s = 0.0

    def convert(self, times: list[float], since_s: float, now: float) -> list[float]:
        """Converts the device times of the reports that arrived between `since_s` and `now`."""
        if not times:
            return []
        earliest_s = since_s - LONGEST_DELIVERY_S
        drifted_s = self._offset_s + DRIFT * (now - self._synced_s)
        # Reports cannot be this old, so the device's clock has wrapped round or slept.
        jumped = times[-1] + drifted_s < earliest_s
        self._offset_s = min(math.inf if jumped else drifted_s, now - times[-1])
        self._synced_s = now
        return [min(max(t + self._offset_s, earliest_s), now) for t in times]
