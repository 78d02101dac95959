"""The notes of the welcome board that are more than text: its buttons, and its tasks."""

from collections.abc import Iterator, Mapping

from ...engine.document.objects import Note
from ...engine.document.objects.base import PADDING
from ...engine.document.objects.note import Task
from ...engine.numeric.geometry import Rect
from ...engine.pen.commands import Intent
from ...engine.pen.prediction.retries import repeated
from ...engine.pen.strokes.reading import Reading
from ...engine.workspace.outcomes import MOST_ROWS
from ...engine.workspace.workspace import Workspace
from ..ui import text
from ..ui.widgets import Look, Ui
from .button_rows import Press

MARK_RADIUS = 14

_BUTTONS: dict[str, tuple[str, str]] = {
    "lesson": ("Calibrate the pen", "sliders"),
    "new": ("Start a blank canvas", "plus"),
}
"""The label and icon of a note's button, by the dialog that it opens."""


class BoardNotes:
    """Draws each button, and beside each task its number, or a tick once the pen has done it."""

    def __init__(self, workspace: Workspace, dialogs: Mapping[str, Press]) -> None:
        self._workspace = workspace
        self._dialogs = dialogs
        self._done: set[Task] = set()
        self._read = 0

    @property
    def done(self) -> set[Task]:
        """The tasks that have been done since the document was opened."""
        readings = self._workspace.readings
        # The latest readings are looked at again, since a chip may have changed them.
        for reading in readings[max(self._read - MOST_ROWS, 0) :]:
            self._done.update(_tasks_done_by(reading))
        self._read = len(readings)
        return self._done

    def draw(self, ui: Ui) -> None:
        canvas = self._workspace.canvas
        notes = [item for item in canvas.document.stacked if isinstance(item, Note)]
        tasks = [note for note in notes if note.task]
        left = [note for note in tasks if note.task not in self.done]
        for number, note in enumerate(tasks, 1):
            self._draw_mark(ui, note, number, left)
        for note in notes:
            if note.opens:
                (label, icon), rect = _BUTTONS[note.opens], canvas.view.rect(note.rect)
                look: Look = "primary" if note.opens == "new" and not left else "plain"
                ui.button(rect, label, self._dialogs.get(note.opens), icon, look)

    def _draw_mark(self, ui: Ui, note: Note, number: int, left: list[Note]) -> None:
        frame, theme = note.frame.within(self._workspace.canvas.view), ui.theme
        centre, radius = frame.point((-10, PADDING + 12)), MARK_RADIUS * frame.scale
        area = Rect.around(centre, 2 * radius, 2 * radius)
        covered = any(not item.locked for item in self._workspace.canvas.objects_in(area))
        if covered or not area.overlaps(ui.bounds):
            return
        if note not in left:
            ui.circle(centre, radius, theme.good)
            ui.icon("check", centre, 1.3 * radius, theme.on_accent)
            return
        next_up, size = note is left[0], 1.1 * radius
        ui.circle(centre, radius, theme.accent if next_up else theme.sunken)
        width, height = text.width_of(str(number), size, True), size * text.LINE_HEIGHT
        colour = theme.on_accent if next_up else theme.muted
        ui.text(str(number), Rect.around(centre, width, height)[:2], size, colour, True)


def _tasks_done_by(reading: Reading) -> Iterator[Task]:
    on_object = reading.target.name is not None
    if reading.meaning is Intent.DRAG and on_object:
        yield "drag"
    if reading.outcome is Intent.DRAW and on_object and not _leaves_its_target(reading):
        yield "draw"
    if reading.meaning is Intent.ERASE:
        yield "erase"
    if isinstance(reading.corrected, Intent) or repeated(reading.stroke):
        yield "mend"


def _leaves_its_target(reading: Reading) -> bool:
    return not reading.target.contains((reading.stroke.pen[-1, 1], reading.stroke.pen[-1, 2]))
