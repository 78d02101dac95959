"""Named profiles on disk, one JSON file each."""

import re
from pathlib import Path

import msgspec

from ...engine.errors import NEWER_FORMAT, InputError
from ...engine.files.output import replacing
from ...engine.pen.prediction.profile import Profile
from .home import home

FORMAT_VERSION = 3
DEFAULT_PROFILE = "default"
MAX_PROFILE_BYTES = 2**20
NAME = re.compile(r"\w[\w .-]{0,63}")


class _Version(msgspec.Struct):
    gazepen: int


class _File(_Version):
    profile: Profile


def profile_names() -> list[str]:
    paths = (home() / "profiles").glob("*.json")
    return sorted(path.stem for path in paths if NAME.fullmatch(path.stem))


def load_profile(name: str) -> Profile:
    """Loads a profile by name. A name that has not been used gives a neutral profile."""
    path = _path(name)
    if not path.exists():
        return Profile()
    advice = f'start it afresh with: gazepen profile reset "{name}"'
    if path.stat().st_size > MAX_PROFILE_BYTES:
        raise InputError(f"this is too large to be a profile; {advice}", path)
    content = path.read_bytes()
    try:
        if msgspec.json.decode(content, type=_Version).gazepen > FORMAT_VERSION:
            raise InputError(NEWER_FORMAT, path)
        return msgspec.json.decode(content, type=_File).profile
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"this profile is damaged ({error}); {advice}", path) from error


def save_profile(name: str, profile: Profile) -> None:
    with replacing(_path(name)) as path:
        path.write_bytes(msgspec.json.encode(_File(FORMAT_VERSION, profile)))


def _path(name: str) -> Path:
    if not NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a profile: use up to 64 letters, digits, spaces, dots and dashes"
        )
    return home() / "profiles" / f"{name}.json"
