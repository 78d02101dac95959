"""Kernels that run as plain Python until their work repays loading the compiler."""

from collections.abc import Callable
from types import FunctionType
from typing import Concatenate, Generic, ParamSpec, TypeVar

import numpy as np

from .samples import Floats

Rest = ParamSpec("Rest")
Result = TypeVar("Result")


class OnDemandKernel(Generic[Rest, Result]):
    """A function of rows, which is compiled with all the functions of its module that it calls."""

    def __init__(
        self, function: Callable[Concatenate[Floats, Rest], Result], plain_rows: int
    ) -> None:
        """Python gets through `plain_rows` in about the time that loading the kernel takes."""
        self.plain = function
        self._rows_left = plain_rows
        self._compiled: Callable[Concatenate[Floats, Rest], Result] | None = None

    def __call__(self, rows: Floats, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        if self._compiled is None and len(rows) <= self._rows_left:
            self._rows_left -= len(rows)
            with np.errstate(all="ignore"):
                return self.plain(rows, *args, **kwargs)
        return self.compiled(rows, *args, **kwargs)

    def compiled(self, rows: Floats, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        """Other threads go on with plain Python until the first such call has returned."""
        from .compiled import kernel, subroutine

        if (function := self._compiled) is None:
            for callee in _callees(self.plain):
                subroutine(callee)
            function = kernel(self.plain)
        result = function(rows, *args, **kwargs)
        self._compiled = function
        return result


def _callees(function: Callable[..., object]) -> set[FunctionType]:
    named = map(function.__globals__.get, function.__code__.co_names)
    direct = {each for each in named if isinstance(each, FunctionType)}
    return direct.union(*map(_callees, direct))
