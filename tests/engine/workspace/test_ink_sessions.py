"""Properties that hold for any run of gestures on ink."""

import numpy as np
import pytest

from gazepen.demo import Driver
from gazepen.engine.document.store import read_document, write_changes, write_document
from gazepen.engine.numeric.geometry import Frame
from gazepen.engine.workspace.script.files import Recorder
from gazepen.engine.workspace.transcript import Transcript
from support.ink import carry, draw, ring, tidy, tidy_box, write_hit, zigzag

OBJECTS = [
    {"id": "picture", "kind": "picture", "rect": (420, 150, 200, 160)},
    {"id": "list", "kind": "list", "rect": (100, 380, 200, 180)},
]
PLACES = [(x, y) for x in (150, 400, 600) for y in (200, 250, 420)]
KEYS = ("ctrl+z", "ctrl+z", "ctrl+shift+z", "delete", "ctrl+d", "ctrl+a", "escape")


def act(driver, rng):
    (x, y), (u, v) = rng.choice(PLACES, 2, replace=False).tolist()
    acts = [
        lambda: write_hit(driver, x - 25, y - 15),
        lambda: tidy_box(driver, x - 60, y - 35, 120, 70),
        lambda: tidy(driver, (x + 60, y), (u - 60, v), (u - 75, v - 12)),
        lambda: tidy(driver, (x, y + 35), (x, v + 90), (u + 30, v + 90)),
        lambda: carry(driver, (x, y), u - x, v - y),
        lambda: carry(driver, (x, y + 25), 0, v - y + 30),
        lambda: draw(driver, zigzag(x - 28, y - 12, 56, 26)),
        lambda: draw(driver, ring(x, y, 90, 60)),
        lambda: driver.tap((x + 60, y)),
        lambda: driver.chips and driver.choose(str(rng.choice(driver.chips))),
        lambda: driver.chips and driver.choose(str(rng.choice(driver.chips))),
        lambda: driver.key(str(rng.choice(KEYS))),
        lambda: driver.result["selected"] and driver.do("arrange", dx=30, scale=1.3, degrees=30),
        lambda: driver.do("wheel", at=(x, y), dx=0, dy=int(rng.integers(-60, 60))),
    ]
    acts[rng.integers(len(acts))]()


def edits(document):
    """All that is saved, but for scrolling, which is not undone."""
    return document.ink(), [(item.id, item.rect, item.degrees) for item in document.stacked]


@pytest.mark.parametrize("seed", range(4))
def test_any_session_is_saved_replayed_and_undone_whole(seed, tmp_path):
    rng, path = np.random.default_rng(seed), tmp_path / "a.gazepen"
    driver = Driver(window=(800, 600), objects=OBJECTS)
    document, changes = driver.workspace.document, []
    start, revision = edits(document), write_document(path, document, Frame())
    document.listeners.append(changes.extend)
    for _ in range(40):
        act(driver, rng)
        shapes = {ink.id: ink.tidied for ink in document.ink() if ink.tidied}
        anchors = {anchor for tidied in shapes.values() for anchor in tidied.anchors}
        assert anchors <= {None, *shapes, *document.objects}
    assert np.isfinite(driver.result["ink_rects"]).all()

    write_changes(path, changes, Frame(), revision)
    assert read_document(path).document == document

    transcript = Transcript(Driver(window=(800, 600), objects=OBJECTS).workspace)
    with Recorder(tmp_path / "a.jsonl", driver.header) as recorder:
        for line in (line for event in driver.events for line in transcript.handle(event)):
            recorder.write(line)
    assert Driver.replaying(tmp_path / "a.jsonl").workspace.document.ink() == document.ink()

    end, undone = edits(document), 0
    while driver.workspace.history.can_undo:
        driver.undo()
        undone += 1
    assert edits(document) == start
    for _ in range(undone):
        driver.redo()
    assert edits(document) == end
