"""The files that a protocol names: pictures, PDFs, catalogs, sounds and models."""

import hashlib
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from ..catalog.importer import read_catalog
from ..catalog.products import Catalog
from ..files.validation import suggestion
from .schema import SettingError

SHIPPED_CATALOG = "catalog"

Content = TypeVar("Content")


class Assets:
    """Finds a protocol's files and reads each once.

    A name is a path from the protocol's folder or, with no extension, a file that ships.
    """

    def __init__(self, folder: Path | None, shipped: Mapping[str, Path], catalog: Catalog) -> None:
        """With no `folder`, the only files are those that ship and those put in `own`."""
        self.own: dict[str, Path] = {}
        """The researcher's files that have been asked for, by name."""
        self._folder = folder
        self._shipped = shipped
        self._contents: dict[tuple[str, object], Any] = {(SHIPPED_CATALOG, read_catalog): catalog}

    def add_catalog(self, name: str, catalog: Catalog) -> None:
        """Registers an already loaded catalog under a file's name, so that the file is not read."""
        self._contents[name, read_catalog] = catalog

    def find(self, name: str) -> Path:
        """The path of the named file. Raises `SettingError` if there is none."""
        if name in self.own:
            return self.own[name]
        # A file that came from a Mac may have its accents as separate characters.
        folder = self._folder or Path()
        for path in (folder / unicodedata.normalize(form, name) for form in ("NFD", "NFC")):
            if self._folder and path.is_file():
                return self.own.setdefault(name, path)
        if name in self._shipped:
            return self._shipped[name]
        hint = "" if path.suffix else suggestion(name, self._shipped)
        raise SettingError(f"there is no file {path}{hint}")

    def read(self, name: str, reader: Callable[[Path], Content]) -> Content:
        """The named file's content as `reader` returns it, cached."""
        if (name, reader) not in self._contents:
            self._contents[name, reader] = reader(self.find(name))
        content: Content = self._contents[name, reader]
        return content

    def digests(self) -> dict[str, str]:
        """The SHA-256 of each of the researcher's files."""
        own = self.own.items()
        return {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in own}
