"""Uses the readers for longer than the manual's examples do, where only they are installed."""

import math
import random

from gazepen.engine import BrowsingReader, StrokeReader, Target

rng = random.Random(0)
target = Target(rect=(400, 300, 400, 300), scroll_room_px=(500, 500))
reader = StrokeReader(learn=True)
for number in range(60):
    start_s, bend = 5.0 * number, rng.choice([0, 40, 120])
    reader.down(start_s, (600, 450), rng.choice([target, None]))
    for step in range(1, 121):
        turn = step / 120 * math.tau
        point = (
            600 + bend * math.sin(turn) + (not bend) * 2 * step,
            450 + bend * (1 - math.cos(turn)),
        )
        reader.look(start_s + step / 120, point)
        reader.move(start_s + step / 120, point)
        reader.preview()
    end_s = start_s + rng.choice([1.01, 2])  # A rest before the lift tidies the shape.
    reader.preview(end_s)
    reading = reader.up(end_s, point)
    if reading.offered:
        reader.correct(reading, reading.offered[0])

cards = [{"item": str(n), "category": "Home", "rect": (300 * n, 0, 280, 230)} for n in range(5)]
shop = BrowsingReader(cards, px_per_mm=3.8)
for sample in range(300 * 300):  # Five minutes at 300 Hz.
    if sample % 100 == 0:
        x = 140 + 300 * rng.randrange(len(cards))
    shop.look(sample / 300, (x + rng.gauss(0, 2), 115 + rng.gauss(0, 2)))
assert shop.candidates
assert shop.intervals
print("The readers work alone.")
