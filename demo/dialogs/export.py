"""Choosing what to export, and waiting while it is written."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from time import perf_counter

from ...engine.document.document import Document
from ...engine.document.ink import CANVAS
from ...engine.document.objects import Pdf
from ...engine.document.pages import page_areas
from ...engine.document.sheets import sheets_of
from ...engine.errors import InputError, explained
from ...engine.numeric.geometry import Rect
from ..export import exporting, pdfs_in
from ..export.layout import Pages
from ..export.steps import SignatureError
from ..ui.dialog import dialog
from ..ui.theme import BODY, LIGHT, STRONG
from ..ui.widgets import Ui
from ..window.stack import PaneStack
from .base import Dialog
from .message import MessageDialog

ChooseFile = Callable[[str, Callable[[Path], object]], object]
"""A function that asks where to save a file with a suffix, and calls back with the path."""

WORK_A_FRAME_S = 0.011

_OWN_PAGES = "Its own pages"
_PAGES: dict[str, Pages] = {"A4": "a4", "Letter": "letter", "One page": "one"}
_GAP_PT = 10
_ABOUT_PT = 56


class ExportDialog(Dialog):
    """Offers the formats for a document, which may be the canvas or a selection from it."""

    def __init__(
        self,
        stack: PaneStack,
        document: Document,
        choose_file: ChooseFile,
        notify: Callable[[str], object],
        title: str = "Export",
    ) -> None:
        self._stack, self._document, self._title = stack, document, title
        self._choose_file, self._notify = choose_file, notify
        self._pdf = document.open_pdf or next(reversed(pdfs_in(document)), None)
        self._choices = [*([_OWN_PAGES] if self._pdf else []), *_PAGES]
        paper = "Letter" if document.background.pages == "letter" else "A4"
        self._choose(_OWN_PAGES if self._pdf else paper)

    def key(self, key: str) -> None:
        if key in ("return", "enter"):
            self._format(".pdf")()

    def draw(self, ui: Ui, now: float) -> None:
        formats = [(name, self._format(f".{name.lower()}")) for name in ("SVG", "PNG", "PDF")]
        body_pt = 30 + ui.button_pt + _GAP_PT + _ABOUT_PT
        buttons = [("Cancel", self.finish), *formats]
        body = dialog(ui, self._title, "", buttons, width_pt=560, body_pt=body_pt)
        top = ui.paragraph("Pages of a PDF", body, STRONG) + _GAP_PT * ui.pt
        gap = _GAP_PT * ui.pt
        step = (body.width + gap) / len(self._choices)
        for place, name in enumerate(self._choices):
            rect = Rect(body.x + place * step, top, step - gap, ui.button_pt * ui.pt)
            ui.icon_button(
                rect, name, partial(self._choose, name), None, active=name == self._choice
            )
            ui.label(name, rect, STRONG if name == self._choice else BODY, align="centre")
        about = Rect(body.x, top + ui.button_pt * ui.pt + gap, body.width, _ABOUT_PT * ui.pt)
        ui.paragraph(self._about, about, colour=ui.theme.muted)

    def _choose(self, choice: str) -> None:
        self._choice, size, board = choice, _PAGES.get(choice), self._document.on_board()
        if self._pdf and size is None:
            self._about = _about_own_pages(self._document, self._pdf)
            return
        if size is None or size == "one":
            self._about = "One white page that is as large as it needs to be."
        else:
            on_paper = size == board.background.pages
            count = len(sheets_of(board, None) if on_paper else page_areas(board, size))
            how = "as they are on the canvas" if on_paper else "broken between lines of writing"
            self._about = f"{count} white pages, {how}." if count > 1 else "One white page."
        if self._pdf:
            self._about += " Like SVG and PNG, this holds only the part of a PDF that is in view."

    def _format(self, suffix: str) -> Callable[[], None]:
        return self.then(partial(self._choose_file, suffix, self._write))

    def _write(self, path: Path, *, drop_signature: bool = False) -> None:
        if path.suffix.lower() != ".pdf":
            work = exporting(self._document, path, self._stack.theme, None, None)
        else:
            own = self._pdf.id if self._pdf and self._choice == _OWN_PAGES else None
            size = _PAGES.get(self._choice)
            work = exporting(self._document, path, LIGHT, size, own, drop_signature=drop_signature)
        done = partial(self._notify, f"Exported as {path.name}")
        unsigned = partial(self._write, path, drop_signature=True)
        progress = ExportProgress(self._stack, work, done, unsigned)
        self._stack.open(progress)
        if not self._stack.live:
            progress.work_for(float("inf"))


def _about_own_pages(document: Document, pdf: Pdf) -> str:
    about = "Every page of the PDF, with all that you put on or beside it."
    if len(pdfs_in(document)) > 1 and not pdf.board:
        return f"{about} This is the top one; for another, export it as a selection."
    others = len(document.objects) > 1 + len(document.guests_of(pdf.id))
    if others or document.layers.get(CANVAS):
        return f"{about} The rest of the canvas is left out."
    return about


class ExportProgress(Dialog):
    """Does a little of an export in each frame. Closing it cancels that, and leaves no file."""

    def __init__(
        self,
        stack: PaneStack,
        work: Generator[float, None, None],
        on_done: Callable[[], object],
        unsigned: Callable[[], object] | None = None,
    ) -> None:
        """Takes the export's `work`. `unsigned` retries without a signature if the user agrees."""
        self._unsigned = unsigned
        self._stack, self._work, self._on_done = stack, work, on_done
        self._share = 0.0

    def draw(self, ui: Ui, now: float) -> None:
        body = dialog(ui, "Exporting…", "", [("Cancel", self.finish)], body_pt=24)
        ui.bar(body._replace(height=8 * ui.pt), self._share)
        ui.animate()
        self.work_for(WORK_A_FRAME_S)

    def work_for(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        try:
            while not self.done and perf_counter() < deadline:
                self._share = next(self._work)
        except StopIteration:
            self.then(self._on_done)()
        except SignatureError as error:
            self.finish()
            words = f"The signature cannot be kept, since {error.reason}."
            choices = [("Export unsigned", self._unsigned)] if self._unsigned else []
            self._stack.open(MessageDialog("This PDF is signed", words, choices))
        except (InputError, OSError) as error:
            self.finish()
            self._stack.open(MessageDialog("Not exported", str(explained(error))))

    def close(self) -> None:
        self._work.close()
