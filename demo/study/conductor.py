"""Conducting one sitting in the window, from consent to the last trial."""

import logging
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from pathlib import Path

from ...engine.files.shipped import load_parts
from ...engine.study.folder import SittingStore
from ...engine.study.journal import Sitting
from ...engine.study.membership import fingerprint, fingerprint_of
from ...engine.study.plan import plan
from ...engine.study.protocol import Protocol
from ...engine.study.protocol_file import ProtocolFile
from ...engine.study.runner import Runner
from .. import warmup
from ..devices.markers import Markers
from ..dialogs.consent import ConsentDialog
from ..models import new_workspace
from ..panes.ruler import RulerPane
from ..storage.settings import Settings
from ..ui.pictures import Pictures
from ..window.window import Window
from .protocols import software
from .sitting_pane import SittingPane, calibration_pane
from .speaker import Speaker

log = logging.getLogger(__name__)


@dataclass
class Conductor:
    """Runs one sitting. Its sounds are loaded first, so that a bad one fails before the start."""

    file: ProtocolFile
    protocol: Protocol
    study: Path
    participant: str
    seed: int
    order: int
    model: bytes | None
    publishes: bool
    """Whether LSL markers are sent."""
    results: Path | None = None
    """The file to send back, in a sitting from a participant's file."""

    def __post_init__(self) -> None:
        self._speaker = Speaker(self.file.sounds)

    def warm_up(self) -> None:
        """Compiles the kernels that the protocol needs, so that the first trials are not slow."""
        protocol = self.protocol
        steps = plan(protocol, self.seed, self.order)
        predicting = [each for each in map(protocol.settings_for, steps) if each.predicts]
        jobs = {
            warmup.ink: True,
            warmup.paper: any(each.predictor == "paper" for each in predicting),
            warmup.browsing: any(scene.follows_gaze for scene in protocol.scenes.values()),
        }
        warmup.wait(*(job for job, needed in jobs.items() if needed))

    def conduct(self, window: Window) -> str:
        """Runs the sitting, and returns a sentence on how it ended.

        Nothing is stored or published before the participant has consented.
        """
        answers: list[bool] = []
        words, tracked = self.file.words, window.tracking is not None
        consent = ConsentDialog(
            self.protocol.purpose,
            answers.append,
            words=words,
            gaze=tracked,
            publishes=self.publishes,
        )
        window.run(consent)
        if not any(answers):
            return "There was no consent, so nothing was stored."
        consented_at = datetime.now(timezone.utc).isoformat(timespec="seconds")
        if window.measured_px_per_mm is None and not self._measure_screen(window):
            return "The window was closed, and nothing was stored."
        with ExitStack() as stack:
            markers = (
                stack.enter_context(closing(Markers(window.epoch))) if self.publishes else None
            )
            store = SittingStore(self.study, self._sitting(window, consented_at))
            self._sit(window, stack.enter_context(closing(store)), markers)
        if step := store.progress.step:
            place = f"step {step.number} of {len(store.progress.steps)}"
            return f"Stopped before {place}. The same command resumes there."
        return f"Finished. The data is in {store.folder}."

    def _sitting(self, window: Window, consented_at: str) -> Sitting:
        screen = window.stack.screen
        return Sitting(
            participant=self.participant,
            simulated=False,
            protocol=self.protocol,
            seed=self.seed,
            order=self.order,
            screen=replace(screen, px_per_mm=window.measured_px_per_mm or screen.px_per_mm),
            tracker=window.tracking.source.name if window.tracking else None,
            software=software(),
            model=fingerprint(load_parts(self.model)),
            consented_at=consented_at,
            files=self.file.digests,
            given_model=fingerprint_of(self.model),
        )

    def _sit(self, window: Window, store: SittingStore, markers: Markers | None) -> None:
        stack, tracking = window.stack, window.tracking
        runner = Runner(self.file, store, new_workspace, stack.now, self.model)
        if tracking:
            before = stack.screen
            window.run(calibration := calibration_pane(tracking, runner))
            if not calibration.done:
                return
            if stack.screen != before:
                runner.screen = stack.screen
        # A scene must appear all at once: pictures that appeared one by one would draw the eyes.
        stack.pictures = Pictures(background=False)
        closing_notices = []
        if self.results:
            closing_notices.append(self.file.words.notice_send_back.format(file=self.results.name))
        notices = {"welcome": self._notices(window, runner), "goodbye": closing_notices}
        window.run(SittingPane(stack, runner, tracking, self._speaker, notices, markers))

    def _notices(self, window: Window, runner: Runner) -> list[str]:
        """The notices for the welcome message. They are also logged, with details."""
        words, progress, notices = self.file.words, runner.store.progress, []
        if runner.store.resumed and progress.step:
            place = {"number": progress.step.number, "count": len(progress.steps)}
            notices.append(words.notice_resuming.format(participant=self.participant, **place))
        if window.tracking is None:
            notices.append(words.notice_no_tracker)
        if window.measured_px_per_mm is None:
            notices.append(words.notice_not_measured)
        if shortfalls := runner.shortfalls:
            notices.append(words.notice_small_screen)
        for notice in (*notices, *shortfalls):
            log.warning(notice)
        return notices

    def _measure_screen(self, window: Window) -> bool:
        """Shows the ruler, and gives False if the window was closed meanwhile."""

        def keep(px_per_mm: float) -> None:
            window.settings.px_per_mm = px_per_mm
            # A sitting from a participant's file writes only beside that file.
            if self.results is None:
                saved = Settings.load()
                saved.px_per_mm = px_per_mm
                saved.save()

        window.run(ruler := RulerPane(window.stack.screen.px_per_mm, keep, words=self.file.words))
        return ruler.done
