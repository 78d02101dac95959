import csv
import json

import numpy as np
import pytest
from PIL import Image

from gazepen.demo.models import shipped_catalog
from gazepen.engine.catalog.layout import CatalogLayout
from gazepen.engine.screen import Screen

GEOMETRY = ("--screen", "1920x1080", "--screen-mm", "480x270", "--distance-mm", "650")


def write_looks(path, places, looks=16):
    """Half a second on each place in turn, at 60 Hz, with a blink at the end."""
    points = np.repeat([places[look % len(places)] for look in range(looks)], 30, axis=0)
    points = points + np.random.default_rng(0).normal(0, 2, points.shape)
    rows = [f"{100 + row / 60},{x},{y}" for row, (x, y) in enumerate(points)]
    path.write_text("\n".join(["t,x,y", *rows, f"{100 + len(rows) / 60},,"]))
    return path


@pytest.fixture
def shop(tmp_path):
    """The words that interpret a person who weighs two products."""
    catalog = tmp_path / "shop.csv"
    catalog.write_text(
        "name,category,x,y,width,height\n"
        "$5 <b>or</b> $6,Home,100,100,300,300\n"
        "茶壶,Home,900,100,300,300\nKite,Toys,100,600,300,300\n",
        encoding="utf-8",
    )
    gaze = write_looks(tmp_path / "gaze.csv", [(250, 250), (1050, 250)])
    return "interpret", gaze, "--catalog", catalog, *GEOMETRY


def test_a_catalogs_columns_and_encoding_can_be_given(gazepen, shop):
    command, gaze, _, catalog, *geometry = shop
    catalog.write_bytes("Ware;x;y;width;height\nThéière;100;100;300;300\n".encode("mac_roman"))
    options = "--catalog-columns", "name=Ware", "--catalog-encoding", "mac_roman"
    _, output, errors = gazepen(*shop, *options, "--json")
    assert (json.loads(output)["candidates"], errors) == (["Théière"], "")
    assert "need --catalog" in gazepen(command, gaze, *geometry, *options)[2]


def test_json_holds_the_analysis_with_times_from_the_first_sample(gazepen, shop):
    code, output, errors = gazepen(*shop, "--json")
    result = json.loads(output)
    assert (code, errors) == (0, "")
    assert (result["samples"], result["valid"], result["duration"]) == (481, 480, 8.0)
    assert [start for start, _ in result["saccades"]] == pytest.approx(
        np.arange(1, 16) / 2, abs=0.05
    )
    labels = [each["label"] for each in result["intervals"] if each["scale"] == 0]
    assert labels == ["$5 <b>or</b> $6/image", "茶壶/image"] * 8
    assert result["candidates"][2] == "Kite"


def test_gaze_off_the_stated_screen_is_named_to_people_and_to_programs(gazepen, tmp_path):
    gaze = write_looks(tmp_path / "gaze.csv", [(250, 250)] * 3 + [(2300, 1300)])
    code, output, errors = gazepen("interpret", gaze, *GEOMETRY, "--json")
    (warning,) = json.loads(output)["warnings"]
    assert warning.startswith("25% of the gaze is off the screen")
    assert (code, errors) == (0, f"gazepen: {gaze}: {warning}\n")


def test_the_summary_is_in_words(gazepen, shop):
    _, output, _ = gazepen(*shop)
    assert "481 in 8.0 s, 99.8% valid" in output
    assert "茶壶 3." in output


def test_without_a_catalog_the_shipped_page_is_taken(gazepen, tmp_path):
    region = CatalogLayout(shipped_catalog(), Screen(1920, 1080, 4)).regions(0)[8]
    gaze = write_looks(tmp_path / "gaze.csv", [region.rect.centre])
    _, output, _ = gazepen("interpret", gaze, gaze, *GEOMETRY, "--json")
    assert [json.loads(line)["candidates"][0] for line in output.splitlines()] == [region.item] * 2
    assert "assumed" in json.loads(output.splitlines()[0])["catalog"]
    assert "assumed" in gazepen("interpret", gaze, *GEOMETRY)[1]


