"""Functions that run as plain Python until numba has compiled them."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Deferred(Generic[Arguments, Result]):
    """A function, and its compiled form once that is ready."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.plain = self.current = function

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return self.current(*args, **kwargs)

    def compile_for(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        """For arguments of these types. Other threads go on with the plain function meanwhile."""
        if self.current is self.plain:
            from ...engine.numeric.compiled import kernel

            compiled = kernel(self.plain)
            compiled(*args, **kwargs)
            self.current = compiled
