"""Highlighting the words of a PDF."""

import random
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from gazepen.demo import Driver
from gazepen.engine.document.text.highlighting import words_under
from gazepen.engine.document.text.page_words import text_of
from gazepen.engine.files.importers import pdf_text
from gazepen.engine.numeric.geometry import Rect
from support.pages import in_view, on_board, reading
from support.prose import LINES, printed, word


def highlighter(seed=None, **printing):
    driver = reading(data=printed(**printing), seed=seed).do("fit", to="page")
    return driver.do("use", tool="highlighter")


def run(driver, first, last):
    ends = word(driver, first).centre, word(driver, last).centre
    return driver.stroke(*ends, manner="steered")


def highlighted(driver):
    document = driver.workspace.document
    return text_of(words_under(document.objects["p"], document.ink_of("p")))


def shapes(driver):
    return [stroke["shape"] for stroke in driver.result["strokes"]]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("upright", [True, False])
def test_it_snaps_to_a_line_or_several_on_any_page(turn, upright):
    driver = highlighter(turn=turn, upright=upright, CropBox=[50, 60, 560, 700])
    assert (highlighted(run(driver, "know", "caf")), driver.ink) == ("know about the café", 1)
    run(driver.undo(), "corner", "cook")
    text = "corner is\nthat its owner was an efficient and very international cook,"
    assert (highlighted(driver), driver.ink) == (text, 3)
    assert driver.undo().ink == 0


@pytest.mark.parametrize("seed", range(4))
def test_a_sloppy_run_in_either_direction_takes_whole_words(seed):
    driver = highlighter(seed)
    first, last = word(driver, "owner"), word(driver, "very")
    ends = [(first.centre[0], first.y + 2), (last.right + 2, last.bottom)]
    driver.stroke(*ends[:: -1 if seed % 2 else 1], manner="steered")
    (ink,) = driver.workspace.document.ink()
    band = driver.workspace.canvas.view.rect(Rect(*driver.result["ink_rects"][0]))
    assert band.grown(first.height / 4)[::2] == pytest.approx(first.union(last)[::2], abs=0.1)
    assert (band.y, band.height) == pytest.approx((first.centre[1], 0), abs=0.1)
    assert ink.nib.width_mm * driver.header.px_per_mm == pytest.approx(first.height, abs=0.1)


def test_away_from_text_or_round_it_it_stays_freehand():
    driver = highlighter()
    top, bottom, ringed = (
        word(driver, "Every"),
        word(driver, "prize"),
        word(driver, "owner").grown(6),
    )
    driver.stroke((top.x, top.y + 200), (top.x + 200, top.y + 200))
    driver.stroke((top.x - 10, top.y), (top.x - 10, bottom.bottom))
    driver.stroke(*ringed.corners, ringed.corners[0]).tap(ringed.centre)
    run(driver.do("use", tool="pen"), "know", "caf")
    assert shapes(driver) == [None] * 5


def test_a_ghost_shows_the_words_and_a_chip_gives_the_stroke_back():
    driver = highlighter()
    between = word(driver, "very")
    area = pygame.Rect(between)
    before = pygame.surfarray.array3d(driver.screenshot().subsurface(area))
    driver.down(word(driver, "know").centre).move(word(driver, "cook").centre, 0.5)
    assert not np.array_equal(
        before, pygame.surfarray.array3d(driver.screenshot().subsurface(area))
    )
    assert (driver.ink, driver.up().ink, driver.chips) == (0, 3, ["draw"])
    assert (driver.choose("draw").ink, shapes(driver)) == (1, [None])
    assert driver.result["ink_rects"][0][3] > 0


