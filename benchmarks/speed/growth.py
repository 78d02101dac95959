"""How edits slow down as a page fills: python -m benchmarks.speed.growth

Each edit is timed in CPU seconds, on a page and on one with ten times as much. An edit that is
linear takes about ten times as long there, and one that is quadratic a hundred times.
"""

import gc
import time
from collections.abc import Callable, Iterable

import numpy as np
from msgspec import structs

from benchmarks import sized
from gazepen.demo.models import new_workspace
from gazepen.engine.document.document import Document, Entity
from gazepen.engine.document.ink import CANVAS, Ink, Nib, Tidied
from gazepen.engine.document.objects import Note, Pdf
from gazepen.engine.document.objects.base import Host
from gazepen.engine.numeric.geometry import Frame, Rect
from gazepen.engine.workspace.events import Do, Event
from gazepen.engine.workspace.events.actions import Arrange, Edit, Use
from gazepen.engine.workspace.script.header import header_for

from .workloads import RATE_HZ, SCREEN, book, sketchbook, stroke_events

STROKES, OBJECTS = sized((5000, 300), (500, 3))
ZOOM = 0.1
ROUNDS = sized(3, 1)

Page = Callable[[int], Iterable[Entity]]


def ink(count: int) -> list[Entity]:
    return [*sketchbook(count, 0, SCREEN.rect.scaled(1 / ZOOM)).ink()]


def notes(count: int) -> list[Note]:
    places = (divmod(z, 60) for z in range(count))
    return [
        Note(f"note-{z + 1}", Rect(300 * column, 200 * row, 200, 120), "A remark", z=z)
        for z, (row, column) in enumerate(places)
    ]


def diagram(count: int) -> list[Entity]:
    """Notes that are written on, each joined to the next by a connector."""
    boxes, strokes = notes(count), list[Ink]()
    for id, note in enumerate(boxes):
        edge, (_, y) = note.rect.right, note.rect.centre
        line = Ink.written(2 * id, CANVAS, Nib(), np.linspace((0, edge, y), (1, edge + 100, y)), 4)
        anchors = note.id, boxes[id + 1].id if (id + 1) % 60 and id + 1 < count else None
        strokes.append(structs.replace(line, tidied=Tidied((0, line.sample_count - 1), anchors)))
        strokes.append(
            Ink.written(2 * id + 1, note.id, Nib(), np.linspace((0, 9, 9), (1, 90, 70)), 4)
        )
    return [*boxes, *strokes]


def beside_pdf(count: int) -> list[Entity]:
    return [Pdf("pdf", Rect(-900, 0, 600, 800), pdf=book(3), z=-1), *notes(count)]


def on_pages(count: int) -> list[Entity]:
    pdf = Pdf.by_itself(book(count // 3))
    places = (pdf.frame.rect(pdf.page_rect(z // 3)).moved(0, 99 * (z % 3)) for z in range(count))
    guests = (
        structs.replace(note, rect=Rect(place.x, place.y, 130, 70), host=Host.on(pdf))
        for note, place in zip(notes(count), places, strict=True)
    )
    return [pdf, *guests]


def to_all(*actions: Edit | Arrange) -> list[Event]:
    return [Do(0, action) for action in (Edit("select-all"), *actions)]


SWEEP = [
    Do(0, Use(tool="eraser", erase="part")),
    *stroke_events(np.linspace((0, 5, 5), (1, 1700, 900), RATE_HZ)),
]
OBJECT_PAGES: dict[str, Page] = {
    "notes": notes,
    "joined notes with ink": diagram,
    "notes beside a PDF": beside_pdf,
    "notes on a PDF's pages": on_pages,
}
EDITS: list[tuple[str, Page, int, list[Event]]] = [
    ("A sweep of the partial eraser over strokes", ink, STROKES, SWEEP),
    ("The same over joined notes with ink", diagram, OBJECTS, SWEEP),
    *(
        (f"{verb} {name}", page, OBJECTS, to_all(action))
        for verb, action in (("Duplicating", Edit("duplicate")), ("Moving", Arrange(3)))
        for name, page in OBJECT_PAGES.items()
    ),
]


def seconds(document: Document, events: list[Event]) -> float:
    workspace = new_workspace(header_for(SCREEN, view=Frame(ZOOM)).holding(document))
    gc.collect()
    start_s = time.process_time()
    for event in events:
        workspace.handle(event)
    taken_s = time.process_time() - start_s
    if not workspace.history.can_undo:
        raise SystemExit("the edit changed nothing")
    return taken_s


def main() -> None:
    print("| Edit | Count | ms | With ten times as many | Times as long |\n|---|---|---|---|---|")
    for name, page, count, events in EDITS:
        documents = Document(page(count)), Document(page(10 * count))
        few, many = (1000 * min(seconds(each, events) for _ in range(ROUNDS)) for each in documents)
        print(f"| {name} | {count:,} | {few:.0f} | {many:.0f} | {many / few:.1f} |")


if __name__ == "__main__":
    main()
