import os
import subprocess
import sys

import pikepdf
import pytest

from gazepen.demo import Driver
from gazepen.demo.storage.recent import remember
from support.media import pdf_file, pdf_pages, photograph, svg
from support.pages import on_board


@pytest.fixture
def document(tmp_path):
    Driver().do("add", kind="pdf", content=pdf_file()).save(tmp_path / "a.gazepen")
    return tmp_path / "a.gazepen"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["a.doc"], ".pdf, .png, .svg"),
        (["a.png", "--pages", "a4"], "must end in .pdf"),
        (["a.pdf", "--object", "b"], "no PDF called 'b'; its PDFs are pdf-1"),
        (["a.gazepen"], "one of the inputs"),
        (["notes.pdf"], "would replace"),
    ],
)
def test_a_wrong_request_is_refused_and_changes_nothing(gazepen, document, words, cause):
    folder = document.parent
    (folder / "notes.pdf").write_text("These are no PDF.")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    code, _, errors = gazepen("export", document, folder / words[0], *words[1:])
    assert (code, cause in errors) == (1, True), errors
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_the_pages_and_theme_can_be_chosen(gazepen, document):
    out = document.with_suffix(".PDF")
    assert gazepen("export", document, out, "--pages", "Letter", "--theme", "dark") == (0, "", "")
    image, _ = pdf_pages(out)[0]
    assert image.size == (612, 792)
    assert max(image.getpixel((2, 2))) < 40


@pytest.mark.parametrize(
    ("name", "own"),
    [("a.pdf", pdf_file(1)), ("a.png", photograph("PNG")), ("a.svg", svg(""))],
    ids=["pdf", "png", "svg"],
)
def test_only_an_export_is_replaced_unasked(gazepen, document, name, own):
    out = document.with_name(name)
    out.write_bytes(own)
    code, _, errors = gazepen("export", document, out)
    assert (code, "--force" in errors, out.read_bytes()) == (1, True, own)
    assert gazepen("export", document, out, "--force") == (0, "", "")
    assert out.read_bytes() != own
    assert gazepen("export", document, out) == (0, "", "")


def test_an_export_that_was_edited_elsewhere_is_the_users_own(gazepen, document):
    out = document.with_suffix(".pdf")
    gazepen("export", document, out)
    exported = out.read_bytes()
    with pikepdf.open(out) as pdf:
        assert pdf.check_pdf_syntax() == []
    update = exported[exported.rindex(b"startxref") :]
    for edited in (
        exported + b"9 0 obj (A remark) endobj\n" + update,
        exported.replace(b"595", b"596"),
    ):
        out.write_bytes(edited)
        assert gazepen("export", document, out)[0] == 1


def test_an_export_that_the_document_shows_is_not_replaced(gazepen, document):
    out, board = document.with_suffix(".png"), document.with_name("board.gazepen")
    gazepen("export", document, out)
    Driver().do("add", kind="picture", file=str(out)).save(board)
    code, _, errors = gazepen("export", board, out)
    assert (code, "shows this picture" in errors) == (1, True)


@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_a_replay_replaces_only_its_own_pictures(gazepen, tmp_path, suffix):
    script, out = tmp_path / "a.jsonl", tmp_path / f"a{suffix}"
    script.write_text('{"gazepen": 2, "window": [640, 480]}\n', encoding="utf-8")
    out.write_bytes(photograph(suffix[1:]))
    runs = [
        gazepen("replay", script, f"--{suffix[1:]}", out, *more) for more in ([], ["--force"], [])
    ]
    assert [code for code, _, _ in runs] == [1, 0, 0]


def test_what_a_killed_export_left_is_removed_by_the_next(gazepen, document):
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as ended:
        pass
    names = (
        f".b.{ended.pid}.partial.png",
        f".b.{os.getpid()}.partial.png",
        f".b.{ended.pid}.partial.mp4",
    )
    for name in names:
        document.with_name(name).touch()
    gazepen("export", document, document.with_suffix(".svg"))
    assert [document.with_name(name).exists() for name in names] == [False, True, True]


def test_a_pdf_that_was_written_on_is_exported_by_its_own_name(gazepen, tmp_path):
    paper, out, notes = (tmp_path / name for name in ("paper.pdf", "out.pdf", "notes.gazepen"))
    paper.write_bytes(pdf_file())
    assert "no notes yet" in gazepen("export", paper, out)[2]
    Driver.opening(paper).do("add", kind="note", text="Remark", at=(150, 900)).save(notes)
    remember(notes)
    assert gazepen("export", paper, out) == (0, "", "")
    assert [text.split()[-1] for _, text in pdf_pages(out)] == ["Remark", "2", "3"]
    assert "one of the inputs" in gazepen("export", paper, paper, "--force")[2]


def test_marks_that_are_scrolled_out_of_view_are_not_dropped_in_silence(gazepen, tmp_path):
    notes, out = tmp_path / "notes.gazepen", tmp_path / "out.pdf"
    driver = on_board().stroke((200, 200), (300, 220), force="ink").save(notes)
    assert gazepen("export", notes, out) == (0, "", "")
    driver.do("add", kind="note", at=(400, 300)).do("go", page=3).save(notes)
    assert "out of view: 2; export as PDF with --object p" in gazepen("export", notes, out)[2]
    assert gazepen("export", notes, out, "--object", "p") == (0, "", "")
