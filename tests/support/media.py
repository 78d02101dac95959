"""Pictures and PDF files for tests."""

import base64
import io
from contextlib import closing
from xml.etree import ElementTree

import numpy as np
import pikepdf
import pypdfium2
from pikepdf import Name
from PIL import ExifTags, Image

from gazepen.engine.document.ink import Ink, Nib

SECRET = "Secret place"


def encoded(image, form, **options):
    buffer = io.BytesIO()
    image.save(buffer, form, **options)
    return buffer.getvalue()


def quarters(size=(80, 40)):
    """Red and green above blue and white, which shows any turn or flip."""
    image = Image.new("RGB", (2, 2))
    image.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)])
    return image.resize(size, Image.Resampling.NEAREST)


def photograph(form="JPEG", orientation=1, size=(80, 40), **options):
    """With a position, a camera and a description, each of which holds `SECRET`."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.Base.Model] = SECRET
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: SECRET}
    xmp = f"<x:xmpmeta>{SECRET}</x:xmpmeta>".encode()
    return encoded(quarters(size), form, exif=exif.tobytes(), xmp=xmp, comment=SECRET, **options)


def svg(body, attributes='width="100" height="100"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {attributes}>{body}</svg>".encode()


def inline(data, kind):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def pdf_file(pages=3, size=(600, 800), password=None, **entries):
    """Each page says "Page N" and has a red square in the top left quarter, as it is stored."""
    pdf = pikepdf.new()
    font = pikepdf.Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    for number in range(1, pages + 1):
        page = pdf.add_blank_page(page_size=size)
        page.obj.Resources = pikepdf.Dictionary(Font=pikepdf.Dictionary(F0=font))
        # As many programs do, it leaves its transformation in force at the end.
        drawing = f"BT /F0 24 Tf 300 500 Td (Page {number}) Tj ET 2 0 0 2 0 0 cm"
        page.obj.Contents = pdf.make_stream(f"{drawing} 1 0 0 rg 50 300 50 50 re f".encode())
        for name, value in entries.items():
            page.obj[f"/{name}"] = value
    buffer = io.BytesIO()
    locked = password is not None and pikepdf.Encryption(user=password, owner="owner")
    pdf.save(buffer, encryption=locked)
    return buffer.getvalue()


def edited_pdf(edit, **saving):
    """A `pdf_file` of one page, after `edit(pdf, page)`."""
    with pikepdf.open(io.BytesIO(pdf_file(1))) as pdf:
        edit(pdf, pdf.pages[0].obj)
        pdf.save(buffer := io.BytesIO(), **saving)
    return buffer.getvalue()


def signed_pdf(object_streams=False):
    """A PDF with a signature field that is filled in, though with nothing that would verify."""

    def sign(pdf, _):
        signature = pikepdf.Dictionary(Type=Name.Sig, ByteRange=[0, 1, 2, 3], Contents=b"\0")
        field = pikepdf.Dictionary(FT=Name.Sig, T="Signature", V=pdf.make_indirect(signature))
        pdf.Root.AcroForm = pikepdf.Dictionary(Fields=[pdf.make_indirect(field)], SigFlags=3)

    modes = pikepdf.ObjectStreamMode
    return edited_pdf(sign, object_stream_mode=modes.generate if object_streams else modes.disable)


def line_of_ink(owner, start, end, nib=None, id=1):
    """A straight stroke at its nominal width, with 3.8 units to a millimetre."""
    pen = np.linspace((0, *start), (1, *end), 50)
    return Ink.written(id, owner, nib or Nib(), pen, 3.8, [0.6] * len(pen))


def all_of(path):
    """Every object of a PDF file, uncompressed."""
    with pikepdf.open(path) as pdf:
        pdf.save(
            buffer := io.BytesIO(),
            compress_streams=False,
            stream_decode_level=pikepdf.StreamDecodeLevel.generalized,
        )
    return buffer.getvalue()


def pictures_in(path):
    """Each picture that an SVG or PDF file holds, as a file of its own."""
    if path.suffix == ".svg":
        images = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}image")
        return [base64.b64decode(image.get("href").partition(",")[2]) for image in images]
    files = []
    with pikepdf.open(path) as pdf:
        for item in pdf.objects:
            if isinstance(item, pikepdf.Stream) and item.get("/Subtype") == Name.Image:
                jpeg = item.Filter == Name.DCTDecode
                files.append(
                    item.read_raw_bytes()
                    if jpeg
                    else encoded(pikepdf.PdfImage(item).as_pil_image(), "PNG")
                )
    return files


def pdf_pages(path, scale=1):
    """Each page's pixels and text."""
    with closing(pypdfium2.PdfDocument(path.read_bytes())) as pdf:
        return [
            (page.render(scale).to_pil().convert("RGB"), page.get_textpage().get_text_bounded())
            for page in pdf
        ]


def where(image, colour):
    """The middle of all that has this colour, in shares of the image's width and height."""
    ys, xs = np.nonzero(abs(np.asarray(image.convert("RGB"), int) - colour).max(axis=2) < 40)
    return (float(xs.mean()) / image.width, float(ys.mean()) / image.height) if len(xs) else None
