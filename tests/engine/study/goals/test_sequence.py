import numpy as np
import pytest

from gazepen.engine.errors import InputError
from gazepen.engine.screen import Screen
from gazepen.engine.study import load_study
from gazepen.engine.workspace.events import Pen
from gazepen.engine.workspace.events.actions import Use
from support.studies import Scripted, attempts, written

LINE, MOVE = ((-70, -5), (-50, 5)), ((-60, 0), (-60, 50))
SEQUENCE = """kind = "sequence", goals = [
    { kind = "line", from_mm = [-70, -5], to_mm = [-50, 5] },
    { kind = "line", from_mm = [-70, -5], to_mm = [-50, 5] },
    { kind = "place", object = "photo", at_mm = [-60, 50] },
    { kind = "line", from_mm = [-70, -5], to_mm = [-50, 5] },
]"""
PLACE = 'kind = "place", object = "photo", at_mm = [-60, 50]'


def stroke(person, ends, rest_s=0.0, force=None, device="pen"):
    """A stroke of half a second, which starts half a second from now and after any rest."""
    start, end = (person.place(*each) for each in ends)
    person.wait(0.5)
    person.runner.handle(Pen(person.now, "down", *start, force, device=device))
    person.wait(rest_s)
    for point in np.linspace(start, end, 6)[1:].tolist():
        person.wait(0.1)
        person.runner.handle(Pen(person.now, "move", *point, force))
    person.runner.handle(Pen(person.now, "up", *end))


@pytest.mark.parametrize(
    ("mode", "cost_s", "switches"), [("barrel", 0, 1), ("hold", 0.4, 1), ("button", 1, 2)]
)
def test_the_time_lost_at_switches_is_found(tmp_path, mode, cost_s, switches):
    def press(which):
        if mode == "button":
            person.wait(1)
            person.do(Use(mode=which))

    with Scripted(tmp_path, written(tmp_path, SEQUENCE, f'mode = "{mode}"')) as person:
        person.read()
        stroke(person, LINE)
        stroke(person, LINE)
        press("command")
        stroke(person, MOVE, 0.8 * (mode == "hold"), "command" if mode == "barrel" else None)
        press("ink")
        stroke(person, LINE)
        person.wait(1)
    (attempt,) = attempts(tmp_path)
    assert [goal.switch for goal in attempt.goals] == [False, False, True, True]
    expected = {"switch_cost_s": cost_s, "switch_s": 0.6 + cost_s, "time_s": 4 + 2 * cost_s}
    expected |= {"errors": 0, "completed": 1, "mode_switches": switches}
    assert {name: attempt.measures[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("mode", "rest_s", "force"), [("barrel", 1, None), ("hold", 0.3, None), ("hold", 0, "command")]
)
def test_only_a_modes_own_switch_gives_a_command(tmp_path, mode, rest_s, force):
    with Scripted(tmp_path, written(tmp_path, PLACE, f'mode = "{mode}"')) as person:
        person.read()
        stroke(person, MOVE, rest_s, force)
    assert [each.outcome for each in attempts(tmp_path)[0].strokes] == ["draw"]


@pytest.mark.parametrize(("mode", "force"), [("barrel", "command"), ("hold", None)])
def test_a_switched_stroke_replays_as_it_was_made(tmp_path, gazepen, mode, force):
    with Scripted(tmp_path, written(tmp_path, PLACE, f'mode = "{mode}"')) as person:
        person.read()
        stroke(person, ((0, 20), (30, 50)), 1, force)
        assert person.showing.workspace.canvas.view == (1, 0, 0)
        stroke(person, MOVE, 1, force)
        person.wait(1)
    assert attempts(tmp_path)[0].verdict == "done"
    assert "drag" in gazepen("replay", next(tmp_path.rglob("*.jsonl")))[1]


def test_given_strokes_are_labelled_by_the_goal_of_the_moment(tmp_path):
    settings = 'mode = "given"\none_stroke = true'
    with Scripted(tmp_path, written(tmp_path, SEQUENCE, settings)) as person:
        for strokes in ((LINE, MOVE), (LINE, LINE, MOVE, LINE)):
            person.read()
            for ends in strokes:
                stroke(person, ends)
            person.wait(1)
    study = load_study(tmp_path)
    assert [attempt.verdict for _, attempt in study.exposures] == ["missed", "done"]
    assert [each.intent for each in study.labelled_strokes] == ["draw", "draw", "drag", "draw"]


def test_a_goal_is_checked_in_the_scene_that_those_before_it_leave(tmp_path):
    twice = f'kind = "sequence", goals = [{{ {PLACE} }}, {{ {PLACE} }}]'
    with pytest.raises(InputError, match="goals: the goal is within 5 mm"):
        Scripted(tmp_path, written(tmp_path, twice))


def test_a_mouse_and_a_small_screen_are_recorded(tmp_path):
    path, small = written(tmp_path, SEQUENCE, "time_limit_s = 5"), Screen(640, 480)
    with Scripted(tmp_path, path, screen=small) as person:
        person.read()
        stroke(person, LINE, device="mouse")
        person.wait(5)
    (participant,) = load_study(tmp_path).participants
    assert participant.devices == ("mouse",)
    assert 0.4 < participant.shown_scale < 640 / small.px_per_mm / 230
