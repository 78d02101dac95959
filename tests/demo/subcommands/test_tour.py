import json

from gazepen.engine.eyes.browsing import weighing


def test_the_real_predictor_reads_each_step_as_its_caption_says(gazepen, monkeypatch):
    monkeypatch.setattr(weighing, "PLAIN_VISITS", {})  # No fixed rule may carry the comparison.
    result = json.loads(gazepen("tour", "--json")[1])
    outcomes = [stroke["outcome"] for stroke in result["strokes"]]
    assert outcomes == [
        "draw",
        "draw",
        "drag",
        "maximize",
        "draw",
        "erase",
        "scroll",
        "draw",
        "drag",
    ]
    assert result["ink_rects"][1][3] > 100  # The joining line was level, and has followed.
    assert result["strokes"][-1]["corrected"] == "draw"
    assert result["catalog"]["adaptations"][-1]["kind"] == "compare"
    assert result["simulated"]


def test_with_no_display_gazepen_plays_the_tour_and_says_where_its_pictures_are(gazepen, home):
    code, output, _ = gazepen()
    assert (code, "simulated" in output, "maximize" in output) == (0, True, True)
    assert str(home / "tour") in output
    assert len(list((home / "tour").glob("*.png"))) == 10


def test_a_mistyped_command_does_not_become_a_document(gazepen):
    code, _, errors = gazepen("tuor")
    assert (code, "no such command or file" in errors) == (1, True)
