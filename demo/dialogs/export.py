"""Choosing what to export, and waiting while it is written."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from time import perf_counter

from ...engine.document.document import Document
from ...engine.document.pages import page_areas
from ...engine.errors import InputError, explained
from ...engine.numeric.geometry import Rect
from ..export import exporting, pdfs_in
from ..export.layout import Pages
from ..ui.dialog import dialog
from ..ui.theme import BODY, LIGHT, STRONG
from ..ui.widgets import Ui
from ..window.stack import PaneStack
from .base import Dialog
from .message import MessageDialog

ChooseFile = Callable[[str, Callable[[Path], object]], object]
"""Asks where to write a file with this ending, and passes the answer on."""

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
        self._pdf = next(reversed(pdfs_in(document)), None)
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
        self._choice, size = choice, _PAGES.get(choice)
        if size == "one":
            self._about = "One white page that is as large as it needs to be."
        elif size:
            count = len(page_areas(self._document, size))
            several = f"{count} white pages, broken between lines of writing."
            self._about = several if count > 1 else "One white page."
        else:
            self._about = "All of the PDF that is on the canvas, with your ink on its pages."
            if len(pdfs_in(self._document)) > 1:
                self._about += " This is the top one; for another, export it as a selection."

    def _format(self, suffix: str) -> Callable[[], None]:
        return self.then(partial(self._choose_file, suffix, self._write))

    def _write(self, path: Path) -> None:
        if path.suffix.lower() != ".pdf":
            work = exporting(self._document, path, self._stack.theme, None, None)
        else:
            own = self._pdf.id if self._pdf and self._choice == _OWN_PAGES else None
            work = exporting(self._document, path, LIGHT, _PAGES.get(self._choice), own)
        done = partial(self._notify, f"Exported as {path.name}")
        progress = ExportProgress(self._stack, work, done)
        self._stack.open(progress)
        if not self._stack.live:
            progress.work_for(float("inf"))


class ExportProgress(Dialog):
    """Does a little of an export in each frame. Closing it cancels that, and leaves no file."""

    def __init__(
        self, stack: PaneStack, work: Generator[float, None, None], on_done: Callable[[], object]
    ) -> None:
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
        except (InputError, OSError) as error:
            self.finish()
            self._stack.open(MessageDialog("Not exported", str(explained(error))))

    def close(self) -> None:
        self._work.close()
