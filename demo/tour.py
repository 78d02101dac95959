"""The tour, as a script: a simulated person does its steps, and the real predictor reads them."""

from typing import Any

import numpy as np

from ..engine.numeric.samples import Samples
from ..engine.pen.commands import Intent
from ..engine.pen.prediction.stroke import GAZE_LEAD_IN_S
from ..engine.simulation import eyes
from ..engine.simulation.browsing import Shopper, browse
from ..engine.simulation.people import Person
from ..engine.simulation.stream import events_of
from ..engine.simulation.tasks import perform
from ..engine.simulation.tracker import Tracker
from ..engine.workspace.script.files import Script
from .boards import curve, read_board
from .driver import Driver

SEED = 1
PAUSE_S = 0.8


def tour() -> Script:
    board = read_board("tour")
    steps = board.pop("steps")
    player = _TourPlayer(Driver(**board, simulated=True))
    for step in steps:
        player.take(step)
    return Script(player.driver.header, player.driver.events)


class _TourPlayer:
    """Turns the tour's steps into a driver's events."""

    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self._screen = driver.header.screen
        self._rng = np.random.default_rng(SEED)

    def take(self, step: dict[str, Any]) -> None:
        driver, screen, rng = self.driver, self._screen, self._rng
        down_s = driver.now + GAZE_LEAD_IN_S
        match step:
            case {"say": words}:
                driver.do("say", text=words)
            case {"show": page}:
                driver.do("show", page=page)
            case {"choose": intent} if chips := driver.workspace.chips:
                driver.wait(PAUSE_S).tap(chips.rects[Intent(intent)].centre).wait(2 * PAUSE_S)
            case {"draw": points, "seconds": seconds}:
                pen = curve(points, down_s, seconds)
                if hold_s := step.get("hold"):
                    pen = np.vstack([pen, pen[-1] + (hold_s, 0, 0)])
                gaze = eyes.look(Person(), Intent.DRAW, pen, screen, rng)
                self._write(pen, Tracker().record(gaze, screen, rng))
            case {"stroke": intent, "from": start, "to": end}:
                meant = Intent(intent)
                self._write(*perform(Person(), Tracker(), meant, start, end, screen, rng, down_s))
            case {"browse": state, "seconds": seconds}:
                page = driver.workspace.catalog
                gaze = browse(
                    Shopper(), state, page.catalog, page.regions(), screen, seconds, rng
                ).gaze
                gaze[:, 0] += driver.now
                driver.send(*events_of(Tracker().record(gaze, screen, rng)))

    def _write(self, pen: Samples, gaze: Samples) -> None:
        self.driver.send(*events_of(gaze, [pen])).wait(PAUSE_S)
