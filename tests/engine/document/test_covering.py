"""What is covered does not leave with a copy."""

import io

import pikepdf
import pytest
from pikepdf import Dictionary, Name
from PIL import Image

from gazepen.demo import Driver
from gazepen.engine.numeric.geometry import Rect
from support.ink import draw, zigzag
from support.media import encoded
from support.pages import in_view, reading
from support.prose import printed, word


def board(colour="grey", rect=(90, 90, 300, 200)):
    picture = encoded(Image.new("RGBA", rect[2:], colour), "PNG")
    return Driver(
        objects=[
            {
                "id": "secret",
                "kind": "note",
                "rect": (100, 100, 260, 160),
                "text": "My PIN is 1234",
            },
            {"id": "public", "kind": "note", "rect": (600, 100, 260, 160), "text": "Hello"},
            {"id": "cover", "kind": "picture", "rect": rect, "picture": picture},
        ]
    ).key("ctrl+a")


def copied_text(driver):
    return driver.do("edit", verb="copy-text").result["copied_text"]


@pytest.mark.parametrize(
    ("cover", "text_shows", "note_shows"),
    [
        ({}, False, False),
        ({"rect": (190, 90, 300, 200)}, False, True),
        ({"rect": (90, 200, 300, 200)}, True, True),
        ({"colour": (0, 0, 0, 80)}, True, True),
    ],
    ids=["whole", "half of the text", "below the text", "translucent"],
)
def test_a_note_under_a_picture_is_not_copied(cover, text_shows, note_shows):
    assert copied_text(board(**cover)) == "My PIN is 1234\n\n" * text_shows + "Hello"
    clip = board(**cover).key("ctrl+c").workspace.clipboard
    assert [item.id for item in clip.objects] == [*["secret"] * note_shows, "public", "cover"]


def test_a_cut_loses_nothing_that_is_covered():
    assert len(board().key("ctrl+x").key("ctrl+v").result["objects"]) == 3


@pytest.mark.parametrize(("width_mm", "text"), [(0.5, "Hello"), (6, None)])
def test_a_marker_hides_the_text_of_a_note_and_a_pen_does_not(width_mm, text):
    driver = board().key("escape").do("use", width_mm=width_mm)
    driver.stroke((610, 130), (700, 130), force="ink").do("select", objects=["public"])
    assert copied_text(driver) == text


@pytest.mark.parametrize("cover", ["note", "marker", "scribble", "line"])
def test_covered_words_of_a_pdf_are_not_copied(cover):
    driver = reading(data=printed(), mode="ink").do("use", tool="highlighter")
    driver.stroke(word(driver, "Every").centre, word(driver, "about").centre, manner="steered")
    box = word(driver, "know")
    driver.do("use", tool="pen", width_mm={"marker": 6, "scribble": 1}.get(cover, 0.5))
    if cover == "note":
        at = box.centre[0], box.centre[1] + 10
        driver.do("add", kind="note", at=at).do("arrange", scale=box.width / 260)
        driver.do("arrange", dy=box.centre[1] - driver.rect("selection").centre[1]).key("escape")
    elif cover == "scribble":
        draw(driver, zigzag(*box, passes=round(box.width / 1.5)))
    else:
        draw(driver, [(box.x, box.centre[1]), (box.right, box.centre[1])])
    expected = "Everything we know about" if cover == "line" else "Everything we about"
    assert copied_text(driver.key("ctrl+a")).split("\n")[-1] == expected


@pytest.mark.parametrize("hiding", ["layer", "box"])
def test_words_that_a_pdf_does_not_show_are_not_copied(hiding):
    with pikepdf.new() as file:
        page, layer = file.add_blank_page(), file.make_indirect(Dictionary(Type=Name.OCG))
        file.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
        font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Courier)
        page.Resources = Dictionary(Font=Dictionary(F=font), Properties=Dictionary(L=layer))
        answer = "BT /F 20 Tf 220 700 Td (42) Tj ET"
        hidden = f"/OC /L BDC {answer} EMC" if hiding == "layer" else f"{answer} 218 695 30 22 re f"
        page.Contents = file.make_stream(f"BT /F 20 Tf 99 700 Td (Ask -) Tj ET {hidden}".encode())
        file.save(saved := io.BytesIO())
    driver = reading(data=saved.getvalue()).do("use", tool="lasso")
    driver.stroke(*in_view(driver)[1].part(Rect(0.1, 0.05, 0.5, 0.12)).corners)
    assert copied_text(driver) == "Ask -"
