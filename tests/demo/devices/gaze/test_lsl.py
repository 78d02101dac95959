import importlib.util
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import support
from gazepen.demo.devices import tracking
from gazepen.engine.errors import InputError
from support.tracking import options

CONFIGURATION = """
[multicast]
ResolveScope = machine
ListenAddress = 127.0.0.1
[ports]
IPv6 = disable
"""
CLOSED_NETWORK = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def test_gaze_from_a_real_stream_decides_a_stroke_and_is_published(tmp_path):
    if importlib.util.find_spec("pylsl") is None:
        pytest.skip("pylsl is not installed")
    if not shutil.which("unshare") or subprocess.run([*CLOSED_NETWORK, "true"]).returncode:
        pytest.skip("no network namespace can be made here")
    (tmp_path / "lsl.cfg").write_text(CONFIGURATION)
    paths = os.pathsep.join([str(Path(support.__file__).parents[1]), *sys.path])
    session = subprocess.run(
        [*CLOSED_NETWORK, sys.executable, "-m", "support.lsl_session"],
        env={**os.environ, "LSLAPICFG": str(tmp_path / "lsl.cfg"), "PYTHONPATH": paths},
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert session.returncode == 0, session.stderr
    facts = json.loads(session.stdout.splitlines()[-1])

    assert "Start your tracker's LSL app" in facts["without_a_stream"]
    assert (facts["following"], facts["ahead"]) == ("draw", "drag")
    assert facts["clock_error_s"] < 0.02
    *first, trial, stroke = facts["markers"]
    assert (trial, stroke["event"]) == ({"event": "trial", "task": "draw"}, "stroke")
    assert abs(facts["marker_error_s"]) < 0.002
    markers = [(each["event"], each["outcome"], each["corrected"]) for each in first]
    assert markers == [("stroke", "drag", None), ("correction", "drag", "draw")]
    assert facts["further_marker"] is None
    assert (facts["on_loss"][-1], facts["on_return"]) == (None, [100, 200])
    assert facts["one_eye"] == [[[600, 400], None, [600, 400]], [None, None, None]]
    assert "not on the display" in facts["scene_camera"]


def test_a_missing_library_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "pylsl", None)
    with pytest.raises(InputError, match=r"pip install .*\[lsl\]"):
        tracking.connect(options("--gaze", "lsl"))
