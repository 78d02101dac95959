"""Uses each throwaway, in a copy of the package to which it has been added."""

import argparse
import csv
import gzip
import json
import time
import traceback
from pathlib import Path

import numpy as np
import pygame

from gazepen.demo import Driver
from gazepen.demo.cli import main

BODY = {"id": "body", "kind": "note", "rect": (400, 300, 200, 150)}
PROTOCOL = """
version = 2
name = "doodles"
purpose = "A test."
scenes.blank = { kind = "canvas" }
trials.doodle = { instruction = "Draw.", scene = "blank", goal = { kind = "doodle", count = 2 } }
blocks = [{ trials = ["doodle"] }]
"""


def kind_of_object():
    from gazepen.demo.views.flyouts import _ADDABLE

    driver = Driver().do("add", kind="stamp", text="Approved")
    before = driver.rect("stamp-1")
    driver.stroke("stamp-1", (300, 300), force="command").save("stamp.gazepen")
    assert Driver.opening("stamp.gazepen").rect("stamp-1") == driver.rect("stamp-1") != before
    driver.export("stamp.svg").export("stamp.png").export("stamp.pdf")
    assert "Approved" in Path("stamp.svg").read_text("utf-8")
    assert ("stamp", "star") in _ADDABLE


def command():
    driver = Driver(objects=[BODY]).down((350, 380)).move((650, 380), 0.5)
    driver.screenshot()
    assert (driver.up().outcomes, driver.result["objects"]) == (["strike"], [])
    driver.save_script("strike.jsonl")
    assert main(["replay", "strike.jsonl", "--inspect", "--png", "strike.png"]) == 0
    assert (driver.choose("draw").ink, driver.rect("body")) == (1, BODY["rect"])
    driver.wait(20).down((450, 330)).wait(1).move((500, 530), 1).up()
    assert driver.stroke("body", (900, 900), force="command").outcomes[-2:] == ["drag", "drag"]


def dependent_change():
    driver = Driver(objects=[BODY, {**BODY, "id": "shadow", "rect": (700, 300, 90, 90)}])
    assert driver.tap("body").key("delete").result["objects"] == []
    assert len(driver.undo().result["objects"]) == 2


def pen():
    from gazepen.demo.devices.pen.stream import InputStream

    pygame.display.init()
    first = InputStream(pygame.Window(), time.perf_counter).read()[-1]
    assert (first.phase, first.x, first.pressure) == ("down", 10, 0.5)


def eye_tracker():
    from gazepen.demo.devices import tracking

    tracking.add_options(parser := argparse.ArgumentParser())
    tracker = tracking.connect(parser.parse_args(["--gaze", "oracle", "--oracle-x", "0.25"]))
    deadline = time.monotonic() + 10
    while not (samples := tracker.link.take()) and time.monotonic() < deadline:
        time.sleep(0.01)
    tracker.close()
    assert (tracker.source.name, samples[0].both) == ("Oracle", (0.25, 0.5))


def recorded_strokes():
    from benchmarks.accuracy import recordings
    from benchmarks.models import intent_strokes

    Path("strokes").mkdir()
    rows = [
        ("person,drawing,stroke,t,x,y"),
        *(f"a,0,0,{n / 30},{9 * n},{n * n}" for n in range(20)),
    ]
    for source in intent_strokes.SHARES:
        Path(f"strokes/{source.file}.csv.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    drawings = recordings.read_drawings(Path())
    examples = intent_strokes.examples(drawings, 40, np.random.default_rng(0))
    assert "Runes" in {example.origin.source.title for example in examples if example.origin}


def kind_of_trial():
    Path("doodles.toml").write_text(PROTOCOL, "utf-8")
    assert main(["simulate", "doodles.toml", "--people", "1", "--out", "study"]) == 0
    assert main(["tables", "study", "--out", "tables"]) == 0
    with Path("tables/trials.csv").open(encoding="utf-8-sig") as file:
        assert [row["strokes"] for row in csv.DictReader(file)] == ["2"]


def failure_of(check):
    try:
        check()
    except Exception:
        return traceback.format_exc()
    return None


if __name__ == "__main__":
    checks = kind_of_object, command, dependent_change, pen, eye_tracker
    failures = {
        each.__name__: failure_of(each) for each in (*checks, recorded_strokes, kind_of_trial)
    }
    Path("failures.json").write_text(json.dumps(failures), "utf-8")
