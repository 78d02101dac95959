"""Pictures and PDF files for tests."""

import base64
import io

from PIL import ExifTags, Image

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
