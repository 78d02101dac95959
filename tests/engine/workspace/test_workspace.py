"""Properties that hold for any stream of events."""

import math

from hypothesis import given, settings
from msgspec import structs

from gazepen.demo import Driver
from gazepen.engine.document.store import read_document, write_changes, write_document
from gazepen.engine.numeric.geometry import Frame
from support.streams import small_canvas, streams


def unscrolled(contents):
    """Undo passes over scrolling."""
    return [
        structs.replace(each, scroll=0) if hasattr(each, "scroll") else each for each in contents
    ]


@settings(max_examples=150)
@given(streams())
def test_probabilities_are_sound_and_undo_restores_the_start(events):
    driver = small_canvas().send(*events)
    driver.workspace.finish()
    for stroke in driver.result["strokes"]:
        for p in (stroke["p"], stroke["p_halfway"]):
            assert all(0 <= share <= 1 for share in p.values())
            assert math.isclose(sum(p.values()), 1)
    end, undone = driver.workspace.document.contents(), 0
    while driver.workspace.can_undo:
        driver.undo()
        undone += 1
    assert (
        unscrolled(driver.workspace.document.contents())
        == small_canvas().workspace.document.contents()
    )
    for _ in range(undone):
        driver.redo()
    assert unscrolled(driver.workspace.document.contents()) == unscrolled(end)


@given(streams())
def test_saving_whole_or_by_changes_opens_to_an_equal_document(tmp_path_factory, events):
    path, driver = tmp_path_factory.mktemp("saved") / "a.gazepen", small_canvas()
    document, changes = driver.workspace.document, []
    revision = write_document(path, document, Frame())
    document.listeners.append(changes.extend)
    driver.send(*events)
    write_changes(path, changes, Frame(), revision)
    assert read_document(path).document == document
    driver.save(path)
    assert read_document(path)[:2] == (document, driver.workspace.canvas.view)


@given(streams())
def test_a_script_replays_alike_whether_or_not_it_was_watched(tmp_path_factory, events):
    path, watched = tmp_path_factory.mktemp("script") / "a.jsonl", small_canvas()
    for event in events:
        watched.send(event)
        if watched.workspace.gesture:
            watched.screenshot()
    watched.save_script(path)
    replayed = Driver.replaying(path)
    watched.workspace.finish()
    assert replayed.result == watched.result
    assert replayed.workspace.document == watched.workspace.document
