"""A simulated visitor to the shipped catalog, who acts through a `Driver`."""

import numpy as np

from gazepen.demo import Driver
from gazepen.engine.simulation.browsing import Shopper, browse, look_at
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.workspace.events import Gaze
from support.browsing import SCREEN


class Visitor:
    def __init__(self, seed=1):
        self.rng = np.random.default_rng(seed)
        self.tracker = Tracker.sample(self.rng)
        self.driver = Driver(page="catalog")
        self.page = self.driver.workspace.catalog
        self.browsing = self.page.browsing

    @property
    def on_screen(self):
        return [each.item for each in self.page.regions() if each.part == "image"]

    @property
    def shown(self):
        adaptation = self.browsing.adaptation
        return adaptation and (adaptation.kind, set(adaptation.items))

    @property
    def kinds(self):
        return [adaptation.kind for adaptation in self.browsing.adaptations]

    def look(self, targets, seconds=0.3):
        points = [self.driver.rect(t).centre if isinstance(t, str) else t for t in targets]
        return self.send(look_at(points, [seconds] * len(points), SCREEN))

    def browse(self, state, seconds):
        return self.send(self.habit(state, seconds))

    def choose(self, tries=3):
        """Looks about as recorded choosers do, until a comparison is on show."""
        for _ in range(tries):
            if self.browse("decision", 8).kinds[-1:] == ["compare"]:
                break
        return self

    def habit(self, state, seconds):
        catalog, regions = self.page.catalog, self.page.regions()
        return browse(Shopper(), state, catalog, regions, SCREEN, seconds, self.rng).gaze

    def send(self, true_gaze):
        start_s = self.driver.now
        for t, x, y in self.tracker.record(true_gaze, SCREEN, self.rng).tolist():
            self.driver.send(Gaze(start_s + t, None if np.isnan(x) else (x, y)))
        return self
