"""The workspace: events go in, and views read the state that results."""

import math
from collections.abc import Callable

from msgspec import structs

from ..catalog.products import Catalog
from ..document.clip import Clip
from ..document.dependents import INK_RULES, RULES
from ..document.document import Change
from ..document.history import History, UndoStep
from ..document.ink import Ink
from ..document.objects import CanvasObject, Pdf
from ..eyes.gaze.cleaning import clean_point
from ..files.models import Parts, decode_parts
from ..numeric.geometry import Frame, Point, Rect
from ..numeric.samples import SampleBuffer
from ..pen.commands import Intent
from ..pen.prediction.profile import Profile
from ..pen.prediction.stroke import Predictor
from ..pen.strokes.live import CERTAIN
from ..pen.strokes.reader import StrokeReader
from ..pen.strokes.reading import Reading
from .canvas_actions import CanvasActions
from .canvas_page import CanvasPage
from .catalog_page import CatalogPage
from .chips import Chips
from .events import (
    Adapted,
    Choose,
    Decided,
    Do,
    Event,
    Gaze,
    Key,
    Pen,
    Tick,
    Touch,
    actions,
    shortcuts,
)
from .events.catalog_actions import CatalogAction
from .finding import Finding
from .fingers import Fingers, Surroundings
from .gestures.base import Gesture, PenTracker
from .gestures.choice import GestureChoice
from .gestures.pan import Panning
from .gestures.stroke import StrokeGesture
from .glide import CAUGHT_MM_S, Glide, flick_px_per_s
from .outcomes import Outcomes
from .page import Page
from .paging import PageInView, Paging
from .script.header import Header
from .state import WorkspaceState

CATALOG_TICK_S = 0.1
"""How often the catalog needs to be told that time has passed."""

_LINE_PT = 240, 60


