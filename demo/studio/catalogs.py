"""Opening the user's own catalogs, and finding the one that a document remembers."""

from pathlib import Path

from ...engine.catalog.importer import read_catalog
from ...engine.errors import InputError, explained
from ...engine.files.importers.text import WORKBOOK_SUFFIXES
from ...engine.workspace.events.actions import Show
from ...engine.workspace.events.catalog_actions import OpenCatalog
from ..dialogs.chooser import OpenChooser
from ..dialogs.message import MessageDialog
from .editor import Editor

SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES)


def opening_of(path: Path) -> OpenCatalog:
    """Reads a catalog's file into the action that shows it."""
    name = str(path.absolute())
    if name.encode(errors="replace").decode() != name:
        raise InputError("a document cannot hold this path, which is not valid Unicode", path)
    return OpenCatalog(name, tuple(read_catalog(path).products.values()))


class Catalogs:
    """Gives each document its catalog. Whatever fails, the shortlist and its ink are kept."""

    def __init__(self, editor: Editor, named: OpenCatalog | None) -> None:
        """`named` is the command line's catalog, which documents with none of their own get."""
        self._editor = editor
        self._named = named

    def start(self) -> None:
        """Gives the first document its catalog. One from the command line replaces its own."""
        if self._named:
            self._editor.do(self._named)
        else:
            self.restore()

    def restore(self) -> None:
        """Shows the catalog of a document that has just been opened."""
        editor, remembered = self._editor, self._editor.workspace.document.catalog_file.path
        if self._named and remembered is None:
            editor.do(self._named)
        elif remembered:
            path = Path(remembered)
            try:
                editor.do(opening_of(path))
            except FileNotFoundError:
                self._offer_to_find(f"{path.name} is no longer in {path.parent}")
            except (InputError, OSError) as error:
                self._offer_to_find(str(explained(error)))

    def choose(self) -> None:
        def chosen(path: Path) -> None:
            self._editor.chose("catalogs", path)
            self.open(path)

        folder = self._editor.folder_for("catalogs")
        self._editor.stack.open(OpenChooser("Open a catalog", folder, SUFFIXES, chosen))

    def open(self, path: Path) -> None:
        with self._editor.reporting("That catalog was not opened"):
            self._editor.do(opening_of(path))
            self._editor.do(Show("catalog"))

    def use_shipped(self) -> None:
        self._editor.do(OpenCatalog())
        self._editor.do(Show("catalog"))

    def _offer_to_find(self, cause: str) -> None:
        words = f"{cause}. The shortlist, notes and ink are kept until it is found."
        title = "This document's catalog cannot be read"
        self._editor.stack.open(MessageDialog(title, words, [("Find it…", self.choose)]))
