"""Applies the catalog analysis to gaze that was recorded elsewhere.

Plain t,x,y tables and the exports of Tobii Pro Lab, Tobii Studio, Tobii's SDK and Gazepoint
are recognised. Describe any other table with --columns, --time-unit and --position-unit.
"""

import argparse
import re
from collections import defaultdict
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

import msgspec
import numpy as np

from ...engine.browsing.interpret import Interpretation, interpret
from ...engine.catalog.layout import CatalogLayout, fixed_regions
from ...engine.errors import InputError
from ...engine.events.actions import MAX_WINDOW_PX, Resize
from ...engine.gaze.coordinates import Origin, Unit
from ...engine.importers.catalog import read_catalog
from ...engine.importers.gaze.formats import SECONDS
from ...engine.importers.gaze.reader import Hints, Recording, read_gaze
from ...engine.screen import Screen
from ..models import load_parts, shipped_catalog

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
LISTED = 5


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", type=Path, nargs="+", metavar="FILE")
    add("--catalog", type=Path, metavar="CSV", help="what was shown (default: the shipped catalog)")
    add("--screen", type=_size, required=True, metavar="WxH", help="the screen's size in pixels")
    add("--screen-mm", type=_size, required=True, metavar="WxH", help="its size in millimetres")
    add("--distance-mm", type=float, required=True, metavar="D", help="from the eyes to the screen")
    add("--model", type=Path, help="a model from `gazepen train`")
    add("--json", action="store_true", help="print one JSON object for each file")
    add("--plot", type=Path, metavar="OUT", help="draw the result as PNG, SVG or PDF")

    add = parser.add_argument_group("describing a table").add_argument
    add("--columns", type=_columns, metavar="TIME,X,Y[,X,Y]", help="headings, for one eye or two")
    add("--time-unit", choices=SECONDS)
    add("--position-unit", choices=get_args(Unit))
    add("--origin", choices=get_args(Origin), help="y grows upwards from bottom-left and centre-up")
    add("--lost", type=float, metavar="VALUE", help="what x and y both are when an eye is lost")
    add("--valid", type=_condition, metavar="COLUMN=VALUE", help="what marks a good sample")
    add("--where", type=_condition, metavar="COLUMN=VALUE", help="read only these rows")


def run(arguments: argparse.Namespace) -> None:
    screen, plots = _screen(arguments), _plot_paths(arguments.plot, len(arguments.files))
    hints = Hints(**{field.name: getattr(arguments, field.name) for field in fields(Hints)})
    catalog = read_catalog(arguments.catalog) if arguments.catalog else shipped_catalog()
    regions = fixed_regions(catalog) or CatalogLayout(catalog, screen).regions(0)
    parts = load_parts(arguments.model)

    for path, plot in zip(arguments.files, plots, strict=True):
        recording = read_gaze(path, screen, hints)
        result = interpret(recording.gaze, screen, catalog, regions, parts)
        facts = _facts(path, recording, result)
        spans = _state_spans(result, facts["duration"])
        print(msgspec.json.encode(facts).decode() if arguments.json else _in_words(facts, spans))
        if plot:
            from ..report.scanpath import save_plot  # Matplotlib takes a second to load.

            save_plot(plot, path.name, recording.gaze, result, spans, regions, screen)


def _facts(path: Path, recording: Recording, result: Interpretation) -> dict[str, Any]:
    gaze = recording.gaze
    return {
        "file": str(path).encode(errors="replace").decode(),
        "format": recording.format,
        "samples": len(gaze),
        "valid": int(np.isfinite(gaze[:, 1]).sum()),
        "duration": float(gaze[-1, 0]),
        "saccades": result.saccades,
        "intervals": result.intervals,
        "states": result.states,
        "candidates": result.candidates,
    }


def _state_spans(result: Interpretation, duration_s: float) -> list[tuple[float, float, str]]:
    ends_s = [*(change.t for change in result.states[1:]), duration_s]
    return [(each.t, end_s, each.state) for each, end_s in zip(result.states, ends_s, strict=False)]


def _in_words(facts: dict[str, Any], state_spans: list[tuple[float, float, str]]) -> str:
    samples, duration_s = facts["samples"], facts["duration"]
    dwell_s: defaultdict[str, float] = defaultdict(float)
    for interval in facts["intervals"]:
        if interval.scale == 0 and interval.label:
            dwell_s[interval.label.rpartition("/")[0]] += interval.end - interval.start
    state_s: defaultdict[str, float] = defaultdict(float)
    for start_s, end_s, state in state_spans:
        state_s[state] += end_s - start_s

    rows = {
        "Samples": f"{samples:,} in {duration_s:,.1f} s, {facts['valid'] / samples:.1%} valid",
        "Saccades": f"{len(facts['saccades']):,}",
        "Looked at most": _longest(dwell_s) or "no product",
        "States": _longest(state_s) or "too few looks at products to tell",
        "Likeliest choices": ", ".join(facts["candidates"][:LISTED]) or "none",
    }
    lines = (f"  {name:<19}{value}" for name, value in rows.items())
    return "\n".join([f"{facts['file']} ({facts['format']})", *lines])


def _longest(times_s: dict[str, float]) -> str:
    names = sorted(times_s, key=times_s.__getitem__, reverse=True)[:LISTED]
    return ", ".join(f"{name} {times_s[name]:,.1f} s" for name in names)


def _screen(arguments: argparse.Namespace) -> Screen:
    """Held to the limits of a window."""
    width, height = arguments.screen
    screen = Screen.measured(
        (round(width), round(height)), arguments.screen_mm, arguments.distance_mm
    )
    geometry = {
        "window": (screen.width_px, screen.height_px),
        "px_per_mm": screen.px_per_mm,
        "distance_mm": screen.distance_mm,
    }
    try:
        return msgspec.convert(geometry, Resize).screen
    except msgspec.ValidationError:
        raise InputError(
            f"no screen is like this; give --screen in pixels (at most {MAX_WINDOW_PX:,}), "
            "and --screen-mm and --distance-mm in millimetres"
        ) from None


def _plot_paths(out: Path | None, count: int) -> list[Path | None]:
    """With several files, OUT-1, OUT-2 and so on."""
    if out is not None and out.suffix.lower() not in PLOT_SUFFIXES:
        raise InputError(f"a plot's name must end in one of {', '.join(PLOT_SUFFIXES)}", out)
    if out is None or count == 1:
        return [out] * count
    return [out.with_stem(f"{out.stem}-{number}") for number in range(1, count + 1)]


def _size(text: str) -> tuple[float, float]:
    match = re.fullmatch(r"([1-9]\d{0,5}(?:\.\d+)?) *[xX×] *([1-9]\d{0,5}(?:\.\d+)?)", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a width and a height, like 1920x1080")
    return float(match[1]), float(match[2])


def _columns(text: str) -> tuple[str, ...]:
    names = tuple(text.split(","))
    if len(names) not in (3, 5):
        raise argparse.ArgumentTypeError("give the time's heading, then x and y for one eye or two")
    return names


def _condition(text: str) -> tuple[str, str]:
    heading, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form COLUMN=VALUE")
    return heading, value.strip()
