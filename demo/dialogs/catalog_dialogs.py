"""The dialogs that the catalog's buttons open."""

from collections.abc import Callable
from functools import partial

from ...engine.workspace.catalog_page import CatalogPage
from ...engine.workspace.events.catalog_actions import MAX_NOTE_CHARACTERS, Annotate
from ..views.button_rows import Press
from ..views.catalog_options import Send
from ..window.pane import Pane
from ..window.stack import PaneStack
from .catalog_choices import CategoryDialog, SortDialog
from .catalog_filters import FilterDialog
from .catalog_search import SearchDialog
from .text import TextDialog


def catalog_dialogs(stack: PaneStack, page: CatalogPage, send: Send) -> dict[str, Press]:
    """The callbacks that open the catalog's dialogs, by the names that its view uses."""

    def show(make: Callable[[CatalogPage, Send], Pane]) -> None:
        stack.open(make(page, send))

    return {
        "search": partial(show, SearchDialog),
        "sort": partial(show, SortDialog),
        "filter": partial(show, FilterDialog),
        "categories": partial(show, CategoryDialog),
        "product_note": partial(show, _note_dialog),
    }


def _note_dialog(page: CatalogPage, send: Send) -> TextDialog:
    name = page.opened or ""
    before = dict(page.document.shortlist.notes).get(name, "")

    def annotate(text: str) -> None:
        send(Annotate(name, text[:MAX_NOTE_CHARACTERS]))

    hint = "It is shown in the shortlist's comparison, and exported with it."
    return TextDialog(f"Note on {name}", hint, before, annotate, partial(annotate, before))
