"""A page's content and resources: closing what is left open, and dropping what is unused."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name

from ..display_list import numbers
from .originals import shown_box

Resources = dict[tuple[str, str], Callable[[], pikepdf.Object]]
"""A page's resources by kind and name, as functions that are called when the file is finished."""

_CLOSED_BY = {"BT": "ET", "BMC": "EMC", "BDC": "EMC", "q": "Q"}
_NAMED_RESOURCES = ("/XObject", "/Pattern", "/Shading", "/Font", "/ExtGState", "/Properties")
_NAME = re.compile(rb"/[^\s\0/\[\]<>(){}%]*")
_ESCAPE = re.compile(rb"#([0-9a-fA-F]{2})")


def content_of(page: pikepdf.Page) -> bytes:
    contents = page.obj.get("/Contents")
    parts = list(iter(contents)) if isinstance(contents, pikepdf.Array) else [contents]
    return b"\n".join(part.read_bytes() for part in parts if isinstance(part, pikepdf.Stream))


def enclosed(page: pikepdf.Page) -> bytes:
    """The page's content, clipped to the page and with its graphics state restored at the end."""
    counter = _Balancer()
    content = page.get_filtered_contents(counter) if "/Contents" in page.obj else b""
    closers = " ".join(closer for closer in ("ET", "EMC", "Q") for _ in range(counter.open[closer]))
    edges = numbers(*shown_box(page))
    return b"q %b re W n\n%b\n%b Q\n" % (edges.encode(), content, closers.encode())


class _Balancer(pikepdf.TokenFilter):
    """Counts what is left open, and drops each operator that closes nothing, as readers do."""

    def __init__(self) -> None:
        super().__init__()
        self.open = Counter[str]()

    def handle_token(self, token: Any = None) -> Any:
        if token.type_ == pikepdf.TokenType.word:
            word = token.raw_value.decode("latin-1")
            if word in _CLOSED_BY:
                self.open[_CLOSED_BY[word]] += 1
            elif word in _CLOSED_BY.values():
                if not self.open[word]:
                    return None
                self.open[word] -= 1
        return token


def resources_of(owner: pikepdf.Object, kind: str) -> pikepdf.Object:
    """The named resources of one kind that a page or form has, which may be none."""
    resources = owner.get("/Resources")
    named = resources.get(kind) if isinstance(resources, Dictionary) else None
    return named if isinstance(named, Dictionary) else Dictionary()


def add_resource(page: pikepdf.Page, kind: str, name: str, resource: pikepdf.Object) -> None:
    if not isinstance(page.obj.get("/Resources"), Dictionary):
        page.obj.Resources = Dictionary()
    if not isinstance(page.obj.Resources.get(kind), Dictionary):
        page.obj.Resources[kind] = Dictionary()
    page.obj.Resources[kind][name] = resource


def keep_used_resources(
    owner: pikepdf.Object, content: bytes, above: Sequence[object] = ()
) -> None:
    """Gives a page or form resources of its own, with only those that its content names.

    Many files share one list between all pages, so a copy of one page would bring all pictures.
    """
    resources = owner.get("/Resources")
    if not isinstance(resources, Dictionary):
        return
    used, waiting = set[bytes](), [content]
    drawn = [
        each for kind in ("/XObject", "/Pattern") for each in resources_of(owner, kind).items()
    ]
    while waiting:
        names = {_unescaped(name) for name in _NAME.findall(waiting.pop())} - used
        used |= names
        for name, form in drawn:
            if _bytes_of(name) in names and _has_content(form) and form.objgen not in above:
                if "/Resources" in form:
                    keep_used_resources(form, form.read_bytes(), [*above, form.objgen])
                else:  # A form with no resources uses its owner's.
                    waiting.append(form.read_bytes())
    kept = dict(resources.items())
    for kind in set(_NAMED_RESOURCES) & set(kept):
        members = resources_of(owner, kind).items()
        kept[kind] = Dictionary({name: each for name, each in members if _bytes_of(name) in used})
    owner.Resources = Dictionary(kept)


def _has_content(resource: object) -> bool:
    return isinstance(resource, pikepdf.Stream) and resource.get("/Subtype") != Name.Image


def _unescaped(name: bytes) -> bytes:
    return _ESCAPE.sub(lambda found: bytes.fromhex(found[1].decode()), name)


def _bytes_of(name: str) -> bytes:
    return name.encode("utf-8", "surrogateescape")
