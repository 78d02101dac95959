"""What fingers do: one drags, scrolls or pans, two pan and pinch, and a tap of two undoes."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from ..document.history import UndoStep
from ..numeric.geometry import Point
from ..pen.commands import Intent
from ..pen.strokes.contact import Contact
from ..pen.strokes.target import Force
from .events import Pen, Phase, Touch
from .events.actions import Action, Edit, PageName, Show
from .events.palms import PalmFilter
from .gestures.base import PenTracker
from .glide import Glide, flick_px_per_s
from .outcomes import Outcomes
from .page import Page
from .state import WorkspaceState

SLOP_MM = 2.5
"""The furthest that a finger strays in a tap."""
TAP_S = 0.35
SECOND_FINGER_S = 0.4
"""The time in which a second finger cancels what the first has drawn, to start a pinch."""
PALM_S = 2.0
PALM_MM = 25.0
"""The duration and distance beyond which a touch is kept, even if a pen then comes."""

BRUSH_S = 0.35
"""The time before the pen comes near in which a short touch is the hand brushing the screen."""
BOUNCE_S = 0.7
"""The time before the pen comes near in which earlier touches are undone with such a brush."""

Role = Literal["undecided", "pen", "scroll", "pan", "pinch", "spent"]


class Surroundings(NamedTuple):
    """The parts of a workspace that fingers act on."""

    state: WorkspaceState
    page: Callable[[], Page]
    pen: PenTracker
    outcomes: Outcomes
    do: Callable[[Action], object]


class _Brush(NamedTuple):
    """A short touch, which may turn out to have been a palm's."""

    start_s: float
    lifted_s: float
    revert: Callable[[], object]


