import pygame
import pytest

from gazepen.demo.devices import display, sdl
from gazepen.demo.storage.settings import Settings
from gazepen.engine.numeric.geometry import Rect
from support.tablet_window import listening

LAPTOP = display.Monitor(Rect(0, 0, 1920, 1080), (294, 165))


@pytest.mark.parametrize("remembered", [None, (3840, 2160), (1920, 1032)])
@pytest.mark.parametrize("usable", [(0, 0, 1920, 1032), (70, 27, 1210, 693)])
def test_the_window_fits_the_desktop_with_its_title_bar(monkeypatch, usable, remembered):
    monkeypatch.setattr(display, "monitors", lambda: [LAPTOP])
    monkeypatch.setattr(sdl, "usable_desktop", lambda: pygame.Rect(usable))
    monkeypatch.setattr(sdl, "borders", lambda window: [45, 2, 2, 2])
    with listening(Settings(window=remembered)) as app:
        inside = pygame.Rect(app.window.native.position, app.window.native.size)
    assert pygame.Rect(usable).contains(inside.x - 2, inside.y - 45, inside.w + 4, inside.h + 47)
    assert inside.width > 0.8 * usable[2]
