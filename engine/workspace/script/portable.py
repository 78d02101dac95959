"""Makes recordings portable, by embedding pictures and removing the machine's paths."""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path

from msgspec import structs

from ...catalog.importer import read_catalog
from ...catalog.products import Product
from ...document.catalog_path import shareable_path
from ...errors import InputError
from ...files.importers import pictures
from ...files.importers.pictures import raster
from ..events import Do, Event
from ..events.catalog_actions import OpenCatalog
from .header import Header

LONGEST_SIDE_PX = 1024
ALL_PIXELS = 200_000_000
"""The most pixels in all of a catalog's embedded pictures. Beyond it, they are shrunk."""


def portable_header(header: Header) -> Header:
    """The header without its pictures' metadata or any path on this machine."""
    return without_paths(header.cleaned())


def without_paths(header: Header) -> Header:
    """The header with its catalog's pictures embedded, and only the name of that file."""
    return structs.replace(
        header,
        catalog=header.catalog and _carrying_pictures(header.catalog),
        catalog_file=header.catalog_file and Path(header.catalog_file).name,
    )


def portable_event(event: Event) -> Event:
    """The event with any catalog's pictures embedded, and only the name of its file."""
    if type(event) is not Do or not isinstance(action := event.action, OpenCatalog):
        return event
    products = action.products and _carrying_pictures(action.products)
    name = action.file and Path(action.file).name
    return Do(event.t, structs.replace(action, file=name, products=products))


def script_event(event: Event, script: Path) -> Event:
    """Names a catalog relative to `script`, or carries its products if that would name the user."""
    action = event.action if type(event) is Do else None
    if isinstance(action, OpenCatalog) and action.file and action.products is None:
        way = shareable_path(action.file, script)
        if (script.resolve().parent / way).resolve() == Path(action.file).resolve():
            return Do(event.t, structs.replace(action, file=way))
        products = read_catalog(Path(action.file), action.options).products.values()
        event = Do(event.t, structs.replace(action, products=tuple(products)))
    return portable_event(event)


def _carrying_pictures(products: tuple[Product, ...]) -> tuple[Product, ...]:
    """The products with their picture files embedded. Shipped pictures stay as bare names."""
    paths = {each.image for each in products if each.image and Path(each.image).is_absolute()}
    side_px = min(int(math.sqrt(ALL_PIXELS / len(products))), LONGEST_SIDE_PX)
    with ThreadPoolExecutor() as pool:
        carried = dict(zip(paths, pool.map(partial(_reduced, side_px=side_px), paths), strict=True))
    return tuple(
        structs.replace(each, image=None, picture=carried[each.image])
        if each.image in carried
        else each
        for each in products
    )


@lru_cache(maxsize=512)
def _reduced(path: str, side_px: int) -> bytes | None:
    try:
        data = pictures.read_picture(Path(path))
        width, height = pictures.size_of(data)
        if pictures.is_svg(data) or (shrink := side_px / max(width, height)) >= 1:
            return data
        image = raster.decode(data, (math.ceil(width * shrink), math.ceil(height * shrink)))
    except (InputError, OSError):
        return None
    return raster.encoded(image, photograph=True)
