"""The settings that a protocol, its conditions and its trials can all carry."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta

from ..workspace.events.actions import Eagerness, Overlay, PredictorName
from .schema import Seconds, Section, Share

DEFAULT_ATTEMPTS = 3
DEFAULT_TOLERANCE_MM = 10.0

_HEADER_NAMES = {
    "predictor": "predictor",
    "eagerness": "eagerness",
    "overlay": "overlay",
    "chips": "chips",
    "adaptation": "adapt",
    "ink_commands": "ink_commands",
}


class TrialSettings(Section, frozen=True, kw_only=True):
    """How the program behaves in a trial, and how the trial is judged. None leaves one unset."""

    mode: Literal["predict", "button", "barrel", "hold", "given"] | None = None
    """Whether a stroke's meaning comes from the predictor, a mode switch, or the goal."""
    hold_s: Annotated[float, Meta(ge=0.1, le=5)] | None = None
    """How long a press must last, in the mode `hold`."""
    predictor: PredictorName | None = None
    model: str | None = None
    eagerness: Eagerness | None = None
    overlay: Overlay | None = None
    chips: bool | None = None
    adaptation: bool | None = None
    ink_commands: bool | None = None
    """Whether predicted strokes may scribble out, ring, pick up and tidy ink."""

    time_limit_s: Seconds | None = None
    tolerance_mm: Annotated[float, Meta(ge=1, le=100)] | None = None
    one_stroke: bool | None = None
    """Whether the first stroke must reach the goal, or else the trial is made again."""
    least_valid_gaze: Share | None = None
    attempts: Annotated[int, Meta(ge=1, le=10)] | None = None

    def overridden_by(self, other: TrialSettings) -> TrialSettings:
        """The settings, with each that `other` sets replaced."""
        return TrialSettings(**self.given | other.given)

    @property
    def predicts(self) -> bool:
        return self.mode in (None, "predict")

    @property
    def in_effect(self) -> TrialSettings:
        """The settings without those that have no effect in their mode."""
        idle: tuple[str, ...] = (
            () if self.predicts else ("predictor", "model", "eagerness", "chips", "ink_commands")
        )
        idle += () if self.mode == "hold" else ("hold_s",)
        given = {name: value for name, value in self.given.items() if name not in idle}
        return TrialSettings(mode="predict").overridden_by(TrialSettings(**given))

    @property
    def header(self) -> dict[str, Any]:
        """The settings that a workspace takes as they are, by their names in a script's header."""
        given = self.given
        return {field: given[name] for name, field in _HEADER_NAMES.items() if name in given}

    @property
    def given(self) -> dict[str, Any]:
        """The settings that are not left unset, by name."""
        values = {name: getattr(self, name) for name in TrialSettings.__struct_fields__}
        return {name: value for name, value in values.items() if value is not None}


def varied(conditions: Iterable[TrialSettings]) -> set[str]:
    """The names of the settings whose effect differs among these conditions."""
    effects = [each.in_effect for each in conditions]
    names = TrialSettings.__struct_fields__
    return {name for name in names if len({getattr(each, name) for each in effects}) > 1}
