import pytest

from gazepen.demo.study.sitting_screen import SittingScreen
from gazepen.demo.study.speaker import Speaker
from gazepen.demo.ui.widgets import Ui
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.screen import Screen
from support.studies import Scripted, written

PORTRAIT = Screen(640, 1000)
FREE = 'kind = "free", seconds = 9, may_finish = true'


def drawn(person):
    person.read()
    stack = PaneStack(person.runner.screen)
    stack.open(SittingScreen(stack, person.runner, None, Speaker({}), {}))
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
