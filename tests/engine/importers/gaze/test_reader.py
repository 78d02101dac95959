"""Each table here is made up, in the shape that its maker's software writes."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.errors import InputError
from gazepen.engine.importers import tables
from gazepen.engine.importers.gaze import blocks
from gazepen.engine.importers.gaze import reader as exports
from gazepen.engine.importers.gaze.conditions import Condition
from gazepen.engine.importers.gaze.reader import Hints, read_gaze
from gazepen.engine.screen import Screen

SCREEN = Screen(1000, 800, px_per_mm=4, distance_mm=500)
GAZE = [[0, 250, 400], [0.02, 500, 600], [0.04, np.nan, np.nan]]
"""Both eyes, then one, then none."""

POINT = "gaze_point_on_display_area"
TABLES = {
    "plain": "t,x,y,note\n7,250,400,a\n7.02,500,600,b\n7.04,,,c\n",
    "plain from a spreadsheet": "Run 1\n\nY;X;T\n400;250,0;0\n;;\n600;500;0,02\nNA;NA;0,04\n",
    "plain with notes": 't,note,x,y\n0,"a,\n""b""",250,400\n.02,5" high,"500",600\n.04,,,\n',
    "plain with spaces": "t  x  y\n0  250  400\n.02  500  600\n.04  1e8  1e8\n",
    "plain, trimmed": "t\tx\ty\tnote\n0\t250\t400\t\n.02\t500\t600\t\n.04\tNA\tNA",
    "plain, cut off": "t,x,y\n0,250,400\n.02,500,600\n.04,-1,-1\n.06,50",
    "Pro Lab in milliseconds, without validity": (
        "\ufeffRecording timestamp\tEvent\tGaze point X\tGaze point Y\t\n"
        "0\tRecordingStart\t\t\t\n100\t\t250\t400\t\n120\t\t500\t600\t\n140\t\t\t\t\n"
    ),
    "Pro Lab in microseconds, with sensors": (
        "Recording timestamp\tSensor\tGaze point left X\tGaze point left Y\t"
        "Gaze point right X\tGaze point right Y\tValidity left\tValidity right\n"
        "100000\tEye Tracker\t240\t390\t260\t410\tValid\tValid\n"
        "110000\tMouse\t\t\t\t\t\t\n115000\t\t\t\t\t\t\t\n"
        "120000\tEye Tracker\t9\t9\t500\t600\tInvalid\tValid\n"
        "140000\tEye Tracker\t\t\t\t\tInvalid\tInvalid\n"
    ),
    "Pro Lab with units": (
        "Recording timestamp [μs]\tEyetracker timestamp [μs]\tGaze point X [MCS norm]\t"
        "Gaze point X [DACS px]\tGaze point Y [DACS px]\n"
        "0\t\t\t\t\n10\t510\t0,1\t250\t400\n20010\t20510\t0,2\t500\t600\n40010\t40510\t\t\t\n"
    ),
    "Pro Lab with all three clocks and a typed quote": (
        "Recording timestamp [ms]\tComputer timestamp [ms]\tSensor\tEyetracker timestamp [μs]\t"
        "Event value\tGaze point X [DACS px]\tGaze point Y [DACS px]\tGaze point X [DACS mm]\n"
        '1\t71\tEye Tracker\t9000\t\t250\t400\t1,5\n2\t72\t\t\t"\t\t\t\n'
        "21\t91\tEye Tracker\t29000\t\t500\t600\t1,5\n41\t111\tEye Tracker\t49000\t\t\t\t\n"
    ),
    "Studio 3": (
        "RecordingTimestamp\tStudioEvent\tGazePointX (ADCSpx)\tGazePointY (ADCSpx)\t"
        "ValidityLeft\tValidityRight\n"
        "0\tImageStart\t\t\t\t\n1\t\t250\t400\t0\t0\n21\t\t500\t600\t4\t0\n41\t\t3\t3\t2\t2\n"
    ),
    "Studio 2, with a preamble": (
        'Data properties:\n\nScreen:\t"17 inch\n\n'
        '"Timestamp"\t"GazePointXLeft"\t"GazePointYLeft"\t"ValidityLeft"\t'
        '"GazePointXRight"\t"GazePointYRight"\t"ValidityRight"\t"Event"\n'
        "1\t249,5\t400\t0\t250,5\t400\t0\t\textra\n9\t\t\t\t\t\t\tKeyPress\n"
        "21\t500\t600\t1\t7\t7\t3\t\n41\t-1000\t-800\t4\t-1000\t-800\t4\t\n"
    ),
    "ClearView, saved again from R": (
        "Timestamp,GazepointX (L),GazepointY (L),Validity (L)\n"
        "1,250,400,0\n5,NA,NA,NA\n21,500,600,0\n41,-1000,-800,4\n"
    ),
    "SDK tuples with a rounded system time": (
        f"system_time_stamp;left_{POINT};right_{POINT};device_time_stamp\r\r\n"
        "1.5e+15;(0.2, 0.5);(0.3, 0.5);5000\r\r\n1.5e+15;(nan, nan);(0.5, 0.75);25000\r\r\n"
        "1.5e+15;(nan, nan);(nan, nan);45000\r\r\n1.5e+15;(0.2"
    ),
    "SDK tuples from pandas, cut inside quotes": (
        f",system_time_stamp,left_{POINT},left_gaze_point_validity\n"
        '0,0,"(0.25, 0.5)",1.0\n1,20000,[0.5  0.75],1\n2,40000,"(0.1, 0.1)",0\n3,60000,"(0.'
    ),
    "SDK with a message, a date for its system time, and a cut in its last cell": (
        f"system_time_stamp;message;left_{POINT};device_time_stamp\n"
        "10:11:12;;(0.25, 0.5);100000\n10:11:12;start;;\n10:11:12;;(5e-1, 0.75);120000\n"
        "10:11:12;;(nan, nan);140000\n10:11:12;;(0.5, 0.5);160"
    ),
    "SDK flattened": (
        f"device_time_stamp,left_{POINT}_x,left_{POINT}_y,left_gaze_point_validity,"
        f"right_{POINT}_x,right_{POINT}_y,right_gaze_point_validity\n"
        "0,.2,.5,True,.3,.5,True\n20000,0,0,False,.5,.75,True\n40000,,,False,,,False\n"
    ),
    "TX300 log": (
        "Time\tLGazePos2dx\tLGazePos2dy\tLValidity\tRGazePos2dx\tRGazePos2dy\tRValidity\n"
        "0\t.2\t.5\t0\t.3\t.5\t0\n20000\t.5\t.75\t0\t-1\t-1\t4\n40000\t-1\t-1\t4\t-1\t-1\t4\n"
    ),
    "Gazepoint": (
        "CNT,TIME(2024/05/06 10:11:12.131),FPOGX,FPOGY,BPOGX,BPOGY,BPOGV,\n"
        "0,0.50,.1,.1,.25,.5,1,\n1,0.52,.1,.1,.5,.75,1,\n2,0.54,.1,.1,.5,.75,0,\n"
    ),
    "Gazepoint with a second stimulus": (
        "TIME(2024/05/06 10:11:12.131),TIMETICK(f=10000000),BPOGX,BPOGY,BPOGV\n"
        "9.98,100000,.25,.5,1\n0,300000,.5,.75,1\n0.02,500000,0,0,0\n"
    ),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def from_text(text, **hints):
        path = tmp_path_factory.mktemp("gaze") / "gaze.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_gaze(path, SCREEN, Hints(**hints))[0].gaze

    return from_text


