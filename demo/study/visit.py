"""A participant's visit, from consent to the last trial."""

import logging
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime, timezone
from pathlib import Path

from ...engine.errors import InputError
from ...engine.files.models import decode_parts, encode_parts
from ...engine.intent.default import DefaultPredictor
from ...engine.study.folder import Store
from ...engine.study.journal import Sitting
from ...engine.study.protocol import Compare
from ...engine.study.protocol_file import ProtocolFile
from ...engine.study.runner import Runner, shortfalls
from ..dialogs.consent import ConsentDialog
from ..models import load_parts, new_workspace
from ..screens.ruler import RulerScreen
from ..storage.settings import Settings
from ..ui import ink_kernels
from ..ui.pictures import Pictures
from ..window.window import Window
from .protocols import fingerprint, software
from .sitting_screen import SittingScreen, calibration_screen
from .speaker import Speaker

log = logging.getLogger(__name__)


@dataclass
class Visit:
    """Making one checks the sounds and the model, so that neither fails with someone waiting."""

    file: ProtocolFile
    study: Path
    participant: str
    seed: int
    order: int
    model: Path | None

    def __post_init__(self) -> None:
        self._speaker = Speaker(self.file.sounds)
        self._parts = load_parts(self.model)
        try:
            self._predictor = DefaultPredictor.from_arrays(self._parts["intent"])
        except InputError as error:
            raise InputError(error.cause, self.model) from error

    def warm_up(self, *, tracked: bool) -> None:
        """Compiles now what would otherwise slow the first trials."""
        ink_kernels.warm_up()
        if tracked and isinstance(self.file.protocol, Compare):
            self._predictor.warm_up()

    def conduct(self, window: Window) -> str:
        """Says how it ended. Nothing is stored before the participant has agreed."""
        answers: list[bool] = []
        window.run(ConsentDialog(self.file.protocol.purpose, answers.append))
        if not any(answers):
            return "There was no consent, so nothing was stored."
        consented_at = datetime.now(timezone.utc).isoformat(timespec="seconds")
        if window.measured_px_per_mm is None and not _measure_screen(window):
            return "The window was closed, and nothing was stored."
        model = encode_parts(decode_parts(self.model)) if self.model else None
        with closing(Store(self.study, self._sitting(window, consented_at), model)) as store:
            self._sit(window, store)
        if step := store.progress.step:
            place = f"step {step.number} of {len(store.progress.steps)}"
            return f"Stopped before {place}. The same command resumes there."
        return f"Finished. The data is in {store.folder}."

    def _sitting(self, window: Window, consented_at: str) -> Sitting:
        screen = window.stack.screen
        return Sitting(
            participant=self.participant,
            simulated=False,
            protocol=self.file.protocol,
            seed=self.seed,
            order=self.order,
            screen=replace(screen, px_per_mm=window.measured_px_per_mm or screen.px_per_mm),
            tracker=window.tracking.source.name if window.tracking else None,
            software=software(),
            model=fingerprint(self._parts),
            consented_at=consented_at,
        )

    def _sit(self, window: Window, store: Store) -> None:
        stack, tracking = window.stack, window.tracking
        if tracking:
            window.run(calibration := calibration_screen(tracking, store.sitting.screen, store))
            if not calibration.done:
                return
        # A screen must appear whole: pictures that popped up one by one would draw the eyes.
        stack.pictures = Pictures(background=False)
        runner = Runner(self.file, store, new_workspace, stack.now)
        notices = self._notices(window, store)
        for notice in (*notices, *shortfalls(self.file, runner.screen)):
            log.warning(notice)
        window.run(SittingScreen(stack, runner, tracking, self._speaker, notices))

    def _notices(self, window: Window, store: Store) -> list[str]:
        notices = []
        if store.resumed and (step := store.progress.step):
            notices.append(
                f"{self.participant} resumes at step {step.number} of {len(store.progress.steps)}. "
                "For someone else, press Escape and use another ID."
            )
        if window.tracking is None:
            notices.append("No eye tracker is in use, so only the pen is recorded.")
        elif not store.calibrated:
            notices.append("The tracker's accuracy was not measured. Escape leads to calibration.")
        if window.measured_px_per_mm is None:
            notices.append("The screen was not measured, so sizes may not be true.")
        return notices


def _measure_screen(window: Window) -> bool:
    """False if the window was closed meanwhile."""

    def keep(px_per_mm: float) -> None:
        saved = Settings.load()
        window.settings.px_per_mm = saved.px_per_mm = px_per_mm
        saved.save()

    window.run(ruler := RulerScreen(window.stack.screen.px_per_mm, keep))
    return ruler.done
