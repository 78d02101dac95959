"""Reads the files that a script names, and puts their content in place of their names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...document.objects import KINDS
from ...errors import explained


class Attachments:
    """Reads the `file` of an object, or of an action, from a folder."""

    def __init__(self, folder: Path) -> None:
        self.paths: list[Path] = []
        """The paths of all the files that have been named so far."""
        self._folder = folder

    def in_header(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """A header's fields, with each object's `file` replaced by its content."""
        objects = fields.get("objects")
        if not isinstance(objects, list | tuple):
            return dict(fields)
        return {**fields, "objects": list(map(self._in_object, objects))}

    def in_action(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """An action's fields, with its `file` read if it adds an object, or else resolved."""
        fields = dict(fields)
        if fields.get("file") is None:
            return fields
        if fields.get("do") == "add":
            content = self._content(fields)
            return {**fields, "content": content}
        return {**fields, "file": str(self._path(fields["file"]))}

    def _in_object(self, fields: Any) -> Any:
        if not isinstance(fields, dict) or "file" not in fields:
            return fields
        fields = dict(fields)
        content = self._content(fields)
        return {**fields, str(KINDS[fields["kind"]].content_field): content}

    def _content(self, fields: dict[str, Any]) -> bytes:
        """Takes `file` out of the fields. It raises `ValueError` if that cannot be read."""
        path, kind = self._path(fields.pop("file")), KINDS.get(str(fields.get("kind")))
        if kind is None or kind.content_field is None:
            raise ValueError(f'an object of the kind {fields.get("kind")!r} has no "file"')
        try:
            return kind.read_file(path)
        except OSError as error:
            raise explained(error) from error

    def _path(self, name: object) -> Path:
        if not isinstance(name, str | Path):
            raise ValueError('"file" must be a path, in quotes')
        self.paths.append((self._folder / name).absolute())
        return self.paths[-1]
