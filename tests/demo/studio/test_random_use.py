"""Taps, strokes, keys and dropped files at random, through every screen that the menu reaches."""

import random
from collections import Counter

from PIL import Image

from gazepen.engine.document.store import read_document
from gazepen.engine.workspace.events import Key, Pen, Tick
from gazepen.engine.workspace.events.shortcuts import ACTIONS
from support.canvas import png

KEYS = [*ACTIONS, *["escape"] * 6, "return", "ctrl+s", "ctrl+o", "ctrl+e", "ctrl+f", "f3"]
WORDS = ["a", "שלום (x)", "日本\n語", "a" * 300, " "]
# These lead out of the test's folder, or take seconds.
AVOIDED = {"Up", "Home", "Documents", "Pictures", "Downloads", "Desktop", "/", ".", "Inspector"}


def test_nothing_fails_and_the_file_holds_what_is_shown(studio, tmp_path):
    (tmp_path / "red.png").write_bytes(png())
    (tmp_path / "shop.csv").write_text("name,category,price\nAnvil,Tools,9\nSaw,Tools,4\n")
    Image.new("RGB", (200, 300)).save(tmp_path / "page.pdf")
    rng, editor, stack, pressed = random.Random(1), studio.editor, studio.editor.stack, Counter()

    def stroke(*points):
        for phase, point in zip(("down", "move", "up"), (*points, points[-1]), strict=True):
            stack.handle(Pen(stack.now + 0.05, phase, *point))

    def tap():
        named = [each for each in stack.controls.shown if each.name and each.name not in AVOIDED]
        if named:
            (control,) = rng.choices(named, [1 / (1 + pressed[each.name]) for each in named])
            pressed[control.name] += 1
            stroke(control.rect.centre, control.rect.centre)

    def draw():
        if stack.panes == [studio]:
            stroke(*((rng.uniform(100, 900), rng.uniform(100, 600)) for _ in range(2)))

    steps = [
        *[tap] * 12,
        *[draw] * 3,
        *[lambda: stack.handle(Key(stack.now, rng.choice(KEYS)))] * 3,
        lambda: stack.tell(lambda pane: pane.typed(rng.choice(WORDS))),
        lambda: stack.tell(lambda pane: pane.dropped(rng.choice(sorted(tmp_path.iterdir())))),
    ]
    for _ in range(400):
        stack.draw()
        rng.choice(steps)()
        stack.handle(Tick(stack.now + 0.2))
    editor.autosave.flush()
    stack.close()
    assert read_document(editor.autosave.kept_in).document == editor.workspace.document
    assert len(pressed) > 40
