"""Random sessions in which gestures on ink meet PDFs, paper, typing, searches and palms."""

from contextlib import suppress

import numpy as np
import pytest

from gazepen.demo import Driver
from gazepen.engine.document.store import read_document
from gazepen.engine.errors import InputError
from gazepen.engine.workspace.events import Touch
from support.ink import carry, draw, ring, tidy, tidy_box, write_hit, zigzag
from support.printed import article

PLACES = [(x, y) for x in (200, 350, 500, 680) for y in (200, 260, 400)]


def acts(driver, rng):
    """One of each kind of act, between two places."""
    (x, y), (u, v) = start, end = rng.choice(PLACES, 2, replace=False).tolist()

    def with_tool(tool, path):
        draw(driver.do("use", tool=tool), path).do("use", tool="pen")

    def brush():
        t = driver.wait(1).now
        driver.send(Touch(t, "down", 0, x, y), Touch(t + 0.1, "up", 0, x + 25, y)).hover(end)

    return [
        lambda: write_hit(driver, x - 25, y - 15),
        lambda: tidy_box(driver, x - 60, y - 35, 120, 70),
        lambda: tidy(driver, (x + 60, y), (u - 60, v), (u - 75, v - 12)),
        lambda: carry(driver, (x, y + int(rng.choice([0, 25]))), u - x, v - y),
        lambda: draw(driver, zigzag(x - 28, y - 12, 56, 26)),
        lambda: draw(driver, ring(x, y, 90, 60)).choose("select").key("ctrl+c").key("ctrl+v"),
        lambda: driver.stroke(start, end).undo().stroke(start, end),
        lambda: driver.stroke((x, 420), (x, 200), seconds=0.3),
        lambda: with_tool("highlighter", [start, (x + 120, v)]),
        lambda: with_tool("lasso", ring(x, y, 120, 60)) or driver.do("edit", verb="copy-text"),
        lambda: driver.type("Remark", at=start),
        lambda: driver.do("add", kind="note", text="fox", at=end),
        lambda: driver.do("find", text="fox").do("back"),
        lambda: driver.do("read", object=None if driver.result["reading"] else "p"),
        lambda: driver.do("add-page").do("go", page=1),
        lambda: driver.do("paper", pages=str(rng.choice(["a4", "none"]))),
        lambda: driver.key(str(rng.choice(["ctrl+z", "ctrl+shift+z"]))),
        brush,
    ]


def work_in(document):
    """The ink, the objects and the paper, whatever is open or scrolled."""
    objects = [(item.id, item.text, getattr(item, "blanks", ())) for item in document.stacked]
    return document.ink(), objects, document.background


@pytest.mark.parametrize("seed", range(3))
def test_any_session_is_saved_exported_replayed_and_undone_whole(seed, tmp_path):
    pdf = {"id": "p", "kind": "pdf", "rect": (150, 120, 420, 330), "pdf": article()}
    rng, driver = np.random.default_rng(seed), Driver(window=(900, 600), objects=[pdf])
    document = driver.workspace.document
    start, count = work_in(document), len(acts(driver, rng))
    for kind in rng.permutation(2 * count) % count:
        with suppress(InputError):  # Driver refuses an act that does not apply.
            acts(driver, rng)[kind]()
    end = work_in(document)
    assert end != start

    driver.wait(9).save(tmp_path / "a.gazepen").save_script(tmp_path / "a.jsonl")
    assert work_in(read_document(tmp_path / "a.gazepen").document) == end
    assert Driver.replaying(tmp_path / "a.jsonl").result == driver.result
    driver.export(tmp_path / "a.svg").export(tmp_path / "own.pdf", object_id="p")

    while driver.workspace.can_undo:
        driver.undo()
    assert work_in(document) == start
