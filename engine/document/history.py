"""Undo and redo. A step holds only what it changed, and shares all else with the document."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec import structs

from .dependents import RULES, Rule
from .document import Change, Document
from .ink import Ink
from .objects import CanvasObject, Pdf


@dataclass(eq=False)
class UndoStep:
    """The changes that one undo takes back."""

    changes: list[Change]
    gesture: Hashable = None
    edit: bool = True
    """Whether the step is an edit, rather than a scroll."""


class History:
    """The undo and redo stacks of a document."""

    def __init__(
        self, document: Document, rules: Sequence[Rule] = RULES, *, undoes_scrolls: bool = False
    ) -> None:
        """With `undoes_scrolls`, a scroll is undone like an edit, as a study's task may need."""
        self._undoes_scrolls = undoes_scrolls
        self._rules = rules
        self.document = document
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []

    @property
    def latest(self) -> UndoStep | None:
        """The newest step, which may be a scroll."""
        return self._done[-1] if self._done else None

    @property
    def can_undo(self) -> bool:
        return any(map(self._is_undoable, reversed(self._done)))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def commit(
        self, changes: Iterable[Change], gesture: Hashable = None, *, edit: bool = True
    ) -> UndoStep | None:
        """Applies changes as one step, or adds them to the latest if it has the same `gesture`.

        The step includes their dependent changes. A scroll is no `edit`: it has no dependent
        changes, keeps what could be redone, and is passed over by `undo`.
        """
        real = [change for change in changes if change.before != change.after]
        if not real:
            return None
        self.document.apply(real)
        for rule in self._rules if edit else ():
            if dependent := list(rule(self.document, real)):
                self.document.apply(dependent)
                real += dependent
        if edit:
            self._undone.clear()
        if gesture is not None and self._done and self._done[-1].gesture == gesture:
            self._done[-1].changes += real
        else:
            self._done.append(UndoStep(real, gesture, edit))
        return self._done[-1]

    def undo(self, scroll: UndoStep | None = None) -> UndoStep | None:
        """Takes back the latest edit, or else this `scroll` if it is the latest step."""
        if scroll is None or scroll is not self.latest:
            while self._done and not self._is_undoable(self._done[-1]):
                self._done.pop()
        if not self._done:
            return None
        self._undone.append(self._revert())
        return self._undone[-1]

    def redo(self) -> UndoStep | None:
        if not self._undone:
            return None
        step = self._undone.pop()
        step.changes = list(self._rebased(step.changes, step.edit))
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

    def _is_undoable(self, step: UndoStep) -> bool:
        return step.edit or self._undoes_scrolls

    def _rebased(self, changes: Iterable[Change], edit: bool) -> Iterator[Change]:
        """The changes as they apply now. An edit keeps the scrolling that has come between."""
        latest: dict[str, CanvasObject | None] = dict(self.document.objects)
        for change in changes:
            before, after = change
            if isinstance(before or after, Ink):
                yield change
                continue
            if isinstance(before, CanvasObject) and (current := latest.get(before.id)):
                if isinstance(after, CanvasObject):
                    scrolled = structs.replace(current, scroll=after.scroll).scrolled(0)
                    after = after.viewed_as(current) if edit else scrolled
                before = current
            elif isinstance(after, Pdf):
                after = after.closed()
            if isinstance(changed := after or before, CanvasObject):
                latest[changed.id] = changed if after else None
            yield Change(before, after)

    def _revert(self) -> UndoStep:
        step = self._done.pop()
        backwards = (Change(after, before) for before, after in reversed(step.changes))
        self.document.apply(list(self._rebased(backwards, step.edit)))
        return step
