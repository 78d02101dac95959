"""A report's figures as JSON."""

import json
import math
from typing import Any

import msgspec
import numpy as np


def as_json(figures: dict[str, Any]) -> str:
    """One line of ASCII. Named tuples become objects, and NaN becomes null."""
    return json.dumps(_plain(figures), separators=(",", ":"), allow_nan=False)


def _plain(value: Any) -> Any:
    match value:
        case float():
            return float(value) if math.isfinite(value) else None
        case str() | int() | None:
            return value
        case np.ndarray() | np.generic():
            return _plain(value.tolist())
        case dict():
            return {key: _plain(each) for key, each in value.items()}
        case tuple() if hasattr(value, "_asdict"):
            return _plain(value._asdict())
        case list() | tuple():
            return [_plain(each) for each in value]
    return _plain(msgspec.to_builtins(value, enc_hook=float))
