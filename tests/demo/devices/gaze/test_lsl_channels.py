import math

import numpy as np
import pytest

from gazepen.demo.devices.gaze.lsl import UnitGuess
from gazepen.demo.devices.gaze.lsl_channels import Channel, ChannelMap
from gazepen.demo.devices.gaze.source import NOWHERE, TrackerSample, UnusableTrackerError
from gazepen.engine.errors import InputError


def labelled(labels, **fields):
    return [Channel(label, **fields) for label in labels.split(",")]


def titta_eye(eye):
    """Eighteen channels, of which three are flags of type ValidFlag."""
    kinds = (
        "ScreenX ScreenY IntersectionX IntersectionY IntersectionZ ValidFlag AvailableFlag "
        "Diameter ValidFlag AvailableFlag PupilX PupilY PupilZ ValidFlag AvailableFlag "
        "EyeLidDistance ValidFlag AvailableFlag"
    )
    return [
        Channel(f"{kind}.{eye}_eye", kind, eye, "normalized" if "Screen" in kind else "mm")
        for kind in kinds.split()
    ]


def read(channels, values, wanted=None):
    """`values` are by index from 0, and the other channels hold 1."""
    row = [values.get(index, 1.0) for index in range(len(channels))]
    return ChannelMap(channels, wanted).sample(0, row)


def test_titta_gives_each_eye_with_its_own_flag_and_pupil():
    channels = titta_eye("left") + titta_eye("right")
    values = {0: 0.1, 1: 0.2, 7: 3.5, 13: 0, 18: 0.3, 19: 0.4, 25: math.nan}
    expected = TrackerSample(0, (0.1, 0.2), (0.3, 0.4), pupils_mm=(3.5, math.nan))
    np.testing.assert_equal(read(channels, values), expected)
    np.testing.assert_equal(read(channels, values | {23: 0}), expected._replace(right=NOWHERE))
    assert ChannelMap(channels).unit == "fraction"


def test_eyelink_names_no_unit_and_its_pupil_areas_are_no_millimetres():
    channels = labelled("leftEyeX,leftEyeY,rightEyeX,rightEyeY,leftPupilArea,pixelsPerDegreeX")
    sample = read(channels, {0: 800, 1: 500, 2: 810, 3: 505, 4: 5})
    np.testing.assert_equal(sample, TrackerSample(0, (800, 500), (810, 505)))
    assert ChannelMap(channels).unit is None


@pytest.mark.parametrize("wanted", [None, ["BPOGX", "BPOGY"]])
def test_gazepoints_stale_values_are_lost(wanted):
    channels = labelled("FPOGX,FPOGY,FPOGV,BPOGX,BPOGY,BPOGV", unit="percent")
    assert read(channels, {2: 0, 3: 0.3, 4: 0.4}, wanted).both == (0.3, 0.4)
    assert read(channels, {3: 0.3, 4: 0.4, 5: 0}, wanted).both is NOWHERE
    assert ChannelMap(channels).unit == "fraction"


def test_gazepoints_eyes_come_beside_its_best_point():
    channels = labelled("LPOGX,LPOGY,LPOGV,RPOGX,RPOGY,RPOGV,BPOGX,BPOGY,BPOGV,LPD,LPMM")
    sample = read(channels, {0: 0.1, 1: 0.2, 5: 0, 6: 0.1, 7: 0.2, 9: 11, 10: 4})
    expected = TrackerSample(0, (0.1, 0.2), NOWHERE, (0.1, 0.2), (4, math.nan))
    np.testing.assert_equal(sample, expected)


def test_gazepoints_fixation_point_serves_when_there_is_no_other():
    channels = labelled("FPOGX,FPOGY,FPOGS,FPOGD,FPOGID,FPOGV")
    assert read(channels, {0: 0.3, 1: 0.4}).both == (0.3, 0.4)
    assert read(channels, {5: 0}).both is NOWHERE


@pytest.mark.parametrize("wanted", [None, ["1", "2"]])
def test_a_scene_cameras_pixels_are_refused(wanted):
    channels = labelled("x,y", eye="both", unit="pixels", coordinate_system="world")
    with pytest.raises(UnusableTrackerError, match=r"camera picture .* not on the display"):
        ChannelMap(channels, wanted)


def test_a_low_confidence_loses_both_eyes():
    sample = read(labelled("left_x,left_y,right_x,right_y,confidence"), {4: 0.2})
    np.testing.assert_equal(sample, TrackerSample(0))


@pytest.mark.parametrize(
    ("channels", "wanted", "found"),
    [
        (labelled(","), None, {"both": (0, 1)}),
        (labelled("Y,X"), None, {"both": (1, 0)}),
        (labelled("x,y,pupil", eye="right"), None, {"right": (0, 1)}),
        (
            labelled("x,y", eye="right") + labelled("x,y", eye="left"),
            None,
            {"left": (2, 3), "right": (0, 1)},
        ),
        (labelled("left_x,left_y,pupil,right_x,right_y"), None, {"left": (0, 1), "right": (3, 4)}),
        (labelled("a,b,c"), ["C", "1"], {"both": (2, 0)}),
    ],
)
def test_channels_are_found_by_eye_label_or_number(channels, wanted, found):
    assert {eye: each[:2] for eye, each in ChannelMap(channels, wanted).points.items()} == found


@pytest.mark.parametrize("wanted", [None, ["a", "4"], ["b", "a"]])
def test_unclear_channels_are_listed(wanted):
    with pytest.raises(InputError, match=r"--lsl-channels .* 1 a, 2 b, 3 b"):
        ChannelMap(labelled("a,b,b"), wanted)


@pytest.mark.parametrize(
    ("values", "unit"),
    [
        ([800], "px"),
        ([0, -32768, 1e8, math.nan, 800], "px"),
        ([800, 810, 2], "px"),
        ([0.5], "fraction"),
        ([0.5, 0.6, *[999] * 50], "fraction"),
    ],
)
def test_a_unit_that_is_not_named_is_told_from_the_values(values, unit):
    guess = UnitGuess()
    assert [guess.after(TrackerSample(0, (value, value), (1e8, 1e8))) for value in values][
        -1
    ] == unit
