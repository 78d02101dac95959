import os

import pygame
import pytest

from gazepen.demo.study import conductor
from gazepen.demo.subcommands import study as command
from gazepen.engine.study import load_study
from gazepen.engine.study.folder import read_participant
from gazepen.engine.workspace.events import Gaze, Key
from support.sittings import CHOICE, SHORT, QuietTracker, take_part
from support.studies import attempts, edited, only, written


def test_nothing_is_stored_without_consent(study, tmp_path):
    assert "nothing was stored" in study("catalog", consent="Decline")[1]
    assert not (tmp_path / "study").exists()


def test_stopping_and_resuming(study, tmp_path):
    def stop_during_the_third_trial(stack, pane):
        take_part(stack, pane, steps=2)
        stack.handle(Key(stack.now, "space"))

    protocol = edited(tmp_path, "pen-tasks", *SHORT["pen-tasks"], only("draw"))
    assert "before step 3 of 6" in study(protocol, at_sitting=stop_during_the_third_trial)[1]
    assert "began with --seed" in study(protocol, "--order", 4)[2]
    _, output, errors = study(protocol)
    assert ("Finished" in output, "P01 resumes at step 3" in errors) == (True, True)
    assert "already finished" in study(protocol)[2]
    verdicts = [attempt.verdict for attempt in attempts(tmp_path / "study")]
    assert verdicts == ["done", "done", "interrupted", *["done"] * 4]
    assert [trial.exposure for trial in load_study(tmp_path / "study").trials] == [1, 1, 2, 1, 1, 1]


def test_the_tracker_its_validations_and_the_distance_are_kept(study, tmp_path):
    def lose_the_eyes(stack, pane):
        for point in ((9, 9), None):
            for _ in range(60):
                stack.handle(Gaze(stack.now + 1 / 60, point))
            frames.append(pygame.image.tobytes(stack.draw(), "RGB"))

    frames = []
    protocol = written(tmp_path, CHOICE)
    study(protocol, "--gaze", "quiet", "--distance-mm", 700, at_sitting=lose_the_eyes)
    assert frames[0] != frames[1]
    study(protocol, "--gaze", "quiet")
    (participant,) = load_study(tmp_path / "study").participants
    assert (participant.accuracy_deg, participant.final_accuracy_deg) == (0.6, 0.9)
    assert (participant.finished, participant.screen.distance_mm) == (True, 700)
    assert read_participant(tmp_path / "study/P01").first.tracker == QuietTracker.name


def test_without_a_display_it_says_so(gazepen, tmp_path):
    code, _, errors = gazepen("study", "compare", "--participant", "P01", "--out", tmp_path / "s")
    assert (code, "needs a display" in errors, (tmp_path / "s").exists()) == (1, True, False)


def test_a_protocol_can_be_copied_but_not_over_a_file(gazepen, tmp_path):
    assert gazepen("study", "catalog", "--save-as", tmp_path / "mine.toml")[0] == 0
    assert 'name = "catalog"' in (tmp_path / "mine.toml").read_text(encoding="utf-8")
    assert gazepen("study", "compare", "--save-as", tmp_path / "mine.toml")[0] == 1


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_protocol_is_not_copied_through_a_broken_link(gazepen, tmp_path):
    (tmp_path / "mine.toml").symlink_to(tmp_path / "elsewhere.toml")
    code, _, errors = gazepen("study", "catalog", "--save-as", tmp_path / "mine.toml")
    assert (code, "already exists" in errors) == (1, True)
    assert not (tmp_path / "elsewhere.toml").exists()


def test_markers_tell_when_each_trial_starts_and_ends(study, tmp_path, monkeypatch):
    class Outlet:
        def __init__(self, epoch_s):
            self.follow = self.close = lambda *_: None

        def publish(self, event, t, **fields):
            sent.append((event, t, fields))

    sent = []
    monkeypatch.setattr(conductor, "Markers", Outlet)
    monkeypatch.setattr(command, "import_lsl", lambda: None)
    protocol = written(tmp_path, CHOICE, "conditions.a = {}")
    study(protocol, "--lsl-markers", consent="Decline")
    assert sent == []
    study(protocol, "--lsl-markers")
    (attempt,) = attempts(tmp_path / "study")
    about = {"step": 1, "condition": "a", "task": "task", "practice": False}
    assert [(event, fields) for event, _, fields in sent] == [
        ("trial-start", about),
        ("trial-end", about | {"verdict": "done", "choice": attempt.choice}),
    ]
    assert sent[1][1] - sent[0][1] == pytest.approx(attempt.duration_s)