class Workspace:
    """A canvas and a catalog. Given the same header and events, it arrives at the same state."""

    def __init__(
        self,
        header: Header,
        parts: Parts,
        catalog: Catalog | None = None,
        predictor: Predictor | None = None,
    ) -> None:
        """`parts` and `catalog` are used where the header has none of its own.

        A `predictor` takes the place of the one that the header names.
        """
        if header.model:
            parts = {**parts, **decode_parts(header.model)}
        shown = catalog if catalog and header.catalog is None else Catalog(header.catalog or ())
        self.header = header
        self.parts = parts
        self.document = header.document()
        features = header.features
        self.history = History(
            self.document,
            INK_RULES if features.ink_commands else RULES,
            undoes_scrolls=not features.free_scrolling,
        )
        self.state = WorkspaceState(
            features=features,
            history=self.history,
            screen=header.screen,
            page=header.page,
            mode=header.mode,
            eagerness=header.eagerness,
            adapt=header.adapt,
            left_handed=header.left_handed,
            panel=header.panel,
            overlay=header.overlay,
            finger=header.finger,
            pens=header.pens,
        )
        self.reader = StrokeReader(
            model=parts,
            predictor=predictor or header.predictor,
            profile=header.profile,
            learn=header.learn,
            holds=features.holds,
        )
        self.canvas = CanvasPage(self.state, Frame(*header.view))
        onto_canvas = self._onto_canvas if features.tools else None
        self.catalog = CatalogPage(self.state, shown, parts, onto_canvas, catalog)
        self.catalog.browsing.following = not features.adapts_itself
        self.outcomes = Outcomes(self.state, self.reader, one_row=not self.document.legacy)
        self.caption = ""
        self.drift: Point = 0, 0
        self.on_copy: Callable[[Clip], object] = lambda clip: None
        """Called with what is copied or cut."""
        self.on_copy_text: Callable[[str], object] = lambda text: None
        """Called with the text that is copied, which is empty if the selection has none."""
        self.on_double_tap: Callable[[], object] = lambda: None
        """Called when the selected object has been tapped twice."""
        self.paging = Paging(self.canvas)
        self.finding = Finding(self.canvas, self.paging)
        self.outcomes.on_double_tap = self._double_tapped
        self._catching = False
        self.outcomes.on_link = self._takes_tap
        self.outcomes.on_scroll = self._glide_on
        self._canvas_actions = CanvasActions(
            self.canvas,
            self.paging,
            lambda clip: self.on_copy(clip),
            lambda text: self.on_copy_text(text),
        )
        self._pen = PenTracker(GestureChoice(self.canvas, lambda: self.page, self.outcomes).begin)
        self._fingers = Fingers(
            Surroundings(self.state, lambda: self.page, self._pen, self.outcomes, self._do)
        )
        self._set_up_reader()

    @property
    def page(self) -> Page:
        return self.canvas if self.state.page == "canvas" else self.catalog

    @property
    def gesture(self) -> Gesture | None:
        """What the pen is doing, if it is down."""
        return self._pen.gesture

    @property
    def readings(self) -> list[Reading]:
        return self.reader.readings

    @property
    def chips(self) -> Chips | None:
        """The row of chips that shows, if there is one."""
        return next(iter(self.outcomes.chips), None)

    @property
    def profile(self) -> Profile:
        return self.reader.profile

    @property
    def gaze(self) -> SampleBuffer:
        """The last few seconds of gaze, corrected for drift."""
        return self.reader.gaze

    @property
    def gliding(self) -> bool:
        return self._fingers.glide is not None

    @property
    def clipboard(self) -> Clip | None:
        return self._canvas_actions.clipboard

    @property
    def copied_text(self) -> str | None:
        return self._canvas_actions.copied_text

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or self.outcomes.predicted_scroll is not None

    @property
    def typing_place(self) -> Point | None:
        """The point that was just tapped twice, if the object there has no text to edit."""
        tap, item = self.readings[-1] if self.readings else None, self.canvas.selected
        if not (tap and tap.double_tap and item and self.page is self.canvas) or item.text:
            return None
        x, y = tap.stroke.pen[0, 1:].tolist()
        return x, y

    def pages_in_view(self) -> list[PageInView]:
        """The pages of PDFs and of the paper that the window shows, even in mid-scroll."""
        if self.page is not self.canvas:
            return []
        if isinstance(stroke := self.gesture, StrokeGesture):
            scroll = stroke.live.given.target.name, stroke.scroll_px(self.state.now)
            return self.paging.in_view(scroll)
        return self.paging.in_view()

    def clear_start(self) -> Point:
        """A point of the window, near its middle, at which a line of typing has room to start."""
        screen = self.state.screen
        line = Rect.around(screen.rect.centre, *(side * screen.px_per_pt for side in _LINE_PT))
        centre = self._canvas_actions.clear_place(self.canvas.view.inverse.rect(line))
        line = Rect.around(centre, *line[2:]).kept_inside(screen.rect.grown(-1.3 * screen.rail_px))
        return line.x, line.centre[1]

    def heeds(self, event: Event) -> bool:
        """Whether an event could change anything. A live window need not send the others."""
        watched = self.page.watches
        match event:
            case Pen(phase="hover", device="mouse" | None):
                return watched or self.gesture is not None
            case Key():
                return event.key in shortcuts.ACTIONS
            case Tick():
                return self.gliding or (watched and event.t - self.state.now >= CATALOG_TICK_S)
        return True

    def handle(self, event: Event) -> None:
        """Takes the next event. All changes of the workspace's state come through here."""
        state = self.state
        if event.t > state.now:
            state.now = event.t
        self._fingers.advance(state.now)
        match event:
            case Gaze():
                self._look(event)
                return
            case Pen():
                self._use_pen(event)
            case Touch():
                self._fingers.handle(event)
            case Key() if event.key in shortcuts.ACTIONS:
                self._do(shortcuts.ACTIONS[event.key])
            case Choose() if self.gesture is None:
                self._pen.interrupt()
                self._fingers.glide = None
                self.outcomes.choose(event.intent)
            case Adapted():
                self.catalog.browsing.follow(event.change)
            case Do():
                self._do(event.action)
        self.outcomes.judgement = event.judgement if type(event) is Decided else None
        self.catalog.browsing.advance(state.now)

    def finish(self) -> None:
        """Ends the input. A stroke that was cut short is kept as ink, and a glide runs out."""
        self._pen.interrupt()
        self._fingers.advance(math.inf)
        self.catalog.browsing.advance(self.state.now)
        self.catalog.browsing.following = False

    def _look(self, gaze: Gaze) -> None:
        point = clean_point(gaze.point, self.state.screen.rect)
        point = point and (point[0] + self.drift[0], point[1] + self.drift[1])
        self.reader.look(gaze.t, point)
        self.page.look(gaze.t, point)

    def _use_pen(self, pen: Pen) -> None:
        glide, gesture, px_per_mm = self._fingers.glide, self.gesture, self.state.screen.px_per_mm
        if pen.phase == "down":
            speed = glide.px_per_s(self.state.now) if glide else 0
            self._catching = speed > CAUGHT_MM_S * px_per_mm and not self.document.legacy
        self._fingers.sense(pen)
        if not self._fingers.holds_pen:
            self._pen.handle(pen, px_per_mm)
        if pen.phase == "up":
            if isinstance(gesture, StrokeGesture):
                self.state.used(gesture.nib)
            self._catching = False
            if isinstance(gesture, Panning):
                self._fingers.glide = gesture.glide(px_per_mm)
        if pen.phase == "hover":
            self.page.hover(pen.t, (pen.x, pen.y))

    def _do(self, action: actions.Action) -> None:
        if isinstance(action, actions.Drift):
            self.drift = action.offset
            return
        if isinstance(action, actions.Say):
            self.caption = action.text
            return
        # The page may change under a stroke. What there is of it is kept, and it goes on as ink.
        cut = self.gesture
        self._pen.interrupt()
        self._fingers.stop()
        scroll = self.outcomes.predicted_scroll
        if not isinstance(action, actions.Use) or self.canvas.selection:
            self.outcomes.settle()
        if action == actions.Edit("undo"):
            self.outcomes.undone(self._turn_to(self.history.undo(scroll)))
        else:
            self._act(action)
        if isinstance(cut, StrokeGesture) and cut.page is self.page and self.state.nib == cut.nib:
            contact, device = cut.contact, cut.live.given.device
            pressure = contact.pressures[-1] if contact.pressures else None
            if device != "finger":
                down = Pen(self.state.now, "down", *contact.end, "ink", pressure, device)
                self._pen.handle(down, self.state.screen.px_per_mm)

    def _act(self, action: actions.Action) -> None:
        match action:
            case actions.Show() | actions.Use() | actions.Resize() | actions.Adopt():
                self._set_up(action)
            case actions.Pan(dx, dy):
                self.page.pan(dx, dy)
            case actions.Wheel(at, dx, dy):
                self.page.wheel(at, dx, dy)
            case actions.Edit("redo"):
                self.outcomes.redone(self._turn_to(self.history.redo()))
            case actions.Find() if self.page is self.canvas:
                self.finding.find(action)
            case actions.Edit("deselect"):
                self.page.pick(None)
            case _ if isinstance(action, CatalogAction):
                self.catalog.act(action)
        if self.page is self.canvas:
            self._canvas_actions.act(action)

    def _turn_to(self, step: UndoStep | None) -> UndoStep | None:
        """Shows the page that an undone or redone step changed, and returns the step."""
        if step is not None:
            before, after = step.changes[0]
            page: actions.PageName = "catalog" if self.catalog.shows(after or before) else "canvas"
            if page != self.state.page:
                self._set_up(actions.Show(page))
            if page == "canvas" and not self._is_in_open_pdf(after or before):
                self.paging.close()
        return step

    def _is_in_open_pdf(self, entity: object) -> bool:
        pdf = self.document.open_pdf
        if isinstance(entity, Ink) and isinstance(entity.owner, str):
            entity = self.document.objects.get(entity.owner)
        if pdf is None or not isinstance(entity, CanvasObject):
            return False
        return pdf.id == (entity.host or entity).id

    def _takes_tap(self, at: Point) -> bool:
        """Whether a tap stopped a glide or followed a link, and so does nothing else."""
        return self._catching or (self.page is self.canvas and self.paging.follow_link(at))

    def _double_tapped(self) -> None:
        item = self.canvas.selected if self.page is self.canvas else None
        if isinstance(item, Pdf) and not self.document.legacy:
            self._pen.interrupt()
            self.paging.act(actions.Read(item.id))
            self.outcomes.settle()
        else:
            self.on_double_tap()

    def _glide_on(self, reading: Reading, step: UndoStep) -> None:
        """Starts a glide after a flick that was surely a scroll, except in studies."""
        if not self.state.features.free_scrolling or reading.p[Intent.SCROLL] < CERTAIN:
            return
        pen, page, step.gesture = reading.stroke.pen, self.page, object()
        if speed := flick_px_per_s(pen, reading.pull.px_per_mm).imag:
            at = pen[0, 1], pen[0, 2]
            self._fingers.glide = Glide(
                reading.t, speed * 1j, lambda _, dy: page.wheel(at, 0, dy, step.gesture)
            )

    def _set_up(self, action: actions.Action) -> None:
        if isinstance(action, actions.Adopt):
            self.reader.learner.adopt(action.profile)
        elif isinstance(action, actions.Resize):
            before, self.state.screen = self.state.screen, action.screen
            self.canvas.resized(before)
        else:
            for name, value in structs.asdict(action).items():
                if value is not None:
                    setattr(self.state, name, value)
        self._set_up_reader()
        self.catalog.state_changed()

    def _set_up_reader(self) -> None:
        reader, state = self.reader, self.state
        reader.screen, reader.eagerness = state.screen, state.eagerness
        reader.chips = state.features.chips and state.mode == "predict"

    def _onto_canvas(self, caption: str, picture: bytes | None) -> list[Change]:
        add = actions.Add("picture" if picture else "note", caption, picture)
        return [Change(None, self._canvas_actions.new_object(add))]
