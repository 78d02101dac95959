"""A PDF's own pages hold all that the user put there, and nothing that they could not see."""

import io

import pikepdf
import pytest
from pikepdf import Dictionary, Name

from gazepen.demo import Driver
from gazepen.demo.export import export
from gazepen.demo.export.steps import SignatureError
from gazepen.engine.document.document import Document
from gazepen.engine.document.ink import Nib
from gazepen.engine.document.objects import Note, Pdf, Picture
from gazepen.engine.document.objects.base import Host
from gazepen.engine.numeric.geometry import Rect
from support.media import (
    all_of,
    edited_pdf,
    encoded,
    line_of_ink,
    pdf_file,
    pdf_pages,
    quarters,
    signed_pdf,
    where,
)

RED, GREEN, PINK = (255, 0, 0), (0, 255, 0), (255, 0, 255)
PAGE = Rect(0, 0, 600, 800)
STROKE = line_of_ink("p", (160, 160), (200, 160), Nib("#ff00ff", 2))
ON_THE_TEXT = Rect(280, 260, 200, 60)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "a.pdf"


def write(out, data, *things, own=True, blanks=(), **options):
    """Exports a PDF whose first page fills its window, with ink and objects on its pages."""
    item = Pdf("p", PAGE, pdf=data, blanks=blanks)
    hosted = (each(host=Host.on(item)) if callable(each) else each for each in things)
    export(
        Document([item, *hosted]),
        out,
        **({"object_id": "p"} if own else {"pages": "one"}),
        **options,
    )
    return pdf_pages(out)


def note(rect, text="Typed"):
    return lambda host: Note("note", rect, text=text, host=host)


def with_field(pdf, page, value="Quince", shown=b"BT /F0 20 Tf 5 5 Td (Quince) Tj ET"):
    look = pdf.make_stream(b".9 .9 1 rg 0 0 300 60 re f 0 g " + shown, BBox=[0, 0, 300, 60])
    look.Subtype, look.Resources = Name.Form, page.Resources
    field = Dictionary(Subtype=Name.Widget, FT=Name.Tx, T="fruit", V=value, F=4, DA="/F0 20 Tf")
    field.Rect, field.AP = [100, 610, 400, 670], Dictionary(N=look)
    page.Annots = [pdf.make_indirect(field)]
    pdf.Root.AcroForm = Dictionary(Fields=page.Annots, DR=page.Resources)


def with_stamp(pdf, page):
    with_field(pdf, page)
    page.Annots[0].Subtype = Name.Stamp
    del pdf.Root.AcroForm


@pytest.mark.parametrize("turn", [0, 180])
def test_a_page_grows_to_take_what_is_beside_it(out, turn):
    data = pdf_file(2, Rotate=turn)
    stamp = encoded(quarters().rotate(180).crop((0, 20, 40, 40)), "PNG")
    margin = line_of_ink("p", (650, 400), (750, 400), Nib("#ff00ff", 2))
    (grown, text), (plain, _) = write(
        out,
        data,
        margin,
        note(Rect(-200, 100, 180, 90)),
        lambda host: Picture("stamp", Rect(400, 380, 80, 40), picture=stamp, host=host),
    )
    assert (grown.size, plain.size) == (pytest.approx((982, 800), abs=3), (600, 800))
    places = [where(grown, colour)[0] * grown.width - 212 for colour in (PINK, GREEN, RED)]
    assert places == pytest.approx([700, 440, where(plain, RED)[0] * 600], abs=3)
    assert {"Typed", "Page"} <= set(text.split())


def test_growing_does_not_uncover_what_the_file_crops_off(out):
    margin = line_of_ink("p", (-900, 100), (-800, 100), Nib("#ff00ff", 2))
    ((image, _),) = write(out, pdf_file(1, CropBox=[250, 0, 600, 800]), margin)
    assert (bool(where(image, PINK)), where(image, RED)) == (True, None)


