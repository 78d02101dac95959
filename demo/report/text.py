"""A report as plain text for the terminal, without its plots."""

import textwrap

from .blocks import Table
from .document import Report

WIDTH = 100


def as_text(report: Report) -> str:
    paragraphs = [f"{report.title}: {report.subtitle}", *report.cautions]
    for section in report.sections:
        printed = [
            _table(block) if isinstance(block, Table) else textwrap.fill(block, WIDTH)
            for block in section.blocks
            if isinstance(block, str | Table)
        ]
        if printed:
            paragraphs += [f"{section.title}\n{'=' * len(section.title)}", *printed]
    return "\n\n".join(paragraphs)


def _table(table: Table) -> str:
    rows = [table.columns, *table.rows]
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = [
        "  ".join([row[0].ljust(name_width), *map(str.rjust, row[1:], widths)]) for row in rows
    ]
    return "\n".join([f"{table.caption}:", *lines])
