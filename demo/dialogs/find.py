"""The search bar of a document, and the field and keys with which its words are typed."""

from collections.abc import Callable
from functools import partial

from ...engine.catalog.card import split_left
from ...engine.document.text.phrases import MAX_PHRASE_CHARACTERS
from ...engine.document.text.search import Search
from ...engine.numeric.geometry import Rect
from ...engine.workspace.events import Do, Event, Key, Tick
from ...engine.workspace.events.actions import Action, Back, Find, Wheel, Zoom
from ...engine.workspace.workspace import Workspace
from ..searching import Searcher
from ..ui import keyboard
from ..ui.controls import DISMISSING_SLOP_PT, Control
from ..ui.field import STYLE, TextField
from ..ui.theme import SMALL
from ..ui.widgets import Ui
from ..views import matches
from ..views.button_rows import EDGE_PT, PADDING_PT, Button, draw_buttons, slot_px
from ..window.stack import PaneStack
from .base import TypingDialog

WIDTH_PT = 620
COUNT_PT = 104
TOP_PT = 28
"""The bar's distance from the top of the window, which leaves room for the badges."""
POLL_S = 0.015

_STEPS = {"return": 1, "enter": 1, "f3": 1, "ctrl+g": 1}
_STEPS |= {"shift+return": -1, "shift+enter": -1, "shift+f3": -1, "ctrl+shift+g": -1}


class FindBar:
    """Shows a search's count and buttons. The page beneath it can still be read and marked.

    It asks the workspace for a match only once that has been found, so that no frame waits, and
    a recording holds the moment at which the view moved.
    """

    def __init__(
        self, stack: PaneStack, workspace: Workspace, send: Callable[[Action], object]
    ) -> None:
        self.send = send
        self._stack = stack
        self._workspace = workspace
        self._finding = workspace.finding
        self._searcher = Searcher(workspace, live=stack.live)
        self._typing: FindDialog | None = None
        self._last_words = ""
        self._asked: Callable[[Search], int | None] | None = None
        """Gives the number of the match that the user is waiting for, once that is known."""

    def open(self, *, keys: bool = True) -> None:
        """Opens the field with the last words selected. `keys` shows the on-screen keyboard."""
        search = self._finding.search
        self._typing = FindDialog(self, search.words if search else self._last_words, keys=keys)
        self._stack.open(self._typing)
        if search is None:
            self.look_for(self._last_words)

    def close(self) -> None:
        if self._typing:
            self._typing.finish()
        if search := self._finding.search:
            self._last_words, self._asked = search.words, None
            self.send(Find(""))

    def look_for(self, words: str) -> None:
        """Marks these words, and shows their first match from the page that is being read."""
        search = self._finding.search
        if words != (search.words if search else ""):
            self.send(Find(words, 0))
            self._last_words = words
            self.step(1)

    def step(self, by: int) -> None:
        """Shows the next match, or with -1 the one before."""
        if search := self._finding.search:
            self._asked = partial(_number_of, self._finding.number, self._start_in(search), by)
            self._answer()

    def takes_key(self, key: str) -> bool:
        """Acts on a key that was pressed over the page, and says whether it did."""
        if key == "ctrl+f":
            self.open(keys=False)
        elif self._finding.search is None:
            return False
        elif key == "escape" and not self._workspace.canvas.selection:
            self.close()
        elif key in _STEPS:
            self.step(_STEPS[key])
        else:
            return False
        return True

    def tick(self) -> None:
        """Shows the match that was asked for if it has been found, or else reads ahead."""
        if self._finding.search:
            self._answer()
        elif not self._stack.pictures.busy:
            self._searcher.read_ahead()

    def draw_marks(self, ui: Ui) -> None:
        if self._finding.search:
            self._searcher.shown = pages = matches.pages_shown(self._workspace)
            if self._searcher.advance() or self._asked:
                ui.animate(POLL_S)
            matches.draw_matches(ui, self._workspace, pages)

    def draw(self, ui: Ui) -> None:
        """Draws the bar while a search is active and nothing is being typed."""
        if (search := self._finding.search) and self._typing not in self._stack.panes:
            field = self.draw_frame(ui, Button("Keyboard", "keyboard", self.open))
            ui.box(field, ui.theme.paper, 10 * ui.pt, ui.theme.line)
            ui.label(search.words, field.grown(-10 * ui.pt), STYLE)
            ui.control(Control(field, "Search for", self.open))

    def draw_frame(self, ui: Ui, keys: Button) -> Rect:
        """Draws all of the bar but its field, and returns the field's place."""
        screen, search, pt = self._workspace.state.screen, self._finding.search, ui.pt
        slot, found = slot_px(ui, screen), search and search.count
        buttons = [
            Button("Previous match", "page-up", partial(self.step, -1) if found else None),
            Button("Next match", "page-down", partial(self.step, 1) if found else None),
            Button(
                "Back", "arrow-left", self._back if self._workspace.paging.can_go_back else None
            ),
            keys,
            Button("Close the search", "close", self.close),
        ]
        width = min(WIDTH_PT * pt, ui.bounds.width - 4 * EDGE_PT * pt)
        inside = Rect(ui.bounds.centre[0] - width / 2, (TOP_PT + PADDING_PT) * pt, width, slot)
        ui.panel(inside.grown(PADDING_PT * pt))
        left, row = split_left(inside, width - len(buttons) * slot)
        draw_buttons(ui, row._replace(width=slot), buttons)
        field, count = split_left(left, max(left.width - COUNT_PT * pt, left.width / 2))
        if search:
            ui.label(_count(search, self._finding.number), count, SMALL, ui.theme.muted, "centre")
            if search.progress < 1:
                track = Rect.around(count.centre, count.width - 24 * pt, 3 * pt).moved(0, 14 * pt)
                ui.bar(track, search.progress)
        return field

    def _back(self) -> None:
        self._asked = None
        self.send(Back())

    def _start_in(self, search: Search) -> int:
        """The index of the passage that is being read."""
        pdf = self._workspace.document.open_pdf
        here = pdf and (pdf.id, self._workspace.paging.number)
        pages = ((each.object, each.page or 0) for each in search.passages)
        later = (
            at for at, page in enumerate(pages) if here and page[0] == here[0] and page >= here
        )
        return next(later, 0)

    def _answer(self) -> None:
        search = self._finding.search
        if search is None or self._asked is None or self._workspace.gesture:
            return
        self._searcher.advance()
        if (number := self._asked(search)) is None:
            return
        match = search.known(number)
        self._searcher.next_page = page = match.passage if match and match.passage.page else None
        if self._searcher.advance() and page and page not in search.boxes:
            return
        self._asked, self._stack.frame_due_s = None, self._stack.now
        if match:
            self.send(Find(search.words, number))


