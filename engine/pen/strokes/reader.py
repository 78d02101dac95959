"""The stroke reader: samples of pen and gaze go in, and readings come out."""

import math
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any, Literal, get_args

from ...eyes.gaze.cleaning import clean_point
from ...files.models import Parts
from ...files.shipped import load_parts
from ...numeric.geometry import Point
from ...numeric.samples import SampleBuffer, between
from ...screen import Screen
from ..commands import TASKS, Intent
from ..prediction.decision import DEFAULT_EAGERNESS
from ..prediction.default import DefaultPredictor
from ..prediction.profile import Profile
from ..prediction.retries import repeated
from ..prediction.stroke import (
    GAZE_LEAD_IN_S,
    Device,
    Predictor,
    Probabilities,
    certainly,
)
from . import holds, taps
from .contact import Contact
from .judgement import Judgement
from .judging import following, judged
from .learner import Learner
from .live import Circumstances, Estimate, LiveStroke
from .memory import Memory
from .reading import Reading
from .target import Force, Target

GAZE_KEPT_S = 4.0


class StrokeReader:
    """Reads each stroke as ink, a tap or a command, for a canvas in any toolkit.

    Give it the pen's samples, and the eyes' if you have them. It draws nothing and has no clock.
    Times are seconds, and points are pixels from the window's top left.

    >>> reader = StrokeReader(px_per_mm=3.8)
    >>> reader.down(0.0, (100, 100))
    >>> reader.up(0.5, (300, 100)).outcome == "draw"
    True

    `model` is the path of a file that `gazepen train` wrote. `predictor` is "default", "paper", or
    any object with a `predict(stroke)` that gives each intent's probability. `eagerness` goes from
    0, cautious, to 1. With `learn`, corrections fit the default predictor to the writer. Without
    `holds`, keeping the pen still neither picks an object up nor tidies a shape.

    `px_per_mm` is the display's density, `window` its size in pixels, and `distance_mm` its
    distance from the eyes. `profile` is what an earlier reader learned of the writer.
    """

    def __init__(
        self,
        px_per_mm: float = Screen.px_per_mm,
        *,
        window: tuple[int, int] = (Screen.width_px, Screen.height_px),
        distance_mm: float = Screen.distance_mm,
        model: str | PathLike[str] | Parts | None = None,
        predictor: Literal["default", "paper"] | Predictor = "default",
        eagerness: float = DEFAULT_EAGERNESS,
        profile: Profile | None = None,
        learn: bool = False,
        holds: bool = True,
    ) -> None:
        if not (0 < px_per_mm < math.inf and 0 <= eagerness <= 1):
            raise ValueError("px_per_mm must be above 0, and eagerness from 0 to 1")
        parts = model if isinstance(model, Mapping) else load_parts(model)
        self.screen = Screen(*window, px_per_mm, distance_mm)
        self.eagerness = eagerness
        self.holds = holds
        self.chips = True
        """Whether a reading offers other intents as chips."""
        self.learner = Learner(DefaultPredictor.from_arrays(parts["intent"]), profile or Profile())
        self.predictor = self._chosen(predictor, parts)
        self.readings: list[Reading] = []
        """Every reading so far, each as it stands after any correction."""
        self.gaze = SampleBuffer()
        """The last few seconds of gaze, with NaN where the eyes were lost."""
        self.live: LiveStroke | None = None
        """The stroke that is being made."""
        self._learns = learn and self.predictor is self.learner
        self._memory = Memory()
        self._forgotten = 0
        self._lifted: LiveStroke | None = None
        self._now = self._trim_s = -math.inf

    @property
    def profile(self) -> Profile:
        """What has been learned of the writer, to give to another reader."""
        return self.learner.profile

    def look(self, t: float, point: Point | None) -> None:
        """Takes the `point` at which the eyes look at time `t`, or None when they are lost."""
        x, y = clean_point(point, self.screen.rect) or (math.nan, math.nan)
        self.gaze.append(t, x, y)
        if self.live is not None:
            self.live.gaze.append(t, x, y)
        if t > self._now:
            self._now = t
        if t > self._trim_s:
            self._trim_s = t + GAZE_KEPT_S
            self.gaze.forget_before(t - GAZE_KEPT_S)

    def down(
        self,
        t: float,
        point: Point,
        target: Target | None = None,
        *,
        force: Force | None = None,
        pressure: float | None = None,
        device: Device | None = None,
    ) -> Reading | None:
        """Starts a stroke at time `t` and `point`, on a `target` or with None on empty canvas.

        `force` is "command" or "ink", `pressure` from 0 to 1, and `device` "pen", "mouse" or
        "finger".

        If the last lift turns out to have been a bounce, that stroke goes on. Its reading is then
        withdrawn and returned, for the caller to take back. A stroke that never lifted is kept in
        `readings` as ink.
        """
        if force not in (None, *get_args(Force)):
            raise ValueError(f'force is "command", "ink" or None, not {force!r}')
        point, last = _checked(t, point, pressure), self.live or self._lifted
        if last is not None and last.contact.continued_by(t, point, self.screen.px_per_mm):
            withdrawn = self._withdraw() if last is self._lifted else None
            self.live, self._lifted = last, None
            self.move(t, point, pressure)
            return withdrawn
        self.cancel()
        self._now = max(self._now, t)
        target = target or Target()
        given = Circumstances(
            target,
            force,
            device,
            self.screen,
            self._memory.recent,
            self.predictor,
            self.eagerness,
            self.holds,
            self.chips,
            self._memory.rejected(t, target.name),
        )
        lead_in = between(self.gaze.samples, t - GAZE_LEAD_IN_S, math.inf)
        self.live = LiveStroke(Contact(t, point, pressure), lead_in, given)
        return None

    def move(self, t: float, point: Point, pressure: float | None = None) -> None:
        """Extends the stroke to `point` at time `t`, with any `pressure`, if the pen is down."""
        if self.live is not None:
            self.live.extend(t, _checked(t, point, pressure), pressure)
            self._now = max(self._now, t)

    def preview(self, t: float | None = None) -> Probabilities:
        """Each intent's probability for the stroke so far, as of time `t`.

        Give `t` if you can, since a pen at rest sends no samples.
        """
        estimate = self.estimate(t)
        return estimate.p if estimate else certainly(Intent.DRAW)

    def estimate(self, t: float | None = None) -> Estimate | None:
        """The preview at time `t`, with all that an overlay needs. None while the pen is up."""
        live = self.live
        return live.estimate(live.so_far(self._now if t is None else t)) if live else None

    def up(
        self,
        t: float,
        point: Point,
        pressure: float | None = None,
        judgement: Judgement | None = None,
    ) -> Reading | None:
        """Ends the stroke at time `t` and `point`, and returns its reading.

        It returns None if the pen was not down. `pressure` is from 0 to 1. A `judgement` from a
        recording takes the place of the predictor's.
        """
        self.move(t, point, pressure)
        live, self.live = self.live, None
        if live is None:
            return None
        reading, self._lifted = self._read(live, judgement), live
        return reading

    def cancel(self) -> Reading | None:
        """Ends the stroke as ink, as when the window loses focus, and returns any reading."""
        live, self.live, self._lifted = self.live, None, None
        if live is None:
            return None
        live.given = live.given._replace(force="ink", holds=False)
        return self._read(live, None)

    def discard(self) -> None:
        """Drops the stroke that is under way, as when it turns out to be a palm's."""
        self.live = self._lifted = None

    def forget(self) -> None:
        """Forgets the earlier strokes as context. Call it when the canvas pans or zooms."""
        self._memory.forget_recent()
        self._forgotten, self._lifted = len(self.readings), None

    def correct(self, reading: Reading, intent: Intent | str) -> Reading:
        """Records that `reading` meant `intent`, as a chip says, and returns the new reading."""
        meant = Intent(intent)
        # On a stroke that is already ink, the chip for ink means "undo the tidying".
        untidied = meant is Intent.DRAW and self.readings[reading.number].meaning is Intent.DRAW
        self._teach(reading, None if untidied else meant)
        return self._revise(reading, corrected=meant, shape=None if untidied else reading.shape)

    def undo(self, t: float, reading: Reading) -> Reading:
        """Records that the user undid `reading` at time `t`, and returns the new reading.

        Nothing is learned from that, but a similar stroke that follows will mean the other thing.
        """
        before = self.readings[reading.number]
        undone = self._revise(before, corrected="undone")
        self._reject(t, before)
        return undone

    def erased(self, t: float, reading: Reading) -> None:
        """Records that the user erased the ink of `reading` at time `t`.

        A similar stroke that follows is read as a second try.
        """
        self._reject(t, self.readings[reading.number])

    def redo(self, reading: Reading, intent: Intent | str) -> Reading:
        """Records that the user redid `reading` as this `intent`. Returns the new reading."""
        corrected = None if intent == reading.outcome else Intent(intent)
        self._teach(reading, corrected)
        return self._revise(reading, corrected=corrected)

    def writing_at(self, t: float, *, missed: bool = False) -> bool:
        """Whether the latest strokes were ink, with no long pause before time `t`.

        With `missed`, ink that may have been meant as a command counts too.
        """
        recent = [past._replace(missed=False) if missed else past for past in self._memory.recent]
        return taps.current_writing(recent, t) is not None

    def _chosen(self, predictor: str | Predictor, parts: Parts) -> Predictor:
        if predictor == "paper":
            # This import loads numba, which the default predictor does not need.
            from ..prediction.paper import PaperPredictor

            return PaperPredictor.from_arrays(parts["paper"])
        if isinstance(predictor, str) and predictor != "default":
            raise ValueError(f'a predictor is "default", "paper" or an object, not {predictor!r}')
        return self.learner if isinstance(predictor, str) else predictor

    def _read(self, live: LiveStroke, judgement: Judgement | None) -> Reading:
        stroke, dots = live.whole(), self._taps_before(live)
        estimate = live.estimate(stroke)
        reading = Reading(
            number=len(self.readings),
            outcome="tap",
            offered=(),
            p=certainly(Intent.DRAW),
            p_halfway=certainly(Intent.DRAW),
            stroke=stroke,
            target=live.given.target,
            pull=estimate.pull,
            pressures=tuple(live.contact.pressures),
            predicted=False,
            dots=dots,
        )
        if judgement is None and (tap := self._as_tap(reading, live)):
            since_s = reading.t - self.readings[dots[-1]].t if dots else math.inf
            self.readings.append(replace(tap, double_tap=since_s <= taps.DOUBLE_TAP_S))
            return self.readings[-1]
        latest = self._memory.latest
        before = self.readings[-1] if latest == reading.number - 1 else None
        judgement = judgement or judged(live, estimate, before)
        reading = following(reading, judgement)
        if before and judgement.takes_back:
            reading = replace(reading, takes_back=before.number)
            self._revise(before, corrected=Intent.DRAW)
        self.readings.append(reading)
        if reading.outcome is Intent.DRAW:
            for dot in dots:
                self._revise(self.readings[dot], corrected=Intent.DRAW)
        self._memory.add(reading)
        self._learn_from_second_try(reading)
        return reading

    def _learn_from_second_try(self, reading: Reading) -> None:
        """Teaches that a rejected stroke meant what its second try does.

        Undoing the second try takes that lesson back.
        """
        first, outcome = repeated(reading.stroke), Intent(reading.outcome)
        if first and first.meaning in TASKS and first.meaning is not outcome:
            self._teach(replace(reading, stroke=first.stroke), outcome)

    def _as_tap(self, reading: Reading, live: LiveStroke) -> Reading | None:
        """The reading as a tap, with any ink that it selects. None for a dot or a longer stroke."""
        given, contact, target = live.given, live.contact, live.given.target
        if given.force == "ink" or not live.could_be_tap:
            return None
        mm = self.screen.px_per_mm
        # In the midst of a drawing, a pen that rests on the ink and lifts has made a dot.
        drawing = holds.may_continue_figure(given.recent, contact.start_s, contact.start, mm)
        ink = reading.pull.hit if reading.pull.hit.subject and not drawing else None
        if ink is None and target.contents and not (target.handle and target.selected):
            ink = target.contents.tapped_at(contact.start)
        if target.rect is None and not (ink or target.selected):
            return None
        tap = replace(reading, pull=reading.pull._replace(hit=ink)) if ink else reading
        if given.force or target.handle or contact.end_s - contact.start_s >= live.pick_up_s:
            return tap
        if ink and target.contents:
            just_tidied = bool(self.readings and self.readings[-1].shape)
            if just_tidied or target.contents.tapped_at(contact.start, line_mm=taps.TAP_MM):
                return tap
        dot = taps.is_dot(contact.start, contact.start_s, given.recent, mm)
        return None if dot or len(reading.dots) >= taps.MOST_IN_A_ROW else tap

    def _taps_before(self, live: LiveStroke) -> tuple[int, ...]:
        """The taps that have just been made here, which may yet turn out to have been dots."""
        if len(self.readings) == self._forgotten:
            return ()
        last, target = self.readings[-1], live.given.target
        alike = last.outcome == "tap" and last.target.name == target.name and not target.handle
        near = taps.follows(last.stroke.pen, live.contact.pen.samples, self.screen.px_per_mm)
        return (*last.dots, last.number) if alike and near else ()

    def _reject(self, t: float, reading: Reading) -> None:
        self._teach(reading, None)
        self._memory.reject(t, reading)

    def _withdraw(self) -> Reading:
        reading = self.readings.pop()
        self._memory.withdraw(reading)
        self._teach(reading, None)
        for number in (*reading.dots, reading.takes_back):
            if number is not None:
                self._revise(self.readings[number], corrected=None)
        return reading

    def _revise(self, reading: Reading, **fields: Any) -> Reading:
        number = reading.number
        self.readings[number] = revised = replace(self.readings[number], **fields)
        self._lifted = None
        self._memory.revise(revised)
        return revised

    def _teach(self, reading: Reading, intent: Intent | None) -> None:
        if self._learns and reading.predicted:
            known = intent in TASKS and reading.outcome in TASKS
            self.learner.teach(
                reading.number, (reading.stroke, intent) if intent and known else None
            )


def _checked(t: float, point: Point, pressure: float | None) -> Point:
    if pressure is not None and not 0 <= pressure <= 1:
        raise ValueError(f"pressure is from 0 to 1, not {pressure}")
    x, y = point
    if not math.isfinite(t + x + y):
        raise ValueError(f"a pen sample needs a finite time and place, not {t} and {point}")
    return x, y
