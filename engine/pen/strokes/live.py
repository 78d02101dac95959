"""A stroke that is being made, and what it seems to mean so far."""

import math
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...numeric.geometry import Rect
from ...numeric.paths import length_of, positions
from ...numeric.samples import SampleBuffer, Samples, between
from ...screen import Screen
from ..commands import COMMANDS, PATH_COMMANDS, TASKS, Intent, implied_command
from ..commands.base import Hit, Pull
from ..prediction.decision import decide
from ..prediction.retries import repeated
from ..prediction.stroke import (
    Device,
    PastStroke,
    Predictor,
    Probabilities,
    Rejected,
    Stroke,
    certainly,
)
from . import holds, taps
from .contact import Contact
from .shapes import Shape, nearest_shape
from .target import Force, Target

SILENT_S = 0.05
"""The time without samples after which a pen counts as held still."""
CHECK_S = 0.1
"""The length of the rest that ends a drag. Any longer rest is not shown to the predictor."""
CERTAIN = 0.9
"""The probability from which a command is certain, and so survives a closing hold."""
REFUSED_SHARE = 0.25
"""The most probability of a command that was just undone, for a stroke that repeats it."""
ROOM_SLOPE = 2.0
"""The least slope of a pull that makes room."""
PAGE_SCROLL_MM = 25.0
PAGE_SCROLL_SLOPE = 2.0
PAGE_SCROLL_DIRECTNESS = 0.75


class Estimate(NamedTuple):
    """What a stroke would mean if it ended now."""

    p: Probabilities
    pull: Pull
    predicted: bool = False
    """Whether `p` came from the predictor, rather than from a rule."""
    picked_up: bool = False
    shape: Shape | None = None
    doubt: Probabilities | None = None
    """What the predictor said, where a rule overrode it."""
    dropped: bool = False
    """Whether the stroke ends in a drop zone, which makes it a drag for certain."""


class Circumstances(NamedTuple):
    """The settings and context of a stroke, which are fixed when the pen comes down."""

    target: Target
    force: Force | None
    device: Device | None
    screen: Screen
    recent: tuple[PastStroke, ...]
    predictor: Predictor
    eagerness: float
    holds: bool
    chips: bool
    rejected: tuple[Rejected, ...] = ()


