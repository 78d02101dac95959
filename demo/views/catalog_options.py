"""The options that all parts of the catalog's view share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...engine.catalog.words import CatalogWords
from ...engine.workspace.events.actions import Action
from .button_rows import Press

Send = Callable[[Action], object]
"""A function that sends an action. Buttons act only through it, so that they are recorded."""


@dataclass(frozen=True)
class CatalogOptions:
    """Where the page's buttons send their actions, its language, and which buttons it has."""

    send: Send
    words: CatalogWords
    switch: bool
    """Whether the user may switch suggestions on and off."""
    on_choose: Callable[[str], object] | None
    """The callback for the product that is chosen in a study."""
    dialogs: Mapping[str, Press]
    """The callbacks that open the shopping dialogs, by name."""

    @property
    def shopping(self) -> bool:
        """Whether the page has search, sort and filters, which a study leaves out."""
        return "search" in self.dialogs