def test_blank_pages_are_put_in_with_their_ink(out):
    pages = write(
        out, pdf_file(2), line_of_ink("p", (99, 1200), (199, 1200), STROKE.nib), blanks=(1,)
    )
    found = [(text, image.size, bool(where(image, PINK))) for image, text in pages]
    assert found == [
        ("Page 1", (600, 800), False),
        ("", (600, 800), True),
        ("Page 2", (600, 800), False),
    ]


def test_pages_keep_their_printed_numbers_round_a_blank_one(out):
    def number(pdf, _):
        pdf.add_blank_page()
        pdf.Root.PageLabels = Dictionary(Nums=[0, Dictionary(S=Name.D, St=41)])

    write(out, edited_pdf(number), blanks=(1,))
    with pikepdf.open(out) as pdf:
        assert [page.label for page in pdf.pages] == ["41", "blank", "42"]


@pytest.mark.parametrize(
    "content",
    [b"Q Q .5 0 0 .5 0 0 cm", b".5 0 0 .5 0 0 cm q q 0 0 9 9 re W n", b"q BT /F0 9 Tf (Q) Tj"],
)
def test_ink_is_in_its_place_whatever_the_page_leaves_open(out, content):
    ((image, _),) = write(out, edited_pdf(lambda _, page: page.Contents.write(content)), STROKE)
    assert where(image, PINK) == pytest.approx((0.3, 0.2), abs=0.01)


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize("annotate", [with_field, with_stamp])
def test_ink_lies_on_top_of_fields_and_stamps_which_still_show(out, annotate, own):
    ((image, text),) = write(out, edited_pdf(annotate), STROKE, own=own)
    assert where(image, PINK)
    assert "Quince" in text
    assert not own or b"(fruit)" in all_of(out)


def test_a_form_that_is_not_written_on_can_still_be_filled(out):
    write(out, edited_pdf(with_field), line_of_ink("p", (99, 600), (199, 600)))
    with pikepdf.open(out) as pdf:
        (field,) = pdf.Root.AcroForm.Fields
        assert (field.V, field.F) == ("Quince", 4)


@pytest.mark.parametrize("own", [True, False])
def test_a_field_that_readers_must_draw_shows_its_value(out, own):
    def annotate(pdf, page):
        with_field(pdf, page, shown=b"/Tx BMC EMC")
        pdf.Root.AcroForm.NeedAppearances = True

    assert "Quince" in write(out, edited_pdf(annotate), STROKE, own=own)[0][1]


@pytest.mark.parametrize("own", [True, False])
def test_a_highlight_with_no_appearance_is_still_yellow(out, own):
    quad = [300, 300, 400, 300, 300, 280, 400, 280]
    marked = Dictionary(
        Subtype=Name.Highlight, C=[1, 1, 0], Rect=[300, 280, 400, 300], QuadPoints=quad
    )
    ((image, _),) = write(out, pdf_file(1, Annots=[marked]), STROKE, own=own)
    assert where(image, (255, 255, 0))


def test_a_highlight_is_an_annotation_over_its_words(out):
    ((image, _),) = write(
        out, pdf_file(1), line_of_ink("p", (300, 292), (380, 292), Nib("black", 5, True))
    )
    assert where(image, (255, 239, 157)) == pytest.approx((340 / 600, 292 / 800), abs=0.01)
    with pikepdf.open(out) as pdf:
        (highlight,) = pdf.pages[0].Annots
        assert highlight.Subtype == Name.Highlight
        corners = [295, 517.5, 385, 517.5, 295, 498.5, 385, 498.5]
        assert list(map(float, highlight.QuadPoints)) == pytest.approx(corners, abs=1)


def test_text_and_fields_under_a_note_are_taken_out_and_the_rest_stays(out):
    ((_, text),) = write(out, edited_pdf(with_field), note(Rect(80, 110, 340, 100)))
    assert (b"Quince" in all_of(out), text.split()) == (False, ["Page", "1", "Typed"])
    pages = write(out, pdf_file(2), note(ON_THE_TEXT))
    assert [text for _, text in pages] == ["Typed", "Page 2"]
    assert (b"Page 1" in all_of(out), bool(where(pages[0][0], RED))) == (False, True)


