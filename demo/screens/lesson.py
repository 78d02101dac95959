"""The guided lesson on screen. Each exercise runs in a scratch workspace, and no gaze is stored."""

import math
from collections.abc import Callable

from ...engine.document.objects import Picture
from ...engine.events import Do, Event, Gaze, Key, Pen
from ...engine.events.actions import Drift, Resize
from ...engine.intent.lesson import MAX_LESSON_S, PROMPTS, Outcome, conclude, prompt_at
from ...engine.intent.profile import Profile
from ...engine.intent.stroke import Intent, Stroke
from ...engine.numeric.geometry import Point, Rect
from ...engine.script.header import header_for
from ...engine.workspace.workspace import Workspace
from ..ui.dialog import dialog
from ..ui.theme import SMALL, TITLE
from ..ui.widgets import BUTTON_PT, Ui
from ..views.workspace import WorkspaceView
from ..window.pane import Pane

PICTURE_PT = (128, 96)
MARGIN_PT = 150
DOT_PT = 9

PAUSE_S = {"drag": 0.3, "line": 0.3, "write": 1.5}
"""How long the pen is up before the next exercise comes. A word has pauses in it."""
ARRIVED = 0.4
"""A stroke counts if it ends within this share of its path from the goal."""

_INSTRUCTIONS = {
    "drag": "Drag the picture into the frame",
    "line": "Draw a line from the dot to the ring",
    "write": "Print a short word on the line",
}
_WELCOME = (
    "You will drag a picture, draw lines and write a few words, so that gazepen learns how your "
    "hand and eyes do each. Work at your usual pace. It takes two minutes at most, and what is "
    "learned is kept only if it helps."
)
_FROZEN = "Run “gazepen profile unfreeze” and start gazepen again to let it learn."


