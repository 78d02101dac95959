"""Second tries, figures that take a command back, connectors, and what each of them teaches."""

import cmath
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gazepen.demo import Driver
from gazepen.engine import StrokeReader, Target
from gazepen.engine.pen.prediction.profile import Profile
from gazepen.engine.workspace.events import Pen
from support.canvas import MIDDLE, PICTURE, loops, with_object
from support.pages import on_board

END = (1120, 680)


def line(driver, start=MIDDLE, *path, seconds=0.4):
    return driver.stroke(start, *path or [END], manner="steered", seconds=seconds)


REMOVALS = {
    "undo": lambda driver: driver.undo(),
    "the eraser end": lambda driver: driver.stroke((1040, 600), (1040, 700), eraser=True),
    "the eraser": lambda driver: (
        driver.do("use", tool="eraser").stroke((1040, 600), (1040, 700)).do("use", tool="pen")
    ),
}


@pytest.mark.parametrize("remove", REMOVALS.values(), ids=REMOVALS)
def test_a_missed_drag_runs_at_the_second_try(remove):
    driver = line(remove(line(with_object())).wait(2), (950, 610), (1130, 670))
    assert (driver.outcomes, driver.ink, driver.chips) == (["draw", "drag"], 0, ["draw"])


def test_a_line_that_ran_stays_ink_at_the_second_try():
    driver = with_object().stroke("a", END).undo().stroke("a", END)
    assert (driver.outcomes, driver.rect("a"), driver.chips) == (
        ["drag", "draw"],
        PICTURE,
        ["drag"],
    )


@pytest.mark.parametrize(
    "later",
    [
        lambda driver: line(driver, MIDDLE, (820, 520)),
        lambda driver: line(driver, (790, 470), (950, 550)),
        lambda driver: line(driver.wait(20)),
        lambda driver: line(driver.redo()),
        lambda driver: line(driver.stroke(*loops(200, 200))),
        lambda driver: driver.stroke(*loops()),
    ],
)
def test_another_stroke_or_a_much_later_one_is_no_second_try(later):
    assert set(later(line(with_object()).undo()).outcomes) == {"draw"}


def test_writing_that_is_undone_and_written_again_stays_ink():
    assert with_object().stroke(*loops()).undo().stroke(*loops()).outcomes == ["draw"] * 2


def test_a_forced_command_that_is_undone_says_nothing_of_the_next_stroke():
    driver = with_object().stroke("a", END, force="command").undo().stroke("a", END)
    assert driver.outcomes == ["drag", "drag"]


@pytest.mark.parametrize(("hold_s", "outcome"), [(0.8, "draw"), (3, "drag")])
def test_a_pause_that_picked_up_by_mistake_does_so_again_only_if_it_insists(hold_s, outcome):
    driver = with_object().down(MIDDLE).wait(0.8).move(END, 0.4, "steered").up().undo()
    driver.wait(1).down(MIDDLE).wait(hold_s).move(END, 0.4, "steered").up()
    assert driver.outcomes == ["drag", outcome]


def test_a_hold_picks_up_whatever_predicted_drag_was_undone():
    driver = with_object().stroke("a", END).undo().wait(1).down(MIDDLE).wait(0.8).move(END, 0.6)
    assert driver.up().outcomes == ["drag", "drag"]


def test_a_line_that_is_drawn_over_and_over_runs_only_once():
    driver = with_object()
    for _ in range(5):
        line(driver).undo()
    assert driver.outcomes == ["draw", "drag", "draw", "draw", "draw"]


def test_a_scroll_of_the_catalog_that_is_undone_and_repeated_is_ink():
    driver = Driver(page="catalog").stroke((600, 600), (610, 300)).undo()
    assert driver.stroke((600, 600), (610, 300)).outcomes == ["scroll", "draw"]


def test_a_missed_scroll_does_not_count_against_the_next():
    def chance(driver):
        return line(driver, (200, 420), (205, 200)).result["strokes"][-1]["p"]["scroll"]

    missed = line(on_board(), (205, 420), (200, 200))
    assert missed.outcomes == ["draw"]
    assert chance(missed) == pytest.approx(chance(on_board()))


def test_a_tap_after_a_missed_drag_selects_and_is_no_dot():
    driver = line(with_object(), seconds=2)
    assert (driver.chips, driver.tap((900, 560)).result["selected"]) == (["drag"], "a")


def test_an_undo_teaches_nothing_and_a_second_try_teaches_until_it_is_undone():
    driver = with_object(learn=True).stroke("a", END).undo()
    assert driver.workspace.profile == Profile()
    (taught,) = driver.stroke("a", END).workspace.profile.corrections
    assert not taught.command
    assert driver.undo().workspace.profile == Profile()


def from_end(length, degrees):
    """A point that lies this far from the shaft's end, turned from the way back along it."""
    back = complex(*MIDDLE) - complex(*END)
    point = complex(*END) + back / abs(back) * cmath.rect(length, degrees / 180 * cmath.pi)
    return point.real, point.imag


