import json
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from gazepen.engine.workspace.script import files
from support.canvas import MIDDLE, loops, pull, with_object

SAMPLES = Path(__file__).parents[2] / "samples"
HEADER = '{"gazepen": 1}\n'
DOWN = '{"t": 1, "pen": "down", "x": 300, "y": 300}\n'


@pytest.fixture
def script(tmp_path):
    pull(with_object(), MIDDLE, (1400, 700)).save_script(tmp_path / "pull.jsonl")
    return tmp_path / "pull.jsonl"


def test_each_file_starts_afresh_and_gives_one_line(gazepen, script):
    code, output, _ = gazepen("replay", script, script, "--json")
    first, second = map(json.loads, output.splitlines())
    assert (code, first) == (0, second)
    assert first["strokes"][0]["outcome"] == "drag"
    assert first["objects"][0]["rect"] == [1200, 550, 400, 300]


def test_at_stops_in_the_middle_of_a_stroke_with_its_ghost_showing(gazepen, script, tmp_path):
    def frame(at):
        _, output, _ = gazepen("replay", script, "--json", "--at", at, "--png", tmp_path / "a.png")
        assert json.loads(output)["strokes"] == []
        with Image.open(tmp_path / "a.png") as image:
            return image.crop((1200, 760, 1400, 830))

    assert ImageChops.difference(frame(1), frame(4.5)).getbbox()


def test_a_gif_moves(gazepen, tmp_path):
    with_object(window=(1280, 720)).stroke(*loops()).save_script(tmp_path / "a.jsonl")
    gazepen("replay", tmp_path / "a.jsonl", "--gif", tmp_path / "a.gif", "--inspect")
    with Image.open(tmp_path / "a.gif") as image:
        assert (image.n_frames > 8, image.size) == (True, (960, 540))


def test_the_papers_predictor_can_be_selected(gazepen, script):
    default, paper = (
        json.loads(gazepen("replay", script, "--json", "--predictor", name)[1])["strokes"][0]["p"]
        for name in ("default", "paper")
    )
    assert paper != default
    assert sum(paper.values()) == pytest.approx(1)


def test_watching_needs_a_display(gazepen, script):
    assert "no display" in gazepen("replay", script, "--watch")[2]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        (DOWN, 1, "starts with a header"),
        ('{"gazepen": 99}', 1, "newer"),
        ('{"gazepen": 1, "window": [0, 5]}', 1, '"window'),
        ('{"gazepen": 1, "objects": [{"id": "a", "kind": "cat", "rect": [0, 0, 1, 1]}]}', 1, "cat"),
        (
            '{"gazepen": 1, "objects": [{"id": "a", "kind": "note", "rect": [0, 0, 0, 1]}]}',
            1,
            "width",
        ),
        (HEADER + "\n" + DOWN[:20], 3, "not JSON"),
        (HEADER + r'{"t": 1, "do": "say", "text": "\ud83d"}', 2, "UTF-8"),
        (HEADER + DOWN + "[1]", 3, "JSON object"),
        (HEADER + '{"pen": "down", "x": 1, "y": 1}', 2, "'t' is missing"),
        (HEADER + '{"t": 1, "pen": "press", "x": 1, "y": 1}', 2, 'one of "cancel", "down"'),
        (HEADER + '{"t": 1, "pen": "down", "x": 1}', 2, '"y"'),
        (HEADER + '{"t": 1, "pen": "down", "x": NaN, "y": 1}', 2, '"x"'),
        (HEADER + '{"t": 1, "gaze": [1]}', 2, '"gaze"'),
        (HEADER + '{"t": 1, "gase": [1, 2]}', 2, "exactly one of"),
        (HEADER + '{"t": 1, "choose": "fly"}', 2, "fly"),
        (
            HEADER + '{"t": 1, "do": "add", "kind": "picture", "picture": "AAAA"}',
            2,
            "not a picture",
        ),
        (HEADER + '{"t": 1, "x": ' + "[" * 100_000, 2, "nested too deeply"),
        (HEADER + '{"t": 1, "other": ' + "[" * 100_000, 2, "nested too deeply"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_malformed_script_gets_its_line_and_cause(gazepen, tmp_path, text, line, cause):
    (tmp_path / "bad.jsonl").write_text(text)
    code, output, errors = gazepen("replay", tmp_path / "bad.jsonl", "--json")
    assert (code, output) == (1, "")
    assert f"bad.jsonl, line {line}: " in errors
    assert cause in errors


def test_a_script_as_windows_saves_it_gives_the_same_result(gazepen, script, tmp_path):
    text = "\ufeff" + script.read_text().replace("\n", "\r\n\r\n").replace("null", "[NaN, NaN]")
    (tmp_path / "saved.jsonl").write_bytes(text.encode())
    assert gazepen("replay", tmp_path / "saved.jsonl", "--json") == gazepen(
        "replay", script, "--json"
    )


def test_what_may_be_a_typo_is_warned_of_once(gazepen, tmp_path):
    lines = ['{"gazepen": 1.0, "object": []}', *[DOWN[:-2] + ', "forse": "ink"}'] * 2]
    (tmp_path / "a.jsonl").write_text("\n".join([*lines, '{"t": 2, "key": "ctrl-z"}']))
    code, _, errors = gazepen("replay", tmp_path / "a.jsonl")
    warnings = [line.partition("a.jsonl, ")[2] for line in errors.splitlines()]
    assert (code, warnings) == (
        0,
        [
            'line 1: ignoring "object"',
            'line 2: ignoring "forse"',
            'line 4: the key "ctrl-z" does nothing',
        ],
    )


def test_a_recording_cut_mid_line_keeps_what_came_before(gazepen, tmp_path):
    (tmp_path / "cut.jsonl").write_text('{"gazepen": 1, "recorded": true}\n' + DOWN + DOWN[:20])
    assert json.loads(gazepen("replay", tmp_path / "cut.jsonl", "--json")[1])["ink"] == 1


def test_a_script_past_the_limit_is_refused(gazepen, script, monkeypatch):
    monkeypatch.setattr(files, "MAX_SCRIPT_BYTES", 100)
    assert "at most" in gazepen("replay", script)[2]


def test_the_sample_recording_still_replays(gazepen):
    result = json.loads(gazepen("replay", SAMPLES / "recording-1.jsonl", "--json")[1])
    assert [stroke["outcome"] for stroke in result["strokes"]] == ["draw", "drag"]
    assert (result["ink"], result["objects"][0]["rect"]) == (2, [860, 500, 400, 300])