def steady(step, position=lambda n: "500,400"):
    return "t,x,y\n" + "".join(f"{n * step},{position(n)}\n" for n in range(20))


@pytest.mark.parametrize("block_characters", [7, 4096])
@pytest.mark.parametrize("name", TABLES)
def test_every_format_gives_the_same_gaze(read, monkeypatch, name, block_characters):
    monkeypatch.setattr(tables, "MAX_LINES_ABOVE_HEADER", 4 if "preamble" in name else 2)
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", block_characters)
    np.testing.assert_allclose(read(TABLES[name]), GAZE, atol=1e-9)


def test_text_in_another_encoding_does_not_matter(read):
    np.testing.assert_allclose(read(TABLES["plain"].replace("a", "é").encode("cp1252")), GAZE)


@pytest.mark.parametrize(
    ("rows", "hints"),
    [
        ("0,-250,0\n20,0,-200\n40,0,0", {"origin": "centre-up", "lost": 0}),
        ("0,.25,.5\n20,.5,.25\n40,,", {"position_unit": "fraction", "origin": "bottom-left"}),
        ("0,62.5,100\n20,125,150\n40,inf,1", {"position_unit": "mm"}),
        ("0,-7.125016,0\n20,0,5.710593\n40,1e8,1e8", {"position_unit": "deg"}),
        ("0,250,400,ok\n20,500,600,OK\n40,1,1,bad", {"valid": [Condition.parse("state=ok")]}),
        ("0,1,1,a\n0,250,400,b\n20,500,600,b\n40,,,b", {"where": [Condition.parse("state=b")]}),
    ],
)
def test_any_table_is_read_when_described(read, rows, hints):
    columns = ("Time (ms)", "gx", "gy")
    gaze = read(f"Time (ms),GX,GY,State\n{rows}\n", columns=columns, time_unit="ms", **hints)
    np.testing.assert_allclose(gaze, GAZE, atol=1e-3)


