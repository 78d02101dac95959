"""What the window remembers from one run to the next."""

import json
import logging
from pathlib import Path
from typing import Literal

import msgspec

from ...engine.events.actions import Density, Distance, Eagerness, Pixels
from ...engine.files.output import replacing
from ...engine.intent.decision import DEFAULT_EAGERNESS
from ...engine.screen import Screen
from .home import home
from .profiles import DEFAULT_PROFILE

log = logging.getLogger(__name__)


class Settings(msgspec.Struct, omit_defaults=True):
    theme: Literal["light", "dark"] = "light"
    left_handed: bool = False
    eagerness: Eagerness = DEFAULT_EAGERNESS
    adapt: bool = True
    profile: str = DEFAULT_PROFILE
    px_per_mm: Density | None = None
    """As measured with the on-screen ruler."""
    distance_mm: Distance = Screen.distance_mm
    window: tuple[Pixels, Pixels] | None = None
    last_document: str | None = None

    @classmethod
    def load(cls) -> "Settings":
        """Settings that cannot be read never keep anyone from their work."""
        try:
            return msgspec.convert(json.loads(_path().read_bytes()), cls)
        except FileNotFoundError:
            return cls()
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            log.warning("%s: %s; using the default settings", _path(), error)
            return cls()

    def save(self) -> None:
        try:
            with replacing(_path()) as partial:
                partial.write_text(json.dumps(msgspec.to_builtins(self), indent=2))
        except OSError as error:
            log.warning("%s: %s; the settings were not saved", _path(), error.strerror)


def _path() -> Path:
    return home() / "settings.json"
