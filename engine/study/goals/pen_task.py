"""The five task scenes of Çığ & Sezgin (2015), section 3.2, in true size.

All five share one start and one end point, so that position says nothing about the task.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from ...document.objects import ListBox, Picture
from ...document.objects.base import CanvasObject
from ...document.objects.list_box import LIST_ROW
from ...numeric.geometry import Point, Rect
from ...pen.commands import TASKS, Intent
from ...pen.prediction.stroke import Hit
from ...pen.strokes.reading import Reading
from ...screen import RAIL_PT, Screen
from ..assets import Assets
from ..attempt import Attempt, StrokeRecord
from ..scenes.base import SceneContext, TrialScene
from ..scenes.canvas import CanvasScene
from ..schema import SettingError, check_known
from ..trial import Trial, TrialContext
from . import drawings
from .base import Goal
from .manipulation import Manipulation, ManipulationTrial

SLOPE = math.radians(30)
"""The path runs down to the right, at an angle at which 21 cm fit on a laptop's screen."""

BOX_MM = (35.0, 35.0 * math.tan(SLOPE))
"""The box's diagonal lies along the path, so that a resized corner stays under the pen."""

SHORTEST_PATH_MM = 10.0

_TARGET_RING_MM = (46.0, 46.0)
_PART_MM = (42.0, 20.0)
_CHAIN_MARGIN_MM = 12.0
_CHAIN_SHOWING_MM = 26.0
_CHAIN_SLACK_MM = 25.0
"""The length of chain that is still behind the start point after a full pull."""
_LIST_WIDTH_MM = 80.0

_CHAIN_ASIDE = 0.25
"""How far above or below the end point a pull may stop, as a share of the path."""


class PenTaskGoal(Goal, frozen=True, kw_only=True, tag="pen-task"):
    """One of the paper's five tasks, in the paper's scene."""

    task: Intent
    track: bool = False
    """A track shows which way to pull the chain. The paper had none."""

    has_path = True

    def check(self, scene: TrialScene, assets: Assets) -> None:
        check_known(self.task.value, [task.value for task in TASKS], "pen task", "task")
        if scene != CanvasScene():
            raise SettingError("a pen task brings its own scene, so leave out the trial's")

    def shown_scale(self, scene: TrialScene, context: SceneContext) -> float:
        return _shown_path_mm(context) / (context.path_mm or math.inf)

    def shortfall(self, scene: TrialScene, context: SceneContext) -> str | None:
        shown_mm = _shown_path_mm(context)
        if shown_mm == context.path_mm:
            return None
        return (
            f"The screen is too small for the {context.step.scale} path: it will be "
            f"{shown_mm:.0f} mm long, not {context.path_mm:g} mm."
        )

    def begin(self, scene: TrialScene, context: TrialContext) -> Trial:
        """Starts the task. Scrolling uses the chain if the mode is given, and otherwise a list.

        The chain is only a picture, so the predictor could not read a pull on it as a scroll.
        """
        layout = PathLayout(context.screen, _shown_path_mm(context), self.track)
        if self.task is not Intent.SCROLL:
            return PenTaskTrial(context, layout.task(self.task))
        if context.settings.mode == "given":
            return ChainTrial(context, layout.task(self.task))
        return PenTaskTrial(context, layout.list_task())


class PenTaskTrial(ManipulationTrial):
    """A manipulation whose single stroke must also start and end at the path's ends."""

    def __init__(self, context: TrialContext, task: Manipulation) -> None:
        super().__init__(context, task)
        self._path_mm = _shown_path_mm(context)

    def _at_goal(self) -> bool:
        on_path = not self.settings.one_stroke or all(map(self._follows_path, self.strokes))
        return on_path and super()._at_goal()

    def _measured(self, attempt: Attempt) -> Attempt:
        return replace(super()._measured(attempt), path_mm=self._path_mm)


class ChainTrial(PenTaskTrial):
    """The paper's scroll task, which is done once the chain's red link has come out."""

    def _at_goal(self) -> bool:
        (wanted,), task, px_per_mm = self.task.wanted, self.task, self.screen.px_per_mm
        rect = self.workspace.document.objects[wanted.id].rect
        beyond, aside = rect.x - wanted.rect.x, abs(rect.y - wanted.rect.y)
        shows = (
            -min(drawings.LINK_MM * px_per_mm, self._tolerance_px) <= beyond <= self._tolerance_px
        )
        by_ring = math.dist(self.strokes[0].stroke.pen[0, 1:], task.start) if self.strokes else 0
        room = max(_CHAIN_ASIDE * task.length, self._tolerance_px)
        return shows and aside <= room and by_ring <= self._tolerance_px

    def _record_of(self, reading: Reading) -> StrokeRecord:
        """Records a drag of the chain as a scroll, which is the task that it stands for."""
        record = super()._record_of(reading)
        if record.final is not Intent.DRAG:
            return record
        hit = Hit(scroll_room_px=(0, self.screen.height_px))
        return replace(record, outcome=Intent.SCROLL, final=Intent.SCROLL, hit=hit)


def _shown_path_mm(context: SceneContext) -> float:
    return min(context.path_mm or math.inf, longest_path_mm(context.screen))


def longest_path_mm(screen: Screen) -> float:
    """The longest path that fits between the window's bars, with a box at either end."""
    room = screen.rect.grown(-RAIL_PT * screen.px_per_pt)
    across = (room.width / screen.px_per_mm - 2 * BOX_MM[0]) / math.cos(SLOPE)
    down = (room.height / screen.px_per_mm - 2 * BOX_MM[1]) / math.sin(SLOPE)
    return max(min(across, down), SHORTEST_PATH_MM)


