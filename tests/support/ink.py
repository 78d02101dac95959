"""Words, tidied shapes and gestures on ink, made through a `Driver`."""

import numpy as np

from gazepen.engine.workspace.events import Pen


def draw(driver, points, seconds=0.5, before_s=0.0, after_s=0.0):
    """One stroke through these points at an even pace, perhaps with a hold at either end."""
    path = np.array(points, float)
    along = np.concatenate([[0], np.hypot(*np.diff(path, axis=0).T).cumsum()])
    steps = np.union1d(along, np.linspace(0, along[-1], round(40 * seconds)))
    xs, ys = (np.interp(steps, along, column).tolist() for column in path.T)
    start_s = driver.wait(0.2).down(points[0]).wait(before_s).now
    times = (start_s + seconds * steps / (along[-1] or 1)).tolist()
    driver.send(*(Pen(t, "move", x, y) for t, x, y in zip(times, xs, ys, strict=True)))
    return driver.move(points[-1]).wait(after_s).up()


def write_hit(driver, x, y):
    """Prints "hit", 50 px wide and 30 high from this top left, in five strokes with the dot."""
    h = [(0, 0), (0, 30), (1, 18), (8, 14), (14, 18), (14, 30)]
    t = [(38, 4), (38, 26), (42, 30), (47, 28)]
    for stroke in (h, [(24, 14), (24, 30)], t, [(32, 13), (50, 13)], [(24, 3), (24, 4)]):
        draw(driver, [(x + dx, y + dy) for dx, dy in stroke], 0.2)
    return driver


def write_line(driver, x, y, words=2):
    for place in range(words):
        write_hit(driver, x + 80 * place, y)
    return driver


def zigzag(x, y, width, height, passes=10):
    return [(x + width * n / passes, y + height * (n % 2)) for n in range(passes + 1)]


def ring(x, y, across, down):
    return [(x + across * np.cos(a), y + down * np.sin(a)) for a in np.linspace(0, 6.5, 40)]


def tidy(driver, *points):
    return draw(driver, points, 1.2, after_s=0.8)


def tidy_box(driver, x, y, width=160, height=90):
    return tidy(driver, (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y))


def carry(driver, start, dx, dy):
    """Holds the pen still, well after any writing, and then pulls."""
    return draw(driver.wait(4), [start, (start[0] + dx, start[1] + dy)], before_s=0.9)


def rects(driver):
    return np.reshape(driver.result["ink_rects"], (-1, 4))


def shifts(driver, before):
    """How far each stroke's box has moved, in whole pixels."""
    return [tuple(row) for row in (rects(driver) - before)[:, :2].round().tolist()]
