"""Scenes of pictures, notes, lists and PDFs on the canvas, at their true size."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import product
from typing import Any

from ...document.objects import KINDS
from ...document.objects.base import CanvasObject, Text
from ...eyes.browsing.states import State
from ...numeric.geometry import Frame, Point, Rect
from ...numeric.transform import Transform
from ...pen.commands import Intent
from ...screen import RAIL_PT, STANDARD_PX_PER_MM, Screen
from ...workspace.workspace import Workspace
from ..actor import Actor
from ..assets import Assets
from ..schema import Length, Position, Section, SettingError, Share, at, check_known
from .base import SceneContext, TrialPage, TrialScene

MAX_OBJECTS = 200

_CHOOSING_S = (2.0, 6.0)
_GLANCE_S = 1.0
_GRIPS = tuple(product((0.5, 0.3, 0.7, 0.15, 0.85), repeat=2))
"""Where to take hold of an object, as shares of its size, the most natural first."""


class SceneObject(Section, frozen=True, kw_only=True):
    """One object in a scene."""

    kind: str
    size_mm: tuple[Length, Length]
    """The object's size. A file's content is fitted within it, keeping its proportions."""
    at_mm: Position = (0, 0)
    """The position of the object's centre."""
    file: str | None = None
    text: Text = ""
    scrolled: Share = 0
    """How far its content has been scrolled at the start."""
    locked: bool = False

    def built(self, name: str, assets: Assets) -> CanvasObject:
        """Builds the canvas object, with millimetres as the canvas's units."""
        solid = [kind for kind in KINDS if KINDS[kind].solid]
        check_known(self.kind.lower(), solid, "kind", "kind")
        kind, rect = KINDS[self.kind.lower()], Rect.around(self.at_mm, *self.size_mm)
        fields: dict[str, Any] = {"text": self.text, "locked": self.locked}
        with at("file"):
            if self.file:
                content = fields[kind.content_field or ""] = assets.read(self.file, kind.read_file)
                if not kind.scrolls:
                    rect = rect.fitted(*kind.natural_size(self.text, content, self.size_mm))
            elif kind.content_field:
                raise SettingError(f"a {self.kind} needs a file")
        item = kind(name, rect, scale=1 / STANDARD_PX_PER_MM, **fields).with_default_content()
        return scrolled_to(item, self.scrolled)


class CanvasScene(TrialScene, frozen=True, kw_only=True, tag="canvas"):
    """A scene of named objects on the canvas. Later objects lie on top."""

    objects: dict[str, SceneObject] = {}  # noqa: RUF012 (msgspec copies it)

    def check(self, assets: Assets) -> None:
        if len(self.objects) > MAX_OBJECTS:
            raise SettingError(f"a scene may have at most {MAX_OBJECTS} objects", "objects")
        for name, item in self.objects.items():
            with at("objects", name):
                item.built(name, assets)

    def built(self, assets: Assets) -> list[CanvasObject]:
        """Builds the canvas objects, with millimetres as the canvas's units."""
        return [item.built(name, assets) for name, item in self.objects.items()]

    def options(self, assets: Assets) -> Collection[str]:
        return [name for name, item in self.objects.items() if not item.locked]

    def page(self, context: SceneContext) -> TrialPage:
        objects = self.built(context.assets)
        return CanvasTrialPage(placed(objects, fitting(objects, context.screen)))

    def shown_scale(self, context: SceneContext) -> float:
        return shown_scale(self.built(context.assets), context.screen)


class CanvasTrialPage(TrialPage):
    """A canvas that neither pans nor zooms, so its units are the window's pixels."""

    has_undo = True

    def __init__(self, objects: Sequence[CanvasObject]) -> None:
        self.header = {"objects": tuple(objects)}

    def layout(self, workspace: Workspace) -> dict[str, Rect]:
        return layout_of(workspace.document.stacked)

    def option_at(self, point: Point, workspace: Workspace) -> str | None:
        return _topmost(workspace.document.stacked, point)

    def rehearse_work(
        self, actor: Actor, workspace: Workspace, state: State | None, seconds: float
    ) -> None:
        """Draws one line on a random object, and then looks around."""
        areas = list(self.layout(workspace).values()) or [workspace.state.screen.rect]
        area = areas[actor.rng.integers(len(areas))]
        start, end = actor.rng.uniform(*area.scaled(0.7, area.centre).corners[::2], (2, 2)).tolist()
        actor.stroke(Intent.DRAW, tuple(start), tuple(end))
        actor.glance([each.centre for each in areas], min(_GLANCE_S, seconds))

    def rehearse_choice(self, actor: Actor, workspace: Workspace) -> None:
        objects = workspace.document.stacked
        places = [grip_on(item, objects) for item in objects if not item.locked]
        actor.glance(places, actor.rng.uniform(*_CHOOSING_S))
        actor.tap(places[actor.rng.integers(len(places))])


def layout_of(objects: Iterable[CanvasObject]) -> dict[str, Rect]:
    """Each object's rectangle by ID, with locked objects first, so that they hide no others."""
    return {item.id: item.rect for item in sorted(objects, key=lambda item: not item.locked)}


def grip_on(item: CanvasObject, objects: Sequence[CanvasObject]) -> Point:
    """A place on an object that no other covers, if there is one."""
    rect = item.rect
    points = [(rect.x + x * rect.width, rect.y + y * rect.height) for x, y in _GRIPS]
    return next((point for point in points if _topmost(objects, point) == item.id), points[0])


def scrolled_to(item: CanvasObject, share: float) -> CanvasObject:
    """The object scrolled to a share of its range, from 0 at the top to 1 at the end."""
    return item.scrolled((share * item.max_scroll - item.scroll) * item.scale)


def fitting(objects: Iterable[CanvasObject], screen: Screen) -> Frame:
    """The frame from millimetres to window pixels: true size, or smaller if needed to fit."""
    room = screen.rect.grown(-RAIL_PT * screen.px_per_pt)
    scale = screen.px_per_mm
    for item in objects:
        rect = item.rect
        across, down = 2 * max(-rect.x, rect.right), 2 * max(-rect.y, rect.bottom)
        scale = min(scale, max(room.width, 1) / across, max(room.height, 1) / down)
    return Frame(scale, *screen.rect.centre)


def placed(objects: Iterable[CanvasObject], frame: Frame) -> tuple[CanvasObject, ...]:
    """The objects converted from millimetres to window pixels by `frame`."""
    return tuple(item.transformed(Transform.of(frame)) for item in objects)


def shown_scale(objects: Iterable[CanvasObject], screen: Screen) -> float:
    """The share of their true size at which the objects fit the screen, up to 1."""
    return fitting(objects, screen).scale / screen.px_per_mm


def _topmost(objects: Sequence[CanvasObject], point: Point) -> str | None:
    under = (item.id for item in reversed(objects) if not item.locked and item.contains(point))
    return next(under, None)
