"""Keeping a signed PDF's signed revision whole, by adding changes after its last byte."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress

import pikepdf
from pikepdf import Dictionary, Name

from . import annotations, originals

_XREF_ROW = 1, 5, 2
"""Bytes of an entry's type, offset and generation in a cross-reference stream."""


def signed_fields(pdf: pikepdf.Pdf) -> list[pikepdf.Object]:
    return [
        field
        for field in annotations.fields_of(pdf)
        if any("/ByteRange" in value for value in originals.dictionaries_in(field.get("/V")))
    ]


def unsign(pdf: pikepdf.Pdf) -> None:
    """Removes the signatures, which would show as invalid, but keeps their appearances."""
    for field in signed_fields(pdf):
        del field.V
    originals.drop(pdf.Root, "/Perms", "/DSS")
    originals.drop(pdf.Root.AcroForm, "/SigFlags")


def can_update(data: bytes, page_count: int) -> bool:
    """Whether a file can take an incremental update: it is neither encrypted nor damaged."""
    with suppress(*originals.SPOILT), pikepdf.open(io.BytesIO(data), attempt_recovery=False) as pdf:
        whole = data.startswith(b"%PDF-") and len(pdf.pages) == page_count
        return whole and not pdf.is_encrypted
    return False


def updated(data: bytes, pdf: pikepdf.Pdf) -> bytes:
    """The file `data`, followed by an incremental update that makes it `pdf`."""
    file, offsets = io.BytesIO(), dict[tuple[int, int], int]()
    file.write(data + b"\n")
    for (number, generation), body in _changed(data, pdf):
        offsets[number, generation] = file.tell()
        file.write(b"%d %d obj\n%b\nendobj\n" % (number, generation, body))
    previous, start = int(re.findall(rb"startxref\s+(\d+)", data)[-1]), file.tell()
    size = max(int(pdf.trailer.Size), max(offsets)[0] + 1)
    trailer = Dictionary(
        {key: pdf.trailer[key] for key in ("/Root", "/Info", "/ID") if key in pdf.trailer}
    )
    trailer.Prev, trailer.Size = previous, size
    if data[previous : previous + 16].lstrip().startswith(b"xref"):
        rows = (b"%d 1\n%010d %05d n \n" % (n, at, g) for (n, g), at in sorted(offsets.items()))
        file.write(
            b"xref\n0 1\n0000000000 65535 f \n%btrailer\n%b\n" % (b"".join(rows), trailer.unparse())
        )
    else:  # The update's table must be of the same kind as the file's own.
        offsets[size, 0] = start
        trailer.Type, trailer.Size, trailer.W = Name.XRef, size + 1, list(_XREF_ROW)
        trailer.Index = [each for number, _ in sorted(offsets) for each in (number, 1)]
        table = b"".join(
            value.to_bytes(width, "big")
            for (_, generation), at in sorted(offsets.items())
            for value, width in zip((1, at, generation), _XREF_ROW, strict=True)
        )
        file.write(b"%d 0 obj\n%b\nendobj\n" % (size, _stream(trailer, table)))
    file.write(b"startxref\n%d\n%%%%EOF\n" % start)
    return file.getvalue()


def _changed(data: bytes, pdf: pikepdf.Pdf) -> Iterator[tuple[tuple[int, int], bytes]]:
    """Each new or changed object, and always the catalog, so that no update is empty."""
    with pikepdf.open(io.BytesIO(data), inherit_page_attributes=False) as signed:
        for item in pdf.objects:
            if isinstance(item, Dictionary | pikepdf.Array | pikepdf.Stream):
                body, before = _spelt(item), signed.get_object(item.objgen)
                if body != _spelt(before) or item.objgen == pdf.Root.objgen:
                    yield item.objgen, body


def _spelt(item: object) -> bytes:
    if isinstance(item, pikepdf.Stream):
        return _stream(Dictionary(dict(item.stream_dict.items())), item.read_raw_bytes())
    return item.unparse(resolved=True) if isinstance(item, pikepdf.Object) else b""


def _stream(entries: pikepdf.Object, data: bytes) -> bytes:
    entries.Length = len(data)
    return b"%b\nstream\n%b\nendstream" % (entries.unparse(), data)