class Fingers:
    """Follows the touches, from the first finger down until the last has lifted."""

    def __init__(self, around: Surroundings) -> None:
        self.glide: Glide | None = None
        self._around = around
        self._palms = PalmFilter()
        self._contacts: dict[int, Contact] = {}
        self._role: Role = "spent"
        self._panned = 0, 0
        self._restore: Callable[[], None] = lambda: None
        self._pinch_start: tuple[list[Point], Callable[[], None]] = [], self._restore
        self._scrolling = object()
        self._step_before: UndoStep | None = None
        self._brushes: list[_Brush] = []
        """The latest short touches, oldest first."""

    @property
    def holds_pen(self) -> bool:
        """Whether a finger is making the workspace's gesture, which a mouse must not cut short."""
        return self._role == "pen"

    def sense(self, pen: Pen) -> None:
        """Takes a pen sample. Touches that are down or have just lifted are undone as a palm's."""
        if self._palms.sense(pen):
            self._take_back(pen.t)
            self._prolong_brush(pen.t)
        lands = pen.phase == "down" and pen.device != "mouse"
        nears = pen.phase == "hover" and pen.device == "pen" and not self._legacy
        if lands or nears:
            self._revert_brushes(pen.t)
        if pen.phase == "down":
            self.stop()

    def handle(self, event: Touch) -> None:
        if (touch := self._palms.admit(event)) is None:
            return
        if touch.phase == "down":
            self._land(touch)
        elif touch.phase == "cancel":
            self._take_back(touch.t)
            if self._prolong_brush(touch.t):
                self._revert_brushes(touch.t)
        elif self._role != "spent":
            self._move(touch)
            if touch.phase == "up":
                self._lift(touch)
        elif touch.phase == "up":
            self._prolong_brush(touch.t)

    def advance(self, now: float) -> None:
        if self.glide is not None and not self.glide.advance(now):
            self.glide = None

    def stop(self) -> None:
        """Stops any glide, and ignores the fingers that are down until they lift."""
        self.glide, self._role, self._brushes = None, "spent", []

    @property
    def _px_per_mm(self) -> float:
        return self._around.state.screen.px_per_mm

    @property
    def _legacy(self) -> bool:
        """Whether this is a recording of a release that took back only the last touch, in part."""
        return self._around.state.history.document.legacy

    @property
    def _first(self) -> Contact:
        return next(iter(self._contacts.values()))

    def _land(self, touch: Touch) -> None:
        state, page, pen = self._around[:3]
        contact = Contact(touch.t, (touch.x, touch.y))
        if len(self._palms.fingers) == 1:
            pen.interrupt()
            self._step_before = state.history.latest
            self._brushes = [each for each in self._brushes if touch.t - each.lifted_s <= BOUNCE_S]
            self.glide, self._contacts, self._panned = None, {touch.id: contact}, (0, 0)
            self._role, self._restore = "undecided", page().bookmark()
            self._scrolling = object()
            no_pen = state.finger == "auto" and not self._palms.pen_seen
            if state.finger == "draw" or (no_pen and not page().has_pages_at(contact.start)):
                self._role = "pen"
                self._as_pen("down", touch.t, contact.start)
        elif len(self._palms.fingers) > 2:
            self._take_back(touch.t)
        elif self._role != "spent" and len(self._contacts) == 1:
            first = self._first
            young = touch.t - first.start_s <= SECOND_FINGER_S
            if young or first.reach_px <= SLOP_MM * self._px_per_mm:
                pen.discard()
            elif self._role == "pen":
                return
            self._contacts[touch.id] = contact
            self._role = "pinch"
            self._pinch_start = [first.end, contact.start], page().bookmark()

    def _move(self, touch: Touch) -> None:
        if (contact := self._contacts.get(touch.id)) is None:
            return
        contact.extend(touch.t, (touch.x, touch.y))
        if self._role == "undecided" and self._moved:
            self._decide(contact)
        if self._role == "pen":
            self._as_pen("move", touch.t, contact.end)
        elif self._role == "pinch":
            self._pinch()
        elif self._role != "undecided":
            self._slide(self._role, *self._shift_to(contact.end, contact.start))

    def _slide(self, role: Role, dx: int, dy: int) -> None:
        if role == "scroll":
            self._around.page().wheel(self._first.start, 0, dy, self._scrolling)
        else:
            self._around.page().pan(dx, dy)

    @property
    def _moved(self) -> bool:
        return any(each.reach_px > SLOP_MM * self._px_per_mm for each in self._contacts.values())

    def _decide(self, contact: Contact) -> None:
        target = self._around.page().target(contact.start)
        (x, y), (start_x, start_y) = contact.end, contact.start
        scrolls = any(target.scroll_room_px) or target.on_page
        fixed = target.rect is None or target.pinned
        upright = abs(y - start_y) > abs(x - start_x)
        if self._around.page().has_handle_at(contact.start):
            self._role = "pen"
        elif self._around.page().has_pages_at(contact.start):
            self._role = "scroll" if target.rect and scrolls and upright else "pan"
        elif scrolls and (fixed or upright):
            self._role = "scroll"
        else:
            self._role = "pan" if fixed else "pen"
        if self._role == "pen":
            self._as_pen("down", contact.start_s, contact.start, "command")
        else:
            self._around.outcomes.settle()

    def _pinch(self) -> None:
        """Pans and zooms from the pinch's start, so that rounding errors do not add up."""
        if not self._moved:
            return
        self._around.outcomes.settle()
        (begun, restore), now = self._pinch_start, [each.end for each in self._contacts.values()]
        restore()
        page, (x, y), (start_x, start_y) = self._around.page(), _middle(now), _middle(begun)
        page.pan(x - start_x, y - start_y)
        spread, change = math.dist(*begun), abs(math.dist(*now) - math.dist(*begun))
        if min(spread, math.dist(*now), change) > SLOP_MM * self._px_per_mm:
            page.zoom(math.dist(*now) / spread, (x, y))

    def _lift(self, touch: Touch) -> None:
        if (contact := self._contacts.get(touch.id)) is None:
            return
        role, self._role = self._role, "spent"
        around, brushes, contacts = self._around, self._brushes, [*self._contacts.values()]
        revert: Callable[[], object] | None = None
        if role == "pen":
            self._as_pen("up", touch.t, contact.end)
        elif role == "undecided":
            revert = self._tap(contact)
        elif role == "pinch" and not self._moved and touch.t - self._first.start_s <= TAP_S:
            if around.state.history.can_undo or around.outcomes.predicted_scroll:
                revert = partial(self._redo, around.state.page)
                around.do(Edit("undo"))
        elif role != "pinch" and (speed := flick_px_per_s(contact.pen.samples, self._px_per_mm)):
            self.glide = Glide(touch.t, speed, partial(self._slide, role))
        if self._legacy:
            brushes, contacts = [], [contact]
            if role != "pinch" or revert is None:
                revert = around.pen.discard if role == "pen" else self._put_back
        elif revert is None:
            step = around.state.history.latest
            revert = partial(
                self._rewind, None if step is self._step_before else step, self._restore
            )
        short = all(each.reach_px <= PALM_MM * self._px_per_mm for each in contacts)
        self._brushes = [*brushes, _Brush(self._first.start_s, touch.t, revert)] if short else []

    def _prolong_brush(self, now: float) -> bool:
        """Notes that a short touch's other contact stayed down until now, if there was one."""
        latest = self._brushes and self._brushes[-1].start_s == self._first.start_s
        if not latest or self._legacy:
            return False
        self._brushes[-1] = self._brushes[-1]._replace(lifted_s=now)
        return True

    def _revert_brushes(self, now: float) -> None:
        brushes, self._brushes = self._brushes, []
        if brushes and now - brushes[-1].lifted_s <= BRUSH_S:
            self.glide = None
            for brush in reversed(brushes):
                if now - brush.lifted_s <= BOUNCE_S:
                    brush.revert()

    def _rewind(self, step: UndoStep | None, restore: Callable[[], None]) -> None:
        """Takes back a touch's gesture, or else the `step` that it made, and restores the view."""
        history = self._around.state.history
        self._around.pen.discard()
        if step is not None and step is history.latest:
            self._around.outcomes.settle()
            history.retract(step)
        restore()

    def _redo(self, page: PageName) -> None:
        self._around.do(Edit("redo"))
        if self._around.state.page != page:
            self._around.do(Show(page))

    def _tap(self, contact: Contact) -> Callable[[], object] | None:
        """Acts on a tap. If it was on a chip, returns the way back to the earlier reading."""
        page, outcomes = self._around.page(), self._around.outcomes
        if contact.end_s - contact.start_s > 2 * TAP_S:
            return None
        if chip := outcomes.chip_tapped_by(contact):
            before = outcomes.reader.readings[chip[1].number].meaning
            outcomes.choose(*chip)
            if isinstance(before, Intent):
                return partial(outcomes.choose, before)
            return partial(self._around.do, Edit("undo"))
        if outcomes.on_link(contact.start):
            outcomes.settle()
        elif not page.target(contact.start).can_be_tapped(contact.start):
            page.pick(None)
        else:
            self._as_pen("down", contact.start_s, contact.start, "command")
            self._as_pen("up", contact.end_s, contact.start)
        return None

    def _take_back(self, now: float) -> None:
        role, self._role = self._role, "spent"
        if role == "pen":
            self._around.pen.discard()
        elif role != "spent" and self._moved:
            far = self._first.reach_px > PALM_MM * self._px_per_mm
            if not (far and now - self._first.start_s > PALM_S):
                self._put_back()

    def _put_back(self) -> None:
        self._around.state.history.retract_gesture(self._scrolling)
        self._restore()

    def _shift_to(self, point: Point, start: Point) -> tuple[int, int]:
        """The whole pixels that are still to be moved by."""
        panned, last = (round(point[0] - start[0]), round(point[1] - start[1])), self._panned
        self._panned = panned
        return panned[0] - last[0], panned[1] - last[1]

    def _as_pen(self, phase: Phase, t: float, at: Point, force: Force | None = None) -> None:
        self._around.pen.handle(Pen(t, phase, *at, force, device="finger"), self._px_per_mm)


def _middle(points: list[Point]) -> Point:
    (x, y), (other_x, other_y) = points
    return (x + other_x) / 2, (y + other_y) / 2
