"""What all kinds of scene have in common."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ...eyes.browsing.states import State
from ...numeric.geometry import Point, Rect
from ...screen import Screen
from ...workspace.events import Event
from ...workspace.workspace import Workspace
from ..actor import Actor
from ..assets import Assets
from ..attempt import Attempt, Step
from ..schema import Section


@dataclass(frozen=True)
class SceneContext:
    """The inputs from which a trial's scene is laid out."""

    assets: Assets
    screen: Screen
    step: Step
    path_mm: float | None
    """The length of the step's path, if it has one."""
    row: int
    """The participant's row of any Latin square, counted within their group."""


class TrialScene(Section, frozen=True, kw_only=True, tag_field="kind"):
    """What a trial shows, as a protocol describes it."""

    @property
    def follows_gaze(self) -> bool:
        """Whether the page reads the browsing state from the eyes, or from the hovering pen."""
        return False

    def check(self, assets: Assets) -> None:
        """Raises a `SettingError` for the first mistake."""
        raise NotImplementedError

    def options(self, assets: Assets) -> Collection[str]:
        """The names of the things that can be chosen."""
        raise NotImplementedError

    def page(self, context: SceneContext) -> TrialPage:
        """Lays out the scene for one attempt."""
        raise NotImplementedError

    def shown_scale(self, context: SceneContext) -> float:
        """The share of its true size at which the scene fits the screen, up to 1."""
        raise NotImplementedError

    def shortfall(self, task: str, share: float) -> str:
        """A sentence for the researcher, about a screen that has room for only this share."""
        return f"The screen is too small for {task}: it will be shown at {share:.0%}."


class TrialPage:
    """A scene as it is shown in one attempt."""

    header: dict[str, Any]
    """The fields of a script's header that set up the page."""
    still = False
    """Whether the page ignores the pen."""
    opens = False
    """Whether a tap opens a product, so that choosing one takes a button."""
    has_undo = False
    takes_fingers = False
    """Whether fingers have their own gestures on the page. If not, a finger acts as the pen."""

    def admits(self, event: Event, workspace: Workspace) -> bool:
        """Whether the workspace is to get this event, which is neither the pen's nor gaze."""
        return False

    def layout(self, workspace: Workspace) -> dict[str, Rect]:
        """The rectangle of everything that is showing, by name. Later names lie on top."""
        raise NotImplementedError

    def option_at(self, point: Point, workspace: Workspace) -> str | None:
        """The name of the option that a tap at `point` would choose, if any."""
        raise NotImplementedError

    def measured(self, attempt: Attempt, workspace: Workspace, state: State | None) -> Attempt:
        """The attempt, with what is particular to this kind of page filled in."""
        return attempt

    def rehearse_work(
        self, actor: Actor, workspace: Workspace, state: State | None, seconds: float
    ) -> None:
        """Has a simulated participant work or browse freely, for up to `seconds`."""
        raise NotImplementedError

    def rehearse_choice(self, actor: Actor, workspace: Workspace) -> None:
        """Has a simulated participant choose one of the options."""
        raise NotImplementedError
