"""Usability studies: their protocols, their running, and the data that they store."""

from .dataset import Study, load_study

__all__ = ["Study", "load_study"]
