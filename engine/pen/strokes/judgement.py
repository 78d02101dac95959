"""The part of a reading that depends on the models, which a recording therefore keeps."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ..commands import Intent

Basis = Literal["prediction", "rule"]

_Probabilities = dict[Intent, Annotated[float, Meta(ge=0, le=1)]]


class Judgement(Struct, frozen=True, omit_defaults=True):
    """What pen-up decided about a stroke that was no tap."""

    outcome: Intent
    offered: tuple[Intent, ...] = ()
    p: _Probabilities = field(default_factory=dict)
    p_halfway: _Probabilities = field(default_factory=dict)
    basis: Basis = "prediction"
    tidied: bool = False
