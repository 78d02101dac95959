"""Searching a document, through scripts and through the search bar."""

import numpy as np
import pygame
import pytest

from gazepen.demo import Driver
from gazepen.demo.panes.workspace import WorkspacePane
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.workspace.events import Key, Tick
from support.pages import WINDOW, in_view, on_board, reading
from support.prose import LINES, printed, word
from support.tracking import wait_until

BOOK = printed(["Nothing here"], LINES, ["Nor here"], ["More soup", "and soup again"])


def found(driver):
    return [(match["object"], match["page"]) for match in driver.result["found"]]


def marked(driver, words):
    """The box around the pixels that the marks of a search change, below the search bar."""
    shown = pygame.surfarray.array3d(driver.do("find", text=words).screenshot())
    changed = (shown != pygame.surfarray.array3d(driver.do("find", text="").screenshot())).any(2)
    xs, ys = np.nonzero(changed[:, 105:])
    return xs.min(), ys.min() + 105, np.ptp(xs), np.ptp(ys)


@pytest.mark.parametrize(
    "words", ["CAFE", "efficient", "international", "won the prize", "munchen", "well-known"]
)
def test_words_are_found_however_they_are_printed(words):
    driver = reading(data=BOOK).do("find", text=words)
    assert found(driver) == [("p", 2)]
    assert driver.workspace.state.screen.rect.contains(word(driver, "national", 2).centre)


def test_one_search_covers_pages_notes_and_lists_and_is_no_edit():
    driver = reading(data=BOOK).do("go", page=3).do("add", kind="note", text="Soup?")
    driver.do("add-page", after=0).do("read").do(
        "add", kind="list", text="Menu\nSOUP", at=(2000, 0)
    )
    driver.do("find", text="soup")
    assert found(driver) == [("p", 3), ("note-2", None), ("p", 5), ("p", 5), ("list-3", None)]
    assert len(found(driver.undo())) == 4
    assert found(driver.do("find", text="")) == []


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("upright", [True, False])
def test_the_mark_lies_on_the_word(turn, upright):
    driver = reading(data=printed(turn=turn, upright=upright, CropBox=[50, 60, 560, 700]))
    assert marked(driver, "owner") == pytest.approx(word(driver, "owner").grown(3), abs=2.5)


def test_a_list_scrolls_to_its_match_and_back_returns():
    rows = "\n".join(["Title", *["Same"] * 40, "Crème brûlée", *["Same"] * 40])
    item = {"id": "l", "kind": "list", "rect": (3000, 2000, 280, 340), "text": rows}
    driver = Driver(window=WINDOW, objects=[item])
    start = driver.result
    x, y, width, height = marked(driver, "brulee")
    assert driver.rect("l").contains((x, y))
    assert (width, height) == pytest.approx((52, 28), abs=6)
    assert driver.do("back").result == start
    assert not driver.workspace.can_undo


def test_a_match_on_the_board_is_shown_and_back_reopens_the_pdf():
    driver = on_board(data=BOOK).do("add", kind="note", text="A remark", at=(950, 600))
    start = in_view(driver.do("read", object="p").do("go", page=3))
    assert driver.do("find", text="remark").result["reading"] is None
    assert driver.workspace.state.screen.rect.contains(driver.rect("note-2").centre)
    assert in_view(driver.do("back"))[3] == pytest.approx(start[3], abs=1)


def test_the_pen_alone_searches_from_the_page_in_hand_and_comes_back(tmp_path):
    driver = reading(data=BOOK).do("go", page=3)
    start, finding = in_view(driver), driver.workspace.finding
    for name in ("Search", *"soup", "Enter"):
        driver.press(name)
    numbers = [finding.number]
    for name in ("Next match", "Next match", "Previous match"):
        numbers.append(driver.press(name).workspace.finding.number)
    assert numbers == [2, 3, 1, 3]
    driver.save_script(tmp_path / "a.jsonl")
    assert Driver.replaying(tmp_path / "a.jsonl").result == driver.result
    assert in_view(driver.press("Back")) == start
    assert found(driver.press("Close the search")) == []


def test_a_live_window_finds_in_the_background():
    workspace = reading(data=BOOK).workspace
    stack = PaneStack(workspace.state.screen, live=True)
    stack.open(WorkspacePane(stack, workspace, workspace.handle))
    stack.handle(Key(0, "ctrl+f"))
    stack.tell(lambda pane: pane.typed("soup again"))
    wait_until(lambda: stack.handle(Tick(0)) or workspace.finding.number)
    assert workspace.paging.number == 4
    stack.handle(Key(0, "escape"))
    assert (workspace.finding.search, len(stack.panes)) == (None, 1)
