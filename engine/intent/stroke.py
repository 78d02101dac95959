"""`Intent`, at the import path that the manual of release 0.2 shows."""

from ..pen.commands import Intent

__all__ = ["Intent"]
