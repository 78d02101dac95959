import cmath
import math
import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace

from gazepen.demo import Driver
from gazepen.engine.errors import InputError
from gazepen.engine.workspace.events import Pen
from support.canvas import MIDDLE, loops, png, with_object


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
import gazepen.demo.subcommands.open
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


def ends(count, lengths=(120, 250, 500)):
    turns = (cmath.rect(lengths[n % 3], math.tau * n / count) for n in range(count))
    return [(MIDDLE[0] + turn.real, MIDDLE[1] + turn.imag) for turn in turns]


def test_the_typical_drag_runs_in_every_direction_and_the_typical_line_in_none():
    for end in ends(16):
        assert with_object().stroke("a", end).outcomes == ["drag"]
        assert with_object().stroke("a", end, manner="steered").outcomes == ["draw"]


def test_the_typical_drag_survives_a_pixel_of_tremor():
    rng, outcomes = np.random.default_rng(0), []
    for end in ends(20):
        pens = [event for event in with_object().stroke("a", end).events if type(event) is Pen]
        shaky = (replace(pen, x=pen.x + rng.normal(), y=pen.y + rng.normal()) for pen in pens)
        outcomes += with_object().send(*shaky).outcomes
    assert outcomes.count("drag") >= 18


@pytest.mark.parametrize(("manner", "least", "most"), [("aimed", 34, 40), ("steered", 0, 2)])
def test_seeded_strokes_are_read_as_their_manner(manner, least, most):
    drivers = (
        with_object(seed=n).stroke("a", end, manner=manner) for n, end in enumerate(ends(40))
    )
    assert least <= sum(driver.outcomes == ["drag"] for driver in drivers) <= most


def test_a_seed_varies_each_stroke_repeatably_and_keeps_its_ends():
    def pens(seed):
        driver = Driver(seed=seed).stroke((100, 100), (400, 200)).stroke((100, 100), (400, 200))
        return [reading.stroke.pen[:, 1:].tolist() for reading in driver.workspace.readings]

    first, second = pens(1)
    assert [first, second] == pens(1) != pens(2)
    assert first != second
    assert (first[0], first[-1]) == ([100, 100], [400, 200])


def two_notes():
    return Driver(objects=[{"id": id, "kind": "note", "rect": (0, 0, 300, 200)} for id in "ab"])


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: two_notes().do("select", objects=["c"]), "no object is named 'c'"),
        (lambda: Driver().do("shop", verb="shortlist", product="Robott"), "did you mean 'Robot'"),
        (lambda: Driver().do("annotate", product="Moon", text="?"), "no product"),
        (lambda: Driver().do("jump", category="Moons"), "no category"),
        (lambda: two_notes().do("write", text="Hello"), "nothing is selected"),
        (lambda: two_notes().type("Hello"), "nothing is selected"),
        (lambda: Driver().stroke(), "at least one place"),
        (lambda: Driver().up(), "not down"),
        (lambda: Driver().tap((5, 5)).move((9, 9)), "not down"),
        (lambda: two_notes().stroke("a", (500, 500)), "'a' is covered by 'b'"),
        (lambda: two_notes().touch(["a", (500, 500)]), "'a' is covered by 'b'"),
        (lambda: Driver(page="catalog").tap("Robot").tap("Kite"), "details of 'Robot'"),
        (lambda: Driver(device="quill"), "device must be"),
        (lambda: Driver().stroke((0, 0), (9, 9), manner="hasty"), "manner must be"),
    ],
)
def test_what_would_do_nothing_raises(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()


def test_it_opens_a_document_and_a_picture_and_leaves_them_alone(tmp_path):
    document, picture = tmp_path / "a.gazepen", tmp_path / "a.png"
    saved = with_object().stroke(*loops()).do("zoom", factor=2).save(document)
    picture.write_bytes(png())
    before = document.read_bytes()
    opened = Driver.opening(document, seed=1)
    assert (opened.ink, opened.rect("a")) == (1, saved.rect("a"))
    assert opened.stroke(*loops()).ink == 2
    assert document.read_bytes() == before
    assert [each["kind"] for each in Driver.opening(picture).result["objects"]] == ["picture"]
    with pytest.raises(InputError):
        Driver.opening(picture).export(picture)


def test_it_types_into_the_selected_note_and_into_a_dialog():
    driver = Driver().do("add", kind="note", text="Buy").type(" milk")
    assert driver.workspace.canvas.selected.text == "Buy milk"
    shop = Driver(page="catalog").press("Search").type("robot").key("return")
    assert shop.result["catalog"]["shown"] == 1


def test_the_verbs_take_the_manuals_names_as_keywords():
    driver = with_object().hover(place="a").look(place=None).down(place="a", force="command")
    driver.move(place=(1000, 700), seconds=0.3).up().tap(place="a")
    driver.wait(2).double_tap(place="a")
    assert driver.outcomes == ["drag", "tap", "tap", "tap"]
    assert driver.key(name="ctrl+a").result["selected"]


def test_it_names_the_device():
    driver = Driver(device="pen").stroke(*loops()).stroke(*loops(300), device="mouse")
    assert [each.stroke.device for each in driver.workspace.readings] == ["pen", "mouse"]


def test_it_takes_a_catalogs_path(tmp_path):
    (path := tmp_path / "shop.csv").write_text("name,category\nMug,Home\nJug,Home\n", "utf-8")
    assert Driver(page="catalog", catalog=path).tap("Jug").result["catalog"]["opened"] == "Jug"
