"""The window, its devices and the command line."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .driver import Driver

__all__ = ["Driver"]

# pygame's greeting would corrupt the output of `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def __getattr__(name: str) -> Any:
    # `Driver` is imported on first use, so that subcommands that do not need it start faster.
    if name == "Driver":
        from .driver import Driver

        return Driver
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
