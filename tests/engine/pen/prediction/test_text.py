import json
import threading

import numpy as np
import pytest

from gazepen.demo import Driver
from gazepen.engine import StrokeReader, Target
from gazepen.engine.files.importers import pdf, pdf_lines
from support.intent import events_of, pull, steady_line
from support.pages import in_view
from support.printed import article, scan

LIST = {"id": "p", "kind": "list", "rect": (400, 100, 700, 800), "scroll": 500}


def on_board(data=None, **fields):
    item = {"id": "p", "kind": "pdf", "rect": (400, 50, 900, 1000), "pdf": data or article()}
    return Driver(objects=[item | fields]).do("go", page=2)


def reading(data=None):
    return on_board(data).do("read", object="p")


PAGES = {
    "on a board": on_board,
    "open": reading,
    "zoomed": lambda: on_board().do("zoom", factor=1.5, at=(700, 50)),
    "stored sideways": lambda: reading(article(turned=True)),
    "scanned": lambda: on_board(scan()),
}


def at(driver, x, y):
    """A place on page 2, given in its points."""
    page = in_view(driver)[2]
    return page.x + x * page.width / 600, page.y + y * page.height / 800


def read(page, pen):
    """What a host's reader makes of a stroke, which is turned as the page is."""
    reader, points = StrokeReader(), page.layout().turn.points(pen[:, 1:])
    reader.down(0, points[0], page)
    for t, point in zip(pen[1:, 0], points[1:], strict=True):
        reader.move(t, point)
    return reader.up(t, point).outcome


def outcome(driver, pen):
    later = pen + np.array([max(driver.workspace.state.now, 0) + 0.3, 0, 0])
    return driver.send(*events_of(later)).outcomes[-1]


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("shift", [(0, -135), (40, 130)])
def test_a_flick_across_the_text_scrolls_though_it_has_few_samples(page, shift):
    driver = PAGES[page]()
    assert (
        outcome(driver, steady_line(shift, 0.25, at(driver, 150, 200))[[0, 9, 19, -1]]) == "scroll"
    )


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("x", [54, 299, 560], ids=["left", "gutter", "right"])
def test_a_bar_beside_the_text_is_ink_though_the_hand_moves_as_in_a_drag(page, x):
    driver = PAGES[page]()
    assert outcome(driver, pull((2, 250), start=at(driver, x, 100))) == "draw"


@pytest.mark.parametrize("y", [197, 203], ids=["strike", "underline"])
def test_a_line_along_the_text_does_not_drag_the_pdf(y):
    driver = on_board(rect=(400, 50, 450, 600))
    assert outcome(driver, pull((160, 2), start=at(driver, 65, y))) == "draw"


def test_a_pdf_is_still_dragged_once_selected_or_by_a_pull_that_leaves_it():
    driver = on_board(rect=(400, 50, 450, 600))
    assert outcome(driver, pull((300, 0), start=at(driver, 400, 200))) == "drag"
    driver.tap("p").wait(1)
    assert outcome(driver, pull((160, 0), start=at(driver, 65, 200))) == "drag"


@pytest.mark.parametrize(
    ("pause_s", "px", "meant"), [(1, 30, "draw"), (1, 60, "drag"), (3, 30, "drag")]
)
def test_a_pause_before_a_letter_does_not_pick_the_pdf_up(pause_s, px, meant):
    driver = on_board().down((700, 400)).wait(pause_s).move((700 + px, 400), 0.4).up()
    assert driver.outcomes == [meant]


@pytest.mark.parametrize(("make", "meant"), [(pull, "scroll"), (steady_line, "draw")])
def test_on_a_figure_the_hand_decides(make, meant):
    driver = on_board()
    assert outcome(driver, make((0, -200), start=at(driver, 430, 470))) == meant


def test_a_column_runs_on_from_one_page_to_the_next():
    driver = reading().do("pan", dx=0, dy=500)
    assert outcome(driver, steady_line((0, -150), 0.25, at(driver, 150, 30))) == "scroll"


@pytest.mark.parametrize(("x", "meant"), [(500, "scroll"), (373, "draw")])
def test_short_lines_belong_to_their_column_but_may_have_a_bar_at_their_ends(x, meant):
    lines = [(300, y, 60 if 400 < y < 700 else 400, 14) for y in range(100, 900, 20)]
    page = Target(scroll_room_px=(900, 900), text_lines=lines)
    make = steady_line if meant == "scroll" else pull
    assert read(page, make((0, -200), start=(x, 650))) == meant


