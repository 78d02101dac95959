"""Protocols and scripted participants for the study tests."""

from functools import cache

import numpy as np

from gazepen.demo.models import new_workspace
from gazepen.demo.study.protocols import open_protocol
from gazepen.engine.events import Do, Gaze, Key, Pen, Tick
from gazepen.engine.screen import Screen
from gazepen.engine.study.folder import Store, admit
from gazepen.engine.study.journal import Sitting
from gazepen.engine.study.runner import Briefing, Runner

RATE_HZ = 60
NO_PRACTICE = 'practice = ["', 'practice = [] # ["'


@cache
def shipped(kind):
    return open_protocol(kind)


def edited(folder, kind, *replacements):
    """The path of a copy of a shipped protocol, with each old text replaced by the new."""
    text = shipped(kind).path.read_text(encoding="utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    path = folder / f"{kind}.toml"
    path.write_text(text, encoding="utf-8")
    return path


def only(*tasks):
    """A replacement that leaves just these tasks."""
    return 'tasks = ["drag", ', f"tasks = {list(tasks)} # "


class Scripted:
    """A participant who does exactly as told. Use it in a `with`."""

    def __init__(self, study, file, id="P01", screen=None, tracker="scripted"):
        file = file if hasattr(file, "protocol") else open_protocol(str(file))
        _, order = admit(study, id, file.protocol, simulated=False)
        sitting = Sitting(id, False, file.protocol, 7, order, screen or Screen(), tracker, "1", "0")
        self.now = 100.0
        self.runner = Runner(file, Store(study, sitting), new_workspace, self.now)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.runner.interrupt()
        self.runner.store.close()

    @property
    def showing(self):
        return self.runner.showing

    def read(self):
        """Gets past any briefings, and gives their names."""
        names = []
        while isinstance(self.showing, Briefing):
            names.append(self.showing.name)
            self.now += 1
            self.runner.handle(Key(self.now, "space"))
        return names

    def look(self, seconds, point=(500, 500)):
        """None is for lost eyes."""
        for _ in range(round(seconds * RATE_HZ)):
            self.now += 1 / RATE_HZ
            self.runner.handle(Gaze(self.now, point))

    def wait(self, seconds):
        self.now += seconds
        self.runner.handle(Tick(self.now))

    def do(self, action):
        self.runner.handle(Do(self.now, action))

    def tap(self, point):
        self.wait(0.5)
        self.runner.handle(Pen(self.now, "down", *point))
        self.runner.handle(Pen(self.now, "up", *point))

    def stroke(self, start, end, eyes=(500, 500), force=None):
        """A straight line that takes a second."""
        self.wait(0.1)
        self.runner.handle(Pen(self.now, "down", *start, force))
        for x, y in np.linspace(start, end, RATE_HZ).tolist():
            self.look(1 / RATE_HZ, eyes)
            self.runner.handle(Pen(self.now, "move", x, y))
        self.runner.handle(Pen(self.now, "up", *end))

    def perform(self, eyes=(500, 500)):
        """Does the next task in one stroke."""
        self.read()
        task = self.showing.task
        self.look(1, eyes)
        self.stroke(task.start, task.end, eyes)
        self.look(0.6, eyes)
