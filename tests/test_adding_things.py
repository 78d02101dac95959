"""Each row of the architecture page's "Adding things", carried out on a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
THROWAWAYS = Path(__file__).with_name("throwaways")

# For each row: its module and where that goes, the file with the list, what the entry follows
# there, the entry, and the name to import for it.
ROWS = {
    "kind_of_object": (
        "engine/document/objects/stamp.py",
        "engine/document/objects/__init__.py",
        (r"AnyObject = \(?\s*", "Stamp | ", "Stamp"),
    ),
    "command": (
        "engine/pen/commands/strike.py",
        "engine/pen/commands/__init__.py",
        (r"Select\(\)\n", '    STRIKE = "strike", Strike()\n', "Strike"),
    ),
    "dependent_change": (
        "engine/document/shadow.py",
        "engine/document/dependents.py",
        (r"\nRULES: .* = \(", "remove_shadow, ", "remove_shadow"),
    ),
    "pen": (
        "demo/devices/pen/quill.py",
        "demo/devices/pen/stream.py",
        (r"ADAPTERS = \{", '"dummy": "quill.Quill",', None),
    ),
    "eye_tracker": (
        "demo/devices/gaze/oracle.py",
        "demo/devices/tracking.py",
        (r"SOURCES: .* = \{", '"oracle": Oracle, ', "Oracle"),
    ),
    "kind_of_trial": (
        "engine/study/goals/doodle.py",
        "engine/study/goals/__init__.py",
        (r"AnyGoal = \(?\s*", "DoodleGoal | ", "DoodleGoal"),
    ),
}


def insert(path, after, words):
    text, count = re.subn(after, lambda found: found[0] + words, path.read_text("utf-8"), count=1)
    assert count, f"{path} has no {after}"
    path.write_text(text, "utf-8")


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extended")
    for name in ("gazepen/engine", "gazepen/demo", "gazepen/content", "benchmarks"):
        shutil.copytree(ROOT / Path(name).name, folder / name)
    (package := folder / "gazepen").joinpath("__init__.py").touch()
    for module, listing, (after, entry, name) in ROWS.values():
        shutil.copy(THROWAWAYS / Path(module).name, package / module)
        insert(package / listing, after, entry)
        if name:
            home = module.removesuffix(".py").replace("/", ".")
            insert(
                package / listing,
                r"\nfrom \.[\w.]+ import [^(\n]*\n",
                f"from gazepen.{home} import {name}\n",
            )
    insert(
        folder / "benchmarks/accuracy/recordings.py",
        r"\nINK = \(",
        'RUNES := Source("ink-runes", "Runes"), ',
    )
    insert(folder / "benchmarks/models/intent_strokes.py", r"SHARES = \{", "sets.RUNES: 0.1,")
    environment = os.environ | {"PYTHONPATH": str(folder), "GAZEPEN_HOME": str(folder / "home")}
    checks = shutil.copy(THROWAWAYS / "checks.py", folder)
    subprocess.run([sys.executable, checks], cwd=folder, env=environment, check=True)
    return json.loads((folder / "failures.json").read_text("utf-8"))


@pytest.mark.parametrize("row", [*ROWS, "recorded_strokes"])
def test_one_module_and_one_entry_add_it(failures, row):
    assert failures[row] is None, failures[row]
