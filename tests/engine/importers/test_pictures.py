import io

import pytest
from PIL import ExifTags, Image

from gazepen.engine.errors import InputError
from gazepen.engine.importers import pictures
from support.canvas import png


def encoded(image, form, **options):
    buffer = io.BytesIO()
    image.save(buffer, form, **options)
    return buffer.getvalue()


def test_a_photo_is_turned_upright():
    photo, exif = Image.new("RGB", (80, 40), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 40, 40))
    exif[ExifTags.Base.Orientation] = 6
    data = encoded(photo, "JPEG", exif=exif)
    assert pictures.size_of(data) == (40, 80)
    assert pictures.decode(data, (20, 40)).getpixel((10, 5)) == pytest.approx((255, 0, 0), abs=8)


def test_transparency_in_a_palette_is_kept():
    data = encoded(Image.new("P", (4, 4)), "GIF", transparency=0)
    assert pictures.decode(data, (4, 4)).getpixel((1, 1))[3] == 0


def test_sixteen_bit_grey_keeps_its_shade():
    data = encoded(Image.new("I;16", (4, 4), 0x8000), "PNG")
    assert pictures.decode(data, (4, 4)).getpixel((1, 1)) == (128, 128, 128)


@pytest.mark.parametrize("size", ['viewBox="-5 -5 30 20"', 'width="30mm" height="20mm"'])
def test_an_svg_gives_its_proportions(size):
    assert pictures.size_of(f'<?xml version="1.0"?><svg {size}/>'.encode()) == (30, 20)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a picture"),
        (b"<html></html>", "not an SVG"),
        (b'<svg viewBox="0 0 1 1"><style/></svg>', "<style> cannot be shown"),
        (png((300, 300))[:200], "damaged or cut short"),
        (encoded(Image.new("1", (12_000, 11_000)), "PNG"), "at most 120 megapixels"),
    ],
    ids=["empty", "html", "css", "cut", "huge"],
)
def test_a_bad_picture_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "bad.png").write_bytes(data)
    with pytest.raises(InputError, match=f"bad.png: .*{cause}"):
        pictures.read_picture(tmp_path / "bad.png")