def test_it_snaps_on_a_turned_pdf_on_the_board_and_is_saved_and_erased(tmp_path):
    driver = on_board(data=printed()).do("use", tool="highlighter")
    ends = word(driver, "owner").centre, word(driver, "very").centre
    driver.do("select", objects=["p"]).do("arrange", degrees=20).key("escape")
    start, end = map(driver.workspace.document.objects["p"].turn.point, ends)
    driver.stroke(start, end).save(tmp_path / "a.gazepen")
    assert highlighted(Driver.opening(tmp_path / "a.gazepen")) == "owner was an efficient and very"
    assert driver.stroke(start, end, eraser=True).ink == 0


def test_recordings_replay_as_their_users_saw_them(tmp_path):
    # With a predictor of its own, a driver notes what was decided, as a recording does.
    driver = reading(data=printed(), predictor=SimpleNamespace(predict=None))
    run(driver.do("use", tool="highlighter"), "corner", "cook")
    driver.save_script(tmp_path / "a.jsonl")
    assert '"bands"' in (tmp_path / "a.jsonl").read_text("utf-8")
    assert Driver.replaying(tmp_path / "a.jsonl").workspace.document == driver.workspace.document
    released = on_board(data=printed(), gazepen=2, recorded=True).do("use", tool="highlighter")
    assert shapes(run(released, "know", "caf")) == [None]


def lasso(driver, box):
    return driver.press("Lasso").stroke(*box.corners, box.corners[0])


def test_words_that_the_lasso_goes_round_or_along_are_copied_and_pasted():
    driver = reading(data=printed())
    box = word(driver, "Every").union(word(driver, "about")).union(word(driver, "was")).grown(2)
    text = lasso(driver, box).press("Copy text").result["copied_text"]
    assert text == "Everything we know about\nthat its owner was an efficient"
    assert (driver.tap((600, 500)).ink, driver.workspace.canvas.words) == (0, None)
    run(driver.press("Lasso"), "very", "cook").key("ctrl+c")
    assert driver.result["copied_text"] == "very international cook,"
    assert not driver.workspace.can_undo
    assert driver.key("ctrl+v").workspace.canvas.selected.text == "very international cook,"


def test_text_is_copied_from_highlights_and_notes():
    driver = run(run(highlighter(), "prize", "twice"), "know", "caf").key("ctrl+a")
    text = driver.press("Copy text").result["copied_text"]
    assert text == "know about the café\nprize in München twice"
    assert driver.key("ctrl+c").result["copied_text"] is None
    assert (
        driver.do("add", kind="note", text="Ask").press("Copy text").result["copied_text"] == "Ask"
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_random_session_replays_and_is_undone_whole(seed, tmp_path):
    rng, driver = random.Random(seed), reading(data=printed(LINES, LINES, turn=90 * seed))
    keys = ["m", "m", "l", "e", "ctrl+c", "ctrl+v", "ctrl+z", "ctrl+a", "delete", "escape"]

    boxes = [each.box for each in pdf_text.words(driver.workspace.document.objects["p"].pdf, 0)]

    def place():
        x, y = rng.choice(list(in_view(driver).values())).part(rng.choice(boxes)).centre
        return x + rng.gauss(0, 5), y + rng.gauss(0, 5)

    steps = [
        *[
            lambda: driver.key(rng.choice("mml")).stroke(
                *(place() for _ in range(rng.choice([2, 2, 4]))), seconds=0.1
            )
        ]
        * 4,
        *[lambda: driver.key(rng.choice(keys))] * 3,
        lambda: driver.do("find", text=rng.choice(["soup", "the", ""]), match=rng.randrange(9)),
        lambda: driver.do(rng.choice(["back", "add-page"])).do("go", page=1),
        lambda: driver.do("edit", verb="copy-text").screenshot(),
    ]
    for _ in range(50):
        rng.choice(steps)()
    driver.save_script(tmp_path / "a.jsonl")
    assert Driver.replaying(tmp_path / "a.jsonl").result == driver.result
    assert "words" in shapes(driver)
    while driver.workspace.can_undo:
        driver.undo()
    assert (driver.ink, list(driver.workspace.document.objects)) == (0, ["p"])