def test_a_lists_rows_are_its_text():
    assert outcome(Driver(objects=[LIST]), steady_line((0, -140), 0.2, (700, 600))) == "scroll"
    assert outcome(Driver(objects=[LIST]), pull((0, 250), start=(409, 300))) == "draw"
    assert outcome(Driver(objects=[LIST]), pull((250, 0), start=(430, 300))) == "draw"


@pytest.mark.parametrize(("version", "meant"), [(1, "draw"), (3, "scroll")])
def test_a_recording_from_before_the_text_counted_is_read_without_it(version, meant, tmp_path):
    path = tmp_path / "flick.jsonl"
    Driver(objects=[LIST]).send(*events_of(steady_line((0, -140), 0.2))).save_script(path)
    header, *events = path.read_text("utf-8").splitlines()
    header = json.dumps(json.loads(header) | {"gazepen": version, "recorded": True})
    path.write_text("\n".join([header, *(e for e in events if "decided" not in e), ""]), "utf-8")
    assert Driver.replaying(path).outcomes == [meant]


def test_a_tall_bracket_in_a_formula_is_ink_but_a_scroll_after_an_underline_runs():
    driver = reading()
    x, y = at(driver, 150, 150)
    assert outcome(driver, steady_line((40, 70), 0.3, (x - 60, y + 30))) == "draw"
    assert outcome(driver, steady_line((0, 140), 0.3, (x, y))) == "draw"
    driver.wait(10)
    assert outcome(driver, steady_line((200, 0), 0.3, (x - 60, y + 300))) == "draw"
    assert outcome(driver, steady_line((0, -140), 0.3, (x, y + 320))) == "scroll"


@pytest.mark.parametrize(("x", "meanings"), [(150, ["scroll", "draw"]), (50, ["draw", "scroll"])])
def test_a_second_try_overrules_the_text(x, meanings):
    driver = reading()
    pen = pull((0, 200), start=at(driver, x, 100))
    assert [outcome(driver, pen), outcome(driver.undo(), pen)] == meanings


@pytest.mark.parametrize("page", ["on a board", "open"])
def test_the_page_follows_the_pen_there_and_back_and_glides_after_a_flick(page):
    driver = PAGES[page]()
    (x, y), top = at(driver, 150, 250), in_view(driver)[2].y
    driver.down((x, y)).move((x, y - 300), 0.5, "steered")
    assert in_view(driver)[2].y == pytest.approx(top - 300, abs=1)
    driver.move((x, y - 220), 0.5)
    assert in_view(driver.up().wait(2))[2].y == pytest.approx(top - 220, abs=1)
    outcome(driver, steady_line((0, -150), 0.3, (x, y)))
    assert in_view(driver.wait(2))[2].y < top - 220 - 150 - 100


def test_no_frame_of_a_stroke_waits_for_a_page_that_is_being_read():
    data = article(pages=5)
    driver = reading(data)
    x, y = at(driver, 150, 250)
    pdf_lines.expect(data, 1)

    def draw():
        in_view(driver.down((x, y)).move((x, y - 200), 0.3, "steered"))

    with pdf.opened(data):
        drawing = threading.Thread(target=draw)
        drawing.start()
        drawing.join(20)
        assert not drawing.is_alive()
    assert driver.up().outcomes == ["scroll"]


@pytest.mark.parametrize("degrees", [0, 20, 180])
def test_a_host_gives_the_reader_its_own_lines(degrees):
    lines = [(300, y, 400, 14) for y in range(100, 900, 20)]
    page = Target((200, 0, 600, 1000), scroll_room_px=(900, 900), degrees=degrees, text_lines=lines)
    assert read(page, steady_line((0, -200), 0.3, (500, 600))) == "scroll"
    assert read(page, pull((0, -200), start=(290, 600))) == "draw"


def test_lines_that_are_no_boxes_are_refused():
    with pytest.raises(ValueError, match="text_lines"):
        StrokeReader().down(0, (0, 0), Target(text_lines=[(1, 2, 3)]))
