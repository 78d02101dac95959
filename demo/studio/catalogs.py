"""Opening the user's own catalogs, and finding the one that a document remembers."""

from functools import partial
from pathlib import Path

from ...engine.catalog.columns import AUTOMATIC, ImportOptions
from ...engine.catalog.importer import ImportedCatalog, import_catalog, read_catalog
from ...engine.catalog.products import Catalog
from ...engine.errors import InputError, explained
from ...engine.files.importers.tables import MissingHeadingsError
from ...engine.files.importers.text import WORKBOOK_SUFFIXES
from ...engine.workspace.events.actions import Show
from ...engine.workspace.events.catalog_actions import OpenCatalog
from ..dialogs.catalog_import import ImportDialog, encoding_name
from ..dialogs.chooser import OpenChooser
from ..dialogs.message import MessageDialog
from ..storage.recent import find_catalog, remember_catalog
from .editor import Editor

SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES)


def opening_of(path: Path, options: ImportOptions) -> OpenCatalog:
    """Reads a catalog's file into the action that shows it."""
    return _opening(path, options, read_catalog(path, options))


def _opening(path: Path, options: ImportOptions, catalog: Catalog) -> OpenCatalog:
    name = str(path.absolute())
    if name.encode(errors="replace").decode() != name:
        raise InputError("a document cannot hold this path, which is not valid Unicode", path)
    remember_catalog(path)
    return OpenCatalog(name, tuple(catalog.products.values()), options.columns, options.encoding)


def _doubts_about(imported: ImportedCatalog) -> str:
    """Sentences on what the user should check, or nothing if all is certain."""
    doubts = []
    if imported.unrecognised:
        doubts.append(f"No {' or '.join(imported.unrecognised)} column was recognised.")
    if imported.guessed_encoding:
        doubts.append(
            f"The file is not Unicode, and was read as {encoding_name(imported.guessed_encoding)}. "
            "If letters look wrong, choose another encoding."
        )
    return " ".join(doubts)


class Catalogs:
    """Gives each document its catalog. Whatever fails, the shortlist and its ink are kept."""

    def __init__(self, editor: Editor, named: OpenCatalog | None) -> None:
        """Takes the command line's catalog, `named`, for documents that have none of their own."""
        self._editor = editor
        self._named = named

    def start(self) -> None:
        """Gives the first document its catalog. One from the command line replaces its own."""
        named, remembered = self._named, self._editor.workspace.document.catalog_file
        if named and (named.file != remembered.path or named.options != AUTOMATIC):
            self._editor.do(named)
        else:
            self.restore()

    def restore(self) -> None:
        """Shows the catalog of a document that has just been opened."""
        editor, remembered = self._editor, self._editor.workspace.document.catalog_file
        if self._named and remembered.path is None:
            editor.do(self._named)
        elif remembered.path:
            path = find_catalog(Path(remembered.path))
            try:
                editor.do(opening_of(path, remembered.options))
                if path != Path(remembered.path):
                    editor.notify(f"Using {path.name} from the folder {path.parent.name}")
            except FileNotFoundError:
                self._offer_to_find(f"{path.name} was not found")
            except (InputError, OSError) as error:
                self._offer_to_find(str(explained(error)))

    def choose(self) -> None:
        def chosen(path: Path) -> None:
            self._editor.chose("catalogs", path)
            self.open(path)

        folder = self._editor.folder_for("catalogs")
        self._editor.stack.open(OpenChooser("Open a catalog", folder, SUFFIXES, chosen))

    def open(self, path: Path) -> None:
        """Shows a catalog, and asks for its columns or encoding if those are in doubt."""
        remembered = self._editor.workspace.document.catalog_file
        is_same = remembered.path and Path(remembered.path).name == path.name
        self._import(path, remembered.options if is_same else AUTOMATIC, checked=False)

    def choose_columns(self) -> None:
        """Lets the user change how the document's catalog is read."""
        remembered = self._editor.workspace.document.catalog_file
        if remembered.path:
            with self._editor.reporting("This document's catalog cannot be read"):
                self._ask(Path(remembered.path), remembered.options, "")

    def use_shipped(self) -> None:
        self._editor.do(OpenCatalog())
        self._editor.do(Show("catalog"))

    def _import(self, path: Path, options: ImportOptions, checked: bool = True) -> None:
        """Imports a catalog, and asks about any doubts unless the user `checked` the options."""
        editor = self._editor
        with editor.reporting("That catalog was not opened"):
            try:
                imported = import_catalog(path, options)
            except MissingHeadingsError:
                self._ask(path, options, "Some columns were not found. Choose at least the name.")
                return
            editor.do(_opening(path, options, imported.catalog))
            editor.do(Show("catalog"))
            drafts = f"Products left out as drafts or archived: {imported.drafts:,}."
            if not checked and (doubts := _doubts_about(imported)):
                self._ask(path, options, f"{doubts} {drafts}" if imported.drafts else doubts)
            elif imported.drafts:
                editor.notify(drafts)

    def _ask(self, path: Path, options: ImportOptions, words: str) -> None:
        stack = self._editor.stack
        stack.open(ImportDialog(path, options, words, stack.open, partial(self._import, path)))

    def _offer_to_find(self, cause: str) -> None:
        words = f"{cause}. The shortlist, notes and ink are kept until it is found."
        title = "This document's catalog cannot be read"
        self._editor.stack.open(MessageDialog(title, words, [("Find it…", self.choose)]))
