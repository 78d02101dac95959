"""Choosing which columns of a catalog's file to read, and in which encoding."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ...engine.catalog.card import split_top
from ...engine.catalog.columns import FIELDS, ImportOptions
from ...engine.catalog.importer import PREVIEW_ROWS, Preview, preview_catalog
from ...engine.catalog.shops import without_html
from ...engine.errors import InputError, explained
from ...engine.numeric.geometry import Rect
from ..ui.dialog import dialog
from ..ui.theme import BODY, SMALL
from ..ui.widgets import Ui
from ..window.pane import Pane
from .base import Dialog, foot_of
from .catalog_choices import MOST_ROWS, ROW_PT, Option, OptionList

ENCODINGS = {
    "utf-8-sig": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European",
    "iso8859-2": "Central European (ISO)",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
_LABELS = {field: field.capitalize() for field in FIELDS} | {"image": "Picture"}
_WIDTH_PT = 900
_LINE_PT = 32


class ImportDialog(Dialog):
    """Shows a file's first rows as they would be read, under a button for each field."""

    def __init__(
        self,
        path: Path,
        options: ImportOptions,
        words: str,
        open_pane: Callable[[Pane], object],
        use: Callable[[ImportOptions], object],
    ) -> None:
        """Takes `words` on why it opened. Raises `InputError` if the file is not a table."""
        self._path, self._options, self._words, self._use = path, options, words, use
        self._open_pane = open_pane
        self._preview = preview_catalog(path, options)

    def key(self, key: str) -> None:
        if key in ("return", "enter") and "name" in self._preview.fields:
            self._accept()

    def draw(self, ui: Ui, now: float) -> None:
        preview = self._preview
        accept = self._accept if "name" in preview.fields else None
        body = dialog(
            ui,
            f"Columns of {self._path.name}",
            self._words,
            [("Close", self.finish), ("Use these columns", accept)],
            width_pt=_WIDTH_PT,
            body_pt=ui.button_pt + (PREVIEW_ROWS + 1) * _LINE_PT + 8,
        )
        width = body.width / len(FIELDS)
        for place, field in enumerate(FIELDS):
            self._draw_column(ui, body._replace(x=body.x + place * width, width=width), field)
        if preview.encoding:
            label = f"Encoding: {encoding_name(preview.encoding)}"
            button = foot_of(ui, body)._replace(
                width=min(ui.button_width(label), 0.45 * body.width)
            )
            ui.button(button, label, self._choose_encoding)

    def _draw_column(self, ui: Ui, rect: Rect, field: str) -> None:
        heading, step = self._preview.fields.get(field), _LINE_PT * ui.pt
        title, rect = split_top(rect._replace(width=rect.width - 8 * ui.pt), step)
        button, rect = split_top(rect, ui.button_pt * ui.pt)
        ui.label(_LABELS[field], title, SMALL, ui.theme.muted)
        choose = partial(self._choose_heading, field)
        ui.button(button, heading or f"Choose {_LABELS[field].lower()}…", choose)
        for place, row in enumerate(self._preview.rows):
            line = Rect(rect.x, rect.y + 8 * ui.pt + place * step, rect.width, step)
            ui.label(without_html(row.get(heading or "", ""))[:200], line, BODY)
            ui.box(line._replace(y=line.bottom - 1, height=1), ui.theme.line)

    def _choose_heading(self, field: str) -> None:
        def option(name: str, heading: str) -> Option:
            columns = replace(self._options.columns, **{field: heading})
            choose = partial(self._try, replace(self._options, columns=columns))
            return Option(name, choose, heading == self._preview.fields.get(field, ""))

        options = [option(_with_example(at, self._preview), at) for at in self._preview.headings]
        none = [option("None", "")] if field != "name" else []
        self._open_pane(
            _ListDialog(f"Which column has the {_LABELS[field].lower()}?", none + options)
        )

    def _choose_encoding(self) -> None:
        options = [
            Option(
                name,
                partial(self._try, replace(self._options, encoding=encoding)),
                encoding == self._preview.encoding,
            )
            for encoding, name in ENCODINGS.items()
        ]
        self._open_pane(_ListDialog("Which encoding does the file use?", options))

    def _try(self, options: ImportOptions) -> None:
        try:
            self._preview, self._options = preview_catalog(self._path, options), options
        except (InputError, OSError) as error:
            self._words = f"It cannot be read in that way: {explained(error).cause}."

    def _accept(self) -> None:
        self.finish()
        self._use(self._options)


class _ListDialog(Dialog):
    """Offers a list of options, and closes when one is chosen."""

    def __init__(self, title: str, options: list[Option]) -> None:
        self._title, self._list = title, OptionList()
        self._options = [each._replace(on_press=self.then(each.on_press)) for each in options]

    def draw(self, ui: Ui, now: float) -> None:
        count, buttons = len(self._options), [("Cancel", self.finish)]
        rows = min(-(-count // 2), MOST_ROWS)
        body = dialog(ui, self._title, "", buttons, width_pt=720, body_pt=max(rows, 2) * ROW_PT)
        self._list.draw(ui, body, count, self._options.__getitem__, columns=2)


def encoding_name(encoding: str) -> str:
    """What people call an encoding, or Python's name for a rare one."""
    return ENCODINGS.get(encoding, encoding)


def _with_example(heading: str, preview: Preview) -> str:
    example = next(filter(None, (row.get(heading) for row in preview.rows)), None)
    return f"{heading}: {without_html(example)[:100]}" if example else heading