class LessonScreen(Pane):
    opaque = True

    def __init__(self, workspace: Workspace, on_done: Callable[[Profile], object]) -> None:
        """`on_done` is called only with a profile that helps."""
        self.outcome: Outcome | None = None
        self._host = workspace
        self._on_done = on_done
        self._screen = workspace.state.screen
        self._now = 0.0
        self._ends_s: float | None = None
        self._next_s = math.inf
        self._index = 0
        self._strokes: list[tuple[Stroke, Intent]] = []
        self._attempt: list[Stroke] = []
        self._set_up()

    def handle(self, event: Event) -> None:
        self._advance(event.t)
        match event:
            case Key(key="escape"):
                self.finish()
            case Do(action=Resize() as resize):
                self._screen = resize.screen
                self._set_up()
            case Gaze():
                self._scratch.handle(event)
            case Pen() if self._running:
                self._use_pen(event)

    def draw(self, ui: Ui, now: float) -> None:
        self._advance(now)
        if self._running:
            self._draw_exercise(ui)
            ui.animate(min(self._next_s - now, 1))
            return
        ui.box(ui.bounds, ui.theme.paper)
        if self.outcome is not None:
            dialog(ui, *_report(self.outcome), [("Done", self.finish)])
        elif self._host.profile.frozen:
            dialog(ui, "This profile is frozen", _FROZEN, [("Close", self.finish)])
        else:
            buttons = [("Cancel", self.finish), ("Start", self._start)]
            dialog(ui, "Teach gazepen your hand", _WELCOME, buttons)

    @property
    def _running(self) -> bool:
        return self._ends_s is not None and self.outcome is None

    def _start(self) -> None:
        self._ends_s = self._now + MAX_LESSON_S

    def _set_up(self) -> None:
        """A clean page for the present exercise."""
        screen, pt = self._screen, self._screen.px_per_pt
        room = screen.rect.grown(-min(MARGIN_PT * pt, screen.width_px / 4, screen.height_px / 4))
        self.prompt = prompt_at(self._index, room, screen.px_per_mm)
        if self.prompt.exercise == "drag":
            picture = Picture("picture", self._picture_at(self.prompt.start))
            header = header_for(screen, mode="command", objects=(picture,))
        else:
            header = header_for(screen, mode="ink")
        self._scratch = Workspace(header, self._host.parts)
        self._scratch.handle(Do(self._now, Drift(self._host.drift)))
        self._view = WorkspaceView(self._scratch, lambda _: None)
        self._attempt, self._next_s = [], math.inf

    def _picture_at(self, centre: Point) -> Rect:
        return Rect.around(centre, *(size * self._screen.px_per_pt for size in PICTURE_PT))

    def _use_pen(self, pen: Pen) -> None:
        exercise, readings = self.prompt.exercise, self._scratch.readings
        if pen.phase == "down":
            # Off the picture, a command would pan the page.
            missed = not self._picture_at(self.prompt.start).contains((pen.x, pen.y))
            if exercise != "write" and (missed or self._attempt):
                return
            self._next_s = math.inf
        was_down = self._scratch.gesture is not None
        self._scratch.handle(Pen(pen.t, pen.phase, pen.x, pen.y))
        if was_down and self._scratch.gesture is None:
            if pen.phase == "up" and readings:
                self._attempt.append(readings[-1].stroke)
            self._next_s = pen.t + PAUSE_S[exercise]

    def _advance(self, now: float) -> None:
        self._now = max(self._now, now)
        if self._ends_s is None or self.outcome is not None:
            return
        if now >= self._next_s:
            done = [stroke for stroke in self._attempt if self._does_what_was_asked(stroke)]
            self._strokes += [(stroke, self.prompt.intent) for stroke in done]
            self._index += bool(done)
            self._set_up()
        if self._index == PROMPTS or now >= self._ends_s:
            learner, eagerness = self._host.reader.learner, self._host.state.eagerness
            self.outcome = conclude(learner.general, learner.profile, self._strokes, eagerness)
            if self.outcome.profile is not None:
                self._on_done(self.outcome.profile)

    def _does_what_was_asked(self, stroke: Stroke) -> bool:
        exercise, start, end = self.prompt
        miss_px = math.dist(stroke.shift, (end[0] - start[0], end[1] - start[1]))
        return exercise == "write" or miss_px <= ARRIVED * math.dist(start, end)

    def _draw_exercise(self, ui: Ui) -> None:
        theme, pt, (x, y) = ui.theme, ui.pt, ui.bounds.centre
        self._view.draw(ui, self._now)
        exercise, start, end = self.prompt
        if exercise == "drag":
            ui.frame(self._picture_at(end).grown(6 * pt), theme.good, 12 * pt, 3 * pt)
        elif exercise == "line":
            ui.circle(start, DOT_PT * pt, theme.accent)
            ui.circle(end, 1.6 * DOT_PT * pt, theme.good, 3 * pt)
        else:
            ui.box(Rect.around((x, y + 40 * pt), 420 * pt, 2 * pt), theme.muted)

        heading = Rect.around((x, 48 * pt), ui.bounds.width, 40 * pt)
        ui.label(_INSTRUCTIONS[exercise], heading, TITLE, align="centre")
        track = Rect.around((x, ui.bounds.bottom - 28 * pt), 240 * pt, 6 * pt)
        ui.bar(track, self._index / PROMPTS)
        count = f"{self._index + 1} of {PROMPTS}"
        ui.label(count, track.moved(0, -18 * pt), SMALL, theme.muted, "centre")
        stop = Rect.around((ui.bounds.right - 72 * pt, heading.centre[1]), 96 * pt, BUTTON_PT * pt)
        ui.button(stop, "Cancel", self.finish)


def _report(outcome: Outcome) -> tuple[str, str]:
    """A title, and the cross-validated gain in words."""
    strokes, before, after, conclusive, profile = outcome
    if not conclusive:
        return "Nothing was changed", "Time ran out before there were enough strokes to learn from."
    words = (
        f"Of your {strokes} strokes, gazepen would have misread {before.errors} without this "
        f"lesson and {after.errors} with it. Its mean confidence in the right reading was "
        f"{1 - before.doubt / strokes:.0%} without and {1 - after.doubt / strokes:.0%} with. "
        "Each stroke was judged using only the others."
    )
    if profile is None:
        return "Nothing was changed", f"{words} That is no clear gain, so the lesson was not kept."
    return "Your profile is updated", words
