"""The pane in which the user calibrates the pen."""

from collections.abc import Callable

from ...engine.numeric.geometry import Rect
from ...engine.pen.commands import Intent
from ...engine.pen.prediction.profile import Profile
from ...engine.workspace.calibration.outcome import CalibrationOutcome
from ...engine.workspace.calibration.pen import PenCalibration
from ...engine.workspace.calibration.prompts import EXERCISES, Exercise
from ...engine.workspace.events import Event, Key, Tick
from ...engine.workspace.workspace import Workspace
from ..ui.dialog import dialog
from ..ui.theme import SMALL, TITLE
from ..ui.widgets import BUTTON_PT, Ui
from ..views.workspace import WorkspaceView
from ..window.pane import Pane

DOT_PT = 9

_INSTRUCTIONS: dict[Exercise, str] = {
    "drag": "Drag the picture into the frame",
    "maximize": "Pull the dotted corner out to the ring",
    "minimize": "Push the dotted corner in to the ring",
    "scroll": "Scroll the list from the dot to the ring",
    "line": "Draw a line from the dot to the ring",
    "write": "Print a short word on the line",
}
_DOINGS = {
    Intent.DRAG: "drag",
    Intent.MAXIMIZE: "enlarge",
    Intent.MINIMIZE: "shrink",
    Intent.SCROLL: "scroll",
}
_WELCOME = (
    "If gazepen often misreads you, let it measure how you move and resize a picture, scroll a "
    "list, draw and write. Work at your usual pace. It stops as soon as it reads you rightly, "
    "after two minutes at most, and what it learns is kept only if it helps."
)
_FROZEN = "Run “gazepen profile unfreeze” and start gazepen again to let it learn."


class PenCalibrationPane(Pane):
    """Offers the calibration, shows its prompts, and reports what came of it."""

    opaque = True

    def __init__(self, workspace: Workspace, on_done: Callable[[Profile], object]) -> None:
        """Takes `on_done`, which is called only with a profile that reads the user better."""
        self.calibration: PenCalibration | None = None
        self._host = workspace
        self._on_done = on_done
        self._now = 0.0
        self._view: WorkspaceView | None = None

    def handle(self, event: Event) -> None:
        self._now = max(self._now, event.t)
        if isinstance(event, Key) and event.key == "escape":
            self.finish()
        elif (calibration := self.calibration) is not None and calibration.outcome is None:
            calibration.handle(event)
            if calibration.outcome is not None and calibration.outcome.profile is not None:
                self._on_done(calibration.outcome.profile)

    def draw(self, ui: Ui, now: float) -> None:
        self.handle(Tick(now))
        calibration = self.calibration
        if calibration is not None and calibration.outcome is None:
            self._draw_prompt(ui, calibration)
            self._draw_progress(ui, calibration)
            ui.animate(min(calibration.next_s - now, 1))
            return
        ui.box(ui.bounds, ui.theme.paper)
        if calibration is not None and calibration.outcome is not None:
            dialog(ui, *_report(calibration.outcome), [("Done", self.finish)])
        elif self._host.profile.frozen:
            dialog(ui, "This profile is frozen", _FROZEN, [("Close", self.finish)])
        else:
            buttons = [("Cancel", self.finish), ("Start", self._start)]
            dialog(ui, "Calibrate the pen", _WELCOME, buttons)

    def _start(self) -> None:
        self.calibration = PenCalibration(self._host, self._now)

    def _draw_prompt(self, ui: Ui, calibration: PenCalibration) -> None:
        if self._view is None or self._view.workspace is not calibration.workspace:
            self._view = WorkspaceView(calibration.workspace, lambda _: None)
        self._view.draw(ui, self._now)
        theme, pt, prompt, (x, y) = ui.theme, ui.pt, calibration.prompt, ui.bounds.centre
        if prompt.goal is not None:
            ui.frame(prompt.goal.grown(6 * pt), theme.good, 12 * pt, 3 * pt)
        if prompt.exercise == "write":
            ui.box(Rect.around((x, y + 40 * pt), 420 * pt, 2 * pt), theme.muted)
        elif prompt.exercise != "drag":
            ui.circle(prompt.start, DOT_PT * pt, theme.accent)
            ui.circle(prompt.end, 1.6 * DOT_PT * pt, theme.good, 3 * pt)

    def _draw_progress(self, ui: Ui, calibration: PenCalibration) -> None:
        pt, (x, _) = ui.pt, ui.bounds.centre
        heading = Rect.around((x, 48 * pt), ui.bounds.width, 40 * pt)
        ui.label(_INSTRUCTIONS[calibration.prompt.exercise], heading, TITLE, align="centre")
        track = Rect.around((x, ui.bounds.bottom - 28 * pt), 240 * pt, 6 * pt)
        ui.bar(track, calibration.index / len(EXERCISES))
        count = f"At most {len(EXERCISES) - calibration.index} more"
        ui.label(count, track.moved(0, -18 * pt), SMALL, ui.theme.muted, "centre")
        stop = Rect.around((ui.bounds.right - 72 * pt, track.y - 12 * pt), 96 * pt, BUTTON_PT * pt)
        ui.button(stop, "Cancel", self.finish)


def _report(outcome: CalibrationOutcome) -> tuple[str, str]:
    """A title, and the cross-validated gain in words."""
    if not outcome.conclusive:
        return "Nothing was changed", "Time ran out before there were enough strokes to learn from."
    misread = (
        f"Of your {outcome.strokes} strokes, gazepen would have misread {outcome.errors_before}"
    )
    if not (outcome.learned or outcome.errors_before):
        return "No calibration was needed", f"All {outcome.strokes} strokes were read rightly."
    if not outcome.learned:
        return "Nothing was changed", f"{misread}, and calibrating would not have helped."
    *others, last = (_DOINGS.get(intent, intent.value) for intent in outcome.learned)
    doings = f"{', '.join(others)} and {last}" if others else last
    words = f"{misread} before, and {outcome.errors_after} now."
    return "Your profile is updated", f"{words} It has learned how you {doings}."
