import numpy as np
import pytest

from gazepen.engine.pen.commands import Intent
from gazepen.engine.screen import Screen
from gazepen.engine.study import load_study
from gazepen.engine.workspace.events import Key, Pen
from gazepen.engine.workspace.events.actions import Edit, Pan, Use
from gazepen.engine.workspace.events.catalog_actions import ProductAction
from support.ink import zigzag
from support.studies import Scripted, attempts, written

GIVEN = 'mode = "given"'
PLACE = 'kind = "place", object = "photo", at_mm = [0, 40]'
SIZE = 'kind = "size", object = "photo", width_mm = '
SCRIBBLE = zigzag(295, 797, 50, 30, 14)
STROKES = [
    (PLACE, Intent.DRAG, (-70, 5), (-10, 45)),
    (SIZE + "80", Intent.MAXIMIZE, (-40, 15), (0, 45)),
    (SIZE + '20, corner = "top-left"', Intent.MINIMIZE, (-80, -15), (-60, 0)),
    ('kind = "scroll", object = "rows", position = 0.1', Intent.SCROLL, (90, 20), (90, -12)),
    ('kind = "line", from_mm = [-60, 0], to_mm = [0, -60]', Intent.DRAW, (-60, 0), (0, -60)),
]


@pytest.mark.parametrize(("goal", "intent", "start", "end"), STROKES)
def test_a_goal_is_reached_by_its_stroke_and_not_by_half_of_it(tmp_path, goal, intent, start, end):
    with Scripted(tmp_path, written(tmp_path, goal, GIVEN)) as person:
        person.read()
        halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        person.stroke(person.place(*start), person.place(*halfway))
        person.wait(1)
        assert person.runner.latest_attempt is None
        person.do(Edit("undo"))
        person.stroke(person.place(*start), person.place(*end))
        person.wait(1)
    study = load_study(tmp_path)
    assert [trial.measures["completed"] for trial in study.trials] == [1]
    assert [each.intent for each in study.labelled_strokes] == [intent, intent]
    assert all(intent in each.stroke.possible for each in study.labelled_strokes)


def test_an_object_that_was_moved_by_mistake_must_be_put_back(tmp_path):
    with Scripted(tmp_path, written(tmp_path, PLACE, GIVEN)) as person:
        person.read()
        person.stroke(person.place(0, -60), person.place(-60, -60))
        person.stroke(person.place(-60, 0), person.place(0, 40))
        person.wait(1)
        assert person.runner.latest_attempt is None
        person.stroke(person.place(-60, -60), person.place(0, -60))
        person.wait(1)
    (attempt,) = attempts(tmp_path)
    photos = [layout["photo"].centre for _, layout in attempt.layouts]
    assert photos == [person.place(-60, 0)] * 2 + [person.place(0, 40)] * 2


def test_a_scene_that_is_too_large_is_shown_smaller_and_says_so(tmp_path):
    file = written(tmp_path, PLACE, GIVEN)
    with Scripted(tmp_path, file, screen=Screen(1000, 640, 6)) as person:
        person.read()
        assert person.runner.shortfalls == [
            "The screen is too small for task: it will be shown at 55%."
        ]
        window = person.runner.screen.rect
        assert all(
            item.rect.clipped(window) == pytest.approx(item.rect)
            for item in person.showing.task.objects
        )
        person.perform()
    assert attempts(tmp_path)[0].verdict == "done"


def test_predicted_strokes_are_no_labels(tmp_path):
    with Scripted(tmp_path, written(tmp_path, STROKES[-1][0], "eagerness = 0")) as person:
        person.perform()
    study = load_study(tmp_path)
    assert (len(study.trials), study.labelled_strokes) == (1, [])


