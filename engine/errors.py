"""The one kind of error that is shown to users."""

from os import PathLike

NEWER_FORMAT = "this file comes from a newer gazepen; upgrade to use it"
"""The cause that is given when a file's format version is above the one that is known."""


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the file, line and cause."""

    def __init__(
        self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause, path, line)
        self.cause = cause
        self.path = path
        self.line = line

    def __str__(self) -> str:
        place = [str(self.path)] if self.path is not None else []
        if self.line is not None:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


def explained(error: InputError | OSError) -> InputError:
    """Converts an `OSError` to an `InputError` that names the file, if known, and the cause."""
    if isinstance(error, InputError):
        return error
    return InputError(error.strerror or str(error), error.filename)
