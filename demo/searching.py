"""Searching on another thread, so that no frame of a live window waits for a PDF to be read."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread

from ..engine.document.store import read_without_ink
from ..engine.document.text.phrases import Phrase, plain
from ..engine.document.text.search import Passage, Search, passages_of
from ..engine.errors import InputError
from ..engine.workspace.workspace import Workspace
from . import background

TURN_S = 0.004
PAUSE_S = 0.0002
"""A worker sleeps this long after each turn, so that the renderer can use PDFium."""
LEASE_S = 0.5
"""A worker stops once it has not been asked to run for this long, as when its document closes."""


class Worker:
    """Repeats a small piece of work until none is left: on a thread, or else at once."""

    def __init__(self, step: Callable[[], bool], *, live: bool) -> None:
        """Takes `step`, which does the next piece of work and returns whether there was one."""
        self._step = step
        self._live = live
        self._until_s = 0.0
        self._thread: Thread | None = None

    def run(self) -> None:
        self._until_s = time.perf_counter() + LEASE_S
        if not self._live:
            while self._step():
                pass
        elif not (self._thread and self._thread.is_alive()):
            self._thread = background.start("Searching", self._work)

    def _work(self) -> None:
        while time.perf_counter() < self._until_s and not background.ending.is_set():
            end_s = time.perf_counter() + TURN_S
            while time.perf_counter() < end_s:
                if not self._step():
                    return
            time.sleep(PAUSE_S)


class Searcher:
    """Reads a workspace's pages ahead of its search, and works out where the matches lie."""

    def __init__(self, workspace: Workspace, *, live: bool) -> None:
        self.shown: Sequence[Passage] = ()
        """The pages in view."""
        self.next_page: Passage | None = None
        """The page that is about to be shown."""
        self._workspace = workspace
        self._live = live
        self._worker = Worker(self._step, live=live)
        self._ahead: tuple[object, Search] | None = None
        """The IDs of the PDFs whose text is being read ahead, and the search that reads it."""

    def advance(self) -> bool:
        """Continues the search and the locating of matches. Returns whether work is left."""
        search = self._workspace.finding.search
        if search and (search.progress < 1 or self._page_wanted(search)):
            self._worker.run()
            return self._live
        return False

    def read_ahead(self) -> None:
        """Reads the PDFs' text while the pen is up, so that a search need not wait for it."""
        document, texts = self._workspace.document, self._workspace.finding.texts
        files = [item.id for item in document.stacked if item.kind == "pdf"]
        if self._ahead is None or self._ahead[0] != files:
            self._ahead = files, Search("", passages_of(document), texts)
        if self._live and files and self._ahead[1].progress < 1:
            self._worker.run()

    def _page_wanted(self, search: Search) -> Passage | None:
        pages = filter(None, (self.next_page, *self.shown))
        return next((page for page in pages if page not in search.boxes), None)

    def _step(self) -> bool:
        if search := self._workspace.finding.search:
            if page := self._page_wanted(search):
                search.boxes_on(page)
                return True
            return search.step()
        return bool(self._ahead and not self._workspace.gesture and self._ahead[1].step())


class DocumentSearch:
    """Counts a phrase's matches in saved documents. Their text is held only until `close`."""

    def __init__(self, paths: Sequence[Path], *, live: bool) -> None:
        self.words = ""
        self.counts: dict[Path, int] = {}
        """The number of matches in each document that has been searched."""
        self._paths = paths
        self._texts: dict[Path, list[str]] = {}
        self._whole: set[Path] = set()
        """The documents that have been read to their end."""
        self._work: Iterator[bool] = iter(())
        self._worker = Worker(lambda: next(self._work, False), live=live)

    def look_for(self, words: str) -> None:
        if words != self.words:
            self.words, self.counts = words, {}
            self._work = self._counting(Phrase(words), self.counts) if words else iter(())

    def advance(self) -> float:
        """Goes on with the search, and returns the share of the documents that are done."""
        if self.words and len(self.counts) < len(self._paths):
            self._worker.run()
        return len(self.counts) / len(self._paths) if self.words and self._paths else 1

    def close(self) -> None:
        self.look_for("")
        self._texts, self._whole = {}, set()

    def _counting(self, phrase: Phrase, counts: dict[Path, int]) -> Iterator[bool]:
        """Counts the matches in each document, yielding often. An unreadable one has none."""
        texts = self._texts
        for path in self._paths:
            read = texts.setdefault(path, [])
            with suppress(InputError, OSError):
                passages = [] if path in self._whole else passages_of(read_without_ink(path))
                for passage in passages[len(read) :]:
                    read.append(plain(passage.text))
                    yield True
            self._whole.add(path)
            counts[path] = sum(map(phrase.count_in, read))
            yield True