def test_a_tap_chooses_an_object_and_a_stroke_moves_none(tmp_path):
    file = written(tmp_path, 'kind = "choice", answer = "memo"', "repeats = 2")
    with Scripted(tmp_path, file) as person:
        for choice in ((0, -60), (-60, 0)):
            person.read()
            person.stroke(person.place(-60, 0), person.place(0, 40))
            person.tap(person.place(0, 40))
            person.tap(person.place(*choice))
    trials = load_study(tmp_path).trials
    assert [(t.choice, t.measures["correct"]) for t in trials] == [("memo", 1), ("photo", 0)]


@pytest.mark.parametrize(("may_finish", "duration_s"), [("true", 1.1), ("false", 5.1)])
def test_free_work_lasts_its_time_or_until_done(tmp_path, may_finish, duration_s):
    file = written(tmp_path, f'kind = "free", seconds = 5, may_finish = {may_finish}', GIVEN)
    with Scripted(tmp_path, file) as person:
        person.read()
        person.stroke(person.place(-60, 0), person.place(-50, 10))
        person.runner.handle(Key(person.now, "return"))
        person.wait(4)
    (attempt,) = attempts(tmp_path)
    assert (attempt.verdict, attempt.duration_s) == ("done", pytest.approx(duration_s))
    (labelled,) = load_study(tmp_path).labelled_strokes
    assert (labelled.intent, Intent.DRAG in labelled.stroke.possible) == (Intent.DRAW, True)


def test_a_trials_settings_come_before_its_conditions_and_the_protocols(tmp_path):
    settings = """eagerness = 0.1
    overlay = false
    conditions.a = { eagerness = 0.9, chips = false, overlay = true, predictor = "paper" }"""
    rest = 'overlay = "outline"\n[[blocks]]\ntrials = ["task"]'
    with Scripted(tmp_path, written(tmp_path, PLACE, settings, rest=rest)) as person:
        person.read()
        header = person.showing.workspace.header
    assert (header.eagerness, header.chips, header.predictor) == (0.9, False, "paper")
    assert header.overlay == "outline"


@pytest.mark.parametrize("adaptation", [True, False])
def test_choosing_in_the_live_catalog_counts_what_was_seen_and_suggested(tmp_path, adaptation):
    settings = f"adaptation = {str(adaptation).lower()}"
    with Scripted(tmp_path, written(tmp_path, 'kind = "choice"', settings, scene="shop")) as person:
        person.read()
        person.do(Use(adapt=not adaptation))
        page = person.showing.workspace.catalog
        cards = {region.item: region.rect for region in page.regions() if region.part == "image"}
        pair = list(cards)[:2]
        for name in pair * 15:
            person.look(0.5, cards[name].centre)
        person.runner.handle(Key(person.now, "return"))
        person.do(Pan(0, -200))
        person.do(ProductAction("open", pair[0]))
        person.runner.handle(Key(person.now, "return"))
    (attempt,) = attempts(tmp_path)
    measures = attempt.measures
    assert (attempt.choice, measures["products_seen"]) == (pair[0], 2)
    assert (measures["suggestions_shown"] > 0, measures["suggestions_used"]) == (adaptation,) * 2
    assert len({layout.get(f"{pair[0]}/image") for _, layout in attempt.layouts}) > 1
    assert load_study(tmp_path).catalog_trials == []


@pytest.mark.parametrize(("settings", "outcome"), [("", "draw"), ("ink_commands = true", "erase")])
def test_a_scribble_erases_only_if_the_protocol_asks(tmp_path, settings, outcome):
    with Scripted(tmp_path, written(tmp_path, 'kind = "free", seconds = 9', settings)) as person:
        person.read()
        for corners in ([(300, 800), (310, 825), (320, 800), (330, 825), (340, 800)], SCRIBBLE):
            path = np.linspace(corners[:-1], corners[1:], 8, axis=1).reshape(-1, 2).tolist()
            for phase, point in zip(("down", *["move"] * (len(path) - 2), "up"), path, strict=True):
                person.wait(0.01)
                person.runner.handle(Pen(person.now, phase, *point))
            person.wait(3)
        person.wait(9)
    assert [each.outcome for each in attempts(tmp_path)[0].strokes] == ["draw", outcome]
