"""The pen alone on pages of text: people's scrolls, lines and handwriting, played as scripts.

The strokes are human, by people whom the model has not seen. The pages, and the place of each
stroke on them, are made up.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gazepen.engine import Intent, Reading
from gazepen.engine.document.objects import CanvasObject, ListBox, Pdf
from gazepen.engine.document.objects.base import PADDING
from gazepen.engine.document.objects.list_box import LIST_ROW, LIST_TITLE
from gazepen.engine.files.models import Parts
from gazepen.engine.files.shipped import load_parts
from gazepen.engine.numeric.geometry import Point, Rect
from gazepen.engine.numeric.samples import Samples, bounds_of
from gazepen.engine.workspace.events import Do, Pen, actions
from gazepen.engine.workspace.script.header import header_for
from gazepen.engine.workspace.workspace import Workspace

from .. import sized
from .folds import Fold, Folds
from .printed import Print, printed, scanned
from .recordings import (
    CHARACTERS,
    DIAGONAL_PX,
    DRAGS,
    HANDWRITING,
    INK,
    PHONE_SCROLLS,
    STRAIGHT,
    Drawing,
    coarsened,
    directness_of,
    log_uniform,
    rested,
    staged,
    turned,
)
from .scripts import SCREEN, percent, print_table

MM = SCREEN.px_per_mm
PULL_MM = (35, 110)
WRITING_HEIGHT_MM = (5, 25)
BAR_GAP_MM = (1.5, 10)
TILT_DEGREES = 2
"""The deviation of a bar from upright and of an underline from level."""
REST_S = 0.2
STROKES = sized(100, 1)
"""The most of each kind, for each page and fold."""

_SEEN = SCREEN.rect.grown(-SCREEN.rail_px - 40)
_ON_BOARD = Rect(460, 40, 1000, 1000)


class Stage(NamedTuple):
    """An object with text on it, and where that text is in the window."""

    item: CanvasObject
    zoom: float
    columns: list[Rect]
    lines: list[Rect]

    def play(self, parts: Parts, strokes: list[Samples]) -> list[Reading]:
        workspace = _showing(self.item, self.zoom, parts)
        for pen in strokes:
            phases = ["down", *["move"] * (len(pen) - 2), "up"]
            for phase, (t, x, y) in zip(phases, pen.tolist(), strict=False):
                workspace.handle(Pen(t + 1, phase, x, y))  # type: ignore[arg-type]
        return workspace.readings


def _showing(item: CanvasObject, zoom: float, parts: Parts) -> Workspace:
    workspace = Workspace(header_for(SCREEN, objects=(item,)), {**load_parts(), **parts})
    if isinstance(item, Pdf):
        workspace.handle(Do(0, actions.Go(2)))
    workspace.handle(Do(0, actions.Zoom(zoom, SCREEN.rect.centre)))
    return workspace


def _pdf(pages: Print, parts: Parts, *, on_board: bool = False, zoom: float = 1) -> Stage:
    item = Pdf("pdf", _ON_BOARD, pdf=pages.data) if on_board else Pdf.by_itself(pages.data)
    page = next(
        each.rect for each in _showing(item, zoom, parts).pages_in_view() if each.number == 2
    )
    size, window = (page.width, page.height), _ON_BOARD.clipped(_SEEN) if on_board else _SEEN

    def seen(shares: list[Rect]) -> list[Rect]:
        boxes = (Rect(*np.multiply(each, size * 2)).moved(page.x, page.y) for each in shares)
        return [box.clipped(window) for box in boxes if box.overlaps(window)]

    return Stage(item, zoom, seen(pages.columns), seen(pages.lines))


def _list() -> Stage:
    item = ListBox("list", _ON_BOARD._replace(width=600)).with_default_content().scrolled(880)
    column = item.rect.grown(-PADDING).clipped(_SEEN)
    tops = item.rect.y + LIST_TITLE + 14 + LIST_ROW * np.arange(2, 19)
    return Stage(item, 1, [column], [column._replace(y=top, height=12) for top in tops])


def stages(parts: Parts) -> dict[str, Stage]:
    rng = np.random.default_rng(0)
    one, two = printed(rng), printed(rng, columns=2, type_pt=9)
    return {
        "One column, on a board": _pdf(one, parts, on_board=True),
        "One column, open": _pdf(one, parts),
        "Two columns, stored sideways": _pdf(printed(rng, columns=2, turned=True), parts),
        "Two columns, zoomed twice": _pdf(two, parts, zoom=2),
        "Scan, on a board": _pdf(scanned(one, rng), parts, on_board=True),
        "Scan of two columns": _pdf(scanned(two, rng), parts),
        "Slide": _pdf(printed(rng, (720, 405), type_pt=20, leading=1.4), parts),
        "List": _list(),
    }


def _somewhere_in(area: Rect, strokes: list[Samples], rng: Generator) -> list[Samples]:
    box = bounds_of(np.concatenate(strokes))
    room = np.subtract(area[2:], box[2:])
    return _moved(strokes, np.subtract(area[:2], box[:2]) + room * rng.random(2))


def _moved(strokes: list[Samples], shift: Point) -> list[Samples]:
    return [pen + np.array([0, *shift]).round() for pen in strokes]


def _line(raw: Samples, degrees: float, length_px: float) -> Samples:
    (pen,) = staged([turned(raw, math.radians(degrees))], length_px, (0, 0))
    return pen


def scroll(drawing: Drawing, stage: Stage, rng: Generator) -> list[Samples]:
    """A phone's scroll keeps its own size and slant. A drag is turned to within 15° of upright."""
    raw = drawing.strokes[0]
    if drawing.source == PHONE_SCROLLS:
        pen = (raw - raw[0]) * (1, MM, MM)
    else:
        degrees = rng.choice((-90, 90)) + rng.uniform(-15, 15)
        pen = _line(raw, degrees, 1000)
        pen[:, 1:] *= log_uniform(PULL_MM, rng) * MM / math.hypot(*pen[-1, 1:])
        pen = coarsened(pen, rng) if rng.random() < 0.5 else pen
    column = stage.columns[rng.integers(len(stage.columns))]
    return _somewhere_in(column.grown(-3 * MM), [pen], rng)