class FindDialog(TypingDialog):
    """The search bar while its field has the keyboard. A press on the page closes the field."""

    def __init__(self, bar: FindBar, words: str, *, keys: bool) -> None:
        super().__init__(TextField())
        self._bar = bar
        self._field.replace(words, selected=True)
        self._keyboard = keyboard.ScreenKeyboard(self.typed, self._screen_key, {"Enter": "Done"})
        self._keys_shown = keys

    def handle(self, event: Event) -> None:
        match event:
            case Key(key="escape"):
                self._bar.close()
            case Tick():
                self._bar.tick()
            case Do(action=Wheel() | Zoom() as action):
                self._bar.send(action)
            case _:
                super().handle(event)

    def typed(self, text: str) -> None:
        super().typed(text)
        self._look()

    def key(self, key: str) -> None:
        if key in _STEPS:
            self._bar.step(_STEPS[key])
        else:
            self._field.key("ctrl+a" if key == "ctrl+f" else key)
            self._look()

    def draw(self, ui: Ui, now: float) -> None:
        pt = ui.pt
        ui.control(Control(ui.bounds, on_press=self.finish, slop_px=DISMISSING_SLOP_PT * pt))
        keys = Button("Keyboard", "keyboard", self._toggle_keys, self._keys_shown)
        self._field.draw(ui, self._bar.draw_frame(ui, keys))
        if self._keys_shown:
            room = ui.bounds.grown(-2 * EDGE_PT * pt)
            size = min(WIDTH_PT * pt, room.width), keyboard.height_pt(ui) * pt
            place = Rect.around((room.centre[0], room.bottom - size[1] / 2), *size)
            ui.panel(place.grown(EDGE_PT * pt), 18)
            self._keyboard.draw(ui, place)

    def _screen_key(self, key: str) -> None:
        if key == "return":
            self.finish()
        else:
            self.key(key)

    def _look(self) -> None:
        self._bar.look_for(self._field.text[:MAX_PHRASE_CHARACTERS].strip())


def _number_of(current: int, start: int, by: int, search: Search) -> int | None:
    """The match `by` on from the `current` one, or else from the passage at `start`.

    It is None while too little has been read to tell, and 0 if there is no match.
    """
    finished, before = search.progress == 1, search.count_before(start)
    if not current and before is None:
        return None
    number = current + by if current else (before or 0) + (by > 0)
    if 1 <= number <= search.count:
        return number
    return search.reach(number or search.count) if finished else None


def _count(search: Search, number: int) -> str:
    if search.count:
        return f"{number:,} of {search.count:,}" if number else f"{search.count:,} found"
    return "No matches" if search.progress == 1 else "Searching…"
