"""Models that have each been kept from some of the people, or from one whole study."""

import argparse
import hashlib
from collections.abc import Callable, Iterable
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from gazepen import engine
from gazepen.engine.files.models import Parts, decode_parts, encode_parts
from gazepen.engine.files.output import replacing

from ..models.intent import fit_to, gaze_rows, pen_rows
from ..models.intent_learners import Rows
from .recordings import CHARACTERS, Drawing, read_drawings
from .saccades import Viewing, read_viewings

FOLDS = 3

_ACCURACY = Path(__file__).parent
_RECIPES = [
    _ACCURACY / f"{name}.py" for name in ("folds", "lines", "recordings", "saccades", "viewers")
]


class Fold(NamedTuple):
    """A model, and what it has not seen."""

    parts: Parts
    drawings: list[Drawing]
    viewings: list[Viewing]


class Folds:
    """Fits models to parts of the recordings, or takes them from the folder that keeps them."""

    def __init__(self, data: Path, keep: Path | None) -> None:
        self._drawings, self._viewings = read_drawings(data), read_viewings(data)
        self._keep = keep and keep / fingerprint(data)

    @classmethod
    def from_command_line(cls, module: str, description: str | None) -> "Folds":
        parser = argparse.ArgumentParser(f"python -m {__package__}.{module}", None, description)
        parser.add_argument("data", type=Path, help="the folder of human recordings")
        parser.add_argument("--keep", type=Path, help="a folder that keeps fitted models for reuse")
        return cls(**vars(parser.parse_args()))

    def by_person(self) -> list[Fold]:
        """Each leaves out a third of every set's people, and of the picture viewers."""
        fold_of = _dealt(map(_group, self._drawings))
        viewers = sorted({each.viewer for each in self._viewings})
        return [
            self._fold(
                f"people-{fold}",
                lambda drawing, fold=fold: fold_of[_group(drawing)] == fold,  # type: ignore[misc]
                viewers[fold::FOLDS],
            )
            for fold in range(FOLDS)
        ]

    def by_study(self) -> list[Fold]:
        """Each leaves out all that came from one study, and so its device and its task."""
        return [
            self._fold(study, lambda drawing, study=study: drawing.source.study == study, [])  # type: ignore[misc]
            for study in sorted({each.source.study for each in self._drawings})
        ]

    def _fold(self, name: str, unseen: Callable[[Drawing], bool], viewers: list[str]) -> Fold:
        kept = self._keep and self._keep / f"{name}.npz"
        if kept and kept.exists():
            parts = decode_parts(kept)
        else:
            viewed = [each for each in self._viewings if each.viewer not in viewers]
            gaze = gaze_rows(self._drawings, viewed) if viewers else self._gaze_rows
            parts = {"intent": fit_to(*(rows.without(unseen) for rows in (*self._pen_rows, gaze)))}
            if kept:
                kept.parent.mkdir(parents=True, exist_ok=True)
                with replacing(kept) as path:
                    path.write_bytes(encode_parts(parts))
        unviewed = [each for each in self._viewings if each.viewer in viewers]
        return Fold(parts, list(filter(unseen, self._drawings)), unviewed)

    @cached_property
    def _pen_rows(self) -> tuple[Rows, Rows]:
        return pen_rows(self._drawings)

    @cached_property
    def _gaze_rows(self) -> Rows:
        return gaze_rows(self._drawings, self._viewings)


def fingerprint(data: Path) -> str:
    """Changes with anything that a fit could depend on: the data, the code and the libraries."""
    files = [
        *sorted([*data.glob("strokes/*"), *data.glob("saccades/*")]),
        *sorted(Path(engine.__file__).parent.rglob("*.py")),
        *sorted((_ACCURACY.parent / "models").glob("intent*.py")),
        *_RECIPES,
    ]
    digest = hashlib.sha256(" ".join(map(version, ("numpy", "scipy", "scikit-learn"))).encode())
    for path in files:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _group(drawing: Drawing) -> tuple[str, str]:
    """Those who drew one alphabet drew the same shapes, so they stay together."""
    source, person, _ = drawing
    return source.study, person.rpartition("-")[0] if source == CHARACTERS else person


def _dealt(groups: Iterable[tuple[str, str]]) -> dict[tuple[str, str], int]:
    return {group: place % FOLDS for place, group in enumerate(sorted(set(groups)))}
