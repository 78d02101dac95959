"""Working the live window on SDL's dummy display."""

from contextlib import contextmanager

import pygame

from gazepen.demo.storage.settings import Settings
from gazepen.demo.studio.editor import Opening
from gazepen.demo.studio.studio import Studio
from gazepen.demo.window.window import Window
from gazepen.engine.document.document import Document
from gazepen.engine.workspace.events import Key


@contextmanager
def open_studio():
    pygame.display.init()
    window = Window(Settings.load(), None, fullscreen=False)
    try:
        studio = Studio(window, Opening(Document()))
        window.stack.open(studio)
        yield studio
    finally:
        window.close()


def settle(studio):
    """Turns the window until its background work is done and saved."""
    editor = studio.editor
    editor.window.turn()
    while studio.busy and editor.stack.panes == [studio]:
        editor.window.turn()
    editor.autosave.settle()


def post(studio, kind, **fields):
    pygame.event.post(pygame.Event(kind, **fields))
    studio.editor.window.turn()


def press(studio, *names):
    for name in names:
        assert studio.editor.stack.press(name), name


def hit(studio, *keys):
    for key in keys:
        studio.editor.stack.handle(Key(studio.editor.stack.now, key))
        settle(studio)


def drop(studio, *paths):
    for path in paths:
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
    settle(studio)


def draw(studio, **fields):
    post(studio, pygame.MOUSEBUTTONDOWN, button=1, pos=(400, 300), **fields)
    post(studio, pygame.MOUSEMOTION, buttons=(1, 0, 0), pos=(450, 340), **fields)
    post(studio, pygame.MOUSEBUTTONUP, button=1, pos=(450, 340), **fields)
    settle(studio)


def save_as(studio, name):
    press(studio, "Menu", "Save as…")
    post(studio, pygame.TEXTINPUT, text=name)
    press(studio, "Save")


def controls(studio):
    studio.editor.stack.draw()
    return [each.name for each in studio.editor.stack.controls.shown if each.name]
