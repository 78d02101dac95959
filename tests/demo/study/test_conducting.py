"""What a participant meets in a sitting: trackers, messages, forms and translations."""

import re
import wave

import numpy as np
import pygame
import pytest

from gazepen.engine.study import load_study
from gazepen.engine.study.folder import read_participant
from gazepen.engine.study.participant import SimulatedParticipant
from gazepen.engine.study.runner import Briefing, Form
from gazepen.engine.workspace.events import Key, Pen, Tick
from support.sittings import CHOICE, GOOD, POOR, Hands, take_part, validate
from support.studies import attempts, written
from support.tracking import wait_until


def test_the_study_waits_for_a_tracker_that_was_unplugged(study, tmp_path):
    def unplug_during_a_trial(stack, pane):
        def proceed():
            for event in (Tick(stack.now), *[Key(stack.now, "space")] * 2):
                stack.handle(event)

        proceed()
        pane._tracking.source.plugged_in = False
        wait_until(lambda: not pane._tracking.status.connected)
        proceed()
        stack.press("Continue")
        proceed()
        assert isinstance(pane.runner.showing, Briefing)

    study("catalog", "--gaze", "quiet", at_sitting=unplug_during_a_trial)
    (attempt,) = attempts(tmp_path / "study")
    assert attempt.verdict == "interrupted"


def test_a_message_is_spoken_until_it_is_dismissed(study, tmp_path):
    def listen(stack, pane):
        assert pygame.mixer.get_busy()
        stack.handle(Pen(stack.now + 1, "down", 9, 9))
        stack.handle(Pen(stack.now, "up", 9, 9))
        assert not pygame.mixer.get_busy()

    protocol = written(tmp_path, CHOICE, 'messages.welcome = { text = "Hi", audio = "a.wav" }')
    (tmp_path / "a.wav").write_text("no sound")
    assert "a.wav: this cannot be played" in study(protocol)[2]
    with wave.open(str(tmp_path / "a.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000 * 60))
    assert "Stopped" in study(protocol, at_sitting=listen)[1]


@pytest.mark.parametrize(("settings", "quality"), [("", POOR), ("worst_validation_deg = 1", None)])
def test_nobody_starts_on_a_poor_validation(study, tmp_path, settings, quality):
    def try_to_go_on(stack, pane):
        assert not stack.press("Continue")
        for key in ("escape", "space", "space"):
            stack.handle(Key(stack.now, key))
        assert pane.runner.showing.name == "welcome"
        stack.press("Calibrate")
        validate(stack, GOOD)
        assert stack.press("Continue")
        take_part(stack, pane)

    protocol = written(tmp_path, CHOICE, settings)
    _, output, _ = study(protocol, "--gaze", "quiet", at_sitting=try_to_go_on, quality=quality)
    assert "Finished" in output
    assert load_study(tmp_path / "study").participants[0].accuracy_deg == 0.6


def test_a_form_is_handed_in_only_when_it_is_answered(study, tmp_path):
    def answer(stack, pane):
        stack.handle(Key(stack.now, "space"))
        assert not stack.press("Continue")
        stack.press("Right")
        stack.press("Continue")
        stack.draw()
        stack.tell(lambda pane: pane.typed("Not  sure?"))
        stack.handle(Key(stack.now, "backspace"))
        stack.press(".")
        assert (pane.takes_text, type(pane.runner.showing)) == (True, Form)
        stack.press("Continue")

    rest = """[questionnaires.you]
    questions = [
        { kind = "choice", text = "Which hand?", choices = ["Left", "Right"] },
        { kind = "text", text = "Why?" },
        { kind = "text", text = "And?" },
    ]
    [[blocks]]
    questionnaires = ["you"]"""
    study(written(tmp_path, CHOICE, rest=rest), at_sitting=answer)
    (answers,) = read_participant(tmp_path / "study/P01").answers
    assert answers.values == ("Right", None, "Not  sure.")


def test_every_word_on_screen_can_be_translated(study, gazepen, tmp_path, drawn_words):
    """With the protocol's own text in digits, any word on screen is English that was left."""
    gazepen("study", "words", "--save-as", words := tmp_path / "words.toml")
    keep_placeholders = re.compile(r"(?<=\s= \").*(?=\")")
    translated = keep_placeholders.sub(
        lambda text: "".join(["§", *re.findall(r"\{\w+\}", text[0])]), words.read_text("utf-8")
    )
    for key, sign in {"agree": "✓", "save": "✓", "choose": "1!", "done": "2!"}.items():
        translated = translated.replace(f'\n{key} = "§"', f'\n{key} = "{sign}"')
    words.write_text(translated, "utf-8")
    (tmp_path / "shop.csv").write_text("name,category,price\n1,3,$4\n2,3,$5\n6,7,$8\n")
    (tmp_path / "p.toml").write_text(
        """purpose = "0"
        include = ["words.toml"]
        scenes.shop = { kind = "catalog", file = "shop.csv" }
        trials.a = { instruction = "0", scene = "shop", goal = { kind = "choice" } }
        trials.b.instruction = "0"
        trials.b.mode = "button"
        trials.b.goal = { kind = "free", seconds = 9, may_finish = true }
        questionnaires.q.questions = [{ kind = "text", text = "0" }]
        blocks = [{ trials = ["a", "b"], questionnaires = ["q"] }]"""
    )

    def look_at_everything(stack, pane):
        for _ in range(2):
            stack.handle(Key(stack.now, "escape"))
            stack.draw()
        person = SimulatedParticipant.sample(np.random.default_rng(0))
        while not isinstance(pane.runner.showing, Form):
            person.act(Hands(stack, pane.runner))
            stack.draw()

    options = tmp_path / "p.toml", "--gaze", "quiet"
    _, output, errors = study(*options, at_sitting=look_at_everything, consent="✓")
    assert "Stopped before step 3" in output, errors
    assert {"1!", "2!", "q"} <= set(drawn_words)
    assert [line for line in drawn_words if re.search("[A-Za-z]{2}", line)] == []
