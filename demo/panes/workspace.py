"""A workspace with its toolbars: what the window, a replay and a driver all show."""

from collections.abc import Callable

from ...engine.document.objects import TextBox
from ...engine.numeric.geometry import Point
from ...engine.workspace.events import Do, Event, Key, Tick
from ...engine.workspace.events.actions import Action
from ...engine.workspace.workspace import Workspace
from ..dialogs.catalog_dialogs import catalog_dialogs
from ..dialogs.find import FindBar
from ..dialogs.in_place import InPlaceTyping
from ..dialogs.pages import PagesDialog
from ..ui.widgets import Ui
from ..views import bars
from ..views.board_notes import BoardNotes
from ..views.button_rows import Press
from ..views.catalog import CatalogView
from ..views.inspector import Inspector
from ..views.page_bar import draw_page_bar
from ..views.selection_bar import draw_selection_bar
from ..views.toolbar import Toolbar
from ..views.workspace import WorkspaceView
from ..window.pane import Pane
from ..window.stack import PaneStack


class WorkspacePane(Pane):
    """A workspace with its toolbars."""

    opaque = True

    def __init__(
        self, stack: PaneStack, workspace: Workspace, send: Callable[[Event], object]
    ) -> None:
        """Takes `send`, which carries events to the workspace and may record them."""
        self.workspace = workspace
        self.dialogs: dict[str, Press] = {}
        """The callbacks of buttons that open dialogs, by name, such as "paste" or "menu"."""
        self.inspector = Inspector(workspace)
        self.inspecting = False
        self._stack = stack
        self._send = send
        self.find_bar = FindBar(stack, workspace, self.do)
        if workspace.state.features.tools:
            self.dialogs["text"] = self.start_typing
            self.dialogs["find"] = self.find_bar.open
            self.dialogs.update(catalog_dialogs(stack, workspace.catalog, self.do))
            self.dialogs["pages"] = lambda: stack.open(
                PagesDialog(workspace, self.do, live=stack.live)
            )
        self._view = WorkspaceView(
            workspace, self.do, live=stack.live, catalog=CatalogView(self.do, dialogs=self.dialogs)
        )
        self._notes = BoardNotes(workspace, self.dialogs)
        self._toolbar = Toolbar(workspace, self.do, self.dialogs)

    def handle(self, event: Event) -> None:
        if not (type(event) is Key and self.searches_with(event.key)):
            self._send(event)
        if type(event) is Tick and self.workspace.state.features.tools:
            self.find_bar.tick()

    def searches_with(self, key: str) -> bool:
        """Handles a key that belongs to the page's search, and returns whether it did."""
        if not self.workspace.state.features.tools:
            return False
        if self.workspace.page is self.workspace.canvas:
            return self.find_bar.takes_key(key)
        if key == "ctrl+f":
            self.dialogs["search"]()
        return key == "ctrl+f"

    def do(self, action: Action) -> None:
        self._send(Do(self._stack.now, action))

    def start_typing(self, item: TextBox | None = None, at: Point | None = None) -> None:
        """Puts a caret in this text, or else `at` a point of the window, or at a clear place."""
        self._stack.open(InPlaceTyping(self._stack, self.workspace, self.do, item, at))

    def draw(self, ui: Ui, now: float) -> None:
        workspace = self.workspace
        self._view.draw(ui, now)
        if workspace.state.features.tools and workspace.page is workspace.canvas:
            self._notes.draw(ui)
        if self.inspecting:
            self.inspector.draw(ui, now, self._stack.pen_source)
        if workspace.state.features.tools:
            self._draw_tools(ui, now)
        if workspace.caption:
            bars.draw_caption(ui, workspace.caption)
        if workspace.header.simulated:
            bars.draw_badges(ui, [bars.Badge("eye", "Simulated pen and gaze", ui.theme.warning)])

    def _draw_tools(self, ui: Ui, now: float) -> None:
        workspace = self.workspace
        if workspace.page is workspace.canvas:
            self.find_bar.draw_marks(ui)
            if not self._stack.panes[-1].takes_text:  # The on-screen keyboard needs its place.
                self._draw_bar(ui)
            if workspace.gesture is None:
                taken = [rect for row in workspace.outcomes.chips for rect in row.rects.values()]
                draw_selection_bar(ui, workspace.canvas, self.do, self.dialogs, taken)
            self.find_bar.draw(ui)
        self._toolbar.draw(ui)

    def _draw_bar(self, ui: Ui) -> None:
        workspace = self.workspace
        document = workspace.document
        if (document.open_pdf or document.background.pages) and workspace.paging.has_pages:
            draw_page_bar(ui, workspace, self.do, self.dialogs)
        else:
            bars.draw_zoom_bar(ui, workspace.canvas, self.do, self.find_bar.open)
