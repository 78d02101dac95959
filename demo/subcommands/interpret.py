"""Finds fixations, saccades and browsing states in gaze tables and in gazepen's recordings.

Plain t,x,y tables and the exports of Tobii, EyeLink, SMI, Gazepoint, iMotions and Pupil Labs are
recognised. Describe any other table with --columns, --time-unit and --position-unit.
"""

import argparse
import gc
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import get_args

import msgspec
import numpy as np

from ...engine.catalog.layout import CatalogLayout, fixed_regions
from ...engine.catalog.products import Catalog
from ...engine.errors import InputError
from ...engine.eyes.gaze.coordinates import Origin, Unit
from ...engine.eyes.tables.conditions import RowCondition
from ...engine.eyes.tables.reader import Hints, read_gaze
from ...engine.eyes.tables.timing import SECONDS
from ...engine.files.exports import check_export
from ...engine.files.importers.pictures import read_picture
from ...engine.files.kinds import RECORDING, kind_by_content, kind_by_name
from ...engine.files.shipped import load_parts
from ...engine.numeric.geometry import Rect
from ...engine.numeric.samples import Samples
from ...engine.screen import Screen
from ...engine.workspace.events.actions import MAX_WINDOW_PX, Resize
from ...engine.workspace.script.files import read_script
from ...engine.workspace.viewing import Viewing, still_viewing, viewing_of
from ..models import new_workspace, portable, shipped_catalog
from ..report.viewings import ASSUMED, Analysis, GazeTables, Provenance, pooled_facts, pooled_words
from ..terminal.options import add_catalog_options, named_catalog

PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", type=Path, nargs="+", metavar="FILE")
    add_catalog_options(parser, "what was shown (default: the catalog that ships)")
    add("--stimulus", type=Path, metavar="PICTURE", help="what was shown, for plots to lie over")
    add("--stimulus-at", type=_rect, metavar="X,Y,W,H", help="(default: fitted to the screen)")
    add("--model", type=Path, help="a model from `gazepen train`")
    add("--json", action="store_true", help="print one JSON object for each recording")
    add("--plot", type=Path, metavar="OUT", help="draw the result as PNG, SVG or PDF")
    add("--force", action="store_true", help="let the plot replace a file that is not gazepen's")
    add("--tables", type=Path, metavar="DIR", help="write fixations, saccades and regions as CSV")
    add("--pool", action="store_true", help="sum up all the recordings, and plot them as one")

    add = parser.add_argument_group("the screen, which a table needs").add_argument
    add("--screen", type=_size, metavar="WxH", help="its size in pixels")
    add("--screen-mm", type=_size, metavar="WxH", help="its size in millimetres")
    add("--distance-mm", type=float, metavar="D", help="from the eyes to the screen")

    add = parser.add_argument_group("describing a table").add_argument
    add("--columns", type=_columns, metavar="TIME,X,Y[,X,Y]", help="headings, or numbers from 1")
    add("--encoding", metavar="NAME", help="such as cp1250 (default: detected)")
    add("--time-unit", choices=SECONDS)
    add("--position-unit", choices=get_args(Unit))
    add("--origin", choices=get_args(Origin), help="y grows upwards from bottom-left and centre-up")
    add("--lost", type=float, metavar="VALUE", help="what x and y both are when an eye is lost")
    for option, purpose in (
        ("--valid", "what a good sample meets, such as 'confidence>=0.6'"),
        ("--where", "read only the rows that meet this, such as trial=2"),
    ):
        add(option, type=_condition, action="append", default=[], metavar="TEST", help=purpose)
    add("--each", metavar="COLUMN", help="a recording for each value, such as each participant")


def run(arguments: argparse.Namespace) -> None:
    thresholds = gc.get_threshold()
    # An hour of gaze makes millions of small objects but few cycles, so collect rarely.
    gc.set_threshold(100_000)
    try:
        _interpret(arguments)
    finally:
        gc.set_threshold(*thresholds)


def _interpret(arguments: argparse.Namespace) -> None:
    catalog = named_catalog(arguments)
    inputs = [*arguments.files, arguments.catalog, arguments.stimulus, arguments.model]
    inputs += _pictures_of(catalog) if catalog else []
    tables = arguments.tables and GazeTables(arguments.tables, inputs, pooled=arguments.pool)
    picture = arguments.stimulus and read_picture(arguments.stimulus)
    plots = arguments.plot and _Plots(arguments, inputs, picture)
    opener, parts = _Opener(arguments, catalog), load_parts(arguments.model)

    measured = []
    for path in arguments.files:
        for source, viewing in opener.viewings(path):
            analysis = Analysis(source, viewing, parts)
            print(json.dumps(analysis.facts()) if arguments.json else analysis.words(), flush=True)
            if tables or arguments.pool:
                measured.append((source, analysis.measures))
            if plots:
                plots.add(analysis)

    everyone = [measures for _, measures in measured]
    if arguments.pool:
        print(json.dumps(pooled_facts(everyone)) if arguments.json else pooled_words(everyone))
        if plots:
            plots.plotter.save_pooled(arguments.plot, everyone)
    if tables:
        tables.write(measured)


