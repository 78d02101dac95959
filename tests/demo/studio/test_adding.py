from itertools import combinations

import pytest
from PIL import Image

from support.canvas import png
from support.studio import controls, draw, drop, press, settle


def test_several_pictures_are_chosen_and_laid_out_and_their_folder_remembered(studio, tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for name in "abcd":
        Image.new("RGB", (900, 600)).save(folder / f"{name}.png")
    press(studio, "Add", "Add a picture", "photos", "a.png", "b.png", "c.png", "d.png", "b.png")
    press(studio, "Add 3")
    settle(studio)
    rects = [item.rect for item in studio.editor.workspace.document.stacked]
    assert len(rects) == 3
    assert not any(a.overlaps(b) for a, b in combinations(rects, 2))
    press(studio, "Add", "Add a picture")
    assert "a.png" in controls(studio)


def test_of_files_dropped_together_the_good_are_added_and_the_bad_reported(studio, tmp_path):
    (tmp_path / "red.png").write_bytes(png())
    Image.new("RGB", (200, 300)).save(tmp_path / "page.PDF")
    drop(studio, tmp_path / "red.png", tmp_path / "gone.png", tmp_path / "page.PDF", tmp_path)
    press(studio, "Close")
    assert [item.kind for item in studio.editor.workspace.document.stacked] == ["picture", "pdf"]


@pytest.mark.parametrize("name", ["bad.png", "bad.pdf", "bad.gazepen", "bad.docx"])
def test_a_bad_file_gets_a_message_and_the_work_stays(studio, tmp_path, name):
    draw(studio)
    (tmp_path / name).write_text("nonsense")
    drop(studio, tmp_path / name)
    press(studio, "Close")
    document = studio.editor.workspace.document
    assert (document.ink_count, document.objects) == (1, {})
