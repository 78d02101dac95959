"""The canvas as SVG, PNG or PDF, painted by the same code as the screen."""

from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from ...engine.document.document import Document
from ...engine.document.objects.pdf import Pdf
from ...engine.errors import InputError
from ...engine.files.exports import check_export, write_export
from ...engine.files.output import check_output
from ..background import thread_pool
from ..ui.theme import LIGHT, Theme
from .layout import Pages
from .steps import FileWork, with_progress

SUFFIXES = (".pdf", ".png", ".svg")

_STEPS_AN_OBJECT = 4
_STEPS_TO_SAVE = 100


def export(
    document: Document,
    path: Path,
    theme: Theme = LIGHT,
    *,
    pages: Pages | None = None,
    object_id: str | None = None,
    inputs: Iterable[Path | None] = (),
    force: bool = False,
    drop_signature: bool = False,
) -> None:
    """Writes the canvas in the format that the name's ending gives.

    A PDF has these `pages`, or is the own pages of the PDF object `object_id`. With neither, it is
    those of the PDF that is being read, or else the document's paper, or A4. None of `inputs` is
    ever replaced, and without `force` only a file that gazepen exported is. A signature that cannot
    be kept raises `SignatureError`, unless `drop_signature` is set.
    """
    check_export(path, [*inputs, *(item.content for item in document.stacked)], force=force)
    for _ in exporting(document, path, theme, pages, object_id, drop_signature=drop_signature):
        pass


def exporting(
    document: Document,
    path: Path,
    theme: Theme,
    pages: Pages | None,
    object_id: str | None,
    *,
    drop_signature: bool = False,
) -> Generator[float, None, None]:
    """Runs a forced `export` in short steps, and yields the approximate fraction done.

    Closing it cancels it.
    """
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"the name must end in one of {', '.join(SUFFIXES)}", path)
    if suffix != ".pdf" and (pages or object_id is not None):
        raise InputError("only a PDF has pages, so the name must end in .pdf", path)
    item = document.open_pdf if suffix == ".pdf" and not pages else None
    item = item if object_id is None else _pdf_named(object_id, document)
    check_output(path)
    steps = document.ink_count + _STEPS_AN_OBJECT * len(document.objects) + _STEPS_TO_SAVE
    with thread_pool() as pool:
        if item:
            from .pdf.own_pages import own_pages_file

            steps += item.page_count
            work = own_pages_file(document, item, pool, drop_signature=drop_signature)
        else:
            work = _canvas_file(document.on_board(), suffix, theme, pages, pool)
        data = yield from with_progress(work, (min(step / steps, 0.99) for step in count()))
    write_export(path, data)


def _canvas_file(
    document: Document, suffix: str, theme: Theme, pages: Pages | None, pool: ThreadPoolExecutor
) -> FileWork:
    """The steps that make a file in one format. Only that format's libraries are imported."""
    if suffix == ".png":
        from .png import png_file

        return png_file(document, theme, pool)
    if suffix == ".svg":
        from .svg import svg_file

        return svg_file(document, theme, pool)
    from .pdf.canvas import canvas_file

    return canvas_file(document, theme, pool, pages or document.background.pages or "a4")


def pdfs_in(document: Document) -> list[Pdf]:
    return [item for item in document.stacked if isinstance(item, Pdf)]


def _pdf_named(id: str, document: Document) -> Pdf:
    pdfs = {item.id: item for item in pdfs_in(document)}
    if id not in pdfs:
        others = f"its PDFs are {', '.join(pdfs)}" if pdfs else "it has no PDF at all"
        raise InputError(f"the document has no PDF called {id!r}; {others}")
    return pdfs[id]
