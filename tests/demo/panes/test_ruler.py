import pygame
import pytest

from gazepen.demo.panes.ruler import RulerPane
from gazepen.demo.window.stack import PaneStack
from gazepen.engine.screen import Screen
from support.words import TRANSLATED, english_among


def measure(**options):
    saved, stack = [], PaneStack(Screen(1280, 720))
    stack.open(RulerPane(3.8, saved.append, **options))
    return stack, saved


def test_the_saved_density_is_that_of_the_card_on_screen():
    stack, saved = measure()
    stack.press("Size")
    stack.press("Larger")
    card = pygame.mask.from_threshold(stack.draw(), stack.theme.accent_soft, (1, 1, 1))
    width_px = max(rect.width for rect in card.get_bounding_rects())
    stack.press("Save")
    assert saved[0] > 4
    assert width_px == pytest.approx(85.6 * saved[0], abs=3)


def test_cancelling_saves_nothing():
    stack, saved = measure()
    stack.press("Smaller")
    stack.press("Cancel")
    assert (saved, stack.panes) == ([], [])


def test_every_word_can_be_translated(drawn_words):
    measure(words=TRANSLATED)[0].draw()
    assert TRANSLATED.save in drawn_words
    assert english_among(drawn_words) == []
