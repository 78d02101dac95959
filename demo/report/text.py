"""A report as plain text for the terminal, without its plots."""

import textwrap

from .blocks import Bullets, Plot, ReportTable
from .outline import Report

WIDTH = 100


def as_text(report: Report) -> str:
    paragraphs = [f"{report.title}: {report.subtitle}", *map(_block, report.cautions)]
    for section in report.sections:
        printed = [_block(block) for block in section.blocks if not isinstance(block, Plot)]
        if printed:
            paragraphs += [f"{section.title}\n{'=' * len(section.title)}", *printed]
    return "\n\n".join(paragraphs)


def _block(block: str | Bullets | ReportTable) -> str:
    if isinstance(block, ReportTable):
        return _table(block)
    if isinstance(block, Bullets):
        return "\n".join(
            textwrap.fill(item, WIDTH, initial_indent="- ", subsequent_indent="  ")
            for item in block.items
        )
    return textwrap.fill(block, WIDTH)


def _table(table: ReportTable) -> str:
    rows = [table.columns, *table.rows]
    formats = [
        f"{'<' if index < table.text_columns else '>'}{max(map(len, column))}"
        for index, column in enumerate(zip(*rows, strict=True))
    ]
    lines = ["  ".join(map(format, row, formats)).rstrip() for row in rows]
    return "\n".join([table.caption + ":" * table.caption[-1:].isalnum(), *lines])
