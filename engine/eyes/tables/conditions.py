"""Tests of a table's cells, as in `confidence>=0.6`, that say which rows to read or to trust."""

import operator
import re
from typing import NamedTuple

from ...files.importers.tables import Table
from .blocks import Mask, RowBlock, numbers, passing

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_FORM = re.compile(r"\s*([^<>=]+?)\s*(<=|>=|!=|==|[<>=])\s*(.*?)\s*")


class RowCondition(NamedTuple):
    """A heading, a comparison, and the value that the cells under it are compared with."""

    heading: str
    comparison: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "RowCondition":
        """Parses text such as `confidence>=0.6`. Raises `ValueError` with a message for users."""
        match = _FORM.fullmatch(text)
        if match is None or match[3].startswith(("<", ">", "=")):
            raise ValueError(f"{text!r} is not a column, one of = != < <= > >=, and a value")
        if match[2] in _ORDERINGS and not re.fullmatch(r"[-+]?\d*[.,]?\d+(e[-+]?\d+)?", match[3]):
            raise ValueError(f"in {text!r}, {match[2]} must be followed by a number")
        return cls(*match.groups())

    def __str__(self) -> str:
        return "".join(self)

    def holds(self, table: Table, block: RowBlock, column: int) -> Mask:
        """Whether each row meets the condition. An empty cell fails every ordering."""
        cells = block.columns[column]
        if self.comparison in _ORDERINGS:
            (values,) = numbers(table, block, [(table.headings[column], cells)])
            holds: Mask = _ORDERINGS[self.comparison](values, float(self.value.replace(",", ".")))
            return holds
        wanted = word_of(self.value)
        return passing(cells, lambda cell: word_of(cell) == wanted) ^ (self.comparison == "!=")


def word_of(cell: str) -> str:
    """A cell's normal form, which is the same for 1 and 1.0, and for True and TRUE."""
    return re.sub(r"(?<=\d)[.,]0+$", "", cell.strip().casefold())
