import subprocess
import sys

import pytest

from gazepen.demo import Driver
from gazepen.engine.errors import InputError
from support.canvas import MIDDLE, loops, with_object


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Driver(pgae="catalog"),
        lambda: Driver(page="shop"),
        lambda: Driver().key("ctrl-z"),
        lambda: Driver().stroke((1, 1), (9, 9), force="drag"),
        lambda: Driver().press("Undo"),
        lambda: Driver().choose("drag"),
        lambda: Driver().tap("nothing"),
        lambda: Driver().do("zoom", by=2),
    ],
)
def test_a_mistake_in_a_test_raises_rather_than_does_nothing(mistake):
    with pytest.raises(InputError):
        mistake()


@pytest.mark.parametrize("key", ["shift+ctrl+z", "Cmd+Shift+Z", "ctrl+y"])
def test_keys_are_understood_however_they_are_spelled(key):
    assert Driver().stroke(*loops()).undo().key(key).ink == 1


def test_a_plain_stroke_across_an_object_drags_it():
    assert with_object().stroke(MIDDLE, (1300, 700)).outcomes == ["drag"]


def test_the_pen_alone_waits_for_no_heavy_library():
    program = """
import sys
from gazepen.demo import Driver
import gazepen.demo.commands.open
Driver(objects=[dict(id="a", kind="note", rect=[0, 0, 99, 99])]).stroke("a", (300, 50)).screenshot()
print(*{"numba", "sklearn", "scipy", "matplotlib", "networkx"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (
            lambda: Driver(objects=[{"id": "a", "kind": "note", "rect": (0, 0, 9, 9), "pined": 1}]),
            "pined",
        ),
        (lambda: Driver().screenshot("a.svg"), "must end in"),
        (lambda: Driver().export("a.svg", selection=True), "nothing is selected"),
        (lambda: Driver().wait(-1), "forward"),
        (lambda: Driver().stroke((0, 0), (1e12, 0)), "within"),
    ],
)
def test_a_mistake_in_a_test_is_named(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()
