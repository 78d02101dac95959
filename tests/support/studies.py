"""Protocols and scripted participants for the study tests."""

from functools import cache

import numpy as np

from gazepen.demo.models import new_workspace
from gazepen.demo.study.protocols import open_protocol
from gazepen.engine.screen import Screen
from gazepen.engine.study.folder import SittingStore, read_participant
from gazepen.engine.study.journal import Sitting
from gazepen.engine.study.membership import admit, fingerprint_of
from gazepen.engine.study.runner import Briefing, ClosingValidation, Runner
from gazepen.engine.workspace.events import Do, Gaze, Key, Pen, Tick

RATE_HZ = 60
TASKS = '["drag", "maximize", "minimize", "scroll", "draw"]'
NO_PRACTICE = "[[blocks]]\npractice = true", ""

BOARD = """
[scenes.board]
kind = "canvas"
objects.photo = { kind = "picture", file = "harbour", at_mm = [-60, 0], size_mm = [40, 40] }
objects.memo = { kind = "note", text = "Hello", at_mm = [0, -60], size_mm = [50, 30] }
objects.rows = { kind = "list", at_mm = [90, 0], size_mm = [50, 60] }

[scenes.shop]
kind = "catalog"
"""


@cache
def shipped(kind):
    return open_protocol(kind)


def edited(folder, kind, *replacements):
    """The path of a copy of a shipped protocol, with each old text replaced by the new."""
    text = shipped(kind).path.read_text(encoding="utf-8")
    for old, new in replacements:
        assert old in text
        if (old, new) == NO_PRACTICE:
            text = text[: text.index(old)] + text[text.rindex("[[blocks]]") :]
        text = text.replace(old, new)
    path = folder / f"{kind}.toml"
    path.write_text(text, encoding="utf-8")
    return path


def only(*tasks):
    """A replacement that leaves just these tasks."""
    return TASKS, str(list(tasks))


def written(folder, goal, settings="", *, scene="board", rest='[[blocks]]\ntrials = ["task"]'):
    """The path of a new protocol with one trial, called `task`."""
    path = folder / "own.toml"
    trial = f'[trials.task]\ninstruction = "Do it."\nscene = "{scene}"\ngoal = {{ {goal} }}\n'
    path.write_text(f'purpose = "To test."\n{settings}\n{BOARD}\n{trial}\n{rest}\n', "utf-8")
    return path


def attempts(study, id="P01"):
    return read_participant(study / id).attempts


class Scripted:
    """A participant who does exactly as told. Use it in a `with`."""

    def __init__(self, study, file, id="P01", screen=None, tracker="scripted", model=None):
        file = file if hasattr(file, "protocol") else open_protocol(str(file))
        protocol, order, *_ = admit(study, id, file.protocol, file.digests, model)
        fields = id, False, protocol, 7, order, screen or Screen(), tracker, "1", "0"
        sitting = Sitting(*fields, files=file.digests, given_model=fingerprint_of(model))
        self.now = 100.0
        self.runner = Runner(file, SittingStore(study, sitting), new_workspace, self.now, model)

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
        if isinstance(self.showing, ClosingValidation):
            self.runner.validated(None)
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

    def place(self, x_mm, y_mm):
        """Where a scene's position is in the window."""
        screen = self.runner.screen
        x, y = screen.rect.centre
        return x + x_mm * screen.px_per_mm, y + y_mm * screen.px_per_mm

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
