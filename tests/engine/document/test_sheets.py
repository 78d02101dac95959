"""What is put on or beside a page belongs to that page."""

import random
from pathlib import Path

import pytest

from gazepen.demo import Driver
from gazepen.engine.document import store
from gazepen.engine.document.sheets import sheets_of
from support.canvas import colour_at, png
from support.pages import WINDOW, in_view, marks, on_board, reading

SAMPLES = Path(__file__).parents[2] / "samples"
RED = (200, 30, 30)


def line(driver, start, end):
    return driver.stroke(start, end, force="ink", seconds=0.05)


def scroll(driver, px):
    return driver.do("wheel", at=(650, 120), dx=0, dy=-px)


def marked():
    """With ink in the margin and across the window's edge, a note and a picture."""
    driver = line(line(on_board(), (720, 200), (820, 200)), (600, 470), (600, 520))
    driver.do("add", kind="note", text="Typed", at=(260, 200))
    return driver.do("add", kind="picture", picture=png((96, 96)), at=(400, 400)).key("escape")


MARKED = [[(670, 100), (500, 395), (160, 100), (300, 300)], [], []]


def test_ink_notes_and_pictures_scroll_with_their_page_and_are_cut_off_with_it():
    driver = scroll(marked(), 280)
    assert marks(driver) == MARKED
    assert colour_at(driver, (400, 130)) == RED != colour_at(driver, (400, 90))
    assert driver.tap((400, 90)).result["selected"] is None
    assert driver.wait(4).tap((400, 130)).result["selected"] == "picture-3"
    assert scroll(driver, 200).result["selected"] is None


@pytest.mark.parametrize("prepare", ["nothing", "pin", "read"])
def test_select_all_and_a_nudge_tear_nothing_off(prepare):
    driver = scroll(marked(), 900).do("select", objects=["p"])
    if prepare != "nothing":
        driver.do("edit", verb="pin") if prepare == "pin" else driver.do("read", object="p")
    driver.key("ctrl+a").do("arrange", dx=30).do("arrange", dx=-30)
    assert marks(driver) == MARKED


def test_a_pdf_takes_its_marks_wherever_it_goes():
    driver = scroll(marked(), 60).do("select", objects=["p"])
    driver.do("arrange", dx=40, scale=0.7, degrees=30).key("ctrl+d")
    copy = driver.result["selected"]
    assert marks(driver) == marks(driver, copy) == MARKED
    assert len(driver.key("delete").result["objects"]) == 3
    assert marks(driver.undo(), copy) == MARKED


def test_what_is_far_from_a_pdf_or_pulled_clear_of_it_is_free():
    driver = line(marked(), (1000, 400), (1080, 400)).do("select", objects=["note-2"])
    driver.do("arrange", dx=500, dy=420)
    assert len(driver.workspace.document.ink_of("")) == 1
    assert marks(driver)[0] == [(670, 100), (500, 395), (300, 300)]
    assert marks(scroll(driver, 200).undo()) == MARKED


def test_a_stroke_off_the_bottom_of_a_pdf_is_the_pages_but_a_caption_below_it_is_not():
    driver = line(line(on_board(), (300, 460), (300, 600)), (400, 503), (480, 520))
    assert (marks(driver)[0], len(driver.workspace.document.ink_of(""))) == ([(200, 430)], 1)


def test_an_open_pdf_has_margins_as_wide_as_the_notes_go():
    driver = reading()
    for _ in range(6):
        line(driver.do("pan", dx=-700, dy=0), (600, 300), (1050, 300))
    first = sheets_of(driver.workspace.document, driver.workspace.document.open_pdf)[0]
    assert len(first.ink) == 6
    assert first.extent.width > 5 * first.rect.width


def test_a_picture_in_the_margin_covers_the_ink_of_the_note_beneath_it():
    driver = reading().do("pan", dx=-750, dy=0).do("add", kind="note", at=(800, 300))
    line(driver.key("escape"), (750, 300), (850, 300))
    driver.do("add", kind="picture", picture=png((96, 96)), at=(800, 300)).key("escape")
    assert colour_at(driver, (800, 300)) == RED


def test_a_blank_page_moves_later_pages_down_with_their_marks():
    driver = marked().do("add-page", after=0).do("add-page", after=2)
    document = driver.workspace.document
    sheets = sheets_of(document, document.objects["p"])
    assert [sheet.source for sheet in sheets] == [None, 0, None, 1, 2]
    assert marks(driver) == [[], MARKED[0], [], [], []]
    assert list(in_view(driver)) == [3]
    assert marks(driver.undo().undo()) == MARKED


def test_the_papers_edges_never_move_and_a_side_remark_widens_only_its_own_page():
    driver = line(Driver(window=WINDOW).do("paper", pages="a4"), (100, 100), (700, 100))
    edges = in_view(driver)
    line(driver, (900, 300), (1090, 300))
    assert in_view(driver) == edges
    line(driver.do("go", page=2), (100, 112), (200, 112))
    first, second = sheets_of(driver.workspace.document, None)
    assert first.extent.right > 1090 > second.extent.right == pytest.approx(793.7, abs=0.1)
    assert marks(driver.do("add-page", after=1)) == [[(400, 100), (995, 300)], [], [(150, 100)]]


@pytest.mark.parametrize("source", ["document-2-pdf.gazepen", "recording-2-pdf.jsonl"])
def test_version_2_keeps_its_ink_on_the_same_words_and_its_loose_work_loose(source):
    driver = (Driver.opening if "document" in source else Driver.replaying)(SAMPLES / source)
    document = driver.workspace.document
    assert marks(driver) == [[], [(340, 307)], []]
    assert (document.objects["p"].scroll, document.objects["note-2"].rect.y) == (1050, 314.4)
    assert document.ink_of("")[0].origin == (720, 200)
    assert document.background.pages == "a4"


@pytest.mark.parametrize("seed", range(6))
def test_random_work_is_saved_whole_and_undone_whole(seed, tmp_path):
    chance, driver = random.Random(seed), on_board()
    start = driver.workspace.document.contents()

    def point():
        return chance.uniform(0, 1100), chance.uniform(0, 700)

    def arrange():
        ids = list(driver.workspace.document.objects)
        if driver.do("select", objects=[chance.choice(ids)]).result["selected"]:
            driver.do("arrange", dx=chance.uniform(-90, 90), degrees=chance.choice((0, 20)))

    acts = [
        lambda: line(driver.key("escape"), point(), point()),
        lambda: driver.do("add", kind="note", at=point()),
        lambda: scroll(driver, chance.uniform(-500, 900)),
        lambda: driver.do("read", object=chance.choice(("p", None))),
        lambda: driver.do("zoom", factor=chance.uniform(0.5, 2), at=point()),
        lambda: driver.do("add-page"),
        lambda: driver.key("ctrl+a").key("ctrl+d").undo(),
        driver.undo,
        driver.redo,
        arrange,
    ]
    for _ in range(50):
        chance.choice(acts)()
    document = driver.save(tmp_path / "a.gazepen").workspace.document
    assert store.read_document(tmp_path / "a.gazepen").document == document
    if document.open_pdf:
        hidden = len(document.objects) - len(document.guests_of("p")) - 1
        seen = set(driver.workspace.canvas.objects_in(driver.workspace.canvas.screen.rect))
        assert not hidden or all(item.host or item.id == "p" for item in seen)
    while driver.workspace.can_undo:
        driver.undo()
    driver.do("read").do("go", page=1)
    assert document.contents() == start
