"""The kinds of object that a canvas can hold."""

from typing import get_args

from .base import CanvasObject
from .list_box import ListBox
from .note import Note
from .pdf import Pdf
from .picture import Picture
from .sketch import Sketch
from .text_box import TextBox

AnyObject = TextBox | Picture | Note | ListBox | Sketch | Pdf
KINDS: dict[str, type[CanvasObject]] = {
    str(kind.__struct_config__.tag): kind for kind in get_args(AnyObject)
}
KIND_OF_SUFFIX = {suffix: name for name, kind in KINDS.items() for suffix in kind.suffixes}
