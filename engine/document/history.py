"""Undo and redo. A step holds only what it changed, and shares all else with the document."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from msgspec import structs

from .dependents import RULES
from .document import Change, Document
from .objects import CanvasObject


@dataclass(eq=False)
class UndoStep:
    """The changes that one undo takes back."""

    changes: list[Change]
    gesture: Hashable = None


class History:
    """The steps that have been made on a document, and those that have been undone."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []

    @property
    def latest(self) -> UndoStep | None:
        """The step that `undo` would take back."""
        return self._done[-1] if self._done else None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def commit(
        self, changes: Iterable[Change], gesture: Hashable = None, *, edit: bool = True
    ) -> UndoStep | None:
        """Applies changes as one step, or as more of the latest if that has the same `gesture`.

        The step includes their dependent changes. Scrolling can be undone but is no `edit`, so
        it keeps what could be redone.
        """
        real = [change for change in changes if change.before != change.after]
        if not real:
            return None
        self.document.apply(real)
        for rule in RULES:
            if dependent := list(rule(self.document, real)):
                self.document.apply(dependent)
                real += dependent
        if edit:
            self._undone.clear()
        if gesture is not None and self._done and self._done[-1].gesture == gesture:
            self._done[-1].changes += real
        else:
            self._done.append(UndoStep(real, gesture))
        return self._done[-1]

    def undo(self) -> UndoStep | None:
        if not self._done:
            return None
        self._undone.append(self._revert())
        return self._undone[-1]

    def redo(self) -> UndoStep | None:
        if not self._undone:
            return None
        step = self._undone.pop()
        step.changes = list(self._rebased(step.changes))
        self.document.apply(step.changes)
        self._done.append(step)
        return step

    def retract(self, step: UndoStep | None) -> None:
        """Takes back the latest step as if it had never been made, so that it can be made anew."""
        if step is not None:
            assert step is self.latest
            self._revert()

    def retract_gesture(self, gesture: Hashable) -> None:
        """Takes back the latest step if this gesture made it."""
        if self._done and self._done[-1].gesture is gesture:
            self._revert()

    def _rebased(self, changes: list[Change]) -> Iterator[Change]:
        """Scrolling may have come between an undo and its redo, and is kept."""
        latest: dict[str, CanvasObject | None] = dict(self.document.objects)
        for before, after in changes:
            if isinstance(before, CanvasObject) and (current := latest.get(before.id)):
                if isinstance(after, CanvasObject) and after.scroll == before.scroll:
                    after = structs.replace(after, scroll=current.scroll).scrolled(0)
                before = current
            if isinstance(changed := after or before, CanvasObject):
                latest[changed.id] = changed if after else None
            yield Change(before, after)

    def _revert(self) -> UndoStep:
        step = self._done.pop()
        self.document.apply([Change(after, before) for before, after in reversed(step.changes)])
        return step
