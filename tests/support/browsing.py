"""A small shop, and ways of looking at it."""

from gazepen.engine.catalog.products import Catalog, Product, Region
from gazepen.engine.eyes.browsing.looks import Look
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.browsing import look_at
from gazepen.engine.simulation.tracker import Tracker

SCREEN = Screen()
STEADY = Tracker(noise_deg=0.1, offset_deg=(0, 0), blinks_per_min=0, loss=0)
CATEGORIES = {"Fruit": "ABCD", "Toys": "EFGH", "Tools": "IJKL", "Books": "MNOP"}
CATALOG = Catalog(Product(name, kind) for kind, names in CATEGORIES.items() for name in names)
REGIONS = [
    Region(name, part, Rect(100 + 400 * column + shift, 100 + 260 * row, 150, 150))
    for row, names in enumerate(CATEGORIES.values())
    for column, name in enumerate(names)
    for part, shift in (("image", 0), ("caption", 150))
]


def region(letter):
    """A capital is that product's image, and a small letter its caption."""
    part = "image" if letter.isupper() else "caption"
    return next(each for each in REGIONS if each[:2] == (letter.upper(), part))


def looks(letters, scales=None, seconds=0.3):
    """A dash is a look at nothing. `scales` has a digit for each letter."""
    return [
        Look(n * seconds, (n + 1) * seconds, None if letter == "-" else region(letter), int(scale))
        for n, (letter, scale) in enumerate(zip(letters, scales or "3" * len(letters), strict=True))
    ]


def gaze_over(letters, rng, seconds=0.3, tracker=STEADY):
    points = [region(letter).rect.centre for letter in letters]
    durations_s = seconds if isinstance(seconds, list) else [seconds] * len(points)
    return tracker.record(look_at(points, durations_s, SCREEN), SCREEN, rng)
