"""The factors of a study, and the conditions that come of crossing their levels."""

from collections.abc import Mapping
from itertools import product
from math import prod
from typing import Annotated, Literal

from msgspec import Meta

from .schema import Section, SettingError, Wording
from .settings import TrialSettings

MAX_CONDITIONS = 256
SOLE_FACTOR = "condition"
"""The name of the one factor that a protocol's `[conditions]` describe."""

Design = Literal["within", "between"]


class Level(TrialSettings, frozen=True, kw_only=True):
    """One level of a factor: the settings that hold in it, and what is said when it begins."""

    instruction: Wording | None = None


class FactorSpec(Section, frozen=True, kw_only=True):
    """An independent variable of a study, as a protocol describes it."""

    levels: Annotated[dict[str, Level], Meta(min_length=2)]
    design: Design | None = None
    """Whether each person meets every level or one. By default, the protocol's `design`."""


def crossed(factors: Mapping[str, FactorSpec]) -> dict[str, dict[str, str]]:
    """Each condition's level of every factor. A condition is named by its levels, as `pen-big`."""
    cells = product(*(factor.levels for factor in factors.values())) if factors else ()
    return {"-".join(cell): dict(zip(factors, cell, strict=True)) for cell in cells}


def check_factors(factors: Mapping[str, FactorSpec]) -> None:
    """Raises a `SettingError` unless the factors can be crossed."""
    count = prod(len(factor.levels) for factor in factors.values())
    if count > MAX_CONDITIONS:
        raise SettingError(f"the factors may come to at most {MAX_CONDITIONS} conditions")
    if factors and len(crossed(factors)) < count:
        raise SettingError("two conditions would have one name; leave hyphens out of the levels")
    owners: dict[str, str] = {}
    for name, factor in factors.items():
        for level, settings in factor.levels.items():
            for key in settings.given:
                if owners.setdefault(key, name) != name:
                    cause = f"the factor {owners[key]} sets this too, so one would cancel the other"
                    raise SettingError(cause, name, "levels", level, key)
