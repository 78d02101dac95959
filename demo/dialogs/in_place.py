"""Typing on the page itself."""

from collections.abc import Callable

from ...engine.document.objects import TextBox
from ...engine.document.objects.text_box import LINE, MARGIN, TEXT_SIZES, WIDEST_LINE, size_around
from ...engine.numeric.geometry import Point, Rect, clamp
from ...engine.numeric.transform import Transform
from ...engine.workspace.events import Do, Event, Tick
from ...engine.workspace.events.actions import Action, Add, Edit, Pan, Wheel, Write, Zoom
from ...engine.workspace.workspace import Workspace
from ..ui import keyboard, shaping, text
from ..ui.controls import DISMISSING_SLOP_PT, Control
from ..ui.field import TextField
from ..ui.theme import SMALL, colour_named, translucent
from ..ui.widgets import Ui
from ..views import painting
from ..views.button_rows import EDGE_PT, PADDING_PT
from ..window.stack import PaneStack
from .base import BLANK_TEXT, TypingDialog

NARROWEST_LINE = 160
KEYS_WIDTH_PT = 560


class InPlaceTyping(TypingDialog):
    """A caret on the page. Each key reaches the document at once, and all are one step to undo.

    It edits `item`, or else makes new text that starts `at` a point of the window, or at a clear
    place. A tap elsewhere ends it, and so does a stroke, which goes on as ink.
    """

    def __init__(
        self,
        stack: PaneStack,
        workspace: Workspace,
        do: Callable[[Action], object],
        item: TextBox | None = None,
        at: Point | None = None,
    ) -> None:
        super().__init__(TextField(item.text if item else "", multiline=True))
        self._controls, self._workspace, self._do = stack.controls, workspace, do
        self._id = item.id if item else None
        self._is_new = item is None
        self._step = workspace.history.latest
        self._begun = False
        self._written = self._field.text
        self._at = at or workspace.clear_start()
        self._line_width = self._room_for_lines()

    def on_open(self) -> None:
        self._do(Edit("deselect"))

    def handle(self, event: Event) -> None:
        if isinstance(event, Tick):
            self._write()
        elif isinstance(event, Do) and isinstance(event.action, Wheel | Zoom):
            self._do(event.action)
        super().handle(event)

    def typed(self, text: str) -> None:
        self._field.type(text)
        self._write()

    def key(self, key: str) -> None:
        if key == "ctrl+return":
            self.finish()
        else:
            self._field.key(key)
            self._write()

    def close(self) -> None:
        self._controls.composition = ""
        self._write()
        if self._item is None or self._field.text.strip():
            return
        if self._is_new and self._workspace.history.latest is self._step:
            self._do(Edit("undo"))
        else:
            self._do(Write("", continues=self._begun, object=self._id))

    def draw(self, ui: Ui, now: float) -> None:
        if self._id and self._item is None:
            self.finish()
            return
        slop_px = DISMISSING_SLOP_PT * ui.pt
        ui.control(Control(ui.bounds, on_press=self._pressed_outside, slop_px=slop_px))
        box = self._draw_caret(ui)
        self._draw_bar(ui, box)
        if self._shown != self._written:
            ui.animate()

    @property
    def _item(self) -> TextBox | None:
        item = self._workspace.document.objects.get(self._id or "")
        return item if isinstance(item, TextBox) else None

    @property
    def _shown(self) -> str:
        return self._field.composed(self._controls.composition).text

    @property
    def _to_window(self) -> Transform:
        """The transform from the text's coordinates, with its first line at 0, to the window."""
        canvas = self._workspace.canvas
        if item := self._item:
            inside = Transform(1, complex(MARGIN, MARGIN))
            return inside.then(item.placement).then(Transform.of(canvas.view))
        pt = canvas.screen.px_per_pt
        return Transform(pt, complex(*self._at) - LINE / 2 * pt * 1j)

    def _room_for_lines(self) -> float:
        """The wrapping width: that of text that already wraps, or else the room to the edge."""
        if item := self._item:
            width = item.size[0] - 2 * MARGIN
            if len(text.wrapped(item.text, width, TEXT_SIZES[0])) > item.text.count("\n") + 1:
                return width
        screen, placing = self._workspace.state.screen, self._to_window
        room = (screen.width_px - screen.rail_px - placing.point((0, 0))[0]) / placing.scale
        return max(clamp(room, NARROWEST_LINE, WIDEST_LINE), width if item else 0)

    def _write(self) -> None:
        if (words := self._shown) == self._written:
            return
        self._written, workspace = words, self._workspace
        lines = text.wrapped(words, self._line_width, TEXT_SIZES[0])
        widest = max(text.width_of(line.rstrip(), TEXT_SIZES[0]) for line in lines)
        size = size_around(widest + 1, len(lines))
        if self._id is None:
            centre = self._to_window.point((size[0] / 2 - MARGIN, size[1] / 2 - MARGIN))
            self._do(Add("text", words, at=centre, size=size))
            added = workspace.canvas.selected
            self._id = added.id if added else None
            self._do(Edit("deselect"))
        else:
            self._do(Write(words or BLANK_TEXT, self._begun, self._id, size))
        self._begun, self._step = True, workspace.history.latest
        self._keep_in_view(len(lines) * LINE)

    def _keep_in_view(self, height: float) -> None:
        """Pans so that a line that is added at the window's foot can be seen."""
        screen, (_, y) = self._workspace.state.screen, self._to_window.point((0, height))
        if self._field.at_end and y > screen.height_px:
            self._do(Pan(0, round(screen.height_px - screen.rail_px - y)))

    def _pressed_outside(self) -> None:
        """Handles a press outside the text: moves the caret if nothing is typed, or else ends."""
        screen, point = self._workspace.state.screen, self._controls.pointer
        on_page = point and screen.rail_px < point[0] < screen.width_px - screen.rail_px
        if self._id is None and point and on_page and not self._controls.passed:
            self._at = point
            self._line_width = self._room_for_lines()
        else:
            self.finish()

    def _draw_caret(self, ui: Ui) -> Rect:
        """Draws the caret and the selection over the text. Returns the box that holds them."""
        workspace, item, placing = self._workspace, self._item, self._to_window
        width, height = item.size if item else size_around(0, 1)
        box = placing.bounds(Rect(-MARGIN, -MARGIN, width, height)).grown(2 * ui.pt)
        ui.frame(box, translucent(ui.theme.accent, 0.5), 6 * ui.pt, ui.pt)

        def indent(line: str) -> float:
            spare = width - 2 * MARGIN - text.width_of(line.rstrip(), TEXT_SIZES[0])
            return spare if shaping.is_leftwards(line) else 0

        field = self._field
        field.set_layout(TEXT_SIZES[0], self._line_width, indent)
        caret, spans = field.marks(ui.controls.composition)
        for span in spans:
            if ui.controls.composition:
                ends = (span.x, span.bottom - 2), (span.right, span.bottom - 2)
                ui.line([*map(placing.point, ends)], ui.theme.accent, 2 * ui.pt)
            else:
                ui.box(placing.bounds(span), translucent(ui.theme.accent, 0.25))
        colour = item.colour if item else workspace.state.pen_colour
        theme = painting.text_theme(workspace.document, item, ui.theme) if item else ui.theme
        ends = caret[:2], (caret.x, caret.bottom)
        ui.line([*map(placing.point, ends)], colour_named(colour, theme.inks), 2 * ui.pt)
        ui.controls.caret = placing.bounds(caret)
        field.take_presses(ui, box, placing.inverse.point)
        return box

    def _draw_bar(self, ui: Ui, box: Rect) -> None:
        """Draws the buttons and keys at the window's foot, or its head if the caret is there."""
        pt, padding = ui.pt, PADDING_PT * ui.pt
        room = ui.bounds.grown(-EDGE_PT * pt)
        row_px, keys_px = ui.button_pt * pt, keyboard.height_pt(ui) * pt * self._keys_shown
        width = min((KEYS_WIDTH_PT if self._keys_shown else 400) * pt, room.width)
        height = row_px + keys_px + 2 * padding
        panel = Rect(room.centre[0] - width / 2, room.bottom - height, width, height)
        if panel.grown(LINE * pt).overlaps(ui.controls.caret or box):
            panel = panel._replace(y=room.y)
        ui.panel(panel)
        row = panel.grown(-padding)._replace(height=row_px)
        button = row._replace(width=row_px + 8 * pt)
        ui.icon_button(button, "Keyboard", self._toggle_keys, "keyboard", active=self._keys_shown)
        hint = "Tap the page when you are done" if self._id else "Type, or tap another place"
        ui.label(hint, row.moved(button.width + 8 * pt, 0), SMALL, ui.theme.muted)
        done = Rect(row.right - 88 * pt, row.y, 88 * pt, row_px)
        ui.button(done, "Done", self.finish, look="primary")
        if self._keys_shown:
            self._keyboard.draw(ui, row._replace(y=row.bottom, height=keys_px))
