"""Searching and highlighting a long PDF in a live window: python -m benchmarks.speed.search

The time to a match runs from the key press until the view has moved. CPU is that of all threads.
"""

import gc
import time

from benchmarks import sized
from gazepen.demo import background
from gazepen.engine.document.document import Document
from gazepen.engine.document.objects import Pdf
from gazepen.engine.files.importers import pdf_text
from gazepen.engine.workspace.events import Key, Pen, Tick
from gazepen.engine.workspace.events.actions import Go, Use

from .reading import PAGES, Reader, book, marks_on
from .timing import as_in_the_window


def search(reader: Reader, words: str, work: str) -> None:
    finding = reader.workspace.finding
    reader.do([Go(1)])
    reader.frame(Key(reader.soon, "ctrl+f"))
    start_s, cpu_s = time.perf_counter(), time.process_time()

    def since() -> str:
        return f"{time.perf_counter() - start_s:.2f} s (CPU {time.process_time() - cpu_s:.2f})"

    reader.stack.tell(lambda pane: pane.typed(words))
    while not finding.number:
        reader.frame(Tick(reader.soon))
    first, found = since(), finding.search
    assert found is not None
    while found.progress < 1:
        reader.frame(Tick(reader.soon))
    print(f"{work}: the first match in {first}, and all {found.count:,} in {since()}")
    for _ in range(sized(100, 2)):
        reader.frame(Key(reader.soon, "return"))
    reader.report("  frames, with Next match held")
    reader.frame(Key(reader.soon, "escape"))


def highlight(reader: Reader) -> None:
    reader.do([Go(PAGES // 2), Use(tool="highlighter")])
    reader.settle()
    reader.frame(Pen(reader.soon + 3, "down", 500, 300, device="pen"))
    for step in range(1, 101):
        reader.frame(Pen(reader.soon, "move", 500 + 7 * step, 300 + 6 * step, device="pen"))
    reader.frame(Pen(reader.soon, "up", 1200, 900, device="pen"))
    shape = reader.workspace.readings[-1].shape
    reader.report(f"highlighting {len(shape.bands) if shape else 0} lines")


def main() -> None:
    as_in_the_window()
    pdf = Pdf.by_itself(data := book(PAGES))
    last_line = pdf_text.text(data, PAGES - 1).splitlines()[-1][:30]

    def opened() -> Reader:
        reader = Reader(Document([pdf, *marks_on(pdf)]))
        gc.collect()  # Or an earlier window is collected in one of this one's frames.
        reader.report(f"opening {PAGES} pages")
        return reader

    search(opened(), "eta", "a common word, at once")
    search(reader := opened(), last_line, "a phrase on the last page, at once")
    search(reader, last_line[1:], "the same, once the text has been read ahead")
    search(reader, "e", "one letter")
    highlight(reader)
    background.end(0)  # PDFium may still be reading.


if __name__ == "__main__":
    main()
