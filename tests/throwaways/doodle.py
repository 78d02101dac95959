"""A kind of trial: make so many strokes."""

from msgspec.structs import replace

from gazepen.engine.pen.commands import Intent
from gazepen.engine.study.goals.base import Goal
from gazepen.engine.study.trial import Trial


class DoodleGoal(Goal, frozen=True, kw_only=True, tag="doodle"):
    count: int

    def begin(self, scene, context):
        trial = DoodleTrial(context, scene.page(context), Intent.DRAW)
        trial.count = self.count
        return trial


class DoodleTrial(Trial):
    def rehearse(self, actor):
        actor.stroke(Intent.DRAW, (500, 400), (800, 500))

    def _is_over(self):
        return len(self.strokes) >= self.count

    def _measured(self, attempt):
        return replace(attempt, measures={"strokes": len(attempt.strokes)})
