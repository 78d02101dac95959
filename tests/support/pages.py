"""PDFs on a board and open in the window, and where things lie on their pages."""

import io

import pikepdf
from pikepdf import Array, Dictionary, Name

from gazepen.demo import Driver
from gazepen.engine.document.sheets import sheets_of
from gazepen.engine.numeric.geometry import Rect
from support.media import pdf_file

WINDOW = (1100, 700)


def on_board(pages=3, data=None, **header):
    """Its pages are 600 by 800, and it shows half of one."""
    item = {"id": "p", "kind": "pdf", "rect": (100, 100, 600, 400), "pdf": data or pdf_file(pages)}
    return Driver(window=WINDOW, objects=[item], **header)


def reading(pages=3, data=None, **header):
    return on_board(pages, data, **header).do("read", object="p")


def in_view(driver):
    return {page["number"]: Rect(*page["rect"]) for page in driver.result["pdf_pages"]}


def marks(driver, id="p"):
    """For each page, the middles of its strokes and objects from the page's top left."""
    document = driver.workspace.document

    def middles(sheet):
        for each in (*sheet.ink, *sheet.objects):
            x, y = each.bounds.moved(-sheet.rect.x, -sheet.rect.y).centre
            yield round(x), round(y)

    return [list(middles(sheet)) for sheet in sheets_of(document, document.objects.get(id))]


def linked_pdf(pages=5):
    """Page 1 has three links across its top: to halfway down page 4, to a site and to a script."""
    with pikepdf.open(io.BytesIO(pdf_file(pages))) as pdf:
        halfway = Array([pdf.pages[3].obj, Name.XYZ, 0, 400, None])
        pdf.Root.Names = Dictionary(Dests=Dictionary(Names=Array(["there", halfway])))
        actions = [
            Dictionary(S=Name.GoTo, D="there"),
            Dictionary(S=Name.GoToR, F="other.pdf", D=Array([1, Name.Fit])),
            Dictionary(S=Name.JavaScript, JS="this.pageNum = 2"),
        ]
        pdf.pages[0].obj.Annots = [
            Dictionary(Subtype=Name.Link, Rect=[200 * n + 50, 700, 200 * n + 150, 740], A=action)
            for n, action in enumerate(actions)
        ]
        with pdf.open_outline() as outline:
            method = pikepdf.OutlineItem("Method", 1)
            method.children.append(pikepdf.OutlineItem("Apparatus", halfway))
            outline.root.append(method)
        buffer = io.BytesIO()
        pdf.save(buffer)
    return buffer.getvalue()
