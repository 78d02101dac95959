import threading

import pytest

from gazepen.demo.panes.calibration import CalibrationPane, DriftPane, _advice
from gazepen.engine.eyes.setup_words import ENGLISH
from gazepen.engine.workspace.events import Key
from support.tobii import HEAD, OK, OPERATION_FAILED
from support.tracking import wait_until
from support.words import TRANSLATED, english_among

COLLECT = "screen_based_calibration_collect_data"
DEGREE_PX = 45.4


@pytest.fixture
def results(sitting):
    results = []
    sitting.open(CalibrationPane(sitting.tracking, sitting.screen, results.append))
    return results


def calibrate(sitting, button="5 points", **following):
    sitting.stack.press(button)
    sitting.follow(**following)


@pytest.mark.parametrize("count", [5, 9])
def test_the_tracker_is_told_where_on_the_display_each_dot_was(tobii, sitting, results, count):
    calibrate(sitting, f"{count} points")
    pane = sitting.stack.panes[-1]
    sitting.stack.press("Done")

    points = tobii.called(COLLECT)
    assert len(set(points)) == count
    assert points[0] == ((400 + 640) / 1920, (100 + 360) / 1080)
    assert results[0] == pytest.approx((0, 0, 0), abs=1e-6)
    assert pane.recalibrated
    sitting.wait_for_calls()
    assert tobii.called("calibration_leave_calibration_mode")
    assert tobii.calibration == b"new 1"


def test_each_eye_is_measured_in_degrees_without_calibrating(tobii, sitting, results):
    calibrate(sitting, "Just check", errors=lambda _: [(0, DEGREE_PX), None])
    for check in sitting.stack.panes[-1]._procedure.checks:
        assert check.left.accuracy_deg == pytest.approx(1, abs=0.05)
        assert (check.left.loss, check.right.loss) == (0, 1)
    assert not tobii.called("calibration_enter_calibration_mode")


def test_only_the_points_around_a_bad_check_are_redone(tobii, sitting, results):
    def off_at_the_top_left(target):
        return [(3 * DEGREE_PX * (target[0] < 600 and target[1] < 300), 0)] * 2

    calibrate(sitting, errors=off_at_the_top_left)
    centre_and_corner = tobii.called(COLLECT)[:2]
    calibrate(sitting, "Redo poor points")

    assert tobii.called("screen_based_calibration_discard_data") == centre_and_corner
    assert tobii.called(COLLECT)[5:] == centre_and_corner
    assert sitting.buttons() == ["Done", "Start again"]


def test_a_point_that_gave_no_data_is_offered_again(tobii, sitting, results):
    setattr(tobii, COLLECT, lambda _, x, y: (OPERATION_FAILED if x > 0.7 and y > 0.5 else OK,))
    calibrate(sitting)
    assert "Redo poor points" in sitting.buttons()


@pytest.mark.parametrize("status", [OPERATION_FAILED, 204])
def test_a_failure_never_shows_an_earlier_result(tobii, sitting, results, status):
    calibrate(sitting)
    sitting.stack.press("Start again")
    tobii.calibration_compute_and_apply = lambda _: (status,)
    calibrate(sitting)
    assert sitting.buttons() == ["Try again", "Close"]
    sitting.stack.press("Close")
    assert results == [None]


def test_a_call_that_hangs_leaves_frames_running_and_times_out(tobii, sitting, results):
    release = threading.Event()
    tobii.calibration_enter_calibration_mode = lambda _: (release.wait() and OK,)
    sitting.tracker_answers = False
    calibrate(sitting)
    assert "in time" in sitting.stack.panes[-1]._procedure.failure
    sitting.stack.press("Close")
    release.set()
    wait_until(lambda: tobii.called("calibration_leave_calibration_mode"))


def test_unplugging_ends_an_attempt_and_a_calibration_is_sent_again(tobii, sitting, results):
    calibrate(sitting)
    sitting.stack.press("Start again")
    sitting.stack.press("9 points")
    tobii.unplug()
    wait_until(lambda: not sitting.tracking.status.connected)
    sitting.follow()
    assert sitting.buttons() == ["Try again", "Close"]
    sitting.wait_for_calls()
    tobii.serials, tobii.calibration = ["TPF-1"], None
    wait_until(lambda: HEAD in tobii.subscribers)
    assert tobii.calibration == b"new 1"


