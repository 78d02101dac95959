"""What the window remembers from one run to the next."""

import json
import logging
from pathlib import Path
from typing import Literal

import msgspec

from ...engine.document.ink import Colour, Nib
from ...engine.errors import explained
from ...engine.files.output import replacing
from ...engine.pen.prediction.decision import DEFAULT_EAGERNESS
from ...engine.screen import Screen
from ...engine.workspace.events.actions import (
    Density,
    Distance,
    Eagerness,
    Erase,
    Finger,
    Mode,
    Pixels,
    Use,
    Width,
)
from .home import home
from .profiles import DEFAULT_PROFILE

log = logging.getLogger(__name__)

_REMEMBERED_USES = (
    "mode",
    "eagerness",
    "adapt",
    "left_handed",
    "finger",
    "colour",
    "width_mm",
    "erase",
)


class Settings(msgspec.Struct, omit_defaults=True):
    """The user's choices, kept as JSON in the application's folder."""

    theme: Literal["light", "dark"] = "light"
    left_handed: bool = False
    eagerness: Eagerness = DEFAULT_EAGERNESS
    adapt: bool = True
    profile: str = DEFAULT_PROFILE
    px_per_mm: Density | None = None
    """The screen's pixel density, if it was measured with the on-screen ruler."""
    distance_mm: Distance = Screen.distance_mm
    window: tuple[Pixels, Pixels] | None = None
    last_document: str | None = None
    finger: Finger = "auto"
    colour: Colour = Nib().colour
    width_mm: Width = Nib().width_mm
    erase: Erase = "stroke"
    mode: Mode = "predict"
    """The mode, which is "ink" while the ink lock is on."""
    pens: tuple[Nib, ...] = ()
    """The last few pens that were used, the latest first."""
    folders: dict[str, str] = msgspec.field(default_factory=dict)
    """Where each file chooser last took or put a file."""

    def note(self, use: Use) -> None:
        """Copies from a `Use` action the tool choices and settings that are remembered."""
        for name in _REMEMBERED_USES:
            if (value := getattr(use, name)) is not None:
                setattr(self, name, value)

    @classmethod
    def load(cls) -> "Settings":
        """Loads the settings, or the defaults if the file is missing or unreadable."""
        try:
            return msgspec.convert(json.loads(_path().read_bytes()), cls)
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            log.warning("%s: %s; using the default settings", _path(), error)
            return cls()

    def save(self) -> None:
        try:
            with replacing(_path(), wait=False) as partial:
                partial.write_text(json.dumps(msgspec.to_builtins(self), indent=2), "ascii")
        except OSError as error:
            log.warning("%s; the settings were not saved", explained(error))


def _path() -> Path:
    return home() / "settings.json"
