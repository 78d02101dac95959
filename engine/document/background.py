"""What lies behind the canvas."""

from typing import Literal

from msgspec import Struct

Pattern = Literal["blank", "ruled", "squared", "dotted"]
PageSize = Literal["a4", "letter"]

SPACING = {"ruled": 32.0, "squared": 20.0, "dotted": 20.0}
"""Between a pattern's lines, in canvas units: at true size, about 8 mm and 5 mm."""


class Background(Struct, frozen=True, omit_defaults=True):
    """The canvas's paper: its pattern, and the pages into which a PDF export breaks it."""

    pattern: Pattern = "blank"
    pages: PageSize | None = None