def test_a_covered_pages_tags_do_not_repeat_its_text(out):
    def tag(pdf, page):
        paragraph = pdf.make_indirect(Dictionary(S=Name.P, Pg=page, ActualText="SECRET"))
        pdf.Root.StructTreeRoot = Dictionary(K=[paragraph])

    write(out, edited_pdf(tag), note(ON_THE_TEXT))
    assert b"SECRET" not in all_of(out)


def test_a_note_on_a_blank_part_leaves_the_page_as_vectors(out):
    write(out, pdf_file(1), note(Rect(300, 500, 200, 90)))
    assert b"(Page 1) Tj" in all_of(out)


@pytest.mark.parametrize("own", [True, False])
def test_a_layer_that_is_off_is_not_in_the_file(out, own):
    def add_layers(pdf, page):
        off, on = (pdf.make_indirect(Dictionary(Type=Name.OCG, Name=name)) for name in "ab")
        pdf.Root.OCProperties = Dictionary(OCGs=[off, on], D=Dictionary(OFF=[off]))
        words = b"BT /F0 9 Tf 9 9 Td (%b) Tj ET "
        form = pdf.make_stream(
            words % b"SECRET form", Subtype=Name.Form, BBox=[0, 0, 99, 99], OC=off
        )
        page.Resources.Properties, page.Resources.XObject = {"/Off": off, "/On": on}, {"/X": form}
        layers = b"/OC /Off BDC %b EMC /X Do /OC /On BDC %b EMC"
        page.Contents.write(layers % (words % b"SECRET", words % b"Shown"))

    ((_, text),) = write(out, edited_pdf(add_layers), own=own)
    assert (text, b"SECRET" in all_of(out)) == ("Shown", False)


def test_the_canvas_takes_none_of_another_pages_resources(out):
    def share(pdf, page):
        form = pdf.make_stream(b"(SECRET) Tj", Subtype=Name.Form, BBox=[0, 0, 9, 9])
        page.Resources.XObject = {"/OnAnotherPage": form}

    write(out, edited_pdf(share), own=False)
    assert (b"(Page 1) Tj" in all_of(out), b"SECRET" in all_of(out)) == (True, False)


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize(
    "damage",
    [
        (b"/Count 3", b"/Count 2"),
        (b"0 0 600 800", b"0 0 000 000"),
        (b"/FlateDecode", b"/FlateDecodX"),
        (b"startxref", b""),
    ],
    ids=str,
)
def test_what_opens_and_takes_ink_also_exports(out, damage, own):
    assert where(write(out, pdf_file().replace(*damage), STROKE, own=own)[0][0], PINK)


@pytest.mark.parametrize("streams", [False, True])
def test_a_signed_revision_stays_whole_at_the_start_of_the_file(out, streams):
    data = signed_pdf(object_streams=streams)
    ((image, _),) = write(out, data, STROKE)
    assert out.read_bytes().startswith(data)
    assert where(image, PINK) == pytest.approx((0.3, 0.2), abs=0.01)
    with pikepdf.open(io.BytesIO(out.read_bytes()), attempt_recovery=False) as pdf:
        assert pdf.check_pdf_syntax() == []


def test_a_signature_that_would_keep_covered_text_is_dropped_only_when_asked(out):
    with pytest.raises(SignatureError, match="what you have covered"):
        write(out, signed_pdf(), note(ON_THE_TEXT))
    assert not out.exists()
    write(out, signed_pdf(), note(ON_THE_TEXT), drop_signature=True)
    assert not any(each in all_of(out) for each in (b"Page 1", b"ByteRange"))


def test_a_pdf_that_is_being_read_exports_whole_by_default(tmp_path, out):
    (tmp_path / "paper.pdf").write_bytes(pdf_file())
    driver = Driver.opening(tmp_path / "paper.pdf").do("use", colour="#ff00ff", width_mm=2)
    driver.do("go", page=3).stroke((150, 500), (190, 500), force="ink").export(out)
    found = [(text, bool(where(image, PINK))) for image, text in pdf_pages(out)]
    assert found == [("Page 1", False), ("Page 2", False), ("Page 3", True)]