class _Opener:
    """Reads each kind of file as viewings."""

    def __init__(self, arguments: argparse.Namespace, given: Catalog | None) -> None:
        self._arguments = arguments
        self._given = given

    def viewings(self, path: Path) -> Iterator[tuple[Provenance, Viewing]]:
        is_ours = RECORDING in (kind_by_name(path), kind_by_content(path))
        return self._recording(path) if is_ours else self._table(path)

    def _recording(self, path: Path) -> Iterator[tuple[Provenance, Viewing]]:
        header, events = read_script(path)
        if self._given:
            header = msgspec.structs.replace(header, catalog=portable(self._given))
        viewing = viewing_of(new_workspace(header), events)
        if not len(viewing.gaze):
            raise InputError("this recording has no gaze", path)
        source = Provenance(path, None, "gazepen recording", "as recorded", _seen(viewing.gaze))
        yield source, viewing.from_first_sample()

    def _table(self, path: Path) -> Iterator[tuple[Provenance, Viewing]]:
        arguments, screen = self._arguments, _screen(self._arguments)
        if self._given:
            catalog, origin = self._given, str(arguments.catalog)
        elif arguments.stimulus:
            catalog, origin = Catalog(()), None
        else:
            catalog, origin = shipped_catalog(), ASSUMED
        regions = fixed_regions(catalog) or CatalogLayout(catalog, screen).regions(0)
        hints = Hints(**{field.name: getattr(arguments, field.name) for field in fields(Hints)})
        for name, group, gaze, warnings in read_gaze(path, screen, hints):
            source = Provenance(path, group, name, origin, _seen(gaze), warnings)
            yield source, still_viewing(gaze, screen, catalog, regions)


class _Plots:
    """The plots for `--plot`: one file, or OUT-1, OUT-2 and so on for several recordings."""

    def __init__(
        self, arguments: argparse.Namespace, inputs: list[Path | None], picture: bytes | None
    ) -> None:
        from ..report.scanpath import Plotter  # Matplotlib takes a second to load.

        self._out: Path = arguments.plot
        if self._out.suffix.lower() not in PLOT_SUFFIXES:
            cause = f"a plot's name must end in one of {', '.join(PLOT_SUFFIXES)}"
            raise InputError(cause, self._out)
        self._inputs, self._force = inputs, arguments.force
        self._pooled = arguments.pool
        self._numbered = not self._pooled and (len(arguments.files) > 1 or arguments.each)
        self._count = 0
        for number in range(1, len(arguments.files) + 1):
            self._checked_path(number)
        self.plotter = Plotter(picture, arguments.stimulus_at)

    def add(self, analysis: Analysis) -> None:
        self._count += 1
        path = self._checked_path(self._count, _pictures_of(analysis.viewing.catalog))
        if self._pooled:
            self.plotter.pool(analysis)
        else:
            self.plotter.save(path, analysis)

    def _checked_path(self, number: int, shown: Iterable[Path] = ()) -> Path:
        path = self._out.with_stem(f"{self._out.stem}-{number}") if self._numbered else self._out
        check_export(path, [*self._inputs, *shown], force=self._force)
        return path


def _pictures_of(catalog: Catalog) -> list[Path]:
    return [Path(product.image) for product in catalog.products.values() if product.image]


def _seen(gaze: Samples) -> int:
    return int(np.isfinite(gaze[:, 1]).sum())


def _screen(arguments: argparse.Namespace) -> Screen:
    """The screen that the options describe, held to the limits of a window."""
    if None in (arguments.screen, arguments.screen_mm, arguments.distance_mm):
        raise InputError("a gaze table needs --screen, --screen-mm and --distance-mm")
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


def _rect(text: str) -> Rect:
    match = re.fullmatch(r"(-?\d{1,6}), *(-?\d{1,6}), *([1-9]\d{0,5}), *([1-9]\d{0,5})", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not x, y, width and height in whole pixels")
    return Rect(*map(int, match.groups()))


def _condition(text: str) -> RowCondition:
    try:
        return RowCondition.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
