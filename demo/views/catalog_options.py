"""What every part of the catalog's view needs to know about its host."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...engine.catalog.words import CatalogWords
from ...engine.workspace.events.actions import Action
from .button_rows import Press

Send = Callable[[Action], object]
"""Buttons change nothing themselves: they send actions, so that recordings hold them."""


@dataclass(frozen=True)
class CatalogOptions:
    """Where the page's buttons send their actions, its language, and which buttons it has."""

    send: Send
    words: CatalogWords
    switch: bool
    """Whether the user may switch suggestions on and off."""
    on_choose: Callable[[str], object] | None
    """In a study, takes the product that was chosen."""
    dialogs: Mapping[str, Press]
    """What the buttons for shopping open, by name."""

    @property
    def shopping(self) -> bool:
        """Whether the page has search, sort and filters, which a study leaves out."""
        return "search" in self.dialogs
