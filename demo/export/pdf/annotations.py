"""A PDF's annotations and form fields, which readers draw above its pages' content."""

from contextlib import suppress

import pikepdf
from pikepdf import AnnotationFlag, Dictionary, Matrix, Name

from ....engine.numeric.geometry import Rect
from .contents import add_resource
from .originals import SPOILT, dictionaries_in, drop, moved, rect_of, rotation_of

_UNSEEN = AnnotationFlag.hidden | AnnotationFlag.no_view
_SEE_THROUGH = (Name.Link, Name.Highlight, Name.Underline, Name.StrikeOut, Name.Squiggly)
_DEEPEST_FIELD = 50


def showing(page: pikepdf.Page) -> list[pikepdf.Object]:
    """The page's annotations that show without being opened."""
    return [
        each
        for each in dictionaries_in(page.obj.get("/Annots"))
        if not _flags(each) & _UNSEEN and each.get("/Subtype") != Name.Popup
    ]


def place_of(annotation: pikepdf.Object, matrix: Matrix) -> Rect:
    """An annotation's bounding box, transformed by `matrix`."""
    return moved(rect_of(annotation.get("/Rect")), matrix)


def is_see_through(annotation: pikepdf.Object) -> bool:
    return annotation.get("/Subtype") in _SEE_THROUGH


def fields_of(pdf: pikepdf.Pdf) -> list[pikepdf.Object]:
    """Every field of the file's form."""
    forms = dictionaries_in(pdf.Root.get("/AcroForm"))
    waiting = [field for form in forms for field in dictionaries_in(form.get("/Fields"))]
    fields, seen = [], set()
    while waiting:
        field = waiting.pop()
        if not (field.is_indirect and field.objgen in seen):
            seen.add(field.objgen)
            fields.append(field)
            waiting += dictionaries_in(field.get("/Kids"))
    return fields


def needs_appearances(pdf: pikepdf.Pdf) -> bool:
    """Whether the form leaves it to readers to draw what is filled in."""
    forms = dictionaries_in(pdf.Root.get("/AcroForm"))
    return any(form.get("/NeedAppearances") is True for form in forms)


def draw_fields(pdf: pikepdf.Pdf) -> None:
    """Generates missing appearances for form fields, if their text is Latin, as qpdf requires."""
    if needs_appearances(pdf):
        with suppress(*SPOILT):
            values = (field.get("/V") for field in fields_of(pdf))
            "".join(str(each) for each in values if isinstance(each, pikepdf.String)).encode(
                "cp1252"
            )
            pdf.generate_appearance_streams()
            pdf.Root.AcroForm.NeedAppearances = True  # Let capable readers redraw them.


def as_content(pdf: pikepdf.Pdf, page: pikepdf.Page, annotation: pikepdf.Object) -> bytes | None:
    """Operators that draw an annotation on its page, or None if it has no appearance of its own."""
    with suppress(*SPOILT):
        helper = pikepdf.Annotation(annotation)
        look = helper.get_appearance_stream(Name.N)
        if isinstance(look, pikepdf.Stream):
            forms = dictionaries_in(pdf.Root.get("/AcroForm"))
            if "/Resources" not in look and forms and "/DR" in forms[0]:
                look.Resources = forms[0].DR
            look.Subtype, name = Name.Form, f"/GazepenAnnotation{look.objgen[0]}"
            add_resource(page, "/XObject", name, look)
            return helper.get_page_content_for_appearance(Name(name), rotation_of(page))
        if "/AS" in annotation:  # An unticked box need have no appearance.
            return b""
    return None


def stop_drawing(pdf: pikepdf.Pdf, annotation: pikepdf.Object) -> None:
    """Keeps readers from drawing an annotation, but keeps its value or comment text."""
    if annotation.get("/Subtype") == Name.Widget:
        hide(annotation)
    else:
        nothing = pdf.make_stream(b"", Subtype=Name.Form, BBox=[0, 0, 1, 1])
        annotation.AP = Dictionary(N=nothing)


def hide(annotation: pikepdf.Object) -> None:
    annotation.F = int(_flags(annotation) | AnnotationFlag.hidden)


def erase(annotation: pikepdf.Object) -> None:
    """Empties an annotation, and the field that it shows, wherever else they are referred to."""
    field = annotation
    for _ in range(_DEEPEST_FIELD):
        drop(field, "/V", "/DV", "/RV", "/I")
        if "/T" in field or not dictionaries_in(field.get("/Parent")):
            break
        field = field.Parent
    drop(annotation, "/AP", "/AS", "/MK", "/Contents", "/RC", "/Subj", "/A", "/FS", "/Sound")
    hide(annotation)


def _flags(annotation: pikepdf.Object) -> int:
    flags = annotation.get("/F")
    return flags if isinstance(flags, int) else 0
