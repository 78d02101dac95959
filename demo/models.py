"""Workspaces with the models and the catalog that ship."""

from functools import cache
from pathlib import Path

from msgspec import structs

from .. import content
from ..engine.catalog.columns import ImportOptions
from ..engine.catalog.importer import read_catalog
from ..engine.catalog.products import Catalog, Product
from ..engine.files.shipped import load_parts
from ..engine.pen.prediction.stroke import Predictor
from ..engine.workspace.script.header import Header
from ..engine.workspace.workspace import Workspace


@cache
def shipped_catalog() -> Catalog:
    return read_catalog(content.CATALOG, ImportOptions(encoding="utf-8"))


def new_workspace(header: Header, predictor: Predictor | None = None) -> Workspace:
    if header.catalog is not None:
        header = structs.replace(header, catalog=tuple(map(_installed, header.catalog)))
    return Workspace(header, load_parts(), shipped_catalog(), predictor)


def portable(catalog: Catalog) -> tuple[Product, ...]:
    """A catalog's products for a header, with shipped pictures named without their folder."""

    shipped = content.CATALOG.parent, content.CATALOG.parent.resolve()

    def named(product: Product) -> Product:
        if product.image and Path(product.image).parent in shipped:
            return structs.replace(product, image=Path(product.image).name)
        return product

    return tuple(map(named, catalog.products.values()))


def _installed(product: Product) -> Product:
    if product.image is None:
        return product
    return structs.replace(product, image=str(content.CATALOG.parent / product.image))