FIGURES = {
    "a barb": (END, from_end(30, 35)),
    "a barb drawn inwards": (from_end(30, -35), END),
    "a head": (from_end(35, 30), END, from_end(35, -30)),
    "a large head": (from_end(125, 25), END, from_end(125, -40)),
    "a side": (END, from_end(120, 90)),
}


@pytest.mark.parametrize("path", FIGURES.values(), ids=FIGURES)
def test_the_rest_of_a_figure_takes_the_command_back(path, tmp_path):
    driver = line(with_object(learn=True).stroke("a", END), *path, seconds=0.25)
    assert (driver.rect("a"), driver.ink, driver.chips) == (PICTURE, 2, ["drag"])
    assert driver.workspace.profile == Profile()
    driver.save_script(script := tmp_path / "a.jsonl")
    assert Driver.replaying(script).result == driver.result
    assert driver.choose("drag").rect("a") != PICTURE


@pytest.mark.parametrize(
    "then",
    [
        lambda driver: driver.stroke(END, from_end(120, 90)),
        lambda driver: driver.stroke(*loops(*END)),
        lambda driver: line(driver, END, from_end(60, 180)),
        lambda driver: line(driver.wait(2), *FIGURES["a head"]),
    ],
)
def test_another_drag_a_caption_or_a_late_stroke_leaves_the_command(then):
    assert then(with_object().stroke("a", END)).result["strokes"][0]["corrected"] is None


def test_a_barb_that_bounces_and_goes_on_as_something_else_leaves_the_command():
    driver = line(with_object().stroke("a", END), *FIGURES["a barb"], seconds=0.2)
    assert driver.rect("a") == PICTURE
    driver.send(Pen(driver.now + 0.005, "down", *from_end(31, 35))).move((700, 900), 0.5, "steered")
    assert (driver.up().rect("a"), driver.ink) == ((920, 530, 400, 300), 1)


OTHER = (1400, 500, 300, 200)


@pytest.mark.parametrize(
    ("start", "end", "outcome"),
    [
        ((1152, 600), (1402, 590), "draw"),
        ((1155, 745), (1392, 690), "draw"),
        (MIDDLE, (1402, 590), "drag"),
        ((1152, 600), (1550, 600), "drag"),
        ((1152, 600), (1400, 900), "drag"),
    ],
)
def test_only_a_stroke_from_edge_to_edge_is_a_connector(start, end, outcome):
    objects = [
        {"id": id, "kind": "note", "rect": rect} for id, rect in (("a", PICTURE), ("b", OTHER))
    ]
    assert Driver(objects=objects).stroke(start, end).outcomes == [outcome]


def test_a_host_of_the_reader_gets_the_same_repairs():
    def read(driver, delay_s):
        first, *moves, last = (event for event in driver.events if type(event) is Pen)
        reader.down(first.t + delay_s, (first.x, first.y), Target(PICTURE))
        for pen in moves:
            reader.move(pen.t + delay_s, (pen.x, pen.y))
        return reader.up(last.t + delay_s, (last.x, last.y))

    reader, missed = StrokeReader(), line(Driver())
    reader.erased(1, read(missed, 0))
    second = read(missed, 2)
    barb = read(line(Driver(), *FIGURES["a barb"]), 3)
    assert (second.outcome, barb.takes_back) == ("drag", second.number)
    assert reader.readings[second.number].meaning == "draw"


def test_a_released_recording_gets_no_repair_that_its_user_did_not_see():
    """It has a barb after a drag, a drag that is undone and repeated, and a tap on an older row."""
    driver = Driver.replaying(Path(__file__).parents[2] / "samples" / "recording-2-repairs.jsonl")
    meanings = [reading.meaning for reading in driver.workspace.readings]
    assert meanings == ["drag", "draw", "undone", "drag", "draw", "drag"]
    assert (driver.rect("a"), driver.ink) == ((800, 370, 400, 300), 2)


def tap_a_chip(driver):
    row = driver.workspace.chips
    return driver.tap(next(iter(row.rects.values())).centre) if row else driver


def bounce(driver):
    last = next((event for event in reversed(driver.events) if type(event) is Pen), None)
    if last is None:
        return driver
    return driver.send(Pen(driver.now + 0.005, "down", last.x, last.y)).move((900, 500), 0.1).up()


STEPS = [
    lambda driver: driver.stroke(MIDDLE, END),
    lambda driver: line(driver, seconds=0.2),
    lambda driver: line(driver, *FIGURES["a barb"], seconds=0.1),
    lambda driver: line(driver.stroke(MIDDLE, END), *FIGURES["a side"], seconds=0.2),
    lambda driver: driver.tap(END),
    lambda driver: driver.redo(),
    tap_a_chip,
    bounce,
    *REMOVALS.values(),
]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(STEPS), min_size=4, max_size=10))
def test_any_run_of_repairs_shows_one_row_replays_alike_and_can_be_undone(tmp_path_factory, steps):
    driver = with_object(learn=True)
    for step in steps:
        assert len(step(driver).workspace.outcomes.chips) <= 1
    driver.save_script(script := tmp_path_factory.mktemp("repairs") / "a.jsonl")
    assert Driver.replaying(script).result == driver.result
    while driver.workspace.can_undo:
        driver.undo()
    assert driver.workspace.document == with_object().workspace.document