def test_a_time_that_steps_back_slightly_is_held(read):
    assert read("t,x,y\n0,5,5\n.02,5,5\n.019,5,5\n")[:, 0].tolist() == [0, 0.02, 0.02]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("time,gx,gy\n0,1,1\n", 1, "'time', 'gx', 'gy', but .* --columns"),
        ("TIME,FPOGX,FPOGY,FPOGV\n0,.5,.5,1\n", 1, "fixations but no gaze points"),
        ("RecordingTimestamp,GazePointX (MCSpx),GazePointY (MCSpx)\n0,1,1\n", 1, "stimulus"),
        ("t,x,y\n", None, "no gaze samples"),
        ("t,x,y,X\n0,1,1,1\n", 1, "columns 2 and 4"),
        ("t,x,y\n0,1,1\n\n1,one,1\n", 4, "x is 'one'"),
        ("t,x,y\n0,1,1\n,1,1\n", 3, "t has no value"),
        ("t,x,y\n0,5,100,200\n", 2, "more cells"),
        ('t,x,y\n0,"1,024",5\n', 2, "decimals or thousands"),
        ("t;x;y\n0;980;5\n0,02;1.024;5\n", 3, "decimals or thousands"),
        ("t,x,y\n5,1,1\n5.02,1,1\n0,1,1\n", 4, "goes back by 5.02 s"),
        ("t,x,y\n0,1,1\n1e300,1,1\n", 3, "hours"),
        ('t,x,y,note\n0,1,1,"a\n.02,1,1,"b\n.04,1,1,\n', 2, "quote"),
        ('t,x,y,note\n0,1,1,a\n.02,1,1,"b\n.04,1,1,\n', 3, "quote"),
        (steady(16), None, "--time-unit"),
        (steady(1.6e-5), None, "--time-unit"),
        (steady(0), None, "--time-unit"),
        (steady(0.02, lambda n: "0.5,0.4"), None, "--position-unit"),
        (steady(0.02, lambda n: f"{n * 20 - 300},50"), None, "--origin"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_or_a_doubt_is_named(read, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


@given(st.lists(st.floats(0, 800), min_size=1, max_size=5), st.sampled_from(".,"))
def test_numbers_are_read_as_python_reads_them(read, values, mark):
    rows = "".join(f"{n / 8:.4f};5;{value!r}\n" for n, value in enumerate(values))
    gaze = read("t;x;y\n" + rows.replace(".", mark))
    np.testing.assert_allclose(gaze[:, 2], values, rtol=1e-15)


def test_too_many_samples_are_refused(read, monkeypatch):
    monkeypatch.setattr(exports, "MAX_SAMPLES", 19)
    with pytest.raises(InputError, match="19 samples"):
        read(steady(0.02))


CELLS = st.sampled_from(["", "0", "1", "0.5", "1,5", "-1e308", "1e308", "inf", "x", '"', "(1, 2)"])


@given(st.sampled_from(list(TABLES.values())), st.data())
def test_a_damaged_table_gives_sound_samples_or_a_message(read, text, data):
    start = data.draw(st.integers(0, len(text)))
    with suppress(InputError):
        gaze = read(text[:start] + data.draw(CELLS) + text[start + data.draw(st.integers(0, 9)) :])
        assert (np.diff(gaze[:, 0]) >= 0).all()
        assert (np.isnan(gaze[:, 1]) == ~np.isfinite(gaze[:, 2])).all()
