"""A recording plays as its user saw it, whatever the models now say."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given

from gazepen.demo import Driver
from gazepen.demo.models import new_workspace
from gazepen.engine import Intent
from gazepen.engine.errors import InputError
from gazepen.engine.workspace.script.files import Recorder
from gazepen.engine.workspace.summary import summarise
from gazepen.engine.workspace.transcript import Transcript
from support.canvas import MIDDLE, PICTURE, colour_at, loops, png, pull, with_object
from support.streams import small_canvas, streams

SAMPLES = Path(__file__).parents[1] / "samples"


class Contrary:
    """Takes every stroke for the last command that is possible."""

    def predict(self, stroke):
        return {stroke.possible[-1]: 0.99, Intent.DRAW: 0.01}


def record(path, header, events):
    workspace = new_workspace(header, Contrary())
    transcript = Transcript(workspace)
    with Recorder(path, header) as recorder:
        for event in events:
            for line in transcript.handle(event):
                recorder.write(line)
    workspace.finish()
    return workspace


@given(streams())
def test_any_run_replays_to_what_was_seen(tmp_path_factory, events):
    path = tmp_path_factory.mktemp("recording") / "a.jsonl"
    seen, replayed = record(path, small_canvas().header, events), Driver.replaying(path)
    assert replayed.workspace.document == seen.document
    assert replayed.result["strokes"] == summarise(seen)["strokes"]


@pytest.mark.parametrize("option", [["--afresh"], ["--eagerness", "0.4"]])
def test_an_option_reads_the_strokes_afresh(gazepen, tmp_path, option):
    driver = with_object().stroke(*loops())
    record(tmp_path / "a.jsonl", driver.header, driver.events)

    def replayed(*options):
        result = json.loads(gazepen("replay", tmp_path / "a.jsonl", "--json", *options)[1])
        return result["strokes"][0]["outcome"], result["afresh"]

    assert (replayed(), replayed(*option)) == (("drag", False), ("draw", True))


def test_a_version_1_recording_says_that_it_was_read_afresh(gazepen):
    code, output, errors = gazepen("replay", SAMPLES / "recording-1.jsonl")
    assert (code, "afresh" in output, "afresh" in errors) == (0, True, True)


def test_a_script_that_ends_mid_stroke_is_the_same_to_a_driver(gazepen, tmp_path):
    with_object().down(MIDDLE, "command").move((1400, 700), 1).save_script(tmp_path / "a.jsonl")
    result = Driver.replaying(tmp_path / "a.jsonl").result
    assert result == json.loads(gazepen("replay", tmp_path / "a.jsonl", "--json")[1])
    assert (result["ink"], result["objects"][0]["rect"]) == (1, list(PICTURE))


def test_a_driver_saves_over_its_last_run_but_over_nothing_else(tmp_path):
    driver = pull(with_object(), MIDDLE, (1400, 700))
    for _ in range(2):
        driver.save(tmp_path / "a.gazepen").save_script(tmp_path / "a.jsonl")
    record(tmp_path / "kept.jsonl", driver.header, driver.events)
    (tmp_path / "notes.txt").write_text("Milk", "utf-8")
    for save, name in [
        (driver.save_script, "kept.jsonl"),
        (driver.save_script, "a.gazepen"),
        (driver.save, "a.jsonl"),
        (driver.save, "notes.txt"),
        (driver.screenshot, "a.gazepen"),
    ]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError):
            save(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_a_script_names_files_beside_itself_and_never_writes_over_them(gazepen, tmp_path):
    (tmp_path / "a.png").write_bytes(png((300, 100)))
    lines = ['{"gazepen": 2}', '{"t": 0, "do": "add", "kind": "picture", "file": "a.png"}']
    (tmp_path / "a.jsonl").write_text("\n".join(lines), "utf-8")
    assert Driver.replaying(tmp_path / "a.jsonl").rect("picture-1")[2:] == (300, 100)
    assert (
        "inputs"
        in gazepen("replay", tmp_path / "a.jsonl", "--png", tmp_path / "a.png", "--force")[2]
    )
    (tmp_path / "a.png").unlink()
    assert "a.jsonl, line 2: " in gazepen("replay", tmp_path / "a.jsonl")[2]


def test_the_catalog_adapts_as_it_did_whatever_the_eyes_now_say(tmp_path):
    driver = Driver(page="catalog")
    for product in ["Camera", "Robot"] * 8:
        driver.look(product, 0.45)
    path = tmp_path / "a.jsonl"
    seen = summarise(record(path, driver.header, driver.events))["catalog"]
    assert seen["adaptations"] == Driver.replaying(path).result["catalog"]["adaptations"] != []
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(line for line in lines if b'"gaze"' not in line))
    followed, afresh = (
        Driver.replaying(path, afresh=each).result["catalog"] for each in (False, True)
    )
    assert (followed["states"], followed["adaptations"]) == (seen["states"], seen["adaptations"])
    assert afresh["adaptations"] == []


def test_a_recording_carries_the_catalogs_pictures_and_no_paths(tmp_path):
    shop = tmp_path / "private"
    shop.mkdir()
    (shop / "mug.png").write_bytes(png((3000, 2000), (0, 90, 200, 255)))
    (shop / "shop.csv").write_text("name,category,image\nMug,Home,mug.png\n", "utf-8")
    products = [{"name": "Cup", "category": "Home", "image": str(shop / "mug.png")}]
    driver = Driver(page="catalog", catalog=products).do("catalog", file=shop / "shop.csv")
    record(tmp_path / "a.jsonl", driver.header, driver.events)
    shutil.rmtree(shop)
    replayed = Driver.replaying(tmp_path / "a.jsonl")
    well = next(each for each in replayed.workspace.catalog.regions() if each.part == "image")
    assert colour_at(replayed, well.rect.centre) == pytest.approx((0, 90, 200), abs=4)
    assert b"private" not in (tmp_path / "a.jsonl").read_bytes()


def test_a_script_made_with_the_callers_predictor_replays_alike(tmp_path):
    with_object(predictor=Contrary()).stroke(*loops()).save_script(tmp_path / "a.jsonl")
    assert Driver.replaying(tmp_path / "a.jsonl").outcomes == ["drag"]


@pytest.mark.parametrize("script", ["alice/a.jsonl", "a.jsonl"])
def test_a_saved_script_does_not_name_the_user_and_finds_its_catalog(tmp_path, monkeypatch, script):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path / "alice")
    (tmp_path / "alice").mkdir()
    (shop := tmp_path / "alice" / "shop.csv").write_text("name,category\nAnvil,Tools\n")
    Driver(catalog=shop).save_script(tmp_path / script)
    assert b"alice" not in (tmp_path / script).read_bytes()
    assert list(Driver.replaying(tmp_path / script).workspace.catalog.catalog.products) == ["Anvil"]
