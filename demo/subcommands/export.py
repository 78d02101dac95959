"""Writes all that is on a document's canvas as SVG, PNG or PDF, by the name's ending."""

import argparse
import logging
from pathlib import Path

from ...engine.document.document import Change, Document
from ...engine.document.objects import Pdf
from ...engine.document.pages import PAGE_SIZES_PT
from ...engine.document.store import read_document
from ...engine.errors import InputError
from ...engine.files.importers import pdf
from ..export import export, pdfs_in
from ..ui.theme import THEMES

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a document, or a PDF with notes")
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--theme", choices=THEMES, default="light", help="of the paper and ink")
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--pages",
        type=str.lower,
        choices=[*PAGE_SIZES_PT, "one"],
        help="of a PDF, where 'one' fits the whole canvas "
        "(default: those of the PDF that is being read, the document's paper, or a4)",
    )
    what.add_argument("--object", metavar="ID", help="write this PDF's own pages, with your notes")
    what.add_argument(
        "--shortlist", action="store_true", help="write the catalog's shortlist, as PDF or CSV"
    )
    parser.add_argument(
        "--force", action="store_true", help="replace a picture or PDF that gazepen did not write"
    )
    parser.add_argument(
        "--drop-signature", action="store_true", help="write a signed PDF without its signature"
    )


def run(arguments: argparse.Namespace) -> None:
    is_pdf = arguments.file.suffix.lower() == pdf.SUFFIX
    document = _notes_on(arguments.file) if is_pdf else read_document(arguments.file).document
    if arguments.shortlist:
        # Imported late: only a shortlist needs these.
        from ...engine.catalog.importer import read_catalog
        from ..export.shortlist import export_shortlist
        from ..models import shipped_catalog
        from ..storage.recent import find_catalog

        stored, options = document.catalog_file.path, document.catalog_file.options
        path = find_catalog(Path(stored)) if stored else None
        if path and not path.exists():
            raise InputError("the document's catalog has moved; open the document to find it", path)
        catalog = read_catalog(path, options) if path else shipped_catalog()
        export_shortlist(document, catalog, arguments.out, [arguments.file], force=arguments.force)
        return
    export(
        document,
        arguments.out,
        THEMES[arguments.theme],
        pages=arguments.pages,
        object_id=arguments.object,
        inputs=[arguments.file],
        force=arguments.force,
        drop_signature=arguments.drop_signature,
    )
    by_default = document.open_pdf and arguments.out.suffix.lower() == pdf.SUFFIX
    if arguments.object is None and (arguments.pages or not by_default):
        _report_marks_out_of_view(document.on_board(), arguments.out)


def _report_marks_out_of_view(document: Document, out: Path) -> None:
    """Warns of each PDF that has work on pages which an export of the canvas does not show."""
    shown = {item.id for item in document.shown}
    for item in pdfs_in(document):
        top, bottom = item.scroll, item.scroll + item.size[1]
        boxes = (ink.bounds for ink in document.ink_of(item.id))
        count = sum(box.bottom < top or box.y > bottom for box in boxes)
        if count := count + sum(guest.id not in shown for guest in document.guests_of(item.id)):
            log.warning(
                "%s: marks left out, since they are scrolled out of view: %d; "
                "export as PDF with --object %s for all its pages",
                *(out, count, item.id),
            )


def _notes_on(path: Path) -> Document:
    """The document that `gazepen FILE.pdf` would resume, with that PDF open for reading."""
    from ..storage.resuming import notes_on

    data = pdf.read_pdf(path)
    if (notes := notes_on(data, path.stem)) is None:
        raise InputError("this PDF has no notes yet; open it and write on it first", path)
    document, view, _ = read_document(notes)
    document = document.on_board()
    item = next(each for each in document.stacked if isinstance(each, Pdf) and each.pdf == data)
    document.apply([Change(item, item.opened(item.rect.y, view))])
    return document
