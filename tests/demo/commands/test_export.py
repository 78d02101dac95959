import pytest

from gazepen.demo import Driver
from support.media import pdf_file, pdf_pages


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
