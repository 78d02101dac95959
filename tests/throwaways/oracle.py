"""An eye tracker."""

from gazepen.demo.devices.gaze.source import TrackerSample
from gazepen.engine.eyes.gaze.coordinates import Coordinates


class Oracle:
    name, coordinates, tells_eyes_apart = "Oracle", Coordinates(), False
    size_mm = head = calibrator = None

    def __init__(self, options):
        self._x = options.oracle_x

    @staticmethod
    def add_options(add):
        add("--oracle-x", type=float)

    def connect(self):
        pass

    def listen(self, deliver, stop):
        deliver(TrackerSample(0.0, both=(self._x, 0.5)))
        stop.wait()
