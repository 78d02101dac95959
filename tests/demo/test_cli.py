"""What holds for every command."""

import io
import os
import shutil
import sys
from pathlib import Path

import pytest

from gazepen.demo import Driver
from gazepen.demo.cli import SUBCOMMANDS, main
from gazepen.engine.errors import InputError
from support.canvas import png

SAMPLES = Path(__file__).parents[1] / "samples"
INTERPRET = "interpret gaze.csv --screen 1920x1080 --screen-mm 520x293 --distance-mm 600"

# The last word of each names an output.
OUTPUTS = {
    "open": ["--record out.jsonl"],
    "tour": ["tour --png out.png", "tour --gif out.gif"],
    "replay": ["replay in.jsonl --png out.png", "replay in.jsonl --gif out.gif"],
    "export": [f"export in.gazepen out.{ending}" for ending in ("svg", "png", "pdf")],
    "interpret": [f"{INTERPRET} --plot out.png", f"{INTERPRET} --tables out"],
    "profile": [],
    "study": ["study pen-tasks --save-as out.toml", "study catalog --participant P1 --out out"],
    "simulate": ["simulate catalog --people 1 --out out"],
    "tables": ["tables study --out out"],
    "train": ["train study --out out.npz", "train study --out out"],
    "evaluate": ["evaluate study --report out.html"],
}
PRECIOUS = {
    "document": (SAMPLES / "document-1.gazepen").read_bytes(),
    "recording": (SAMPLES / "recording-1.jsonl").read_bytes(),
    "journal": b'{"entry":"sitting","participant":"P01"}\n',
    "essay": b"It was a dark and stormy night",
}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    Driver().save(folder / "in.gazepen").save_script(folder / "in.jsonl")
    rows = "".join(f"{n / 100},500,400\n" for n in range(200))
    (folder / "gaze.csv").write_text(f"time,x,y\n{rows}")
    shutil.copytree(SAMPLES / "study-1" / "pen-tasks", folder / "study")
    return folder


@pytest.fixture
def folder(inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(inputs, tmp_path, dirs_exist_ok=True))
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("line", [line for name in SUBCOMMANDS for line in OUTPUTS[name]])
def test_no_output_replaces_work_or_a_file_of_another_kind(gazepen, folder, line):
    words = line.split()
    for content in PRECIOUS.values():
        (folder / words[-1]).write_bytes(content)
        before = contents(folder)
        code, printed, error = gazepen(*words)
        assert (code, printed, contents(folder)) == (1, "", before)
        assert error.startswith(f"gazepen: {words[-1]}")


@pytest.mark.parametrize(
    "line",
    [
        "replay shows.jsonl --png in.png --force",
        "replay in.jsonl --catalog shop.csv --png in.png --force",
        f"{INTERPRET} --catalog shop.csv --plot in.png",
        f"{INTERPRET} --stimulus in.png --plot in.png",
    ],
)
def test_no_output_replaces_an_input_of_its_own_kind(gazepen, folder, line):
    (folder / "in.png").write_bytes(png())
    (folder / "shop.csv").write_text("name,category,image\nMug,Home,in.png\n")
    picture = '{"id": "a", "kind": "picture", "rect": [0, 0, 40, 30], "file": "in.png"}'
    (folder / "shows.jsonl").write_text(f'{{"gazepen": 2, "objects": [{picture}]}}\n')
    code, _, error = gazepen(*line.split())
    assert (code, (folder / "in.png").read_bytes()) == (1, png())
    assert "one of the inputs" in error


@pytest.mark.parametrize(
    ("verb", "name"),
    [
        ("screenshot", "a.png"),
        ("export", "a.svg"),
        ("save", "a.gazepen"),
        ("save_script", "a.jsonl"),
    ],
)
def test_a_driver_keeps_the_same_rule(tmp_path, verb, name):
    for kind in PRECIOUS.keys() - ({"document"} if verb == "save" else set()):
        (tmp_path / name).write_bytes(PRECIOUS[kind])
        with pytest.raises(InputError):
            getattr(Driver(), verb)(tmp_path / name)
        assert (tmp_path / name).read_bytes() == PRECIOUS[kind]


def test_a_pipe_in_a_windows_code_page_takes_all_help_and_any_name(monkeypatch, folder):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", pipe)
    for name in SUBCOMMANDS:
        with pytest.raises(SystemExit, match="0"):
            main([name, "--help"])
    assert main(["replay", "in.jsonl", shutil.copy("in.jsonl", "Çığ.jsonl")]) == 0
    pipe.seek(0)
    assert "Ç\\u0131\\u011f.jsonl" in pipe.read()


@pytest.mark.parametrize("line", ["tables study --out out", "replay in.jsonl --png out.png"])
def test_a_command_finishes_its_files_when_the_reader_of_its_output_has_gone(
    gazepen, folder, monkeypatch, line
):
    assert gazepen(*line.replace(" out", " whole").split())[0] == 0
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w", buffering=1, encoding="utf-8") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(line.split()) == 0
    whole, out = (
        {*folder.glob(f"{name}*"), *folder.glob(f"{name}/**/*")} for name in ("whole", "out")
    )
    assert len(out) == len(whole) > 0
