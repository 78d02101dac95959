"""Models that have each been kept from a third of the people, alphabets, tablets and viewers."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gazepen.engine.files.models import Parts, decode_parts, encode_parts
from gazepen.engine.files.output import replacing

from ..models.intent import fit_to
from .recordings import CHARACTERS, HANDWRITING, Drawing, read_drawings
from .saccades import Viewing, read_viewings

FOLDS = 3


class Fold(NamedTuple):
    """A model, and what it has not seen."""

    parts: Parts
    drawings: list[Drawing]
    viewings: list[Viewing]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the fitted models for reuse")


def held_out(data: Path, keep: Path | None, folds: Iterable[int] = range(FOLDS)) -> list[Fold]:
    drawings, viewings = read_drawings(data), read_viewings(data)
    fold_of = _dealt((each.source, _group(each)) for each in drawings)
    fold_of |= _dealt(("viewers", each.viewer) for each in viewings)
    result = []
    for fold in folds:
        seen = [each for each in drawings if fold_of[each.source, _group(each)] != fold]
        unseen = [each for each in drawings if fold_of[each.source, _group(each)] == fold]
        viewed = [each for each in viewings if fold_of["viewers", each.viewer] != fold]
        unviewed = [each for each in viewings if fold_of["viewers", each.viewer] == fold]
        result.append(Fold(_fitted(seen, viewed, keep, f"fold-{fold}"), unseen, unviewed))
    return result


def without_tablets(data: Path, keep: Path | None) -> Fold:
    """A model that has seen no ink from any tablet."""
    drawings = read_drawings(data)
    seen = [each for each in drawings if each.source != HANDWRITING]
    unseen = [each for each in drawings if each.source == HANDWRITING]
    return Fold(_fitted(seen, read_viewings(data), keep, "without-tablets"), unseen, [])


def _group(drawing: Drawing) -> str:
    """Those who drew one alphabet drew the same shapes, so they stay together."""
    return drawing.person.rpartition("-")[0] if drawing.source == CHARACTERS else drawing.person


def _dealt(groups: Iterable[tuple[str, str]]) -> dict[tuple[str, str], int]:
    return {group: place % FOLDS for place, group in enumerate(sorted(set(groups)))}


def _fitted(
    drawings: list[Drawing], viewings: list[Viewing], keep: Path | None, name: str
) -> Parts:
    kept = keep / f"{name}.npz" if keep else None
    if kept and kept.exists():
        return decode_parts(kept)
    parts = {"intent": fit_to(drawings, viewings)}
    if kept:
        with replacing(kept) as path:
            path.write_bytes(encode_parts(parts))
    return parts
