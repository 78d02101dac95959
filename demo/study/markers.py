"""A sitting's LSL markers: the start and end of each trial, and what is decided within it."""

from ...engine.study.runner import Runner
from ...engine.study.trial import Trial
from ..devices.markers import Markers


class StudyMarkers:
    """Publishes a runner's trials, so that other instruments' recordings can be cut by them."""

    def __init__(self, markers: Markers, runner: Runner) -> None:
        self._markers = markers
        self._runner = runner
        self._trial: Trial | None = None

    def follow(self) -> None:
        """Publishes what is new since the last call."""
        trial, showing = self._trial, self._runner.showing
        if trial is not None:
            self._markers.follow(trial.workspace, trial.start_s)
        if showing is trial:
            return
        if trial is not None and (attempt := self._runner.latest_attempt):
            end_s = trial.start_s + attempt.duration_s
            self._publish("trial-end", end_s, trial, verdict=attempt.verdict, choice=attempt.choice)
        self._trial = showing if isinstance(showing, Trial) else None
        if self._trial is not None:
            self._publish("trial-start", self._trial.start_s, self._trial)

    def _publish(self, event: str, t: float, trial: Trial, **fields: object) -> None:
        step = trial.step
        about = {"step": step.number, "condition": step.condition, "task": step.task}
        self._markers.publish(event, t, **about, practice=step.practice, **fields)
