"""The workspace: events go in, and views read the state that results."""

from msgspec import structs

from ..catalog.products import Catalog
from ..document.document import Change
from ..document.history import History, UndoStep
from ..events import Choose, Do, Event, Gaze, Key, Pen, actions, shortcuts
from ..events.catalog_actions import CatalogAction
from ..files.models import Parts, decode_parts
from ..intent.profile import Profile
from ..intent.stroke import GAZE_LEAD_IN_S
from ..numeric.geometry import Frame, Point
from ..numeric.samples import SampleBuffer, between
from ..script.header import Header
from .canvas_page import CanvasPage
from .catalog_page import CatalogPage
from .chips import Chips
from .contact import Contact, Gesture, PenTracker
from .learner import Learner
from .page import Page
from .state import WorkspaceState
from .tools import Erasing, Lassoing, Panning
from .writing import Reading, Writer, Writing

GAZE_KEPT_S = 4.0

_GAZE_TRIMMED_EVERY = 512
_LOST = float("nan"), float("nan")


class Workspace:
    """Given the same header and events, it always arrives at the same state."""

    def __init__(self, header: Header, parts: Parts, catalog: Catalog | None = None) -> None:
        """`parts` and `catalog` are used where the header has none of its own."""
        if header.model:
            parts = {**parts, **decode_parts(header.model)}
        if header.catalog is not None or catalog is None:
            catalog = Catalog(header.catalog or ())
        self.header = header
        self.parts = parts
        self.document = header.document()
        self.history = History(self.document)
        self.state = WorkspaceState(
            history=self.history,
            screen=header.screen,
            page=header.page,
            mode=header.mode,
            eagerness=header.eagerness,
            adapt=header.adapt,
            left_handed=header.left_handed,
            panel=header.panel,
            overlay=header.overlay,
        )
        self.canvas = CanvasPage(self.state, Frame(*header.view))
        self.catalog = CatalogPage(self.state, catalog, parts, self._onto_canvas)
        self.learner = Learner(parts, header.predictor, header.profile, header.learn)
        self.writer = Writer(self.state, self.learner)
        self.gaze = SampleBuffer()
        """The last few seconds, corrected for drift."""
        self.caption = ""
        self.drift: Point = 0, 0
        self._pen = PenTracker(self._begin)
        self._gaze_count = 0

    @property
    def page(self) -> Page:
        return self.canvas if self.state.page == "canvas" else self.catalog

    @property
    def gesture(self) -> Gesture | None:
        """What the pen is doing, if it is down."""
        return self._pen.gesture

    @property
    def readings(self) -> list[Reading]:
        return self.writer.readings

    @property
    def chips(self) -> Chips | None:
        return self.writer.chips

    @property
    def profile(self) -> Profile:
        return self.learner.profile

    def handle(self, event: Event) -> None:
        state = self.state
        if event.t > state.now:
            state.now = event.t
        match event:
            case Gaze():
                self._look(event)
            case Pen():
                self._pen.handle(event, state.screen.px_per_mm)
                if event.phase == "hover" and state.page == "catalog":
                    self.catalog.watched().hover(event.t, (event.x, event.y))
            case Key() if event.key in shortcuts.ACTIONS:
                self._do(shortcuts.ACTIONS[event.key])
            case Choose() if self.gesture is None:
                self._pen.interrupt()
                self.writer.choose(event.intent)
            case Do():
                self._do(event.action)
        if self.catalog.browsing is not None and not isinstance(event, Gaze):
            self.catalog.browsing.advance(state.now)

    def finish(self) -> None:
        """Input has ended. A stroke that was cut short is kept as ink."""
        self._pen.interrupt()
        if self.catalog.browsing is not None:
            self.catalog.browsing.advance(self.state.now)

    def _look(self, gaze: Gaze) -> None:
        point = self._corrected(gaze.point) if gaze.point else None
        x, y = point or _LOST
        self.gaze.append(gaze.t, x, y)
        if self._pen.gesture is not None:
            self._pen.gesture.contact.gaze.append(gaze.t, x, y)
        self._gaze_count += 1
        if self._gaze_count % _GAZE_TRIMMED_EVERY == 0:
            self.gaze.forget_before(self.state.now - GAZE_KEPT_S)
        if self.state.page == "catalog":
            self.catalog.watched().look(gaze.t, point)

    def _corrected(self, point: Point) -> Point | None:
        """Trackers mark lost eyes with absurd values, so what is far off the window is lost."""
        x, y = point[0] + self.drift[0], point[1] + self.drift[1]
        width, height = self.state.screen.width_px, self.state.screen.height_px
        return (x, y) if -width < x < 2 * width and -height < y < 2 * height else None

    def _begin(self, down: Pen) -> Gesture:
        state, page = self.state, self.page
        contact = Contact(down, between(self.gaze.samples, down.t - GAZE_LEAD_IN_S, state.now))
        if state.tool in ("pen", "highlighter") or (state.tool, page) == ("lasso", self.catalog):
            writing = Writing(contact, self.writer, page)
            if writing.force != "command" or writing.grip.name:
                return writing
        self.writer.settle()
        if state.tool == "eraser" and not down.force:
            return Erasing(contact, page, self.history, state.screen.px_per_mm)
        if state.tool == "lasso" and not down.force and page is self.canvas:
            return Lassoing(contact, self.canvas)
        return Panning(contact, page)

    def _do(self, action: actions.Action) -> None:
        if isinstance(action, actions.Drift):
            self.drift = action.offset
            return
        if isinstance(action, actions.Say):
            self.caption = action.text
            return
        # The scene may change under a stroke. What there is of it is kept, and it goes on as ink.
        cut = self.gesture
        self._pen.interrupt()
        if action == actions.Edit("undo"):
            self.writer.undoing()
        self.writer.settle()
        self._act(action)
        if isinstance(cut, Writing) and cut.page is self.page and self.state.nib == cut.nib:
            down = Pen(self.state.now, "down", *cut.contact.end, force="ink")
            self._pen.handle(down, self.state.screen.px_per_mm)

    def _act(self, action: actions.Action) -> None:
        match action:
            case actions.Show() | actions.Use() | actions.Resize() | actions.Adopt():
                self._set_up(action)
            case actions.Pan(dx, dy):
                self.page.pan(dx, dy)
            case actions.Wheel(at, dx, dy):
                self.page.wheel(at, dx, dy)
            case actions.Edit("undo"):
                self._turn_to(self.history.undo())
            case actions.Edit("redo"):
                self._turn_to(self.history.redo())
            case actions.Edit("deselect"):
                self.page.focus = None
            case _ if isinstance(action, CatalogAction):
                self.catalog.act(action)
            case _ if self.page is self.canvas:
                self.canvas.act(action)

    def _turn_to(self, step: UndoStep | None) -> None:
        """Nothing is undone or redone out of sight."""
        if step is not None:
            before, after = step.changes[0]
            page: actions.PageName = "catalog" if self.catalog.shows(after or before) else "canvas"
            if page != self.state.page:
                self._set_up(actions.Show(page))

    def _set_up(self, action: actions.Action) -> None:
        if isinstance(action, actions.Adopt):
            self.learner.adopt(action.profile)
        elif isinstance(action, actions.Resize):
            before, self.state.screen = self.state.screen, action.screen
            self.canvas.resized(before)
        else:
            for name, value in structs.asdict(action).items():
                if value is not None:
                    setattr(self.state, name, value)
        self.catalog.state_changed()

    def _onto_canvas(self, caption: str, picture: bytes | None) -> list[Change]:
        add = actions.Add("picture" if picture else "note", caption, picture)
        return [Change(None, self.canvas.new_item(add))]
