"""All that decides. The engine has no window, no devices and no clock of its own."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .features.dtw import dtw_matrix

__all__ = ["dtw_matrix"]


def __getattr__(name: str) -> Any:
    # Importing numba takes longer than opening the window, so it waits for its first use.
    if name == "dtw_matrix":
        from .features.dtw import dtw_matrix

        globals()[name] = dtw_matrix
        return dtw_matrix
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
