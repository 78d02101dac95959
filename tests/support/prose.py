"""PDFs with given lines of text, and where their words are in the window."""

import io

import pikepdf
from pikepdf import Dictionary, Name

from gazepen.engine.files.importers import pdf_text
from support.pages import in_view

LINES = [
    "Everything we know about the caf\xe9 on the corner is",
    "that its owner was an ef\x01cient and very inter-",
    "national cook, whose well-known soup had won the",
    "prize in M\xfcnchen twice before the first war.",
]
"""Character 1 is the ligature fi."""


def printed(*pages, turn=0, upright=True, **entries):
    """Pages of 600 by 800 with these lines. With `upright`, they are level once it is turned."""
    pdf = pikepdf.new()
    encoding = Dictionary(BaseEncoding=Name.WinAnsiEncoding, Differences=[1, Name.fi])
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    font.Encoding = encoding
    starts = {0: "1 0 0 1 120 640", 90: "0 1 -1 0 160 200", 180: "-1 0 0 -1 480 160"}
    start = starts.get(turn if upright else 0, "0 -1 1 0 440 600")
    for lines in pages or [LINES]:
        page = pdf.add_blank_page(page_size=(600, 800))
        page.obj.Resources, page.obj.Rotate = {"/Font": {"/F": font}}, turn
        shown = " ".join(f"({line}) '" for line in lines)
        page.obj.Contents = pdf.make_stream(
            f"BT /F 12 Tf 15 TL {start} Tm {shown} ET".encode("cp1252")
        )
        for name, value in entries.items():
            page.obj[f"/{name}"] = value
    pdf.save(buffer := io.BytesIO())
    return buffer.getvalue()


def word(driver, text, page=1):
    """The box in the window around the first word on this page that starts with `text`."""
    words = pdf_text.words(driver.workspace.document.objects["p"].pdf, page - 1)
    return in_view(driver)[page].part(
        next(each.box for each in words if each.text.startswith(text))
    )
