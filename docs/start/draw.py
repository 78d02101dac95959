"""Draws the pictures of docs/start.md: `python docs/start/draw.py [FOLDER]`."""

import math
import sys
from pathlib import Path

import pygame

from gazepen.demo import Driver
from gazepen.demo.boards import welcome_board
from gazepen.engine.document.ink import CANVAS

Box = tuple[float, float, float, float]


def save(driver: Driver, path: Path, box: Box) -> None:
    """Saves this part of the window."""
    pygame.image.save(driver.screenshot().subsurface(box), path)


def draw_welcome(folder: Path) -> None:
    board = welcome_board()
    driver = Driver(window=(900, 760), objects=board.stacked, ink=board.ink()).do("fit")
    home, top = driver.rect("landscape"), driver.rect("step-1")
    box = top.x - 44, top.y + 5, 620, 468

    driver.down("landscape").move((driver.rect("frame").centre[0] - 30, home.centre[1] + 12), 0.7)
    save(driver, folder / "drag.png", (*box[:3], 262))

    x, y, width, height = driver.up().rect("landscape")
    sun = x + 0.73 * width, y + 0.35 * height
    turns = (step / 3 for step in range(21))
    driver.stroke(*((sun[0] + 30 * math.cos(a), sun[1] + 27 * math.sin(a)) for a in turns))
    driver.wait(6).stroke("landscape", home.centre).wait(0.5)
    assert driver.outcomes == ["drag", "draw", "drag"]
    save(driver, folder / "chip.png", box)

    x, y, width, _ = driver.workspace.canvas.view.rect(board.layers[CANVAS].bounds)
    driver.wait(6).down((x, y + 4))
    for step in range(1, 10):
        driver.move((x + width * step / 9, y + 4 + 32 * (step % 2)), 0.09, "steered")
    save(driver, folder / "scribble.png", (box[0], y - 80, 620, 142))


def draw_diagram(folder: Path) -> None:
    driver = Driver(window=(800, 640))

    def tidy(*points: tuple[float, float]) -> None:
        driver.wait(1).down(points[0])
        for point in points[1:]:
            driver.move(point, 0.4, "steered")
        driver.wait(0.8).up()

    for colour, words, x, y in (("blue", "Sketch", 170, 170), ("green", "Paint", 480, 170)):
        driver.do("use", colour=colour)
        tidy((x, y), (x + 170, y), (x + 170, y + 90), (x, y + 90), (x, y))
        driver.type(words, at=(x + 54, y + 45))
    driver.do("use", colour="black")
    tidy((340, 215), (480, 215))
    driver.wait(12).down((565, 260)).wait(0.9).move((630, 380), 0.6).up().wait(6)
    driver.do("use", colour="red").do("edit", verb="deselect").press("More tools")
    save(driver, folder / "diagram.png", (0, 0, 800, 640))


def main(folder: Path) -> None:
    draw_welcome(folder)
    draw_diagram(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
