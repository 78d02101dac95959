"""`Driver`, which simulates a user in tests, with no window and a simulated clock."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, get_args

import numpy as np
from msgspec import structs

from ...engine.errors import InputError
from ...engine.numeric.geometry import MAX_COORDINATE_PX, Point
from ...engine.numeric.paths import evenly_spaced
from ...engine.pen.commands import Intent
from ...engine.pen.prediction.stroke import Device
from ...engine.pen.strokes.holds import PICK_UP_S
from ...engine.simulation.hand import Manner, trace
from ...engine.workspace.events import Choose, Force, Gaze, Key, Pen, Phase, Tick, Touch
from ...engine.workspace.events.palms import PEN_NEAR_S
from ...engine.workspace.events.shortcuts import ACTIONS, normalised
from ...engine.workspace.script.fields import quoted
from .mistakes import check_uncovered
from .session import Session

SAMPLE_S = 1 / 120
APPROACH_S = 0.4
"""The pause before a stroke, tap or choice, as the hand gets there."""
STROKE_S = 0.6
PACES = (0.8, 1.3)
"""The middle half of recorded drags take between these multiples of their median duration."""

Place = Point | str
"""A point in window pixels, the name of an object or product, or "selection"."""


class Driver(Session):
    """A simulated user who sends pen, gaze and key events to a workspace, as the window does.

    With a `seed`, strokes vary as people's do, and repeatably. `device` is what makes them: "pen",
    "mouse" or "finger". The other keywords are the fields of a script's header, such as `page` and
    `objects`. Beyond those, `model` and `catalog` may be paths, and `predictor` any object with a
    `predict(stroke)`. A mistake in a test raises `InputError`, which names the cause.
    """

    def __init__(
        self, *, seed: int | None = None, device: Device | None = None, **header: Any
    ) -> None:
        _check_choice("device", device, Device)
        self._rng = None if seed is None else np.random.default_rng(seed)
        self._device = device
        self._eyes: Point | None = None
        self._next_gaze_s = math.inf
        super().__init__(**header)

    def wait(self, seconds: float) -> Driver:
        """Lets `seconds` pass, with the pen and the eyes where they are."""
        self._pass(seconds)
        if seconds >= PICK_UP_S and self._touching and self.workspace.gesture:
            # A held pen must keep reporting, or the hold would look like a gap in the samples.
            self._send_pen("move", (self._pen.x, self._pen.y))
        return self.send(Tick(self.now))

    def look(self, place: Place | None, seconds: float = 0) -> Driver:
        """Rests the eyes on `place` from now on, and waits `seconds`. None means no gaze."""
        self._eyes = None if place is None else self._point(place, anywhere=True)
        self._next_gaze_s = self.now
        return self.wait(seconds)

    def down(
        self,
        place: Place,
        force: Force | None = None,
        *,
        pressure: float | None = None,
        eraser: bool = False,
        device: Device | None = None,
    ) -> Driver:
        """Puts the pen down at `place`.

        `force` is "command" for the barrel button, or "ink" for the modifier key. `pressure` is
        from 0 to 1, `eraser` turns the pen round, and `device` replaces the driver's own.
        """
        _check_choice("force", force, Force)
        _check_choice("device", device, Device)
        if pressure is not None and not 0 <= pressure <= 1:
            raise InputError("pressure must be from 0 to 1")
        device = device or self._device
        x, y = self._landing(place)
        return self.send(Pen(self.now, "down", x, y, force, pressure, device, eraser))

    def move(self, place: Place, seconds: float = SAMPLE_S, manner: Manner = "aimed") -> Driver:
        """Moves the pen, which must be down, to `place` in `seconds` and in this `manner`."""
        self._check_touching("move")
        _check_choice("manner", manner, Manner)
        return self._travel([(self._pen.x, self._pen.y), self._point(place)], seconds, manner)

    def up(self) -> Driver:
        """Lifts the pen, which must be down."""
        self._check_touching("up")
        return self._send_pen("up", (self._pen.x, self._pen.y))

    def hover(self, place: Place, seconds: float = 0) -> Driver:
        """Holds the pen in the air at `place`, and waits `seconds`."""
        hovering = Pen(self.now, "hover", *self._point(place), device=self._device or "pen")
        return self.send(hovering).wait(seconds)

    def tap(self, place: Place) -> Driver:
        """Taps at `place`, after a short pause."""
        return self.wait(APPROACH_S).down(place).wait(0.08).up()

    def double_tap(self, place: Place) -> Driver:
        """Taps twice at `place`, after a short pause."""
        point = self._landing(place)
        return self.tap(point).wait(0.1).down(point).wait(0.08).up()

    def stroke(
        self,
        *places: Place,
        seconds: float | None = None,
        manner: Manner | None = None,
        force: Force | None = None,
        pressure: float | None = None,
        eraser: bool = False,
        device: Device | None = None,
    ) -> Driver:
        """Makes one stroke through `places`, after a short pause.

        `manner` is "aimed", as a hand drags, or "steered", as it draws. By default a stroke between
        two places is aimed, and a longer one steered. It takes `seconds`, or else about 0.6.
        `force`, `pressure`, `eraser` and `device` are as for `down`.
        """
        _check_choice("manner", manner, Manner)
        points = self._path(places)
        if seconds is None:
            seconds = STROKE_S * (self._rng.uniform(*PACES) if self._rng else 1)
        self.wait(APPROACH_S)
        self.down(points[0], force, pressure=pressure, eraser=eraser, device=device)
        return self._travel(points, seconds, manner or _usual_manner(points)).up()

    def touch(
        self, *paths: Sequence[Place], seconds: float = STROKE_S, flick: bool = False
    ) -> Driver:
        """Lands a finger for each of `paths`, moves them through their places, and lifts them.

        It takes `seconds`. With `flick` they keep a steady speed, and so lift on the move.
        """
        fingers = [self._path(places) for places in paths]
        self.wait(PEN_NEAR_S + APPROACH_S)
        self.send(*(Touch(self.now, "down", id, *path[0]) for id, path in enumerate(fingers)))
        steps = [
            self._steps(each, seconds, None if flick else _usual_manner(each)) for each in fingers
        ]
        for points in zip(*steps, strict=True):
            self._pass(seconds / len(steps[0]))
            self.send(*(Touch(self.now, "move", id, *point) for id, point in enumerate(points)))
        return self.send(*(Touch(self.now, "up", id, *path[-1]) for id, path in enumerate(fingers)))

    def choose(self, intent: str) -> Driver:
        """Taps the latest chip that offers the reading `intent`, even if a later row hides it."""
        offers = self.wait(APPROACH_S).workspace.outcomes.offers
        if not any(intent in row.intents for row in offers):
            raise InputError(f"no chip offers {intent!r}; on offer: {self.chips}")
        return self.send(Choose(self.now, Intent(intent)))

    def key(self, name: str) -> Driver:
        """Presses the key of this `name`, such as "ctrl+z", in the open dialog or on the page."""
        key = normalised(name)
        stepping = self.workspace.finding.search and key in ("f3", "shift+f3")
        if self._in_dialog or stepping or key == "ctrl+f":
            self._synchronised_stack().handle(Key(self.now, key))
            return self
        if key not in ACTIONS:
            raise InputError(f"the key {name!r} does nothing; these do: {quoted(ACTIONS)}")
        return self.send(Key(self.now, key))

    def type(self, text: str, at: Place | None = None) -> Driver:
        """Types `text` into the open dialog, or else at the end of the selected object's text.

        With `at`, or after a double tap on a picture, it is typed in place on the page.
        """
        tapped = not self._in_dialog and self.events[-1:] == [self._pen]
        if start := self._point(at) if at else tapped and self.workspace.typing_place:
            if self._in_dialog or self.workspace.page is not self.workspace.canvas:
                raise InputError("text is typed in place only on the canvas, with no dialog open")
            self._pane.start_typing(at=start)
            return self.type(text).key("escape")
        if not self._in_dialog:
            item = self.workspace.canvas.selected
            return self.do("write", text=(item.text if item else "") + text)
        stack = self._synchronised_stack()
        if not stack.panes[-1].takes_text:
            raise InputError("the open dialog takes no text")
        stack.tell(lambda pane: pane.typed(text))
        stack.handle(Tick(self.now))
        return self

    def undo(self) -> Driver:
        """Presses Ctrl+Z."""
        return self.key("ctrl+z")

    def redo(self) -> Driver:
        """Presses Ctrl+Shift+Z."""
        return self.key("ctrl+shift+z")

    def press(self, name: str) -> Driver:
        """Taps the button with this `name`, such as "Eraser"."""
        if not self._synchronised_stack().press(name):
            raise InputError(f"{name!r} is not available now")
        return self

    @property
    def _touching(self) -> bool:
        return self._pen.phase in ("down", "move")

    @property
    def _in_dialog(self) -> bool:
        return "_stack" in vars(self) and len(self._stack.panes) > 1

    def _check_touching(self, verb: str) -> None:
        if not self._touching:
            raise InputError(f"the pen is not down, so `{verb}` needs a `down` before it")

    def _point(self, place: Place, *, anywhere: bool = False) -> Point:
        x, y = self.rect(place).centre if isinstance(place, str) else place
        if max(abs(x), abs(y)) > MAX_COORDINATE_PX and not anywhere:
            raise InputError(f"a place must be within {MAX_COORDINATE_PX:,.0f} px of the window")
        return float(x), float(y)

    def _landing(self, place: Place) -> Point:
        point = self._point(place)
        if isinstance(place, str):
            check_uncovered(self.workspace, place, point)
        return point

    def _path(self, places: Sequence[Place]) -> list[Point]:
        if not places:
            raise InputError("a stroke or a finger needs at least one place")
        return [self._landing(places[0]), *map(self._point, places[1:])]

    def _pass(self, seconds: float) -> None:
        _check_duration(seconds)
        end_s = self.now + seconds
        while self._next_gaze_s < end_s:
            self.send(Gaze(self._next_gaze_s, self._eyes))
            self._next_gaze_s += SAMPLE_S
        self.now = end_s

    def _send_pen(self, phase: Phase, at: Point) -> Driver:
        x, y = at
        return self.send(structs.replace(self._pen, t=self.now, phase=phase, x=x, y=y, force=None))

    def _travel(self, points: Sequence[Point], seconds: float, manner: Manner) -> Driver:
        steps = self._steps(points, seconds, manner)
        for point in steps:
            self._pass(seconds / len(steps))
            self._send_pen("move", point)
        return self

    def _steps(self, points: Sequence[Point], seconds: float, manner: Manner | None) -> list[Point]:
        """The pen's position at each sample but the first. With no manner, speed is constant."""
        _check_duration(seconds)
        count = max(round(seconds / SAMPLE_S), 1) + 1
        if manner is None:
            places = evenly_spaced(np.array(points) @ (1, 1j), count)
        else:
            places = trace(points, manner, count, self._rng)
        return [*((place.real, place.imag) for place in places[1:-1].tolist()), points[-1]]


def _usual_manner(points: Sequence[Point]) -> Manner:
    return "aimed" if len(points) <= 2 else "steered"


def _check_choice(name: str, value: str | None, choices: object) -> None:
    if value not in (None, *get_args(choices)):
        raise InputError(f"{name} must be one of {quoted(get_args(choices))}")


def _check_duration(seconds: float) -> None:
    if not 0 <= seconds < math.inf:
        raise InputError(f"time only goes forward, so it cannot pass by {seconds} s")