@pytest.mark.parametrize("call", [COLLECT, "calibration_compute_and_apply"])
@pytest.mark.parametrize("ending", ["Stop", "quit"])
def test_stopping_restores_the_calibration_from_before(tobii, sitting, results, call, ending):
    pane = sitting.stack.panes[-1]
    calibrate(sitting, until=lambda: tobii.called(call))
    assert tobii.calibration != b"earlier"
    if ending == "Stop":
        sitting.stack.press("Stop")
        sitting.wait_for_calls()
    else:
        sitting.stack.close()
        sitting.tracking.close()
    assert tobii.calibration == b"earlier"
    assert not pane.recalibrated


def test_failing_restores_the_calibration_from_before(tobii, sitting, results):
    calibrate(sitting, errors=lambda _: [None, None])
    assert tobii.calibration == b"earlier"
    tobii.calibration_compute_and_apply = lambda _: (OPERATION_FAILED,)
    sitting.stack.press("Try again")
    calibrate(sitting)
    assert tobii.calibration == b"earlier"


def test_a_restore_that_fails_is_made_up_for_after_the_next_attempt(tobii, sitting, results):
    tobii.calibration_apply = tobii.calibration_compute_and_apply = lambda *_: (OPERATION_FAILED,)
    calibrate(sitting)
    del tobii.calibration_apply
    sitting.stack.press("Try again")
    calibrate(sitting)
    assert tobii.calibration == b"earlier"


def test_stopping_a_redo_keeps_the_attempt_that_was_finished(tobii, sitting, results):
    calibrate(sitting, errors=lambda _: [(3 * DEGREE_PX, 0)] * 2)
    calibrate(sitting, "Redo poor points", until=lambda: tobii.calibration == b"new 2")
    sitting.stack.press("Stop")
    sitting.wait_for_calls()
    assert tobii.calibration == b"new 1"


def test_a_closing_check_cannot_calibrate_and_a_poor_one_leads_back(sitting):
    sitting.open(
        CalibrationPane(sitting.tracking, sitting.screen, print, check_only=True, worst_deg=2)
    )
    assert sitting.buttons() == ["Check", "Close"]
    calibrate(sitting, "Check", errors=lambda _: [(3 * DEGREE_PX, 0)] * 2)
    assert sitting.buttons() == ["Start again", "Done"]


def test_every_word_can_be_translated(tobii, sitting, drawn_words):
    sitting.tracking.words = TRANSLATED
    sitting.open(CalibrationPane(sitting.tracking, sitting.screen, print))
    tobii.sit(0.5, 0.5, 0.9)
    calibrate(sitting, TRANSLATED.five_points, errors=lambda _: [(3 * DEGREE_PX, 0), None])
    calibrate(sitting, TRANSLATED.redo_points, errors=lambda _: [None, None])
    sitting.open(DriftPane(sitting.tracking, sitting.screen, print))
    calibrate(sitting, TRANSLATED.drift_start, errors=lambda _: [None, None])
    assert TRANSLATED.not_seen in drawn_words
    assert english_among(drawn_words) == []


def test_escape_stops_the_dots_and_then_leaves(sitting, results):
    sitting.stack.press("5 points")
    sitting.stack.handle(Key(0, "escape"))
    assert "9 points" in sitting.buttons()
    sitting.stack.handle(Key(0, "escape"))
    assert results == [None]


@pytest.mark.parametrize(
    ("place", "advice"),
    [
        ((0.5, 0.5, 0.5), ""),
        ((0.5, 0.5, 0.9), "Move closer"),
        ((0.5, 0.5, 0.1), "Move back"),
        ((0.9, 0.5, 0.5), "Move to your right"),
    ],
)
def test_the_head_guide_says_how_to_move(tobii, sitting, results, place, advice):
    tobii.sit(*place)
    assert _advice(sitting.tracking.source.head, ENGLISH) == advice
    assert "5 points" in sitting.buttons()


def correct_drift(sitting, errors):
    drifts = []
    sitting.open(DriftPane(sitting.tracking, sitting.screen, drifts.append))
    calibrate(sitting, "Start", errors=errors)
    return drifts


def test_drift_correction_cancels_a_steady_offset(sitting):
    (drift,) = correct_drift(sitting, lambda _: [(30, -10), (50, -30)])
    assert drift.offset == pytest.approx((-40, 20))
    assert not sitting.stack.panes


@pytest.mark.parametrize("look", [[None], [(400, 0)], [(-150, 0), (150, 0), (0, 150)]])
def test_drift_is_left_alone_unless_the_eyes_rest_near_the_dot(sitting, look):
    looks = iter(look * 100)
    assert correct_drift(sitting, lambda _: [next(looks)] * 2) == []
    assert "Try again" in sitting.buttons()
