"""The building blocks of a report, and number formats. Every string is plain text."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...engine.study.evaluation.statistics import MeanEstimate, deviation, estimate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ...engine.study.evaluation.contrasts import Contrast
    from ...engine.study.evaluation.effect_sizes import EffectSize

MISSING = "–"
T_TEST_COLUMNS = "Difference", "d", "t", "df"


@dataclass(frozen=True)
class ReportTable:
    """Rows of cells under a caption."""

    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    """The rows of cells, each starting with the row's name."""
    text_columns: int = 1
    """The number of columns, from the left, that hold words rather than numbers."""
    published: bool = False
    """The figures are a paper's, so they are not marked as simulated when the study is."""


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
"""A part of a section. A string is a paragraph."""


@dataclass(frozen=True)
class ReportSection:
    """A titled part of a report."""

    title: str
    blocks: Sequence[Block]


def number(value: float | None, form: str = ".2f") -> str:
    """The value in this format, or a dash for None and NaN."""
    return MISSING if value is None or value != value else format(value, form)


def percent(share: float | None) -> str:
    return number(share, ".1%")


def with_interval(estimate: MeanEstimate, form: str = ".1%") -> str:
    """A mean with the margin of its confidence interval, such as "71.2% ± 3.4%"."""
    mean, margin = estimate
    return number(mean, form) + ("" if margin != margin else f" ± {margin:{form}}")


def with_spread(values: Collection[float], form: str = ".1%") -> str:
    """The mean of some scores with its interval, and their standard deviation in brackets."""
    mean = with_interval(estimate([*values]), form)
    return f"{mean} ({deviation([*values]):{form}})" if len(values) > 1 else mean


def with_limits(size: EffectSize) -> str:
    """An effect size with its confidence limits in brackets."""
    limits = "" if size.low != size.low else f" [{size.low:.2f}, {size.high:.2f}]"
    return number(size.value) + limits


def t_test_cells(contrast: Contrast, form: str) -> list[str]:
    """The cells of `T_TEST_COLUMNS`."""
    size, df = with_limits(contrast.effect_size), number(contrast.df, ".3g")
    return [with_interval(contrast.difference, form), size, number(contrast.t), df]


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else number(p, ".3f")
