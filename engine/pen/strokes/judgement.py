"""The part of a reading that depends on the models, which a recording therefore keeps."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ...numeric.geometry import MAX_COORDINATE_PX
from ..commands import Intent

Basis = Literal["prediction", "rule"]

MOST_BANDS = 250
"""The most lines of text that one stroke can highlight."""

_Probabilities = dict[Intent, Annotated[float, Meta(ge=0, le=1)]]
_Coordinate = Annotated[float, Meta(ge=-10 * MAX_COORDINATE_PX, le=10 * MAX_COORDINATE_PX)]


class StoredShape(Struct, frozen=True, omit_defaults=True):
    """The shape that a stroke was tidied into, in window pixels."""

    name: Annotated[str, Meta(max_length=40)]
    corners: Annotated[
        list[tuple[_Coordinate, _Coordinate]], Meta(min_length=2, max_length=2 * MOST_BANDS)
    ]
    route: int = 0
    bands: tuple[Annotated[float, Meta(gt=0, le=10 * MAX_COORDINATE_PX)], ...] = ()

    def __post_init__(self) -> None:
        if self.route not in (0, *range(2, len(self.corners) + 1)):
            raise ValueError("a shape's route is 0, or a count of two or more of its corners")
        if self.bands and 2 * len(self.bands) != len(self.corners):
            raise ValueError("each of a shape's bands needs two corners")


class Judgement(Struct, frozen=True, omit_defaults=True):
    """What pen-up decided about a stroke that was no tap."""

    outcome: Intent
    offered: tuple[Intent, ...] = ()
    p: _Probabilities = field(default_factory=dict)
    p_halfway: _Probabilities = field(default_factory=dict)
    basis: Basis = "prediction"
    shape: StoredShape | None = None
    tidied: bool = False
    """Whether the stroke was tidied. Version 2 stored no shape, so it is fitted again."""
    takes_back: bool = False
    """Whether the stroke turned the command just before it into ink."""
