"""Each table here is made up, in the shape that its maker's software writes."""

import gzip
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.errors import InputError
from gazepen.engine.eyes.tables import blocks
from gazepen.engine.eyes.tables import reader as exports
from gazepen.engine.eyes.tables.conditions import RowCondition
from gazepen.engine.eyes.tables.reader import Hints, read_gaze
from gazepen.engine.files.importers import tables
from gazepen.engine.screen import Screen
from support.workbooks import write_workbook

SCREEN = Screen(1000, 800, px_per_mm=4, distance_mm=500)
GAZE = [[0, 250, 400], [0.02, 500, 600], [0.04, np.nan, np.nan]]
"""Both eyes, then one, then none."""

POINT = "gaze_point_on_display_area"
TABLES = {
    "plain": "t,x,y,note\n7,250,400,a\n7.02,500,600,b\n7.04,,,c\n",
    "plain from a spreadsheet": "Run 1\n\nY;X;T\n400;250,0;0\n;;\n600;500;0,02\nNA;NA;0,04\n",
    "plain with notes": 't,note,x,y\n0,"a,\n""b""",250,400\n.02,5" high,"500",600\n.04,,,\n',
    "plain with spaces": "t  x  y\n0  250  400\n.02  500  600\n.04  1e8  1e8\n",
    "plain from NumPy": "# time x y\n0 250 400\n.02 500 600\n.04 nan nan\n",
    "plain, by eye": (
        "TIMESTAMP\tLEFT_GAZE_X\tLEFT_GAZE_Y\tRIGHT_GAZE_X\tRIGHT_GAZE_Y\n"
        "0\t240\t390\t260\t410\n20\t.\t.\t500\t600\n40\t.\t.\t.\t.\n"
    ),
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
    "Gazepoint with only its filtered gaze": (
        "TIME,FPOGX,FPOGY,FPOGV\n0,.25,.5,1\n.02,.5,.75,1\n.04,.5,.75,0\n"
    ),
    "iMotions with dates for times, across midnight": (
        "Timestamp\tGazeLeftx\tGazeLefty\tGazeRightx\tGazeRighty\tValidityLeft\tValidityRight\n"
        "20211231_235959990\t240\t390\t260\t410\t0\t0\n"
        "20220101_000000010\t9\t9\t500\t600\t4\t0\n20220101_000000030\t-1\t-1\t-1\t-1\t4\t4\n"
    ),
    "iMotions with an EEG's gyroscope": (
        "#DATA\nRow,Timestamp,ET_GazeLeftx,ET_GazeLefty,ET_ValidityLeft,GyroX\n"
        "1,5.5,250,400,0,\n2,9,,,,2050\n3,25.5,500,600,0,\n4,45.5,-1,-1,4,\n"
    ),
    "time in seconds, with zeros for a blink": "time,x,y\n0,250,400\n.02,500,600\n.04,0,0\n",
    "time in milliseconds, with a flag": (
        "Timestamp,Gaze X,Gaze Y,Valid\n0,250,400,TRUE\n20,500,600,1\n40,500,600,0\n"
    ),
    "two eyes, with units in the headings and under them": (
        "Time (ms),left_x,left_y,right_x,right_y\nms,px,px,px,px\n"
        "0,240,390,260,410\n20,-9999,-9999,500,600\n40,9999,9999,,\n"
    ),
    "marks between thousands": "time_us;x;y\n1.000.000,0;250;400\n1 020 000;500;600\n1040000;;\n",
    "our own samples": (
        "stream,t_s,x_px,y_px\npen,9,1,1\ngaze,0,250,400\ngaze,.02,500,600\ngaze,.04,,\n"
    ),
    "EyeLink, with a change of eyes and a calibration between trials": (
        "** CONVERTED FROM a.edf\nMSG\t5 7 dwarfs\nSTART\t100 \tLEFT\tRIGHT\tSAMPLES\n"
        "100\t 240.0\t 390.0\t 9.0\t 260.0\t 410.0\t 9.0\t.....\nSFIX L   101\n"
        "120\t   .\t   .\t 0.0\t 500.0\t 600.0\t 9.0\t.C...\nEND\t121 \tSAMPLES\n"
        "5051.3  81.2  7.1  0.5  0.2  0.1  0.3\nSTART\t140 \tRIGHT\tSAMPLES\n"
        "SAMPLES\tGAZE\tRIGHT\tRATE\t50.00\n140\t   .\t   .\t 0.0\t 7.0\t 8.0\t...\n160\t 50"
    ),
    "SMI's converter": (
        "## [iView]\n## Sample Rate:\t50\n"
        "Time\tType\tL Raw X [px]\tL POR X [px]\tL POR Y [px]\tR POR X [px]\tR POR Y [px]\n"
        "900\tMSG\t1\t# Message: a.png\n1000\tSMP\t7\t240\t390\t260\t410\n"
        "21000\tSMP\t7\t0.00\t0.00\t500\t600\n41000\tSMP\t7\t0\t0\t0\t0\n"
        "42000\tMSG\t1\t# Message: end\n"
    ),
    "SMI's BeGaze": (
        "RecordingTime [ms]\tCategory Group\t"
        "Point of Regard Right X [px]\tPoint of Regard Right Y [px]\n"
        "1.5\tInformation\t-\t-\n2.5\tEye\t250\t400\n22.5\tEye\t500\t600\n42.5\tEye\t-\t-\n"
    ),
    "Pupil Core surface": (
        "world_timestamp,gaze_timestamp,x_norm,y_norm,x_scaled,on_surf,confidence\n"
        "-5,-5,.25,.5,1,True,1\n-5,-4.98,.5,.25,1,True,.6\n-5,-4.96,.5,.5,1,True,.59\n"
    ),
    "Pupil Neon surface": (
        "timestamp [ns],gaze detected on surface,gaze position on surface x [normalized],"
        "gaze position on surface y [normalized]\n"
        "0,True,.25,.5\n20000000,True,.5,.75\n40000000,False,,\n"
    ),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def from_text(text, **hints):
        path = tmp_path_factory.mktemp("gaze") / "gaze.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_gaze(path, SCREEN, Hints(**hints))[0].gaze

    return from_text


def conditions(*texts):
    return list(map(RowCondition.parse, texts))


def steady(step, position=lambda n: "500,400", header="t,x,y"):
    return f"{header}\n" + "".join(f"{n * step},{position(n)}\n" for n in range(20))


@pytest.mark.parametrize("block_characters", [7, 4096])
@pytest.mark.parametrize("name", TABLES)
def test_every_format_gives_the_same_gaze(read, monkeypatch, caplog, name, block_characters):
    monkeypatch.setattr(tables, "MAX_LINES_ABOVE_HEADER", 4 if "preamble" in name else 2)
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", block_characters)
    np.testing.assert_allclose(read(TABLES[name]), GAZE, atol=1e-9)
    assert not (TABLES[name].endswith("\n") and caplog.text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_text_is_read_in_the_encodings_that_excel_saves(read, encoding):
    text = TABLES["plain"].replace(",", "\t").replace("\tb", "\tGröße").encode(encoding)
    np.testing.assert_allclose(read(text), GAZE)
    assert read(text, where=conditions("note=Größe")).tolist() == [[0, 500, 600]]


def test_an_encoding_that_is_not_unicode_is_named_and_can_be_overruled(read, caplog):
    text = "t,x,y,who\n0,5,5,Zoë\n".encode("mac_roman")
    assert len(read(text, encoding="mac_roman", where=conditions("who=Zoë"))) == 1
    assert not caplog.text
    read(text)
    assert "it is not Unicode, and was read as" in caplog.text


@pytest.mark.parametrize(
    "name", ["plain", "EyeLink, with a change of eyes and a calibration between trials"]
)
def test_a_gzip_file_is_read_and_its_damage_is_named(read, name):
    packed = gzip.compress(TABLES[name].encode())
    np.testing.assert_allclose(read(packed), GAZE, atol=1e-9)
    with pytest.raises(InputError, match="damaged or cut short"):
        read(packed[:-9])


@pytest.mark.parametrize(
    "text",
    [
        "7,250,4,400\n27,500,2,600\n47,,1,\n",
        "Run 1\nms\tgx\tp\tgy\n7\t250\t4\t400\n27\t500\t2\t600\n47\tn/a\t1\tn/a\n",
        "0,1,2,3,4\n0,7,250,4,400\n1,27,500,2,600\n2,47,,1,\n",
        "1;250,0;2;400;4\n1,02;500;2;600;4\n1,04;;2;;4\n",
    ],
)
def test_columns_can_be_given_by_number(read, text):
    np.testing.assert_allclose(read(text, columns=("1", "2", "4")), GAZE, atol=1e-9)


def test_a_workbook_is_read_from_the_sheet_that_has_the_gaze(tmp_path):
    rows = [
        ["t", "x", "y", "valid"],
        [7, 250, 400, True],
        [7.02, 500, 600, True],
        [7.04, 1, 2, False],
    ]
    path = write_workbook(tmp_path / "gaze.xlsx", [["Notes"]], rows)
    np.testing.assert_allclose(read_gaze(path, SCREEN)[0].gaze, GAZE, atol=1e-9)


def test_eyelink_samples_without_their_events_tell_their_own_eyes(tmp_path):
    path = tmp_path / "samples.asc"
    path.write_text("100\t240\t390\t9\t260\t410\t9\t.....\n", encoding="ascii")
    assert read_gaze(path, SCREEN)[0].gaze.tolist() == GAZE[:1]


@pytest.mark.parametrize("test", ["trial=1", "time!=140", "time<140"])
def test_eyelink_samples_are_chosen_by_trial_or_time(read, test):
    text = TABLES["EyeLink, with a change of eyes and a calibration between trials"]
    np.testing.assert_allclose(read(text, where=conditions(test)), GAZE[:2])


def test_each_value_of_a_column_can_be_a_recording(tmp_path):
    path = tmp_path / "all.csv"
    path.write_text("who,t,x,y\nb,5,1,2\na,0,3,4\nb,5.25,5,6\n", encoding="ascii")
    found = [
        (each.group, each.gaze.tolist()) for each in read_gaze(path, SCREEN, Hints(each="Who"))
    ]
    assert found == [("b", [[0, 1, 2], [0.25, 5, 6]]), ("a", [[0, 3, 4]])]


def test_recordings_are_read_apart_and_never_joined(read):
    text = "t,x,y,trial,Participant\n0,1,1,1,a\n.02,2,1,2,a\n900,3,1,1,b\n"
    assert read(text, each="participant")[:, 1].tolist() == [1, 2]
    assert read(text, where=conditions("participant=b"))[:, 1].tolist() == [3]
    with pytest.raises(InputError, match="several recordings"):
        read(text, each="trial")


TRIALS = "t,x,y,who,trial,conf\n0,1,9,a,1,.9\n.1,2,9,b,1,.6\n.2,3,9,b,2.0,.5\n.3,4,9,b,3,\n"


@pytest.mark.parametrize(
    ("tests", "xs"),
    [
        (["who=b", "trial=2"], [3]),
        (["who != a", "trial<3"], [2, 3]),
        (["conf>=0.6"], [1, 2]),
        (["conf>0,5", "conf<=.6"], [2]),
    ],
)
def test_all_conditions_apply(read, tests, xs):
    assert read(TRIALS, where=conditions(*tests))[:, 1].tolist() == xs
    gaze = read(TRIALS, valid=conditions(*tests))
    assert (len(gaze), gaze[~np.isnan(gaze[:, 1]), 1].tolist()) == (4, xs)


@pytest.mark.parametrize("text", ["valid", "=1", "conf>high", "conf=>1"])
def test_a_condition_that_says_nothing_is_refused(text):
    with pytest.raises(ValueError, match=text):
        RowCondition.parse(text)


@pytest.mark.parametrize(("off", "warned"), [(1, False), (4, True)])
def test_a_fifth_of_the_gaze_off_the_screen_is_named(read, caplog, off, warned):
    read(steady(0.02, lambda n: f"{1200 + n if n < off else 500},400"))
    assert ("20% of the gaze is off the screen" in caplog.text) == bool(caplog.text) == warned


def test_flags_that_pass_no_sample_are_named(read, caplog):
    assert np.isnan(read("t,x,y,Valid\n0,5,5,oui\n")[0, 1])
    assert "no sample is good by 'Valid'" in caplog.text


def test_times_that_repeat_are_kept_if_the_clock_is_fine_enough(read):
    rows = "".join(f"{n // 2},{500 + n},400\n" for n in range(40))
    assert read(f"time,x,y\n{rows}")[-1, 0] == 0.019


@pytest.mark.parametrize(
    ("rows", "hints"),
    [
        ("0,-250,0\n20,0,-200\n40,0,0", {"origin": "centre-up", "lost": 0}),
        ("0,.25,.5\n20,.5,.25\n40,,", {"position_unit": "fraction", "origin": "bottom-left"}),
        ("0,62.5,100\n20,125,150\n40,inf,1", {"position_unit": "mm"}),
        ("0,-7.125016,0\n20,0,5.710593\n40,1e8,1e8", {"position_unit": "deg"}),
        ("0,250,400,ok\n20,500,600,OK\n40,1,1,bad", {"valid": conditions("state=ok")}),
        ("0,1,1,a\n0,250,400,b\n20,500,600,b\n40,,,b", {"where": conditions("state=b")}),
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
        (steady(0.3, lambda n: ".5,.5", "TIME,FPOGX,FPOGY"), None, "rows are fixations"),
        ("1000,5,5\n1004,5,5\n", 1, "no headings, .* number them with --columns"),
        ("t,x,y,recording id\n0,1,1,a\n.02,1,1,\n9,1,1,b\n", 4, '--each "recording id"'),
        ("time,x,y\n59970,5,5\n59980,5,5\n59990,5,5\n100000,5,5\n", None, "time of day"),
        ("Recording timestamp,Gaze point X,Gaze point Y,Gyro X\n0,5,5,1\n", 1, "head-worn"),
        ("RecordingTimestamp,GazePointX (MCSpx),GazePointY (MCSpx)\n0,1,1\n", 1, "stimulus"),
        ("t,x,y\n", None, "no gaze samples"),
        ("t,x,y,X\n0,1,1,1\n", 1, "columns 2 and 4"),
        ("t,x,y\n0,1,1\n\n1,one,1\n", 4, "x is 'one'"),
        ("t,x,y\n0,1,1\n,1,1\n", 3, "t has no value"),
        ("t,x,y\n0,5,100,200\n", 2, "more cells"),
        ('"time" "x" "y"\n"1" 0 5 5\n"2" .02 5 5\n', 2, "more cells"),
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
        (
            steady(20, lambda n: f"{n * 20 - 300},50", "TimeStamp,GazePointXLeft,GazePointYLeft"),
            None,
            "--origin",
        ),
        ("t,x,y\n" + "".join(f"{n / 60:.1f},{500 + n},9\n" for n in range(60)), None, "too coarse"),
        ("time,x,y\n" + "".join(f"{n // 30},{500 + n},9\n" for n in range(90)), None, "too coarse"),
        (steady(0.3, lambda n: ".5,.5", "TIME,BPOGX,BPOGY"), None, "rows are fixations"),
        ("start_timestamp,norm_pos_x,norm_pos_y,on_surf\n0,.5,.5,True\n", 1, "fixations but no"),
        ("gaze_timestamp,norm_pos_x,norm_pos_y\n0,.5,.5\n", 1, "head-worn"),
        ("timestamp [ns],gaze x [px],gaze y [px]\n0,5,5\n", 1, "head-worn"),
        ("time,gaze x [px],gaze y [px],worn\n0,5,5,1\n", 1, "head-worn"),
        (
            "Recording timestamp,Gaze point X,Gaze point Y,Gaze point 3D X\n0,5,5,1\n",
            1,
            "head-worn",
        ),
        ("Time\tType\tB POR X [px]\tB POR Y [px]\n0\tSMP\t5\t5\n", 1, "head-worn"),
        ("START\t1 \tLEFT\n1\t5\t5\t9\nSFIX L 2\n2\t5\tfive\t9\n", 4, "y is 'five'"),
        ("START\t1 \tLEFT\nSAMPLES\tHREF\tLEFT\n1\t5\t5\t9\n", 2, "not gaze on the screen"),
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


def test_a_long_table_reads_the_same_in_blocks_of_any_size(read, monkeypatch):
    cells = {50: ",", 120: "NA,NA", 200: '"1 000",4'}
    text = steady(0.02) + "".join(
        f"{n / 50},{cells.get(n, f'{n},7')}\n" if n != 90 else ",,\n" for n in range(20, 300)
    )
    whole, late = read(text), read(text, where=conditions("t>5", "x!=290"))
    monkeypatch.setattr(tables, "MAX_LINES_ABOVE_HEADER", 0)
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 200)
    np.testing.assert_array_equal(read(text), whole)
    np.testing.assert_array_equal(read(text, where=conditions("t>5", "x!=290")), late)
    assert (len(whole), np.isnan(whole[:, 1]).sum(), whole[199, 1], len(late)) == (299, 2, 1000, 48)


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
