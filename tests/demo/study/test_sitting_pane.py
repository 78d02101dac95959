import pytest

from gazepen.demo.study.sitting_pane import SittingPane
from gazepen.demo.study.speaker import Speaker
from gazepen.demo.ui.widgets import Ui
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.screen import Screen
from gazepen.engine.study import load_study
from gazepen.engine.workspace.events import Key, Pen
from gazepen.engine.workspace.events.catalog_actions import ProductAction
from support.studies import Scripted, attempts, written

PORTRAIT = Screen(640, 1000)
FREE = 'kind = "free", seconds = 9, may_finish = true'


def drawn(person):
    person.read()
    stack = PaneStack(person.runner.screen)
    stack.open(SittingPane(stack, person.runner, None, Speaker({}), {}))
    stack.draw()
    return {control.name: control.rect for control in stack.controls.shown}


@pytest.mark.parametrize("scene", ["board", "shop"])
def test_a_trials_buttons_fit_a_narrow_window_in_any_language(tmp_path, scene):
    settings = 'mode = "button"\nwords.undo = "Rückgängig machen"'
    with Scripted(tmp_path, written(tmp_path, FREE, settings, scene=scene), screen=PORTRAIT) as me:
        controls, page = drawn(me), me.showing.workspace.catalog
    rects = [controls[name] for name in ("Draw", "Move", "Done")]
    assert min(rect.width for rect in rects) > 100
    assert 0 < rects[0].x < rects[2].right < (page.layout.panel.x if scene == "shop" else 640)


def test_long_choices_and_the_ends_of_scales_are_shown_whole(tmp_path, monkeypatch):
    long = " ".join(["word"] * 20)
    rest = f"""[questionnaires.q]
    questions = [
        {{ kind = "choice", text = "?", choices = ["no", "{long}"] }},
        {{ kind = "scale", text = "?", high = "{long}" }},
    ]
    [[blocks]]
    questionnaires = ["q"]"""
    whole, label = [], Ui.label

    def note(ui, line, rect, *style):
        if "word" in line and ui.width_of(line, style[0]) <= rect.width + 1:
            whole.extend(line.split())
        label(ui, line, rect, *style)

    monkeypatch.setattr(Ui, "label", note)
    with Scripted(tmp_path, written(tmp_path, FREE, rest=rest), screen=PORTRAIT) as person:
        drawn(person)
    assert len(whole) == 40


def screen_for(person):
    stack = PaneStack(person.runner.screen)
    stack.now = person.now
    stack.open(SittingPane(stack, person.runner, None, Speaker({}), {}))
    return stack


def test_escape_closes_a_card_or_pauses_after_the_trial_but_never_restarts_it(tmp_path):
    path = written(tmp_path, 'kind = "choice"', "repeats = 2", scene="shop")
    with Scripted(tmp_path, path) as person:
        person.read()
        stack, trial = screen_for(person), person.showing
        for _ in range(2):
            person.do(ProductAction("open", "Mug"))
            stack.handle(Key(person.now, "escape"))
            assert trial.workspace.catalog.opened is None
        stack.handle(Key(person.now, "escape"))
        person.do(ProductAction("open", "Mug"))
        stack.press("Choose this")
        assert stack.press("Stop")
    assert [(each.verdict, each.exposure) for each in attempts(tmp_path)] == [("done", 1)]


def test_a_participant_is_not_told_that_hovering_stands_in_for_gaze(tmp_path, drawn_words):
    with Scripted(tmp_path, written(tmp_path, FREE, scene="shop"), tracker=None) as person:
        person.read()
        for x in range(300, 600):
            person.wait(0.02)
            person.runner.handle(Pen(person.now, "hover", x, 300))
        assert person.showing.workspace.catalog.browsing.by_pen
        screen_for(person).draw()
    assert [line for line in drawn_words if "gaze" in line or "hover" in line] == []


def test_a_break_cannot_be_skipped_and_comes_only_between_conditions(tmp_path, drawn_words):
    rest = """[[blocks]]
    instruction = "Only words."
    [[blocks]]
    when = "between"
    instruction = "Rest."
    break_s = 90"""
    path = written(tmp_path, FREE, "conditions = { a = {}, b = {} }", rest=rest)
    with Scripted(tmp_path, path) as person:
        stack, said = screen_for(person), []
        for wait_s in (1, 1, 20, 69, 1, 1):
            said.append(person.showing.instruction.text[:5])
            stack.handle(Key(stack.now + wait_s, "space"))
            stack.draw()
    assert said == ["Welco", "Only ", "Rest.", "Rest.", "Rest.", "Only "]
    assert "You can go on in 1:10" in drawn_words
    assert load_study(tmp_path).participants[0].finished


@pytest.mark.parametrize(("wrong", "right", "value"), [("1,000", "2,5", 2.5), ("2001", "7", 7)])
def test_numbers_and_rankings_are_taken_only_when_whole(tmp_path, wrong, right, value):
    rest = """[questionnaires.q]
    questions = [
        { kind = "number", text = "?", range = [0, 2000] },
        { kind = "ranking", text = "?", choices = ["A", "B", "C"] },
    ]
    [[blocks]]
    questionnaires = ["q"]"""
    with Scripted(tmp_path, written(tmp_path, FREE, rest=rest)) as person:
        person.read()
        stack = screen_for(person)
        for choice in "ACBA":
            stack.press(choice)
        stack.tell(lambda pane: pane.typed(right))
        assert not stack.press("Continue")
        stack.press("A")
        for typed in (wrong, right):
            stack.handle(Key(stack.now, "ctrl+a"))
            stack.tell(lambda pane, typed=typed: pane.typed(typed))
            assert bool(stack.press("Continue")) == (typed == right)
    study = load_study(tmp_path)
    assert (study.ratings[0].value, study.rankings[0].order) == (value, ("C", "B", "A"))
