"""Kernels that run as plain Python until their work repays loading the compiler."""

import math
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class OnDemandKernel(Generic[Arguments, Result]):
    """A function of an array, which is compiled with all those of its module that it calls."""

    def __init__(self, function: Callable[Arguments, Result], plain_rows: float = math.inf) -> None:
        """Compiles after calls with `plain_rows` rows in all, or when `compiled` is called."""
        self.plain = function
        self._rows_left = plain_rows
        self._compiled: Callable[Arguments, Result] | None = None

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if self._compiled is not None:
            return self._compiled(*args, **kwargs)
        rows: Any = args[0]
        self._rows_left -= len(rows)
        if self._rows_left < 0 and _has_compiler():
            return self.compiled(*args, **kwargs)
        with np.errstate(all="ignore"):
            return self.plain(*args, **kwargs)

    def compiled(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Calls the compiled function, compiling it first if need be.

        Other threads go on with plain Python until the first such call has returned.
        """
        from .compiled import kernel, subroutine

        if (function := self._compiled) is None:
            for callee in _callees(self.plain):
                subroutine(callee)
            function = kernel(self.plain)
        result = function(*args, **kwargs)
        self._compiled = function
        return result


@cache
def _has_compiler() -> bool:
    """Whether numba is installed. An install of the readers alone leaves it out."""
    return find_spec("numba") is not None


def _callees(function: Callable[..., object]) -> set[FunctionType]:
    named = map(function.__globals__.get, function.__code__.co_names)
    direct = {each for each in named if isinstance(each, FunctionType)}
    return direct.union(*map(_callees, direct))
