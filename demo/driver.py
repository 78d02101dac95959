"""A chainable stand-in for a person: no window, and time that passes only when told to."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import msgspec
import numpy as np

from ..engine.document.store import write_document
from ..engine.errors import InputError
from ..engine.files.kinds import DOCUMENT, RECORDING, FileKind, kind_by_content
from ..engine.files.models import decode_parts, encode_parts
from ..engine.files.output import check_output, replacing
from ..engine.numeric.geometry import MAX_COORDINATE_PX, Point, Rect
from ..engine.numeric.paths import travelled
from ..engine.pen.commands import Intent
from ..engine.pen.prediction.reach import minimum_jerk
from ..engine.pen.strokes.holds import PICK_UP_S
from ..engine.workspace.events import (
    Choose,
    Decided,
    Do,
    Event,
    Force,
    Gaze,
    Key,
    Pen,
    Phase,
    Tick,
    Touch,
)
from ..engine.workspace.events.actions import Action
from ..engine.workspace.events.palms import PEN_NEAR_S
from ..engine.workspace.events.shortcuts import ACTIONS, normalised
from ..engine.workspace.script.attachments import Attachments
from ..engine.workspace.script.fields import convert, quoted
from ..engine.workspace.script.files import read_script, unknown_header_fields, write_script
from ..engine.workspace.script.header import FORMAT_VERSION, Header
from ..engine.workspace.summary import SELECTION, summarise
from ..engine.workspace.transcript import Transcript
from .models import new_workspace
from .recordings import open_script

if TYPE_CHECKING:
    import pygame

    from .window.stack import PaneStack

SAMPLE_S = 1 / 120
REACH_S = 0.4
"""The pause before a stroke, tap or choice, as the hand gets there."""


class Driver:
    """Sends events down the same path as the window's. Each verb returns the driver.

    Its keywords are the fields of a script's header, such as `page` and `objects`. Beyond those,
    `model` may be a file's path, and `predictor` any object with a `predict(stroke)`.
    """

    def __init__(self, **header: Any) -> None:
        if unknown := unknown_header_fields(header):
            raise InputError(f"a header has no field {quoted(unknown)}")
        own = header.pop("predictor") if hasattr(header.get("predictor"), "predict") else None
        if isinstance(model := header.get("model"), str | PathLike):
            header["model"] = encode_parts(decode_parts(Path(model)))
        self._attachments = Attachments(Path())
        with _as_input_error():
            fields = self._attachments.in_header({"gazepen": FORMAT_VERSION, **header})
            plain = msgspec.to_builtins(fields, builtin_types=[bytes], enc_hook=float)
            self.header: Header = convert(plain, Header).cleaned()
        self.workspace = new_workspace(self.header, own)
        self._transcript = Transcript(self.workspace) if own else None
        self.events: list[Event] = []
        self.now = 0.0
        self._pen = Pen(0, "hover", 0, 0)
        self._eyes: Point | None = None
        self._next_gaze_s = math.inf

    @classmethod
    def replaying(cls, path: str | PathLike[str], *, afresh: bool = False) -> Driver:
        """A driver that has played this script as `replay` does, and can go on from its end."""
        header, events = open_script(Path(path), afresh=afresh)
        driver = cls(**msgspec.structs.asdict(header)).send(*events)
        if gesture := driver.workspace.gesture:
            driver.send(Pen(driver.now, "cancel", *gesture.contact.end))
        driver.workspace.finish()
        return driver

    def send(self, *events: Event) -> Driver:
        for event in events:
            self.now = max(self.now, event.t)
            if self._transcript is None:
                self.workspace.handle(event)
            else:
                # A script cannot hold the caller's predictor, so it holds what that decided.
                lines = self._transcript.handle(event)
                self.events += (line for line in lines if type(line) is Decided)
            self.events.append(event)
        return self

    def wait(self, seconds: float) -> Driver:
        """Meanwhile the eyes stay where `look` left them."""
        self._pass(seconds)
        if seconds >= PICK_UP_S and self._pen.phase in ("down", "move") and self.workspace.gesture:
            # Otherwise a hold could not be told from a gap in the samples.
            self._send_pen("move", (self._pen.x, self._pen.y))
        return self.send(Tick(self.now))

    def look(self, target: Point | str | None, seconds: float = 0) -> Driver:
        """Rests the eyes on a point, an object or a product from now on. None loses them."""
        self._eyes = None if target is None else self._point(target, anywhere=True)
        self._next_gaze_s = self.now
        return self.wait(seconds)

    def down(
        self,
        at: Point | str,
        force: Force | None = None,
        *,
        pressure: float | None = None,
        eraser: bool = False,
    ) -> Driver:
        """`force` is "command" for the barrel button, or "ink" for the modifier key."""
        if force not in (None, *get_args(Force)):
            raise InputError(f"force must be one of {quoted(get_args(Force))}")
        if pressure is not None and not 0 <= pressure <= 1:
            raise InputError("pressure must be from 0 to 1")
        self._pen = Pen(self.now, "down", *self._point(at), force, pressure, eraser=eraser)
        return self.send(self._pen)

    def move(self, to: Point | str, seconds: float = SAMPLE_S) -> Driver:
        """In a straight line, speeding up and slowing down as a hand does."""
        return self._travel([(self._pen.x, self._pen.y), self._point(to)], seconds)

    def up(self) -> Driver:
        return self._send_pen("up", (self._pen.x, self._pen.y))

    def hover(self, at: Point | str, seconds: float = 0) -> Driver:
        self._pen = Pen(self.now, "hover", *self._point(at), device="pen")
        return self.send(self._pen).wait(seconds)

    def tap(self, at: Point | str) -> Driver:
        return self.wait(REACH_S).down(at).wait(0.08).up()

    def double_tap(self, at: Point | str) -> Driver:
        return self.tap(at).wait(0.1).down(at).wait(0.08).up()

    def stroke(
        self,
        start: Point | str,
        *path: Point | str,
        seconds: float = 0.6,
        force: Force | None = None,
        pressure: float | None = None,
        eraser: bool = False,
    ) -> Driver:
        """One stroke through these points, for the predictor to read unless it is forced."""
        points = [self._point(each) for each in (start, *path)]
        self.wait(REACH_S).down(points[0], force, pressure=pressure, eraser=eraser)
        return self._travel(points, seconds).up()

    def touch(
        self, *fingers: Sequence[Point | str], seconds: float = 0.6, flick: bool = False
    ) -> Driver:
        """Fingers land together, each goes along its path, and they lift.

        With `flick` they lift on the move.
        """
        paths = [[self._point(each) for each in finger] for finger in fingers]
        self.wait(PEN_NEAR_S + REACH_S)
        self.send(*(Touch(self.now, "down", id, *path[0]) for id, path in enumerate(paths)))
        steps = [_steps(path, seconds, steady=flick) for path in paths]
        for points in zip(*steps, strict=True):
            self._pass(seconds / len(steps[0]))
            self.send(*(Touch(self.now, "move", id, *point) for id, point in enumerate(points)))
        return self.send(*(Touch(self.now, "up", id, *path[-1]) for id, path in enumerate(paths)))

    def choose(self, intent: str) -> Driver:
        """Taps the latest chip that offers this reading."""
        if intent not in self.wait(REACH_S).chips:
            raise InputError(f"no chip offers {intent!r}; on offer: {self.chips}")
        return self.send(Choose(self.now, Intent(intent)))

    def key(self, key: str) -> Driver:
        if normalised(key) not in ACTIONS:
            raise InputError(f"the key {key!r} does nothing; these do: {quoted(ACTIONS)}")
        return self.send(Key(self.now, normalised(key)))

    def undo(self) -> Driver:
        return self.key("ctrl+z")

    def redo(self) -> Driver:
        return self.key("ctrl+shift+z")

    def do(self, action: str, **fields: Any) -> Driver:
        """Does what a script's `do` line would, as in `do("zoom", factor=2)`."""
        with _as_input_error():
            asked = convert(self._attachments.in_action({"do": action, **fields}), Action)
        return self.send(Do(self.now, asked))

    def press(self, name: str) -> Driver:
        """Taps the button with this name, such as "Eraser"."""
        if not self._synchronised_stack().press(name):
            raise InputError(f"{name!r} is not available now")
        return self

    @property
    def result(self) -> dict[str, Any]:
        """What `replay --json` would print."""
        return summarise(self.workspace)

    @property
    def outcomes(self) -> list[str]:
        return msgspec.to_builtins([reading.outcome for reading in self.workspace.readings])

    @property
    def chips(self) -> list[str]:
        """The readings that are on offer, the latest stroke's first."""
        rows = self.workspace.outcomes.chips
        return list(dict.fromkeys(intent.value for row in rows for intent in row.intents))

    @property
    def ink(self) -> int:
        return self.workspace.document.ink_count

    def rect(self, name: str) -> Rect:
        """Where an object, or on the catalog a product, is in the window."""
        workspace = self.workspace
        if workspace.page is workspace.canvas and name in workspace.document.objects:
            return workspace.canvas.view.rect(workspace.document.objects[name].rect)
        if workspace.page is workspace.canvas and name == SELECTION and workspace.canvas.selection:
            return workspace.canvas.view.rect(workspace.canvas.selection.bounds)
        if workspace.page is workspace.catalog and name in workspace.catalog.catalog.products:
            return workspace.catalog.card(name).rect
        raise InputError(f"nothing on this page is named {name!r}")

    def screenshot(self, path: str | PathLike[str] | None = None) -> pygame.Surface:
        """The window as it would look now, saved too if a path is given."""
        import pygame

        frame = self._synchronised_stack().draw()
        if path is not None:
            if Path(path).suffix.lower() not in (".png", ".jpg", ".jpeg", ".bmp", ".tga"):
                raise InputError("a screenshot's name must end in .png or .jpg", path)
            check_output(Path(path), self._attachments.paths)
            with replacing(Path(path)) as partial:
                pygame.image.save(frame, partial)
        return frame

    def theme(self, name: str) -> Driver:
        """Makes screenshots "light" or "dark"."""
        from .ui.theme import THEMES

        if name not in THEMES:
            raise InputError(f"a theme is one of {quoted(THEMES)}")
        self._stack.theme = THEMES[name]
        return self

    def save(self, path: str | PathLike[str]) -> Driver:
        """Writes the document, as a file that the window opens."""
        _check_saving(Path(path), DOCUMENT)
        write_document(Path(path), self.workspace.document, self.workspace.canvas.view)
        return self

    def export(
        self, path: str | PathLike[str], *, selection: bool = False, object_id: str | None = None
    ) -> Driver:
        """Writes the canvas, what is selected, or a PDF's own pages, as `gazepen export` does."""
        from .export import export

        canvas = self.workspace.canvas
        if selection and not canvas.selection:
            raise InputError("nothing is selected")
        document = canvas.selection.clip().document() if selection else canvas.document
        export(
            document,
            Path(path),
            self._stack.theme,
            object_id=object_id,
            inputs=self._attachments.paths,
        )
        return self

    def export_shortlist(self, path: str | PathLike[str]) -> Driver:
        """Writes the shortlist and its notes as CSV or PDF, by the name's ending."""
        from .export.shortlist import export_shortlist

        page = self.workspace.catalog
        export_shortlist(page.document, page.catalog, Path(path), self._attachments.paths)
        return self

    def save_script(self, path: str | PathLike[str]) -> Driver:
        """Writes all that was sent, as a script for `replay`."""
        _check_saving(Path(path), RECORDING)
        write_script(Path(path), self.header, self.events)
        return self

    @cached_property
    def _stack(self) -> PaneStack:
        # pygame is imported only by tests that look at the screen.
        from .screens.workspace import WorkspaceScreen
        from .window.stack import PaneStack

        stack = PaneStack(self.workspace.state.screen)
        stack.open(WorkspaceScreen(stack, self.workspace, self.send))
        return stack

    def _synchronised_stack(self) -> PaneStack:
        self._stack.now, self._stack.screen = self.now, self.workspace.state.screen
        return self._stack

    def _point(self, target: Point | str, *, anywhere: bool = False) -> Point:
        x, y = self.rect(target).centre if isinstance(target, str) else target
        if max(abs(x), abs(y)) > MAX_COORDINATE_PX and not anywhere:
            raise InputError(f"a place must be within {MAX_COORDINATE_PX:,.0f} px of the window")
        return float(x), float(y)

    def _pass(self, seconds: float) -> None:
        if not 0 <= seconds < math.inf:
            raise InputError(f"time only goes forward, so it cannot pass by {seconds} s")
        end_s = self.now + seconds
        while self._next_gaze_s < end_s:
            self.send(Gaze(self._next_gaze_s, self._eyes))
            self._next_gaze_s += SAMPLE_S
        self.now = end_s

    def _send_pen(self, phase: Phase, at: Point) -> Driver:
        last = self._pen
        self._pen = Pen(self.now, phase, *at, None, last.pressure, eraser=last.eraser)
        return self.send(self._pen)

    def _travel(self, points: Sequence[Point], seconds: float) -> Driver:
        steps = _steps(points, seconds)
        for point in steps:
            self._pass(seconds / len(steps))
            self._send_pen("move", point)
        return self


def _steps(points: Sequence[Point], seconds: float, *, steady: bool = False) -> list[Point]:
    """Where a hand that goes through these points is at each sample."""
    path, count = np.array(points) @ (1, 1j), max(round(seconds / SAMPLE_S), 1)
    along, shares = travelled(path), np.arange(1, count + 1) / count
    places = np.interp((shares if steady else minimum_jerk(shares)) * along[-1], along, path)
    return [(place.real, place.imag) for place in places.tolist()]


def _check_saving(path: Path, kind: FileKind) -> None:
    """A test may save over what it saved on its last run, but never over a recording."""
    again = path.is_file() and kind_by_content(path) == kind
    if not again or (kind == RECORDING and read_script(path).header.recorded):
        check_output(path, kind=kind)


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InputError(str(error)) from error
