import pytest

from gazepen.demo import Driver
from gazepen.demo.dialogs import export
from gazepen.demo.dialogs.export import ExportDialog
from gazepen.demo.dialogs.message import MessageDialog
from gazepen.demo.ui.theme import DARK
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.screen import Screen
from support.media import pdf_file, pdf_pages, signed_pdf


@pytest.fixture
def notices():
    return []


@pytest.fixture
def stack(tmp_path, notices):
    document = Driver().do("add", kind="pdf", content=pdf_file(4)).workspace.document
    stack = PaneStack(Screen(1280, 720), DARK, live=True)

    def choose_file(suffix, write):
        write(tmp_path / f"a{suffix}")

    stack.open(ExportDialog(stack, document, choose_file, notices.append))
    return stack


@pytest.mark.parametrize(
    ("choices", "sizes"),
    [([], [(600, 800)] * 4), (["Letter"], [(612, 792)])],
    ids=["own", "letter"],
)
def test_a_pdf_is_written_over_several_frames_and_is_white(
    stack, tmp_path, notices, choices, sizes
):
    for name in [*choices, "PDF"]:
        stack.press(name)
    assert not notices
    while stack.panes:
        stack.draw()
    assert notices == ["Exported as a.pdf"]
    pages = [(image.size, image.getpixel((2, 2))) for image, _ in pdf_pages(tmp_path / "a.pdf")]
    assert pages == [(size, (255, 255, 255)) for size in sizes]


@pytest.mark.parametrize("name", ["SVG", "PNG", "PDF"])
@pytest.mark.parametrize("steps", [1, 3])
def test_cancelling_leaves_no_file(stack, tmp_path, notices, monkeypatch, name, steps):
    clock = iter(range(10**6))
    monkeypatch.setattr(export, "perf_counter", lambda: next(clock) * export.WORK_A_FRAME_S * 0.6)
    stack.press(name)
    for _ in range(steps - 1):
        stack.draw()
    stack.press("Cancel")
    assert (stack.panes, notices, list(tmp_path.iterdir())) == ([], [], [])


def test_the_user_is_asked_before_a_signature_is_dropped(tmp_path):
    driver, out = (
        Driver().do("add", kind="pdf", content=signed_pdf(), at=(960, 540)),
        tmp_path / "a.pdf",
    )
    item = driver.workspace.document.stacked[0]
    driver.do("add", kind="note", at=item.placement.point(item.page_rect(0).scaled(0.35).centre))
    stack = PaneStack(Screen(1280, 720))
    stack.open(ExportDialog(stack, driver.workspace.document, lambda _, write: write(out), print))
    stack.press("PDF")
    assert not out.exists()
    stack.press("Export unsigned")
    assert out.exists()


def test_a_failure_is_shown(stack, tmp_path):
    (tmp_path / "a.png").mkdir()
    stack.press("PNG")
    stack.draw()
    assert [type(pane) for pane in stack.panes] == [MessageDialog]
