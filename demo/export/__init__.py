"""The canvas as SVG, PNG or PDF, painted by the same code as the screen."""

from pathlib import Path

from ...engine.document.document import Document
from ...engine.errors import InputError
from ...engine.files.output import replacing
from ...engine.numeric.geometry import Rect
from ..ui import ink_kernels
from ..ui.deferred import WORTH_COMPILING
from ..ui.theme import LIGHT, Theme
from . import vectors
from .pdf import write_pdf
from .png import write_png
from .svg import write_svg

EXPORTERS = {".svg": write_svg, ".pdf": write_pdf, ".png": write_png}
MARGIN = 32
EMPTY_PAGE = Rect(0, 0, 800, 600)


def export(document: Document, path: Path, theme: Theme = LIGHT) -> None:
    write = EXPORTERS.get(path.suffix.lower())
    if write is None:
        raise InputError(f"the name must end in one of {', '.join(EXPORTERS)}", path)
    if document.ink_count >= WORTH_COMPILING:
        ink_kernels.warm_up()
        vectors.warm_up()
    extent = document.extent()
    with replacing(path) as partial:
        write(document, extent.grown(MARGIN) if extent else EMPTY_PAGE, theme, partial)
