"""Key presses on any layout, their repeats, and the text that an input method composes."""

import math
from string import ascii_lowercase

import pygame

from ...engine.numeric.geometry import Rect
from ...engine.workspace.events import Key
from ..ui.controls import Controls
from ..ui.painter import snapped

REPEAT_AFTER_S = 0.4
REPEAT_EVERY_S = 0.035

_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI
_MODIFIERS = (("ctrl", _CONTROL), ("alt", pygame.KMOD_LALT), ("shift", pygame.KMOD_SHIFT))
_MODIFIER_KEYS = range(pygame.KSCAN_LCTRL, pygame.KSCAN_RGUI + 1)
_US_LAYOUT = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
}
_BEYOND_LATIN = range(0x250, 0x110000)
_SCANCODES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
"""Maps a key to its scancode on the current layout, or to 0 if the layout lacks it."""


class Keyboard:
    """Names keys, and repeats one only while it is known to be held.

    pygame's own repeat runs on a timer, which multiplies a tap whose release waits unread.
    """

    def __init__(self) -> None:
        self.repeat_s = math.inf
        """When the held key next repeats."""
        self._held = ""
        self._scancode = 0

    def press(self, event: pygame.Event, now: float) -> Key:
        """The `Key` for a press. Repeats are timed from `now`, when the event was read."""
        self._scancode = getattr(event, "scancode", 0)
        modifiers = [name for name, mask in _MODIFIERS if event.mod & mask]
        self._held = "+".join([*modifiers, _name(event.key, self._scancode)])
        repeats = self._scancode and self._scancode not in _MODIFIER_KEYS
        self.repeat_s = now + REPEAT_AFTER_S if repeats else math.inf
        return Key(event.t, self._held)

    def release(self, event: pygame.Event) -> None:
        scancode = getattr(event, "scancode", 0)
        if scancode == self._scancode or scancode in _MODIFIER_KEYS:
            self.stop_repeating()

    def stop_repeating(self) -> None:
        self.repeat_s = math.inf

    def repeated(self, now: float) -> Key | None:
        """The held key's repeat, if one is due. Call it after reading all events up to `now`."""
        if now < self.repeat_s:
            return None
        self.repeat_s = now + REPEAT_EVERY_S
        return Key(now, self._held)


class TextInput:
    """Keeps the system's input method beside the caret, and what it composes in `controls`."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._on: bool | None = None
        self._caret: Rect | None = None

    def follow(self, wanted: bool, density: float) -> None:
        """Turns text input on or off, and moves the input method to the caret, after each frame."""
        if wanted != self._on:
            self._on, self._caret, self._controls.composition = wanted, None, ""
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()
        if wanted and (caret := self._controls.caret) and caret != self._caret:
            self._caret = caret
            pygame.key.set_text_input_rect(snapped(caret.scaled(1 / density)))

    def compose(self, event: pygame.Event) -> None:
        """Stores the text being composed, joining the 31-byte pieces that IBus and Fcitx send."""
        so_far = self._controls.composition
        goes_on = event.text and (event.start, event.length) == (len(so_far), len(event.text))
        self._controls.composition = so_far + event.text if goes_on else event.text


def _name(key: int, scancode: int) -> str:
    """A key's name. On a layout with no Latin letters, it is the US key's at that place."""
    if scancode in _US_LAYOUT and (key in _BEYOND_LATIN or not _SCANCODES[pygame.K_z]):
        return _US_LAYOUT[scancode]
    return pygame.key.name(key)
