"""Pages of text, with a text layer or as scans."""

import io
from functools import cache

import pikepdf
from pikepdf import Dictionary, Name

from gazepen.engine.files.importers import pdf
from support.media import encoded

COLUMNS = (60, 310)
"""Their left edges, on a page of 600 by 800. Each is 228 wide."""
LINE = "The quick brown fox jumps over the dog"


@cache
def article(pages=3, turned=False):
    """Two columns with a line every 13 points. The second has no text from 300 to 500 down."""
    places = [(x, y) for x in COLUMNS for y in range(70, 740, 13) if x < 300 or not 300 < y < 500]
    drawing = "0 1 -1 0 800 0 cm " * turned + " ".join(
        f"BT /F0 10 Tf {x} {800 - y} Td ({LINE}) Tj ET" for x, y in places
    )
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Courier)
    with pikepdf.new() as file:
        contents = file.make_stream(drawing.encode())
        for _ in range(pages):
            page = file.add_blank_page(page_size=(800, 600) if turned else (600, 800)).obj
            page.Resources, page.Contents = Dictionary(Font=Dictionary(F0=font)), contents
            page.Rotate = 90 * turned
        file.save(buffer := io.BytesIO())
    return buffer.getvalue()


@cache
def scan():
    """The article as pictures alone, on grey paper and a little askew."""
    page = pdf.render(article(), 0, (900, 1200)).convert("L").rotate(0.3, 2, fillcolor=255)
    page = page.point(lambda level: 50 + level * 0.6)
    return encoded(page, "PDF", resolution=108, save_all=True, append_images=[page] * 2)