def bar(drawing: Drawing, stage: Stage, rng: Generator) -> list[Samples]:
    """Its middle lies a little outside the text, or between two columns."""
    degrees = rng.choice((-90, 90), p=(0.2, 0.8)) + rng.normal(0, TILT_DEGREES)
    pen = _line(drawing.strokes[0], degrees, log_uniform(DIAGONAL_PX, rng))
    gap, (first, *others) = rng.uniform(*BAR_GAP_MM) * MM, stage.columns
    if isinstance(stage.item, ListBox):  # It has a narrow margin, and a scroll bar on its right.
        places = [first.x - min(gap, PADDING / 2)]
    else:
        places = [first.x - gap, stage.columns[-1].right + gap]
        places += [first.right + min(gap, (each.x - first.right) / 2) for each in others]
    x = rng.choice([each for each in places if _SEEN.x < each < _SEEN.right])
    (pen,) = _somewhere_in(first, [pen], rng)
    return _moved([pen], (x - np.median(pen[:, 1]), 0))


def underline(drawing: Drawing, stage: Stage, rng: Generator) -> list[Samples]:
    """It lies anywhere from the middle of a line's letters to 2 mm below them."""
    line = stage.lines[rng.integers(len(stage.lines))]
    degrees = rng.choice((0, 180), p=(0.9, 0.1)) + rng.normal(0, TILT_DEGREES)
    pen = _line(drawing.strokes[0], degrees, min(log_uniform(DIAGONAL_PX, rng), line.width))
    (pen,) = _somewhere_in(line, [pen], rng)
    y = rng.uniform(line.centre[1], line.bottom + 2 * MM)
    return _moved([pen], (0, y - np.median(pen[:, 2])))


def handwriting(drawing: Drawing, stage: Stage, rng: Generator) -> list[Samples]:
    box, column = bounds_of(np.concatenate(drawing.strokes)), stage.columns[0]
    height_px = log_uniform(WRITING_HEIGHT_MM, rng) * MM
    scale = min(height_px / max(box.height, 1e-9), column.width / max(box.width, 1e-9))
    strokes = staged(drawing.strokes, scale * math.hypot(box.width, box.height), (0, 0))
    return _somewhere_in(column, strokes, rng)


def large_writing(drawing: Drawing, stage: Stage, rng: Generator) -> list[Samples]:
    strokes = staged(drawing.strokes, log_uniform(DIAGONAL_PX, rng), (0, 0))
    return _somewhere_in(stage.columns[0], strokes, rng)


def _is_upright_scroll(drawing: Drawing) -> bool:
    dx, dy = np.abs(drawing.strokes[0][-1, 1:] - drawing.strokes[0][0, 1:])
    return drawing.source == PHONE_SCROLLS and dy >= max(dx, PULL_MM[0])


Place = Callable[[Drawing, Stage, Generator], list[Samples]]


def kinds(drawings: list[Drawing]) -> Iterator[tuple[str, Place, Intent, list[Drawing]]]:
    """Each kind of stroke: its name, how it is placed, what it means, and its recordings."""
    lines = [
        each._replace(strokes=[pen])
        for each in drawings
        for pen in each.strokes
        if each.source in INK and directness_of(pen) > STRAIGHT
    ]
    drags = [each for each in drawings if each.source in DRAGS and directness_of(each.strokes[0])]
    writing = [each for each in drawings if each.source == HANDWRITING]
    characters = [each for each in drawings if each.source == CHARACTERS]
    yield "Scrolls", scroll, Intent.SCROLL, list(filter(_is_upright_scroll, drawings))
    yield "Upright drags", scroll, Intent.SCROLL, drags
    yield "Bars", bar, Intent.DRAW, lines
    yield "Underlines", underline, Intent.DRAW, lines
    yield "Handwriting", handwriting, Intent.DRAW, writing
    yield "Characters", handwriting, Intent.DRAW, characters
    yield "Large writing", large_writing, Intent.DRAW, writing


def report(folds: list[Fold], rest_s: float) -> None:
    rng = np.random.default_rng(0)
    right: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    pages = stages(folds[0].parts)
    for fold in folds:
        for kind, place, meant, drawings in kinds(fold.drawings):
            if rest_s and place in (handwriting, large_writing):
                continue
            for name, stage in pages.items():
                for index in rng.permutation(len(drawings))[:STROKES]:
                    strokes = place(drawings[index], stage, rng)
                    if rest_s:
                        strokes = [rested(strokes[0], 0, rest_s)]
                    outcomes = [each.outcome for each in stage.play(fold.parts, strokes)] or [None]
                    right[name][kind] += [each in (meant, "tap") for each in outcomes]
    names = list(next(iter(right.values())))
    right["All"] = {kind: [ok for page in right.values() for ok in page[kind]] for kind in names}
    rows = [[page, *(percent(right[page][kind], 2) for kind in names)] for page in right]
    rows.append(["Strokes", *(f"{len(right['All'][kind]):,}" for kind in names)])
    print_table(f"Read as meant, with a rest of {rest_s:g} s at the end", ["Page", *names], rows)


def main() -> None:
    folds = Folds.from_command_line("text", __doc__).by_person()
    report(folds, 0)
    report(folds, REST_S)


if __name__ == "__main__":
    main()
