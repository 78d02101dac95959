"""The shortlist as a table, or as pages with its pictures and handwritten notes."""

from collections.abc import Generator, Iterable
from pathlib import Path

from ...engine.catalog.products import Catalog, Product
from ...engine.document.document import Document
from ...engine.document.ink import CardOwner
from ...engine.errors import InputError
from ...engine.files.exports import check_export, write_export
from ...engine.files.output import replacing
from ...engine.files.tables import write_table

SUFFIXES = (".pdf", ".csv")
COLUMNS = ("name", "category", "price", "caption", "note", "handwritten_strokes")


def export_shortlist(
    document: Document,
    catalog: Catalog,
    path: Path,
    inputs: Iterable[Path | None] = (),
    *,
    force: bool = False,
) -> None:
    """Writes the shortlist as CSV or PDF, by the name's ending.

    It replaces none of `inputs`, and without `force` no PDF that gazepen did not export.
    """
    for _ in exporting_shortlist(document, catalog, path, inputs, force=force):
        pass


def exporting_shortlist(
    document: Document,
    catalog: Catalog,
    path: Path,
    inputs: Iterable[Path | None] = (),
    *,
    force: bool = True,
) -> Generator[float, None, None]:
    """Runs `export_shortlist` in short steps, and yields the fraction done.

    The window has asked before it calls this, so `force` is the default here.
    """
    suffix, source = path.suffix.lower(), document.catalog_file.path
    if suffix not in SUFFIXES:
        raise InputError(f"the name must end in one of {', '.join(SUFFIXES)}", path)
    products = catalog.among(document.shortlist.names)
    if not products:
        raise InputError("no product of this catalog is on the shortlist", path)
    inputs = [*inputs, Path(source) if source else None]
    check_export(path, inputs, columns=COLUMNS if suffix == ".csv" else (), force=force)
    if suffix == ".csv":
        with replacing(path) as partial:
            _write_csv(document, products, partial)
    else:
        from .shortlist_pdf import shortlist_pdf  # Imported late, since CSV does not need it.

        write_export(path, (yield from shortlist_pdf(document, products)))


def _write_csv(document: Document, products: list[Product], path: Path) -> None:
    notes = dict(document.shortlist.notes)
    names = list(dict.fromkeys(name for product in products for name, _ in product.attributes))

    def row(product: Product) -> list[object]:
        name, values = product.name, dict(product.attributes)
        strokes = sum(len(document.ink_of(CardOwner(name, opened))) for opened in (False, True))
        own = name, product.category, product.price, product.caption, notes.get(name), strokes
        return [*own, *map(values.get, names)]

    headings = (f"{name} (catalog)" if name.casefold() in COLUMNS else name for name in names)
    write_table(path, [*COLUMNS, *headings], map(row, products))
