"""What a report is made of. Every string is plain text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ...engine.evaluation.statistics import Estimate

MISSING = "–"


@dataclass(frozen=True)
class Table:
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    """The first cell of a row names it."""


@dataclass(frozen=True)
class Plot:
    caption: str
    draw: Callable[[Figure], None]
    """Fills an empty figure. It is called only for the HTML page."""
    height_in: float = 3.4


Block = str | Table | Plot
"""A string is a paragraph."""


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


def number(value: float | None, form: str = ".2f") -> str:
    """A dash stands for None and for NaN."""
    return MISSING if value is None or value != value else format(value, form)


def percent(share: float | None) -> str:
    return number(share, ".1%")


def with_interval(estimate: Estimate, form: str = ".1%") -> str:
    mean, margin = estimate
    return number(mean, form) + ("" if margin != margin else f" ± {margin:{form}}")


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else number(p, ".3f")
