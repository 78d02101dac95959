"""What all kinds of goal have in common."""

from typing import ClassVar

from ..assets import Assets
from ..scenes.base import SceneContext, TrialScene
from ..schema import Section
from ..trial import Trial, TrialContext


class Goal(Section, frozen=True, kw_only=True, tag_field="kind"):
    """What a participant is to do in a scene, as a protocol describes it."""

    has_path: ClassVar[bool] = False
    """It is set once for each of the protocol's `paths_mm`."""

    def check(self, scene: TrialScene, assets: Assets) -> None:
        """Raises a `SettingError` if it cannot be reached in this scene."""

    def shortfall(self, scene: TrialScene, context: SceneContext) -> str | None:
        """What does not fit the screen, in a sentence for the researcher."""
        return scene.shortfall(context)

    def begin(self, scene: TrialScene, context: TrialContext) -> Trial:
        raise NotImplementedError
