"""Opening the same PDF again."""

import shutil
from pathlib import Path

import pytest

from gazepen.demo.storage.drafts import all_drafts, new_draft
from gazepen.engine.document.store import read_document
from gazepen.engine.workspace.events.actions import Go, Zoom
from support.media import pdf_file
from support.pages import on_board
from support.studio import draw, open_studio, save_as


@pytest.fixture
def paper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "paper.pdf").write_bytes(pdf_file(9))
    return path


def visit(path, *acts):
    """Gives the pages in view and the count of ink, as they are left."""
    with open_studio() as studio:
        studio.documents.open(path)
        for act in acts:
            act(studio) if callable(act) else studio.editor.do(act)
        workspace = studio.editor.workspace
        return workspace.pages_in_view(), workspace.document.ink_count


def test_a_pdf_that_was_only_read_keeps_its_place_and_is_copied_nowhere(paper):
    left = visit(paper, Go(7), Zoom(0.8))
    assert (visit(paper), all_drafts()) == (left, [])
    assert left[0][-1].number == 7


def test_notes_and_place_come_back_as_one_document_even_if_the_file_is_renamed(paper):
    data, left = paper.read_bytes(), visit(paper, Go(4), draw, Go(6))
    paper = paper.rename("moved.pdf")
    assert visit(paper) == left
    assert visit(paper, draw, lambda studio: studio.documents.open(paper), draw)[1] == 3
    assert (len(all_drafts()), paper.read_bytes()) == (1, data)


def test_notes_that_were_saved_under_a_name_are_found(paper):
    left = visit(paper, draw, lambda studio: save_as(studio, "review"), Go(3))
    assert (visit(paper), all_drafts()) == (left, [])


def test_another_file_of_that_name_and_a_board_that_shows_the_pdf_are_not_mistaken_for_it(paper):
    on_board(data=paper.read_bytes()).stroke((200, 200), (300, 200), force="ink").save(new_draft())
    assert visit(paper, draw)[1] == 1
    paper.write_bytes(pdf_file(2))
    assert visit(paper)[1] == 0


def test_the_draft_that_version_2_made_of_a_pdf_is_found(paper):
    sample = Path(__file__).parents[2] / "samples" / "document-2-pdf.gazepen"
    paper.write_bytes(
        read_document(Path(shutil.copy(sample, new_draft("paper")))).document.objects["p"].pdf
    )
    assert visit(paper)[1] == 2
