"""Applying readings to the document, and applying them anew when the user corrects one."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import structs

from ..document.document import Change
from ..document.history import UndoStep
from ..document.ink import Ink, Nib, Tidied
from ..numeric.geometry import Frame, Point, Rect
from ..numeric.paths import subdivided
from ..numeric.samples import Samples, bounds_of
from ..numeric.transform import Transform
from ..pen.commands import COMMANDS, Intent
from ..pen.commands.base import Effect
from ..pen.strokes.contact import Contact
from ..pen.strokes.judgement import Judgement
from ..pen.strokes.reader import StrokeReader
from ..pen.strokes.reading import Reading
from ..pen.strokes.shapes import TIDIED_PRESSURE, Shape
from .chips import LIFE_S, LONGEST_LIFE_S, Chips, covers, lay_out
from .page import Page
from .state import WorkspaceState

CHIP_TAP_MM = 2.5
"""The furthest that the pen strays in a tap on a chip."""
SAME_FIGURE_MM = 30.0
MOST_ROWS = 3
"""How many strokes can be read another way at once."""
ERASED_S = 30.0
"""The time after its making in which erased ink may have been a missed command."""

_NEARBY_STROKES = 16
_ERASABLE_STROKES = 4


@dataclass
class _Applied:
    """A reading that has reached the document, with all that it takes to apply it again."""

    number: int
    page: Page
    nib: Nib
    view: Frame
    steps: list[UndoStep] = field(default_factory=list)


class Outcomes:
    """Applies readings to the document, and manages the chips that can change them."""

    def __init__(
        self, state: WorkspaceState, reader: StrokeReader, *, one_row: bool = True
    ) -> None:
        """Recordings before version 3 need `one_row` off, so that their taps hit the same chips."""
        self.reader = reader
        self.judgement: Judgement | None = None
        """What a recording says was decided about the stroke that is about to end."""
        self.on_double_tap: Callable[[], object] = lambda: None
        self.on_link: Callable[[Point], bool] = lambda point: False
        """Follows the link at a point that was tapped, and says whether there was one."""
        self.on_scroll: Callable[[Reading, UndoStep], object] = lambda reading, step: None
        """Called when a stroke has scrolled, with the step that it made."""
        self._state = state
        self._history = state.history
        self._one_row = one_row
        self._forced = False
        self._ink_ids: dict[int, int] = {}
        """Each reading's ink id, by its number. Ink that is applied again thus keeps its order."""
        self._rows: list[Chips] = []
        self._open: list[_Applied] = []
        """The strokes that can still be applied again, whose steps are the history's latest."""
        self._sources: WeakKeyDictionary[UndoStep, tuple[_Applied, Intent]]
        self._sources = WeakKeyDictionary()
        self._erasable: deque[tuple[int, int]] = deque(maxlen=_ERASABLE_STROKES)
        """The latest strokes of ink, each as its id and its reading's number."""
        self._before_latest: tuple[list[Chips], Callable[[], None]] = [], lambda: None

    @property
    def chips(self) -> list[Chips]:
        """The row that shows, if there is one."""
        return [row for row in self.offers if not row.hidden]

    @property
    def offers(self) -> list[Chips]:
        """The rows that are on offer, whether they show or not, newest first."""
        return [row for row in reversed(self._rows) if row.alive(self._state.now)]

    @property
    def predicted_scroll(self) -> UndoStep | None:
        """The latest stroke's step, if that was only just read as a scroll, and could be ink."""
        if not (self._open and self._open[-1].steps):
            return None
        reading = self.reader.readings[self._open[-1].number]
        recent = self._state.now - reading.t <= LIFE_S and not self._forced
        return self._open[-1].steps[-1] if recent and reading.meaning is Intent.SCROLL else None

    def apply(self, reading: Reading, page: Page, nib: Nib, *, forced: bool = False) -> None:
        """Applies a new reading to the document, and offers its chips.

        `forced` says that a button or a handle made the stroke a command.
        """
        self._forced = forced
        self._ink_ids[reading.number] = self._history.document.new_ink_id()
        if reading.target.handle and reading.outcome != "tap":
            # A handle's stroke acts on the current selection, so nothing before it can be replayed.
            self._rows = []
        self._before_latest = self._rows, page.bookmark()
        self._rows = [self._outlasting(row, reading) for row in reversed(self.offers)]
        oldest = min((row.number for row in self._rows), default=reading.number)
        oldest = oldest if reading.takes_back is None else min(oldest, reading.takes_back)
        self._open = [each for each in self._open if each.number >= oldest]
        if mended := self._reapply(reading.takes_back):
            self._rows = [row for row in self._rows if row.number != mended.number]
        self._open.append(applied := _Applied(reading.number, page, nib, page.view))
        self._carry_out(applied)
        if reading.outcome == "tap":
            self._pick(reading, page)
        elif reading.outcome is Intent.DRAW:
            page.wrote()
        elif reading.outcome is Intent.SCROLL and applied.steps:
            self.on_scroll(reading, applied.steps[-1])
        self._offer(applied, reading.offered)
        if mended and self.reader.chips and not reading.shape:
            self._offer(mended, (Intent(self.reader.readings[mended.number].outcome),))
        elif reading.outcome == "tap":
            self._recall(reading)

    def notice_erasures(self) -> None:
        """Tells the reader which of its latest strokes of ink have been erased."""
        readings, now = self.reader.readings, self._state.now
        left = {ink.id for ink in self._history.document.ink_with(id for id, _ in self._erasable)}
        for id, number in self._erasable:
            lately = now - readings[number].t <= ERASED_S
            if id not in left and lately and readings[number].meaning is Intent.DRAW:
                self.reader.erased(now, readings[number])
        self._erasable = deque((e for e in self._erasable if e[0] in left), _ERASABLE_STROKES)

    def withdraw(self, reading: Reading) -> None:
        """Takes back the latest reading, whose stroke has turned out not to be over."""
        self._take_back(self._open.pop())
        self._reapply(reading.takes_back)
        self._rows, restore = self._before_latest
        self._rows = [row for row in self._rows if self._place_of(row.number) is not None]
        restore()

    def chip_tapped_by(self, contact: Contact) -> tuple[Intent, Chips] | None:
        """The intent and the row of the chip that a contact tapped, if it was such a tap."""
        if contact.reach_px > CHIP_TAP_MM * self._state.screen.px_per_mm:
            return None
        hits = ((row.at(contact.start, contact.start_s), row) for row in reversed(self._rows))
        return next(((intent, row) for intent, row in hits if intent), None)

    def choose(self, intent: Intent, row: Chips | None = None) -> None:
        """Applies a stroke again with this intent. Later ink stays where it was drawn."""
        row = row or next((row for row in self.offers if intent in row.intents), None)
        if row is None or self._place_of(row.number) is None:
            return
        before = self.reader.readings[row.number]
        self.reader.correct(before, intent)
        applied = self._reapply(row.number)
        assert applied is not None
        if before.meaning is Intent.SELECT:
            applied.page.pick(None)
        self._rows = [other for other in self._rows if other is not row]
        others = dict.fromkeys((Intent(before.outcome), *before.offered))
        self._offer(applied, tuple(other for other in others if other is not intent))

    def undone(self, step: UndoStep | None) -> None:
        """Tells the reader of an undo. If the step was a command that could be ink, offers that."""
        if step is None or step not in self._sources:
            return
        applied, meaning = self._sources[step]
        reading = self.reader.readings[applied.number]
        self.reader.undo(self._state.now, reading)
        if meaning in COMMANDS and Intent.DRAW in (reading.outcome, *reading.offered):
            self._open = [replace(applied, steps=[])]
            self._offer(applied, (Intent.DRAW,))

    def redone(self, step: UndoStep | None) -> None:
        """Tells the reader of a redo, if a stroke made the step."""
        if step is not None and step in self._sources:
            applied, meaning = self._sources[step]
            self.reader.redo(self.reader.readings[applied.number], meaning)

    def settle(self) -> None:
        """Drops the chips and the reader's context, since the page has changed under them."""
        self._rows, self._open = [], []
        self.reader.forget()

    def _pick(self, tap: Reading, page: Page) -> None:
        if things := tap.pull.hit.subject:
            page.select_for(tap.target, Effect(subject=things))
        elif tap.target.name or not tap.target.handle:
            page.pick(tap.target.name)
        if tap.double_tap:
            self.on_double_tap()

    def _reapply(self, number: int | None) -> _Applied | None:
        """Applies the reading of this number as it now stands, and all those since."""
        if number is None or (place := self._place_of(number)) is None:
            return None
        again = self._open[place:]
        for applied in reversed(again):
            self._take_back(applied)
        for applied in again:
            self._carry_out(applied)
        return again[0]

    def _recall(self, tap: Reading) -> None:
        """Shows again the hidden row of the latest command on what was tapped."""
        for row in self.offers:
            place, reading = self._place_of(row.number), self.reader.readings[row.number]
            if row.hidden and place is not None and _acted_on(reading) == _acted_on(tap):
                self._rows.remove(row)
                self._offer(self._open[place], row.intents)
                return

    def _carry_out(self, applied: _Applied) -> None:
        readings = self.reader.readings
        reading = readings[applied.number]
        if reading.outcome == "tap" or reading.meaning == "undone":
            return
        for dot in reading.dots:
            if readings[dot].meaning is Intent.DRAW:
                self._commit(applied, [self._as_ink(readings[dot], applied)])
        if reading.meaning is Intent.DRAW and reading.shape and reading.shape.bands:
            step = self._commit(applied, list(self._as_bands(reading, reading.shape, applied)))
        elif reading.meaning is Intent.DRAW:
            written = self._as_ink(reading, applied)
            step = self._commit(applied, [written])
            if reading.predicted and isinstance(written.after, Ink):
                self._erasable.append((written.after.id, reading.number))
        else:
            effect = reading.effect
            changes = applied.page.changes(reading.target, effect, _end_of(reading))
            step = self._commit(applied, changes, edit=not effect.scroll_px)
            if effect.selects:
                applied.page.select_for(reading.target, effect)
        if step is not None:
            self._sources[step] = replace(applied, steps=[]), Intent(reading.meaning)

    def _commit(
        self, applied: _Applied, changes: list[Change], edit: bool = True
    ) -> UndoStep | None:
        step = self._history.commit(changes, edit=edit)
        applied.steps += filter(None, [step])
        return step

    def _take_back(self, applied: _Applied) -> None:
        kept = (each for each in self._erasable if each[1] != applied.number)
        self._erasable = deque(kept, _ERASABLE_STROKES)
        while applied.steps:
            self._history.retract(applied.steps.pop())

    def _as_ink(self, reading: Reading, applied: _Applied) -> Change:
        pen, pressures = reading.ink, reading.pressures
        if reading.shape:
            pressures = (TIDIED_PRESSURE,) * len(pen)
        since = _view_change(applied)
        surface = applied.page.surface_for(_transformed(pen, since))
        into = since.then(surface.from_window)
        id, mm = self._ink_ids[reading.number], reading.pull.px_per_mm * into.scale
        ink = Ink.written(id, surface.owner, applied.nib, _transformed(pen, into), mm, pressures)
        if reading.shape and reading.target.contents:
            _, joints = subdivided(reading.shape.corners, reading.pull.px_per_mm)
            ink = structs.replace(ink, tidied=Tidied(joints[: reading.shape.route]))
        return Change(None, ink)

    def _as_bands(self, reading: Reading, shape: Shape, applied: _Applied) -> Iterator[Change]:
        """A stroke along each line of highlighted words, as wide as the line is high."""
        since, px_per_mm = _view_change(applied), reading.pull.px_per_mm
        surface = applied.page.surface_for(_transformed(reading.stroke.pen, since))
        into = since.then(surface.from_window)
        for index, (line, width_px) in enumerate(shape.band_lines()):
            id = self._history.document.new_ink_id() if index else self._ink_ids[reading.number]
            nib = structs.replace(applied.nib, width_mm=width_px / px_per_mm)
            pen = _transformed(line.samples(px_per_mm, 0, 1), into)
            yield Change(None, Ink.written(id, surface.owner, nib, pen, px_per_mm * into.scale))

    def _offer(self, applied: _Applied, intents: tuple[Intent, ...]) -> None:
        reading, now = self.reader.readings[applied.number], self._state.now
        if not (intents := tuple(each for each in intents if self._matters(each, applied))):
            return
        # Two offers of a drag at once could not be told apart.
        mending = [row for row in self._rows if self._is_command(row)]
        self._rows = mending[1 - MOST_ROWS :]
        if self._one_row:
            self._rows = [
                replace(row, hidden=True, until_s=row.shown_s + LONGEST_LIFE_S)
                for row in self._rows
            ]
        latest = self.reader.readings[-_NEARBY_STROKES:]
        ink = np.concatenate([each.stroke.pen[:, 1:] for each in (reading, *latest)])
        taken = [rect for row in self._rows if not row.hidden for rect in row.rects.values()]
        pen = _view_change(applied).point(_end_of(reading))
        buttons = applied.page.buttons() if self._one_row else ()
        rects = lay_out(intents, pen, ink, taken, self._state.screen, buttons)
        tidied = reading.shape is not None and reading.meaning is Intent.DRAW
        self._rows.append(Chips(reading.number, rects, now, now + LIFE_S, tidied))

    def _matters(self, intent: Intent, applied: _Applied) -> bool:
        reading = self.reader.readings[applied.number]
        if intent not in COMMANDS:
            return True
        if applied.view != applied.page.view:
            return False
        effect = COMMANDS[intent].effect(reading.pull)
        changes = applied.page.changes(reading.target, effect, _end_of(reading))
        return effect.selects or any(old != new for old, new in changes)

    def _outlasting(self, row: Chips, later: Reading) -> Chips:
        """A row of chips as it stands after a later stroke.

        A command keeps its chip for ink while strokes go on nearby. Other rows end when crossed.
        """
        if later.outcome == "tap":
            return row
        if self._is_command(row):
            around = bounds_of(self.reader.readings[row.number].stroke.pen)
            near = covers(
                around.grown(SAME_FIGURE_MM * later.pull.px_per_mm), later.stroke.pen[:, 1:]
            )
            until_s = (
                min(later.t + LIFE_S, row.shown_s + LONGEST_LIFE_S)
                if near and not row.hidden
                else row.until_s
            )
            rects: dict[Intent, Rect] = {
                each: rect for each, rect in row.rects.items() if each is Intent.DRAW
            }
            return replace(row, rects=rects, until_s=until_s)
        crossed = any(covers(rect, later.stroke.pen[:, 1:]) for rect in row.rects.values())
        return replace(row, until_s=later.t) if crossed else row

    def _is_command(self, row: Chips) -> bool:
        return self.reader.readings[row.number].meaning in COMMANDS

    def _place_of(self, number: int) -> int | None:
        return next((at for at, each in enumerate(self._open) if each.number == number), None)


def _acted_on(reading: Reading) -> frozenset[int] | str | None:
    things = reading.pull.hit.subject
    return frozenset(things.ink) if things else reading.target.name


def _end_of(reading: Reading) -> Point:
    x, y = reading.stroke.pen[-1, 1:].tolist()
    return x, y


def _view_change(applied: _Applied) -> Transform:
    """The transform from the window as it was at the stroke to the window as it is now."""
    return Transform.of(applied.view.inverse.within(applied.page.view))


def _transformed(pen: Samples, transform: Transform) -> Samples:
    return np.column_stack([pen[:, 0], transform.points(pen[:, 1:])])
