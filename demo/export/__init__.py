"""The canvas as SVG, PNG or PDF, painted by the same code as the screen."""

from collections.abc import Generator, Iterable
from itertools import count
from pathlib import Path

from ...engine.document.document import Document
from ...engine.document.objects.pdf import Pdf
from ...engine.errors import InputError
from ...engine.files.exports import check_export, write_export
from ...engine.files.output import check_output
from ..ui.theme import LIGHT, Theme
from .layout import Pages
from .png import png_file
from .steps import reporting
from .svg import svg_file
from .threads import thread_pool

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

    A PDF has these `pages`, or else the document's, or A4. With `object_id` it is that PDF
    object's own pages with their ink. None of `inputs` is ever replaced, and without `force`
    only a file that gazepen exported is.
    """
    check_export(path, [*inputs, *(item.content for item in document.stacked)], force=force)
    for _ in exporting(document, path, theme, pages, object_id):
        pass


def exporting(
    document: Document, path: Path, theme: Theme, pages: Pages | None, object_id: str | None
) -> Generator[float, None, None]:
    """As `export`, in short steps, yielding about what share is done. Closing it cancels it."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"the name must end in one of {', '.join(SUFFIXES)}", path)
    if suffix != ".pdf" and (pages or object_id is not None):
        raise InputError("only a PDF has pages, so the name must end in .pdf", path)
    item = None if object_id is None else _pdf_named(object_id, document)
    check_output(path)
    steps = document.ink_count + _STEPS_AN_OBJECT * len(document.objects) + _STEPS_TO_SAVE
    with thread_pool() as pool:
        if suffix != ".pdf":
            work = (png_file if suffix == ".png" else svg_file)(document, theme, pool)
        else:
            from .pdf import annotated_file, pdf_file  # The others need not wait for its import.

            size = pages or document.background.pages or "a4"
            if item is None:
                work = pdf_file(document, theme, pool, size)
            else:
                work = annotated_file(document, pool, item)
        data = yield from reporting(work, (min(step / steps, 0.99) for step in count()))
    write_export(path, data)


def pdfs_in(document: Document) -> list[Pdf]:
    return [item for item in document.stacked if isinstance(item, Pdf)]


def _pdf_named(id: str, document: Document) -> Pdf:
    pdfs = {item.id: item for item in pdfs_in(document)}
    if id not in pdfs:
        others = f"its PDFs are {', '.join(pdfs)}" if pdfs else "it has no PDF at all"
        raise InputError(f"the document has no PDF called {id!r}; {others}")
    return pdfs[id]
