import base64
import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import tifffile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from gazepen.engine.errors import InputError
from gazepen.engine.files.importers import pictures
from gazepen.engine.files.importers.pictures import raster
from gazepen.engine.files.importers.pictures.svg import render
from support.media import SECRET, encoded, inline, photograph, quarters, svg

RED, CLEAR = (255, 0, 0, 255), (0, 0, 0, 0)
HEIC = Path(__file__).parents[3] / "samples" / "picture.heic"
SQUARE = 'width="100" height="100"'
CHAINED_VARIABLES = ";".join(f"--a{n}: var(--a{n + 1}) var(--a{n + 1})" for n in range(500))


def red_for_green():
    """A colour profile whose red and green primaries have changed places."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_loses_its_metadata_and_keeps_its_look(form, orientation):
    data = photograph(form, orientation)
    clean = pictures.without_metadata(data)
    assert SECRET.encode() in data
    assert SECRET.encode() not in clean
    assert pictures.without_metadata(clean) is clean
    assert raster.decode(clean) == raster.decode(data)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(photograph("PNG", orientation))))
    assert pictures.size_of(clean) == pictures.size_of(data) == upright.size
    assert abs(np.asarray(raster.decode(clean), int) - upright).mean() < 12


def with_text():
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", SECRET)
    text.add(b"prVt", SECRET.encode(), after_idat=True)
    return encoded(quarters(), "PNG", pnginfo=text)


@pytest.mark.parametrize(
    "data",
    [
        photograph(progressive=True) + SECRET.encode(),
        photograph("MPO", save_all=True, append_images=[quarters()]),
        photograph("GIF"),
        with_text() + SECRET.encode(),
    ],
    ids=["appended", "several", "gif", "text"],
)
def test_metadata_goes_wherever_it_is_kept(data):
    clean = pictures.without_metadata(data)
    assert SECRET.encode() not in clean
    assert raster.decode(clean) == raster.decode(data)


def test_a_phones_heic_is_upright_and_loses_its_position():
    data = pictures.read_picture(HEIC)
    assert SECRET.encode() in HEIC.read_bytes()
    assert SECRET.encode() not in data
    assert pictures.size_of(data) == (64, 128)
    assert raster.decode(data).getpixel((48, 32)) == pytest.approx(RED[:3], abs=8)


@pytest.mark.parametrize("spoilt", [b"Exif\0", b"application/rdf", b"hvcC"])
def test_a_damaged_heic_gives_a_picture_or_a_message_and_the_next_still_opens(spoilt):
    """The first two crash pi-heif 1.4."""
    data = HEIC.read_bytes()
    try:
        result = pictures.size_of(data.replace(spoilt, b"\xff" + spoilt[1:], 1))
    except InputError as error:
        result = "damaged" in error.cause
    assert result in (True, (64, 128))
    assert pictures.size_of(data + spoilt.rjust(16, b"\0")) == (64, 128)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(
    ("profile", "seen"), [(red_for_green(), (0, 255, 0)), (b"?", RED[:3])], ids=["sound", "broken"]
)
def test_a_colour_profile_is_followed_unless_it_is_broken(form, profile, seen):
    data = pictures.without_metadata(photograph(form, icc_profile=profile))
    assert raster.decode(data, (40, 20)).getpixel((5, 3)) == pytest.approx(seen, abs=24)


def test_transparency_in_a_palette_is_kept():
    data = pictures.without_metadata(encoded(Image.new("P", (4, 4)), "GIF", transparency=0))
    assert raster.decode(data).getpixel((1, 1))[3] == 0


@pytest.mark.parametrize(
    ("mode", "grey", "form"),
    [("I;16", 0x8080, "PNG"), ("F", 0.502, "TIFF"), ("F", 128, "TIFF"), ("I", 0x8080, "TIFF")],
)
def test_deep_grey_keeps_its_shade(mode, grey, form):
    data = encoded(Image.new(mode, (4, 4), grey), form)
    assert raster.decode(data).getpixel((1, 1)) == (128, 128, 128)


@pytest.mark.parametrize("kind", ["f2", "f4", "f8"])
@pytest.mark.parametrize("planes", ["contig", "separate"])
def test_a_colour_tiff_of_floats_is_read_and_turned(kind, planes):
    values = (np.asarray(quarters()) / 255).astype(kind)
    values = values.transpose(2, 0, 1) if planes == "separate" else values
    options = {"photometric": "rgb", "planarconfig": planes, "compression": "zlib"}
    tifffile.imwrite(file := io.BytesIO(), values, extratags=[(274, "H", 1, 6)], **options)
    image = raster.decode(pictures.without_metadata(file.getvalue()))
    assert image.tobytes() == quarters().transpose(Image.Transpose.ROTATE_270).tobytes()


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('viewBox="-5,-5 30 20" width="100%"', (30, 20)),
        ('width="2.54cm" height="36pt"', (96, 48)),
        ('width="1e3" viewBox="0 0 4 1"', (1000, 250)),
        ('width="50" height="40" viewBox="0 0 1 1"', (50, 40)),
        ("", (1000, 500)),
    ],
)
def test_an_svg_gives_its_size(attributes, size):
    data = svg('<rect width="20" height="10"/>', attributes)
    assert pictures.size_of(data) == pytest.approx(size)


@pytest.mark.parametrize(
    "body",
    [
        f'<clipPath id="c"><circle cx="50" cy="50" r="30"/></clipPath><rect {SQUARE} fill="red"'
        " style=\"clip-path: url( '#c' )\"/>",
        '<style>@import "a.css"; g>.a{fill:red}</style>'
        '<g><circle class="a" cx="50" cy="50" r="9"/></g>',
        '<defs><circle id="a" r="9" fill="red"/></defs><use x:href="#a" x="5e1" y="50"/>',
        '<marker id="m" overflow="visible"><circle r="9" fill="red"/></marker>'
        '<path d="M40 50H50" stroke="red" marker-end="url(#m)"/>',
        f'<image x="45" y="45" width="40" height="40" href="{inline(photograph("PNG"), "png")}"'
        ' preserveAspectRatio="none"/>',
        '<circle cx="50" cy="50" r="9" style="fill: light-dark(rgb(255, 0, 0), #000)"/>',
        '<style>:root{--b:var(--a);--a:red}</style><circle cx="50" cy="50" r="9" fill="var(--b)"/>',
        '<circle cx="50" cy="50" r="9" fill="var(--unset, rgb(255 0 0 / 100%))"/>',
        f'<switch><g requiredFeatures="#Extensibility"/><rect {SQUARE}/></switch>'
        '<circle cx="50" cy="50" r="9" fill="red"/>',
    ],
    ids=["clip", "style", "use", "marker", "image", "theme", "variable", "fallback", "switch"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_svg_is_drawn_whole(body, encoding):
    data = pictures.without_metadata(svg(body).decode().encode(encoding))
    assert pictures.without_metadata(data) is data
    image = render(data, (100, 100))
    assert (image.getpixel((50, 50)), image.getpixel((5, 5))) == (RED, CLEAR)


@pytest.mark.parametrize(
    "body",
    [
        f'<image {SQUARE} href="FILE"/>',
        f'<image {SQUARE} x:href=" FILE"/>',
        f'<filter id="f"><feImage href="FILE"/></filter><rect {SQUARE} filter="url(#f)"/>',
        '<use href="FILE#a"/><a href="FILE"/><script>FILE</script><g onload="FILE"/>',
        '<style>@import url(FILE); g{fill:\\75rl("FILE")}</style><g style="mask:URL(FILE)"/>',
        '<foreignObject><img xmlns="http://www.w3.org/1999/xhtml" src="FILE"/></foreignObject>',
        '<metadata>FILE</metadata><!-- FILE --><g xmlns:e="editor" e:saved="FILE"/>',
    ],
)
@pytest.mark.parametrize("nested", [False, True])
def test_what_an_svg_names_is_neither_read_nor_passed_on(tmp_path, body, nested):
    quarters().save(tmp_path / "private.png")
    data = svg(body.replace("FILE", (tmp_path / "private.png").as_posix()))
    if nested:
        data = svg(f'<image {SQUARE} href="{inline(data, "svg+xml")}"/>')
    assert render(data, (20, 20)).getbbox() is None
    clean = pictures.without_metadata(data)
    assert b"private" not in (held_in(clean) if nested else clean)


@pytest.mark.parametrize(
    ("parent", "lines"), [("g", ["Is it <b>", "done yet?"]), ("switch", ["Its own"])]
)
def test_a_diagrams_html_labels_become_text_unless_it_has_its_own(parent, lines):
    html = "<p>Is it\n&lt;b><br/>done <b>yet</b>?</p><script>run()</script>"
    label = f'<foreignObject x="-40" width="80" height="48">{html}</foreignObject>'
    data = pictures.without_metadata(svg(f"<{parent}>{label}<text>Its own</text></{parent}>"))
    assert list(ElementTree.fromstring(data)[0][0].itertext()) == lines
    assert pictures.without_metadata(data) is data


def held_in(data):
    return base64.b64decode(ElementTree.fromstring(data)[0].get("href").partition(",")[2])


def test_a_photograph_inside_an_svg_loses_its_metadata():
    data = svg(f'<image {SQUARE} href="{inline(photograph(), "jpeg")}"/>')
    assert held_in(pictures.without_metadata(data)) == pictures.without_metadata(photograph())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a picture"),
        (b"<html></html>", "not an SVG"),
        (svg("<g/>")[:-3], "damaged or cut short"),
        (svg("<g>" * 5000 + "</g>" * 5000), "nested at most"),
        (svg(f'<g style="{CHAINED_VARIABLES}"/>'), "nested at most"),
        (photograph("PNG")[:-30], "damaged or cut short"),
        (photograph(size=(400, 400))[:-300], "damaged or cut short"),
        (encoded(Image.new("1", (12_000, 11_000)), "PNG"), "at most 120 megapixels"),
    ],
    ids=["empty", "html", "cut svg", "deep", "chain", "cut png", "cut jpeg", "huge"],
)
def test_a_bad_picture_is_refused_with_its_cause(tmp_path, data, cause):
    (tmp_path / "bad.png").write_bytes(data)
    with pytest.raises(InputError, match=f"bad.png: .*{cause}"):
        pictures.read_picture(tmp_path / "bad.png")


@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "GIF", "TIFF"]),
    st.integers(0, 400),
    st.binary(max_size=4),
)
def test_damage_anywhere_gives_a_picture_or_a_message(form, place, noise):
    data = photograph(form, 6)
    try:
        image = raster.decode(pictures.without_metadata(data[:place] + noise + data[place + 2 :]))
    except InputError as error:
        message = error.cause
    else:
        message = "picture" if image.mode in ("RGB", "RGBA") else ""
    assert "picture" in message


def test_an_svg_of_a_fractional_size_keeps_its_edges():
    frame = b'<svg width="72.4" height="67.7"><rect x="71.4" width="1" height="67.7"/></svg>'
    image = render(frame, (724, 677))
    assert (image.size, image.getchannel("A").getbbox()) == ((724, 677), (714, 0, 724, 677))
