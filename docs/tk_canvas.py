"""A modeless pen canvas in Tk: draw anywhere, drag the card, or resize it by a corner."""

import time
import tkinter as tk

from gazepen.engine import Reading, StrokeReader, Target


class PenCanvas(tk.Canvas):
    def __init__(self, window: tk.Tk) -> None:
        super().__init__(window, width=900, height=600, background="white")
        self.reader = StrokeReader(px_per_mm=self.winfo_fpixels("1m"))
        self.card = self.create_rectangle(200, 150, 500, 350, fill="wheat", width=0)
        self.bind("<ButtonPress-1>", self.down)
        self.bind("<B1-Motion>", self.move)
        self.bind("<ButtonRelease-1>", self.up)

    def down(self, event: tk.Event) -> None:
        left, top, right, bottom = self.coords(self.card)
        card, point = Target((left, top, right - left, bottom - top)), (event.x, event.y)
        on_card = card.contains(point) or card.anchor(point, self.reader.screen.px_per_mm)
        if bounced := self.reader.down(time.monotonic(), point, card if on_card else None):
            self.place_card(bounced.target.rect)
        else:
            self.line = self.create_line(*point, *point, width=3, capstyle="round")

    def move(self, event: tk.Event) -> None:
        self.reader.move(time.monotonic(), (event.x, event.y))
        self.coords(self.line, *self.coords(self.line), event.x, event.y)
        doubt = 1 - self.reader.preview()["draw"]
        self.itemconfigure(self.line, fill=f"grey{round(80 * doubt)}", state="normal")

    def up(self, event: tk.Event) -> None:
        reading: Reading | None = self.reader.up(time.monotonic(), (event.x, event.y))
        if reading and reading.outcome == "draw":
            self.coords(self.line, *reading.ink[:, 1:].ravel(), *reading.ink[-1, 1:])
            self.itemconfigure(self.line, fill="black")
        elif reading:
            self.itemconfigure(self.line, state="hidden")
            self.place_card(reading.rect)

    def place_card(self, rect: tuple[float, float, float, float] | None) -> None:
        if rect:
            left, top, width, height = rect
            self.coords(self.card, left, top, left + width, top + height)


if __name__ == "__main__":
    window = tk.Tk()
    PenCanvas(window).pack()
    window.mainloop()
