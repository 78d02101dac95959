"""Plays a protocol's spoken messages."""

import io
from pathlib import Path

import pygame

from ...engine.errors import InputError


class Speaker:
    """The sounds of a protocol, of which one plays at a time."""

    def __init__(self, files: dict[str, Path]) -> None:
        """Loads all the sounds, so that a bad one stops the study before it starts."""
        self._sounds = {name: _load(path) for name, path in files.items()}

    def say(self, name: str | None) -> None:
        """Stops any sound that is playing, and plays `name` unless it is None."""
        for sound in self._sounds.values():
            sound.stop()
        if name:
            self._sounds[name].play()


def _load(path: Path) -> pygame.Sound:
    try:
        pygame.mixer.init()
        # Given a path, pygame would leave open a file that it cannot decode.
        return pygame.Sound(io.BytesIO(path.read_bytes()))
    except pygame.error as error:
        raise InputError(f"this cannot be played: {error}", path) from error