def table(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_tables_hold_fixations_saccades_and_regions(gazepen, shop, tmp_path):
    for _ in range(2):
        assert gazepen(*shop, "--tables", tmp_path / "out")[::2] == (0, "")
    fixations, saccades = table(tmp_path / "out", "fixations"), table(tmp_path / "out", "saccades")
    assert [row["region"] for row in fixations] == ["$5 <b>or</b> $6/image", "茶壶/image"] * 8
    second = [float(fixations[1][name]) for name in ("start_s", "end_s", "x_px", "y_px")]
    assert second == pytest.approx([0.5, 0.98, 1050, 250], rel=0.02)
    assert [float(row["amplitude_deg"]) for row in saccades] == pytest.approx([17.1] * 15, abs=0.2)
    _, pot, kite = table(tmp_path / "out", "regions")
    assert [float(pot[name]) for name in ("x_px", "width_px", "visits")] == [900, 300, 8]
    assert float(pot["dwell_s"]) == pytest.approx(3.8, abs=0.1)
    assert (kite["visits"], kite["first_look_s"]) == ("0", "")


def test_people_are_pooled(gazepen, shop, tmp_path):
    other = write_looks(tmp_path / "other.csv", [(250, 750), (1050, 250)], looks=4)
    outputs = "--tables", tmp_path, "--plot", tmp_path / "all.svg"
    code, output, _ = gazepen(*shop, other, "--pool", "--json", *outputs)
    pooled = json.loads(output.splitlines()[-1])
    assert (code, pooled["pooled"]) == (0, 2)
    assert [(row["looked"], row["mean_visits"]) for row in pooled["regions"]] == [
        (1, 4),
        (2, 5),
        (1, 1),
    ]
    assert [row["looked"] for row in table(tmp_path, "pooled")] == ["1", "2", "1"]
    assert {row["file"] for row in table(tmp_path, "regions")} == {str(shop[1]), str(other)}
    assert "2 of 2 looked" in (tmp_path / "all.svg").read_text(encoding="utf-8")


def test_a_plot_lies_over_the_stimulus_and_assumes_no_catalog(gazepen, shop, tmp_path):
    Image.new("RGB", (40, 30), "blue").save(tmp_path / "shown.png")
    words = "--stimulus", tmp_path / "shown.png", "--plot", tmp_path / "out.png"
    code, output, _ = gazepen(*shop[:2], *GEOMETRY, *words)
    assert (code, "choices" in output) == (0, False)
    with Image.open(tmp_path / "out.png") as plot:
        pixels = np.asarray(plot.convert("RGB"))
    assert ((pixels[..., 0] < 110) & (pixels[..., 2] > 250)).mean() > 0.1


def test_a_plot_shows_the_text_of_an_svg_stimulus(gazepen, shop, tmp_path):
    (tmp_path / "shown.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30">'
        '<text y="26" font-size="30" fill="blue">HH</text></svg>'
    )
    words = "--stimulus", tmp_path / "shown.svg", "--plot", tmp_path / "out.png"
    assert gazepen(*shop[:2], *GEOMETRY, *words)[0] == 0
    with Image.open(tmp_path / "out.png") as plot:
        pixels = np.asarray(plot.convert("RGB"))
    assert ((pixels[..., 0] < 110) & (pixels[..., 2] > 250)).mean() > 0.01


def test_a_recording_is_read_against_what_it_showed(gazepen, tmp_path):
    header = {
        "gazepen": 1,
        "objects": [{"id": "a", "kind": "picture", "rect": [700, 400, 400, 300]}],
    }
    looks = [{"t": 5 + n / 60, "gaze": [800 if n // 60 != 1 else 200, 500]} for n in range(180)]
    pan = {"t": 6.5, "do": "pan", "dx": 5000, "dy": 0}
    path = tmp_path / "session.jsonl"
    path.write_text("\n".join(map(json.dumps, [header, *looks[:90], pan, *looks[90:]])))
    assert gazepen("interpret", path, "--tables", tmp_path)[::2] == (0, "")
    fixations = table(tmp_path, "fixations")
    assert [(round(float(row["start_s"])), row["region"]) for row in fixations] == [
        (0, "a"),
        (1, ""),
        (2, ""),
    ]


def test_no_output_replaces_an_input_or_another_table(gazepen, shop, tmp_path):
    picture, theirs = tmp_path / "shown.png", tmp_path / "regions.csv"
    Image.new("RGB", (4, 3)).save(picture)
    theirs.write_text("name,x\n")
    before = picture.read_bytes(), theirs.read_bytes()
    assert gazepen(*shop, "--stimulus", picture, "--plot", picture)[:2] == (1, "")
    assert gazepen(*shop, "--tables", tmp_path)[:2] == (1, "")
    shop[3].write_text("name,image\nMug,shown.png\n")
    assert gazepen(*shop, "--plot", picture)[:2] == (1, "")
    assert (picture.read_bytes(), theirs.read_bytes()) == before


def test_a_plot_keeps_names_as_text(gazepen, shop, tmp_path):
    assert gazepen(*shop, "--plot", tmp_path / "out.svg")[::2] == (0, "")
    svg = (tmp_path / "out.svg").read_text(encoding="utf-8")
    assert "$5 &lt;b&gt;or&lt;/b&gt; $6" in svg


def test_each_file_gets_its_plot_even_with_no_eyes(gazepen, shop, tmp_path):
    blind = tmp_path / "blind.csv"
    blind.write_text("t,x,y\n0,,\n")
    assert gazepen(*shop, blind, "--plot", tmp_path / "out.png")[::2] == (0, "")
    with Image.open(tmp_path / "out-1.png") as seen, Image.open(tmp_path / "out-2.png") as unseen:
        assert len(seen.getcolors(2**20)) > len(unseen.getcolors(2**20))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--columns", "t,gx,gy"), "gaze.csv, line 1: found the headings 't', 'x', 'y'"),
        (("--where", "who=me"), "no column is called 'who'"),
        (("--where", "x>5", "--where", "x<5"), "no gaze samples where x>5 and x<5"),
        (("--plot", "out.doc"), "must end in one of"),
        (("--distance-mm", "0.65"), "millimetres"),
        (("--distance-mm", "nan"), "millimetres"),
    ],
)
def test_bad_input_gets_one_message(gazepen, shop, words, message):
    code, output, errors = gazepen(*shop, *words)
    assert (code, output, errors.count("\n")) == (1, "", 1)
    assert message in errors
