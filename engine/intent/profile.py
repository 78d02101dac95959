"""What has been learned of one person."""

from __future__ import annotations

from msgspec import Struct


class Profile(Struct, frozen=True, omit_defaults=True):
    """`Profile()` changes nothing. A profile holds neither strokes nor gaze."""

    frozen: bool = False