@dataclass
class PathLayout:
    """Lays out tasks along a path of this length, through the middle of the window."""

    screen: Screen
    path_mm: float
    track: bool = False
    path: Rect = field(init=False)

    def __post_init__(self) -> None:
        length = self.path_mm * self.screen.px_per_mm
        size = length * math.cos(SLOPE), length * math.sin(SLOPE)
        self.path = Rect.around(self.screen.rect.centre, *size)
        self.start, _, self.end, _ = self.path.corners

    def task(self, intent: Intent) -> Manipulation:
        """The scene and the goal of the paper's task for an intent."""
        objects, goal = {
            Intent.DRAW: self._circuit,
            Intent.DRAG: self._drag,
            Intent.MAXIMIZE: self._maximize,
            Intent.MINIMIZE: self._minimize,
            Intent.SCROLL: self._chain,
        }[intent]()
        return Manipulation(intent, self.start, self.end, tuple(objects), (goal,))

    def list_task(self) -> Manipulation:
        """The scroll task with a real list, which is pulled straight down by the path's height."""
        scale = self.screen.px_per_pt
        width, margin = self._px((_LIST_WIDTH_MM, BOX_MM[1]))
        rect = Rect.around(self.path.centre, width, self.path.height + 2 * margin)
        rows = math.ceil((rect.height + self.path.height) / scale / LIST_ROW) + 1
        text = "\n".join(["Top of the list", *(f"Row {row + 1}" for row in range(rows))])
        goal = ListBox("list", rect, text, scale=scale)
        scrolled = replace(goal, scroll=self.path.height / scale)
        x = rect.centre[0]
        return Manipulation(
            Intent.SCROLL, (x, self.path.y), (x, self.path.bottom), (scrolled,), (goal,)
        )

    def _drag(self) -> tuple[list[CanvasObject], CanvasObject]:
        ring = self._scenery("ring", self._around(self.end, _TARGET_RING_MM), drawings.ring)
        box = self._picture("box", self._around(self.start, BOX_MM), drawings.box)
        return [ring, box], self._carried(box)

    def _maximize(self) -> tuple[list[CanvasObject], CanvasObject]:
        width, height = self._px(BOX_MM)
        anchor = self.path.x - width, self.path.y - height
        return self._resize(anchor, marked_corner=(1, 1))

    def _minimize(self) -> tuple[list[CanvasObject], CanvasObject]:
        width, height = self._px(BOX_MM)
        anchor = self.path.right + width, self.path.bottom + height
        return self._resize(anchor, marked_corner=(0, 0))

    def _resize(
        self, anchor: Point, marked_corner: tuple[int, int]
    ) -> tuple[list[CanvasObject], CanvasObject]:
        wanted = Rect.spanning(anchor, self.end)
        marked = partial(drawings.box, marked_corner=marked_corner)
        box = self._picture("box", Rect.spanning(anchor, self.start), marked)
        outside = wanted.grown(drawings.FRAME_MM * self.screen.px_per_mm)
        frame = self._scenery("frame", outside, drawings.frame)
        return [box, frame], replace(box, rect=wanted)

    def _chain(self) -> tuple[list[CanvasObject], CanvasObject]:
        """The scroll task: a chain whose last link clears a wall at the path's end."""
        margin = _CHAIN_MARGIN_MM * self.screen.px_per_mm
        behind = self.path.scaled(-(self.path_mm + _CHAIN_SLACK_MM) / self.path_mm, self.start)
        links = Rect.spanning(self.start, (behind.right, behind.bottom)).grown(margin)
        chain = self._picture("chain", links, partial(drawings.chain, margin_mm=_CHAIN_MARGIN_MM))
        groove = partial(drawings.track, margin_mm=_CHAIN_MARGIN_MM)
        track = self._scenery("track", self.path.grown(margin), groove)
        wall_px = max(self.path.x - _CHAIN_SHOWING_MM * self.screen.px_per_mm, 1)
        wall = self._scenery("wall", self.screen.rect._replace(width=wall_px), drawings.wall)
        return [track, chain, wall] if self.track else [chain, wall], self._carried(chain)

    def _circuit(self) -> tuple[list[CanvasObject], CanvasObject]:
        """The draw task: a wire from a battery that can be dragged, which invites a Midas touch."""
        width, height = self._px(_PART_MM)
        aside = (width - height) / 2
        at_start = self._around(self.start, _PART_MM).moved(-aside, 0)
        at_end = self._around(self.end, _PART_MM).moved(aside, 0)
        battery = self._picture("battery", at_start, drawings.battery)
        return [self._scenery("resistor", at_end, drawings.resistor), battery], battery

    def _carried(self, item: CanvasObject) -> CanvasObject:
        return replace(item, rect=item.rect.moved(self.path.width, self.path.height))

    def _px(self, size_mm: drawings.Size) -> tuple[float, float]:
        return size_mm[0] * self.screen.px_per_mm, size_mm[1] * self.screen.px_per_mm

    def _around(self, centre: Point, size_mm: drawings.Size) -> Rect:
        return Rect.around(centre, *self._px(size_mm))

    def _picture(
        self, name: str, rect: Rect, draw: Callable[[drawings.Size], bytes]
    ) -> CanvasObject:
        density = self.screen.px_per_mm
        size_mm = round(rect.width / density, 2), round(rect.height / density, 2)
        return Picture(name, rect, picture=draw(size_mm))

    def _scenery(
        self, name: str, rect: Rect, draw: Callable[[drawings.Size], bytes]
    ) -> CanvasObject:
        return replace(self._picture(name, rect, draw), locked=True)
