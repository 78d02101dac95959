"""SDL's key presses as `Key` events, on any layout, repeating only while a key is really held."""

import math
from string import ascii_lowercase

import pygame

from ...engine.events import Key

REPEAT_AFTER_S = 0.4
REPEAT_EVERY_S = 0.035
CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI

_MODIFIERS = (("ctrl", CONTROL), ("alt", pygame.KMOD_LALT), ("shift", pygame.KMOD_SHIFT))
_US_LAYOUT = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
}
_BEYOND_LATIN = range(0x250, 0x110000)
_SCANCODES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[call-arg]
"""Indexed by a key, it gives that key's place on the current layout, or 0 if it has none."""


class Keyboard:
    """pygame's own repeat runs on a timer, which multiplies a tap whose release waits unread."""

    def __init__(self) -> None:
        self.repeat_s = math.inf
        """When the held key is next due."""
        self._held = ""
        self._scancode = 0

    def press(self, event: pygame.Event, t: float, now: float) -> Key:
        """`t` is when it is thought to have happened, and `now` when it was read."""
        self._scancode = getattr(event, "scancode", 0)
        modifiers = [name for name, mask in _MODIFIERS if event.mod & mask]
        self._held = "+".join([*modifiers, _name(event.key, self._scancode)])
        self.repeat_s = now + REPEAT_AFTER_S if self._scancode else math.inf
        return Key(t, self._held)

    def release(self, event: pygame.Event) -> None:
        scancode = getattr(event, "scancode", 0)
        if scancode == self._scancode or pygame.KSCAN_LCTRL <= scancode <= pygame.KSCAN_RGUI:
            self.stop_repeating()

    def stop_repeating(self) -> None:
        self.repeat_s = math.inf

    def repeated(self, now: float) -> Key | None:
        """Ask only when every event up to `now` has been read. Missed repeats are dropped."""
        if now < self.repeat_s:
            return None
        self.repeat_s = now + REPEAT_EVERY_S
        return Key(now, self._held)


def _name(key: int, scancode: int) -> str:
    """What is printed on the key, or on a layout with no Latin letters, what a US one has there."""
    if scancode in _US_LAYOUT and (key in _BEYOND_LATIN or not _SCANCODES[pygame.K_z]):
        return _US_LAYOUT[scancode]
    return pygame.key.name(key)
