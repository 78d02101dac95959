"""Rendering SVG in gazepen's fonts, in a process of its own once there is a live window.

The renderer holds Python's interpreter lock while it works, so on a mere thread it would stop the
window.
"""

import threading

from PIL import Image

from ...engine.errors import InputError
from ...engine.files.importers.pictures import svg
from ...engine.files.importers.pictures.process import ChildProcess
from . import fonts

wanted = threading.Event()
"""Set once there is a live window. Without one, starting the process is not worth its time."""


class NotDrawnError(InputError):
    """The process died or ran out of time, although the picture may be sound."""


def render(data: bytes, box: tuple[int, int]) -> Image.Image:
    return Image.frombytes("RGBA", *(_PROCESS.call if wanted.is_set() else _pixels)(data, box))


def _pixels(data: bytes, box: tuple[int, int]) -> tuple[tuple[int, int], bytes]:
    image = svg.render(data, box, fonts.own_files(), fonts.MAIN_FAMILY)
    return image.size, image.tobytes()


_PROCESS = ChildProcess(_pixels, "the SVG renderer stopped", NotDrawnError)
