"""The window, its devices and the command line."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .driver import Driver

__all__ = ["Driver"]

# pygame greets on standard output, which belongs to `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def __getattr__(name: str) -> Any:
    # Commands that have no use for a workspace do not wait for one to be imported.
    if name == "Driver":
        from .driver import Driver

        return Driver
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
