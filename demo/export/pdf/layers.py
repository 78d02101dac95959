"""Removes the layers (optional content) that are switched off from a PDF's pages."""

from typing import Any

import pikepdf
from pikepdf import Dictionary, Name, Operator

from .contents import resources_of
from .originals import dictionaries_in, drop

_PATH_PAINTERS = {"S", "s", "f", "F", "f*", "B", "B*", "b", "b*"}
_PATH_BUILDERS = {"m", "l", "c", "v", "y", "h", "re"}
_OTHER_PAINTERS = {"Tj", "TJ", "'", '"', "Do", "sh", "INLINE IMAGE"}


class HiddenLayers:
    """The layers of one file that a reader does not show when it opens it."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._off = _switched_off(pdf)
        self._done: set[tuple[int, int]] = set()

    def __bool__(self) -> bool:
        return bool(self._off)

    def remove_from(self, page: pikepdf.Page) -> None:
        """Takes what lies on these layers out of a page, its forms and its annotations."""
        if not self._off:
            return
        if "/Contents" in page.obj and (content := self._shown(page.obj, page.obj)) is not None:
            page.obj.Contents = self._pdf.make_stream(content)
        annotations = dictionaries_in(page.obj.get("/Annots"))
        if hidden := [each for each in annotations if self._hides(each.get("/OC"))]:
            page.obj.Annots = [each for each in annotations if not self._hides(each.get("/OC"))]
            for annotation in hidden:  # A form's list of fields may still refer to it.
                drop(annotation, "/AP", "/Contents", "/RC", "/V")

    def _shown(self, owner: pikepdf.Object, resourceful: pikepdf.Object) -> bytes | None:
        """A page's or form's content without what is hidden, or None if nothing is."""
        properties, drawn = (
            resources_of(resourceful, kind) for kind in ("/Properties", "/XObject")
        )
        instructions = pikepdf.parse_content_stream(owner)
        kept, hiding, path = list[Any](), list[bool](), list[Any]()
        changed = False
        for instruction in instructions:
            operator, operands = str(instruction.operator), list(instruction.operands)
            named = operands[-1] if operands and isinstance(operands[-1], Name) else Name.Unnamed
            if operator in ("BMC", "BDC"):
                hiding.append(operands[:1] == [Name.OC] and self._hides(properties.get(named)))
            if any(hiding):
                kept += _unpainted(instruction, path)
                changed = True
            elif operator != "Do" or self._shows(drawn.get(named), resourceful):
                kept.append(instruction)
            else:
                changed = True
            if operator == "EMC":
                del hiding[-1:]
        return pikepdf.unparse_content_stream(kept) if changed else None

    def _shows(self, drawn: object, resourceful: pikepdf.Object) -> bool:
        """Whether a picture or form is on no hidden layer. A form loses its own hidden parts."""
        if not isinstance(drawn, pikepdf.Stream):
            return True
        if self._hides(drawn.get("/OC")):
            return False
        if drawn.get("/Subtype") == Name.Form and drawn.objgen not in self._done:
            self._done.add(drawn.objgen)
            content = self._shown(drawn, drawn if "/Resources" in drawn else resourceful)
            if content is not None:
                drawn.write(content)
        return True

    def _hides(self, layer: object) -> bool:
        """Whether a layer, a rule about several, or an expression of such a rule, is off."""
        if isinstance(layer, pikepdf.Array) and len(layer) > 1:
            operator, *terms = iter(layer)
            off = [self._hides(term) for term in terms]
            return (
                not off[0] if operator == Name.Not else (all if operator == Name.Or else any)(off)
            )
        if not isinstance(layer, Dictionary):
            return False
        if layer.get("/Type") != Name.OCMD:
            return layer.objgen in self._off
        if "/VE" in layer:
            return self._hides(layer.VE)
        off = [each.objgen in self._off for each in dictionaries_in(layer.get("/OCGs"))]
        policies = {"/AllOn": any(off), "/AnyOff": not any(off), "/AllOff": not all(off)}
        return bool(off) and policies.get(str(layer.get("/P")), all(off))


def _unpainted(instruction: Any, path: list[Any]) -> list[Any]:
    """The instructions that keep a hidden instruction's change of state without painting.

    A path waits in `path`, and is kept only if it turns out to clip.
    """
    operator = str(instruction.operator)
    if operator in _PATH_BUILDERS or operator in ("W", "W*"):
        path.append(instruction)
        return []
    if operator in _PATH_PAINTERS or operator == "n":
        clips = bool(path) and str(path[-1].operator) in ("W", "W*")
        kept: list[Any] = [*path, ([], Operator("n"))] if clips else []
        path.clear()
        return kept
    if operator == "BDC":  # Marked content's properties may repeat the hidden text.
        return [([Name.Artifact], Operator("BMC"))]
    if operator in ("'", '"'):
        return [([], Operator("T*"))]
    return [] if operator in _OTHER_PAINTERS else [instruction]


def _switched_off(pdf: pikepdf.Pdf) -> set[tuple[int, int]]:
    off = set()
    for properties in dictionaries_in(pdf.Root.get("/OCProperties")):
        layers = dictionaries_in(properties.get("/OCGs"))
        for default in dictionaries_in(properties.get("/D")):
            if default.get("/BaseState") == Name.OFF:
                off = {layer.objgen for layer in layers}
            off -= {layer.objgen for layer in dictionaries_in(default.get("/ON"))}
            off |= {layer.objgen for layer in dictionaries_in(default.get("/OFF"))}
        for layer in layers:
            views = (
                each
                for usage in dictionaries_in(layer.get("/Usage"))
                for each in dictionaries_in(usage.get("/View"))
            )
            if any(view.get("/ViewState") == Name.OFF for view in views):
                off.add(layer.objgen)
    return off
