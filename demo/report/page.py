"""A report as one self-contained HTML file."""

import base64
import io
import warnings
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from .blocks import Plot
from .outline import Report

PLOT_WIDTH_IN = 9.6

# Okabe and Ito's colours, which stay apart under colour blindness.
_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#c7bb26", "#8d98a5"]
_STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=_COLOURS),
    "axes.axisbelow": True,
    "axes.edgecolor": "#9aa0a6",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "font.size": 9.5,
    "grid.color": "#e6e8eb",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "gazepen",
    "text.parse_math": False,
}


def as_html(report: Report) -> str:
    source = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return template.render(
        report=report,
        kind_of=lambda block: type(block).__name__,
        picture=lambda plot: _picture(plot, report.simulated),
    )


def _picture(plot: Plot, simulated: bool) -> str:
    """A plot as an SVG data URI, marked within the image if its data is simulated."""
    drawing = io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # The browser draws the text, in its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure((PLOT_WIDTH_IN, plot.height_in), layout="constrained")
        plot.draw(figure)
        if simulated:
            figure.suptitle("Simulated data", x=1, ha="right", size="small", color="#8a5a00")
        figure.savefig(drawing, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"
