"""The goal of scrolling a list or a PDF to a position."""

from collections.abc import Sequence

from ...document.objects.base import CanvasObject
from ...numeric.geometry import clamp
from ...pen.commands import Intent
from ..actor import Actor
from ..scenes.base import TrialScene
from ..scenes.canvas import grip_on, scrolled_to
from ..schema import SettingError, Share
from ..trial import UNDO, Trial, TrialContext
from .manipulation import Manipulation, ManipulationGoal, ManipulationTrial, handled

_LONGEST_PULL = 0.7
"""Of a simulated participant, as a share of the object's height."""


class ScrollGoal(ManipulationGoal, frozen=True, kw_only=True, tag="scroll"):
    """Scroll an object to a position, from 0 at its top to 1 at its end."""

    object: str
    position: Share

    def planned(self, objects: Sequence[CanvasObject]) -> Manipulation:
        item = handled(objects, self.object)
        if not item.max_scroll:
            raise SettingError(
                f"{self.object!r} shows all that it holds, so it cannot scroll", "object"
            )
        wanted, (x, y) = scrolled_to(item, self.position), grip_on(item, objects)
        pull = (item.scroll - wanted.scroll) * item.scale
        return Manipulation(
            Intent.SCROLL, (x, y - pull / 2), (x, y + pull / 2), (*objects,), (wanted,)
        )

    def begin(self, scene: TrialScene, context: TrialContext) -> Trial:
        return ScrollTrial(context, self._on_screen(scene, context))


class ScrollTrial(ManipulationTrial):
    """A manipulation that may be too long for one stroke."""

    def rehearse(self, actor: Actor) -> None:
        (wanted,) = self.task.wanted
        item = self.workspace.document.objects[wanted.id]
        reach = _LONGEST_PULL * item.rect.height
        pull = clamp((item.scroll - wanted.scroll) * item.scale, -reach, reach)
        x, y = self.task.start[0], item.rect.centre[1]
        if not self._rehearse_stroke(actor, (x, y - pull / 2), (x, y + pull / 2)):
            actor.press(UNDO)