class LiveStroke:
    """A stroke under way, with the gaze that arrives meanwhile. Its queries change nothing."""

    def __init__(self, contact: Contact, lead_in: Samples, given: Circumstances) -> None:
        self.contact = contact
        self.gaze = SampleBuffer(lead_in)
        self.given = given
        self.hit = given.target.hit(contact.start, given.screen.px_per_mm)
        self._px_per_mm = given.screen.px_per_mm
        self._layout = given.target.layout()
        self._gaze_arrived = [len(lead_in)]
        self._arrivals: dict[tuple[int, int], tuple[Probabilities, Shape | None]] = {}
        self._writing = taps.current_writing(given.recent, contact.start_s) is not None
        self._figure = holds.may_continue_figure(
            given.recent, contact.start_s, contact.start, self._px_per_mm
        )
        self.pick_up_s = holds.PICK_UP_WHILE_WRITING_S if self._writing else holds.PICK_UP_S

    @property
    def force(self) -> Force | None:
        given, hit = self.given, self.hit
        force = given.force or ("command" if given.target.handle else None)
        commandable = hit.target is not None or any(hit.scroll_room_px)
        return force if force != "command" or commandable else "ink"

    @property
    def could_be_tap(self) -> bool:
        contact = self.contact
        long = contact.end_s - contact.start_s >= self.pick_up_s
        return contact.reach_px <= (holds.STILL_MM if long else taps.TAP_MM) * self._px_per_mm

    def extend(self, t: float, point: tuple[float, float], pressure: float | None) -> None:
        if self.contact.extend(t, point, pressure):
            self._gaze_arrived.append(len(self.gaze))

    def whole(self) -> Stroke:
        """The finished stroke, with copies of its samples."""
        return self._stroke(self.contact.pen.samples.copy(), self.gaze.samples.copy(), True)

    def so_far(self, now: float) -> Stroke:
        """The stroke up to `now`, with a sample added for a pen that is resting and silent."""
        contact, pen = self.contact, self.contact.pen.samples
        if now - contact.end_s > SILENT_S:
            pen = np.vstack([pen, (now, *contact.end)])
        return self._stroke(pen, self.gaze.samples, False)

    def until(self, t: float) -> Stroke:
        """The stroke as it stood at this time, with only the gaze that had arrived by then."""
        pen = self.contact.pen.samples
        count = bisect_right(pen[:, 0], t)
        gaze = self.gaze.samples[: self._gaze_arrived[count - 1]]
        return self._stroke(pen[:count], between(gaze, -math.inf, t), False)

    def estimate(self, stroke: Stroke) -> Estimate:
        """What a stroke would mean if it ended now.

        Forced meanings and holds come first, then the page's rules, and only then the predictor.
        """
        pull = stroke.pull
        if self.force == "command":
            sure = Intent.DRAW if self.could_be_tap else implied_command(pull)
            return Estimate(certainly(sure), pull)
        if self.force is None:
            if self._dropped(stroke):
                return Estimate(certainly(Intent.DRAG), pull, dropped=True)
            if held := self._after_pick_up(stroke, pull):
                return held
            if self._scrolls_page(stroke) and not _refused(stroke, Intent.SCROLL):
                return Estimate(certainly(Intent.SCROLL), pull)
        elif (snap := self.given.target.snap) and (shape := snap(stroke.pen)):
            return Estimate(certainly(Intent.DRAW), pull, shape=shape)
        return self._after_rest(stroke, pull) or Estimate(self._predict(stroke), pull, self._asks)

    @property
    def _asks(self) -> bool:
        return self.force is None and not self.could_be_tap

    def _predict(self, stroke: Stroke) -> Probabilities:
        """The probabilities: path commands take their shares, and the predictor shares the rest."""
        p = certainly(Intent.DRAW)
        if not self._asks:
            return p
        if len(stroke.possible) > 1:
            p = dict.fromkeys(TASKS, 0.0) | self.given.predictor.predict(stroke)
        pull = stroke.pull
        for intent, command in PATH_COMMANDS.items():
            if pull.contents and (share := command.probability(pull, pull.contents)):
                if _refused(stroke, intent):
                    share = min(share, REFUSED_SHARE)
                p = {other: (1 - share) * rest for other, rest in p.items()} | {intent: share}
        return p

    def _dropped(self, stroke: Stroke) -> bool:
        end, zones = (stroke.pen[-1, 1], stroke.pen[-1, 2]), self.given.target.drop_zones
        return self.hit.target is not None and any(Rect(*zone).contains(end) for zone in zones)

    def _scrolls_page(self, stroke: Stroke) -> bool:
        dx, dy = map(abs, stroke.shift)
        return (
            self.given.target.on_page
            and dy >= max(PAGE_SCROLL_MM * self._px_per_mm, PAGE_SCROLL_SLOPE * dx)
            and dy >= PAGE_SCROLL_DIRECTNESS * length_of(positions(stroke.pen)[::2])
        )

    def _after_pick_up(self, stroke: Stroke, pull: Pull) -> Estimate | None:
        if not (self.given.holds and (self.hit.target or pull.contents)):
            return None
        if not (held := holds.held_samples(stroke.pen, self._px_per_mm, self.pick_up_s)):
            return None
        if (taken := self._taken) is None:
            return None
        dx, dy = map(abs, pull.shift)
        if taken.headroom_px is not None and dy < ROOM_SLOPE * (dx - self._px_per_mm):
            return None
        pull = pull._replace(hit=taken)
        command = certainly(implied_command(pull))
        writes = self._writes_after_all(stroke, held) or self._annotates(stroke, taken)
        if writes or self._pauses_again(stroke):
            return Estimate(certainly(Intent.DRAW), pull, doubt=command)
        return Estimate(command, pull, picked_up=True)

    @cached_property
    def _taken(self) -> Hit | None:
        """What a hold picks up: the ink under the pen, an object, or all that is below a gap."""
        contents, start, hit = self._layout.contents, self.contact.start, self.hit
        # Someone who has just drawn here, and pauses on a line, is about to draw from it.
        if contents and (ink := contents.held_at(start, figures=not self._figure)):
            return ink
        if hit.target is not None:
            # A held object is dragged and never scrolled, so its scroll room is left out.
            return Hit(hit.target, hit.anchor)
        return contents.room_at(start) if contents else None

    def _writes_after_all(self, stroke: Stroke, held: int) -> bool:
        """Whether a stroke that began with a rest is writing after a pause, and no pick-up.

        The more recent the earlier ink, the less evidence that takes.
        """
        pen, px_per_mm = stroke.pen, self._px_per_mm
        if stroke.finished and self._writing:
            if math.hypot(*stroke.shift) < holds.SMALLEST_PULL_MM * px_per_mm:
                return True
        elif stroke.finished and self._figure:
            long = holds.held_samples(pen, px_per_mm, holds.PICK_UP_WHILE_WRITING_S)
            if not (long or holds.plainly_a_pull(pen, held, px_per_mm)):
                return True
        return holds.plainly_writing(pen, held, px_per_mm)

    def _annotates(self, stroke: Stroke, taken: Hit) -> bool:
        """Whether a pause on a document led to a letter, which is likelier there than a nudge."""
        if not (stroke.finished and self._layout.text_lines) or taken.subject or self.hit.selected:
            return False
        small = math.hypot(*stroke.shift) < holds.SMALL_LETTER_MM * self._px_per_mm
        return small and not holds.held_samples(stroke.pen, self._px_per_mm, holds.INSISTING_S)

    def _pauses_again(self, stroke: Stroke) -> bool:
        """Whether the stroke repeats an undone pick-up, with a hold shorter than `INSISTING_S`."""
        first, px_per_mm = repeated(stroke), self._px_per_mm
        if first is None or first.meaning is Intent.DRAW or self.given.target.selected:
            return False
        paused = holds.held_samples(first.stroke.pen, px_per_mm, holds.PICK_UP_S)
        return bool(paused) and not holds.held_samples(stroke.pen, px_per_mm, holds.INSISTING_S)

    def _after_rest(self, stroke: Stroke, pull: Pull) -> Estimate | None:
        """The estimate after a closing hold, which confirms a certain command or tidies ink."""
        pen, px_per_mm = stroke.pen, self._px_per_mm
        if not self.given.holds or (arrived := holds.arrival(pen, px_per_mm)) is None:
            return None
        p, shape = self._on_arrival(pen, arrived)
        best = decide(p, self.given.eagerness).intent
        if best in COMMANDS and 1 - p[Intent.DRAW] >= CERTAIN:
            return Estimate(p, pull, predicted=True)
        return Estimate(certainly(Intent.DRAW), pull, self._asks, shape=shape, doubt=p)

    def _on_arrival(self, pen: Samples, arrived: int) -> tuple[Probabilities, Shape | None]:
        """The probabilities and the shape as of the moment when the pen came to rest, cached."""
        stroke = self.until(pen[arrived, 0] + CHECK_S)
        if (key := (arrived, len(stroke.pen))) not in self._arrivals:
            shape = nearest_shape(pen[: arrived + 1], self._px_per_mm)
            self._arrivals[key] = self._predict(stroke), shape
        return self._arrivals[key]

    def _stroke(self, pen: Samples, gaze: Samples, finished: bool) -> Stroke:
        given = self.given
        return Stroke(
            pen,
            gaze,
            self.hit,
            given.screen,
            given.recent,
            finished,
            given.device,
            self._layout,
            given.rejected,
        )


def _refused(stroke: Stroke, command: Intent) -> bool:
    """Whether the stroke repeats one that ran this command and was undone."""
    rejected = repeated(stroke)
    return rejected is not None and rejected.meaning is command
