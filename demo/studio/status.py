"""The studio's status badges, and the banner for unsaved work."""

from collections.abc import Iterator

from ...engine.numeric.geometry import Rect
from ..storage.autosave import Autosave
from ..ui.theme import STRONG, Theme
from ..ui.widgets import Ui
from ..views.bars import Badge
from ..views.button_rows import Press
from .editor import Editor


def badges(editor: Editor, theme: Theme, *, publishing: bool) -> Iterator[Badge]:
    tracking, current = editor.window.tracking, editor.current
    if tracking and not tracking.status.connected:
        yield Badge("eye-off", tracking.status.text, theme.warning)
    elif tracking:
        yield Badge("eye", tracking.status.text, theme.muted)
    if current.recorder:
        yield Badge("record", f"Recording pen{' and gaze' if tracking else ''}", theme.danger)
    if current.recording_problem:
        yield Badge("warning", current.recording_problem, theme.warning)
    if publishing:
        yield Badge("record", "Publishing decisions and states", theme.danger)


def draw_unsaved(ui: Ui, autosave: Autosave, save_as: Press) -> None:
    pt = ui.pt
    width = min(680 * pt, ui.bounds.width - 160 * pt)
    banner = Rect(ui.bounds.centre[0] - width / 2, 30 * pt, width, 64 * pt)
    ui.panel(banner)
    ui.icon("warning", (banner.x + 28 * pt, banner.centre[1]), 24 * pt, ui.theme.danger)
    line = Rect(banner.x + 52 * pt, banner.y + 10 * pt, width - 180 * pt, 22 * pt)
    ui.label(f"Not saved: {autosave.problem}", line, STRONG, ui.theme.danger)
    fate = "is kept in a draft" if autosave.kept_in else "is only in this window"
    ui.label(f"Your work {fate}.", line.moved(0, line.height))
    button = Rect.around((banner.right - 68 * pt, banner.centre[1]), 112 * pt, ui.button_pt * pt)
    ui.button(button, "Save as…", save_as, look="primary")
