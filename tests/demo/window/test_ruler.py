import pygame
import pytest

from gazepen.demo.window.ruler import RulerSheet
from gazepen.demo.window.shell import Shell
from gazepen.engine.screen import Screen


def measure():
    saved, shell = [], Shell(Screen(1280, 720))
    shell.open(RulerSheet(3.8, saved.append))
    return shell, saved


def test_the_saved_density_is_that_of_the_card_on_screen():
    shell, saved = measure()
    shell.press("Size")
    shell.press("Larger")
    card = pygame.mask.from_threshold(shell.draw(), shell.theme.accent_soft, (1, 1, 1))
    width_px = max(rect.width for rect in card.get_bounding_rects())
    shell.press("Save")
    assert saved[0] > 4
    assert width_px == pytest.approx(85.6 * saved[0], abs=3)


def test_cancelling_saves_nothing():
    shell, saved = measure()
    shell.press("Smaller")
    shell.press("Cancel")
    assert (saved, shell.sheets) == ([], [])
