"""The pen without modes: one stroke, read as a tap, as ink or as a command."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..document.document import Change
from ..document.history import UndoStep
from ..document.ink import Ink
from ..intent.decision import Decision, decide
from ..intent.stroke import Intent, PastStroke, Probabilities, Stroke, certainly
from ..numeric.samples import Samples, bounds_of
from . import taps
from .chips import Chips
from .contact import Contact, Gesture
from .learner import Learner
from .page import Page, forced_command
from .state import WorkspaceState

RECENT_STROKES = 8
PROMPT_UNDO_S = 3.0
STILL_S = 0.05
SAME_WRITING_MM = 25.0


@dataclass
class Reading:
    """What was made of one stroke."""

    t: float
    target: str | None
    outcome: Intent | Literal["tap"]
    """What pen-up did."""
    offered: tuple[Intent, ...]
    p: Probabilities
    p_halfway: Probabilities
    corrected: Intent | Literal["undone"] | None = None
    """What it has become since."""


class Writer:
    """What outlasts a stroke: the readings so far, and the chance to correct the latest."""

    def __init__(self, state: WorkspaceState, learner: Learner) -> None:
        self.state = state
        self.learner = learner
        self.readings: list[Reading] = []
        self.recent: deque[PastStroke] = deque(maxlen=RECENT_STROKES)
        self.latest: Writing | None = None
        self.chips: Chips | None = None

    def choose(self, intent: Intent) -> None:
        """Taps a chip, if it is on offer."""
        chips = self.chips
        if self.latest and chips and chips.alive(self.state.now) and intent in chips.intents:
            self.latest.reread(intent)

    def undoing(self) -> None:
        if self.latest:
            self.latest.undoing()

    def settle(self) -> None:
        """The scene changed, so earlier strokes can neither be reread nor tell of later ones."""
        self.latest = self.chips = None
        self.recent.clear()


class Writing(Gesture):
    def __init__(self, contact: Contact, writer: Writer, page: Page) -> None:
        super().__init__(contact)
        self.page = page
        self.grip = page.grip(contact.start)
        self.nib = writer.state.nib
        self.force = self._force(writer.state)
        self._writer = writer
        self._setup = writer.state
        self._recent = tuple(writer.recent)
        self._focus = page.focus
        self._profile = writer.learner.profile
        self._taps = self._taps_before(writer.latest)
        self._reading: Reading | None = None
        self._step: UndoStep | None = None
        self._chose = False

    @property
    def was_tap(self) -> bool:
        return self._reading is not None and self._reading.outcome == "tap"

    @property
    def could_be_tap(self) -> bool:
        return self.contact.reach_px <= taps.TAP_MM * self._setup.screen.px_per_mm

    def stroke(self) -> Stroke:
        return self._stroke(self.contact.pen.samples, self.contact.gaze.samples, True)

    def so_far(self, now: float) -> Stroke:
        """A pen that is held still sends nothing, but its rest counts."""
        contact, pen = self.contact, self.contact.pen.samples
        if now - contact.end_s > STILL_S:
            pen = np.vstack([pen, (now, *contact.end)])
        return self._stroke(pen, contact.gaze.samples, False)

    def estimate(self, stroke: Stroke) -> Probabilities:
        """It changes nothing, so a view may ask as often as it likes."""
        if self.force == "ink" or self.could_be_tap:
            return certainly(Intent.DRAW)
        if self.force == "command":
            return certainly(forced_command(stroke))
        return self._writer.learner.predict(stroke)

    def ended(self, *, lifted: bool) -> None:
        if self._chose or (lifted and self._tapped_chip()):
            return
        if not lifted:
            self.force = "ink"
        stroke = self.stroke()
        p = self.estimate(stroke)
        decision = decide(p, self._setup.eagerness)
        offered = (intent for intent in decision.offered if self._worth_a_chip(intent, stroke))
        decision = Decision(decision.intent, tuple(offered))
        p_halfway = (
            p if self.force else self.estimate(self._stroke(*self.contact.first_half(), False))
        )
        self._reading = Reading(self.contact.end_s, self.grip.name, *decision, p, p_halfway)
        self._writer.readings.append(self._reading)
        self._writer.latest, self._writer.chips = self, None
        if self._is_tap():
            self._reading.outcome = "tap"
            self.page.focus = self.grip.name
        else:
            self._carry_out(stroke, decision)

    def resumed(self) -> None:
        if self._reading is not None:
            self._take_back()
            self.page.focus = self._focus
            self._writer.readings.pop()
            self._writer.latest = self._reading = None

    def reread(self, intent: Intent) -> None:
        """Does the stroke again as if it had been read this way."""
        reading = self._reading
        assert reading is not None
        self._take_back()
        stroke = self.stroke()
        readings = (Intent(reading.outcome), *reading.offered)
        self._carry_out(stroke, Decision(intent, tuple(r for r in readings if r is not intent)))
        reading.corrected = intent
        self._teach(stroke, intent)

    def undoing(self) -> None:
        """A prompt undo says that a command was ink, or that ink was the command it seemed."""
        reading = self._reading
        if reading is None or self._step is None or self._step is not self._setup.history.latest:
            return
        prompt = reading.corrected is None and self._setup.now - reading.t <= PROMPT_UNDO_S
        reading.corrected = "undone"
        likeliest = max(reading.p, key=reading.p.__getitem__)
        if not prompt:
            self._writer.learner.adopt(self._profile)
        elif reading.outcome is not Intent.DRAW:
            self._teach(self.stroke(), Intent.DRAW)
        elif likeliest is not Intent.DRAW:
            self._teach(self.stroke(), likeliest)

    def _force(self, state: WorkspaceState) -> Literal["command", "ink"] | None:
        if self.contact.force:
            return self.contact.force
        if self.grip.handle:
            return "command"
        if state.mode != "predict":
            return state.mode
        return "ink" if self.nib.highlighter else None

    def _stroke(self, pen: Samples, gaze: Samples, finished: bool) -> Stroke:
        scene = self.page.scene(self.grip, (pen[-1, 1], pen[-1, 2]))
        return Stroke(pen, gaze, scene, self._setup.screen, self._recent, finished)

    def _tapped_chip(self) -> bool:
        contact, chips, px_per_mm = self.contact, self._writer.chips, self._setup.screen.px_per_mm
        if chips and contact.reach_px <= taps.CHIP_TAP_MM * px_per_mm:
            intent = chips.at(contact.start, contact.start_s)
            if intent and self._writer.latest:
                self._writer.latest.reread(intent)
                self._chose = True
        return self._chose

    def _worth_a_chip(self, intent: Intent, stroke: Stroke) -> bool:
        if self._setup.mode != "predict" or self.grip.handle:
            return False
        if intent is Intent.DRAW:
            return True
        return any(old != new for old, new in self.page.command(intent, stroke, self.grip))

    def _is_tap(self) -> bool:
        """With nothing to pick or put down, a tap can only be a dot."""
        if self.force == "ink" or not self.could_be_tap or not (self.grip.name or self._focus):
            return False
        contact, px_per_mm = self.contact, self._setup.screen.px_per_mm
        dot = taps.is_dot(contact.start, contact.start_s, self._recent, px_per_mm)
        return self.force == "command" or not (dot or len(self._taps) >= taps.MOST_IN_A_ROW)

    def _carry_out(self, stroke: Stroke, decision: Decision) -> None:
        state, bounds, px_per_mm = self._setup, bounds_of(stroke.pen), stroke.screen.px_per_mm
        if decision.intent is Intent.DRAW:
            self._restore_dots()
            self._step = state.history.commit([self._as_ink()])
            self.page.wrote()
        else:
            changes = self.page.command(decision.intent, stroke, self.grip)
            self._step = state.history.commit(changes, edit=decision.intent is not Intent.SCROLL)
        past = PastStroke(self.contact.end_s, bounds, self.contact.end, decision.intent)
        self._writer.recent.append(past)
        if decision.offered:
            before = taps.writing_in_hand(self._recent, self.contact.start_s)
            beside = before and before.grown(SAME_WRITING_MM * px_per_mm).overlaps(bounds)
            writing = bounds.union(before) if before and beside else bounds
            self._writer.chips = Chips(
                decision.offered, state.now, past.end, writing, stroke.scene.target, state.screen
            )

    def _taps_before(self, latest: Writing | None) -> tuple[Writing, ...]:
        """The taps that have just been made here, which may yet turn out to have been dots."""
        if (
            latest is None
            or not latest.was_tap
            or latest.force
            or latest.grip.name != self.grip.name
        ):
            return ()
        return (
            (*latest._taps, latest)
            if taps.follows(latest.contact, self.contact, self._setup.screen)
            else ()
        )

    def _restore_dots(self) -> None:
        for tap in self._taps:
            assert tap._reading is not None
            self._setup.history.commit([tap._as_ink()])
            tap._reading.corrected = Intent.DRAW
        self._taps = ()

    def _as_ink(self) -> Change:
        pen, state = self.contact.pen.samples, self._setup
        owner, frame = self.page.surface_for(pen)
        id = state.history.document.new_ink_id()
        ink = Ink.written(id, owner, self.nib, pen, frame.inverse, state.screen.px_per_mm)
        return Change(None, ink)

    def _take_back(self) -> None:
        self._setup.history.retract(self._step)
        self._step = self._writer.chips = None
        self._writer.recent = deque(self._recent, RECENT_STROKES)

    def _teach(self, stroke: Stroke, intent: Intent) -> None:
        """Only the last word on a stroke counts, and only if the predictor was asked."""
        self._writer.learner.adopt(self._profile)
        if self.force is None:
            self._writer.learner.teach(stroke, intent)
