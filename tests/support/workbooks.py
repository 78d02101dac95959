"""Writes the least that makes an .xlsx file."""

import zipfile
from xml.sax.saxutils import escape

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def write_workbook(path, *sheets, last_cell="Z99", merged="Z98:Z99"):
    """Each sheet is a list of rows of text, numbers and truths."""
    numbers = range(1, len(sheets) + 1)
    listed = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    targets = "".join(
        f'<Relationship Id="r{n}" Type="{_RELATIONS}/worksheet" Target="worksheets/{n}.xml"/>'
        for n in numbers
    )
    root = f'<Relationship Id="r" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    with zipfile.ZipFile(path, "w") as archive:
        write = archive.writestr
        write("_rels/.rels", f"<Relationships>{root}</Relationships>")
        write(
            "xl/workbook.xml",
            f'<workbook xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>',
        )
        write("xl/_rels/workbook.xml.rels", f"<Relationships>{targets}</Relationships>")
        for number, rows in zip(numbers, sheets, strict=True):
            data = "".join(f"<row>{''.join(map(_cell, row))}</row>" for row in rows)
            sheet = f'<dimension ref="A1:{last_cell}"/><sheetData>{data}</sheetData>'
            sheet += f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>'
            write(f"xl/worksheets/{number}.xml", f"<worksheet>{sheet}</worksheet>")
    return path


def _cell(value):
    if isinstance(value, str):
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c t="b"><v>{value:d}</v></c>' if isinstance(value, bool) else f"<c><v>{value}</v></c>"
