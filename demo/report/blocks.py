"""What a report is made of. Every string is plain text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ...engine.study.evaluation.statistics import MeanEstimate

MISSING = "–"


@dataclass(frozen=True)
class ReportTable:
    """Rows of cells under a caption."""

    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    """The first cell of a row names it."""
    text_columns: int = 1
    """This many columns, from the left, hold words rather than numbers."""


@dataclass(frozen=True)
class Plot:
    """A figure under a caption."""

    caption: str
    draw: Callable[[Figure], None]
    """Fills an empty figure. It is called only for the HTML page."""
    height_in: float = 3.4


@dataclass(frozen=True)
class Bullets:
    """A list of short paragraphs."""

    items: Sequence[str]


Block = str | Bullets | ReportTable | Plot
"""A string is a paragraph."""


@dataclass(frozen=True)
class ReportSection:
    """A titled part of a report."""

    title: str
    blocks: Sequence[Block]


def number(value: float | None, form: str = ".2f") -> str:
    """A dash stands for None and for NaN."""
    return MISSING if value is None or value != value else format(value, form)


def percent(share: float | None) -> str:
    return number(share, ".1%")


def with_interval(estimate: MeanEstimate, form: str = ".1%") -> str:
    mean, margin = estimate
    return number(mean, form) + ("" if margin != margin else f" ± {margin:{form}}")


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else number(p, ".3f")
