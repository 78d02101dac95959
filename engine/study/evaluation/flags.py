"""Warnings about how a study was run that may bias its results. A report shows them first."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..dataset import Participant, Study

FULL_SIZE = 0.995
"""The share of its size below which a scene counts as shrunk."""


class Flag(NamedTuple):
    """One warning, as a sentence, with the participants that it concerns."""

    kind: str
    text: str
    people: tuple[str, ...] = ()


def flags_of(study: Study) -> list[Flag]:
    """The warnings about a study's design, its participants and its amendments."""
    return [*_of_design(study), *_of_people(study), *_of_amendments(study)]


def _of_design(study: Study) -> Iterator[Flag]:
    orders = [each.order for each in study.participants]
    groups = set(map(frozenset, orders))
    if len(set(orders)) == len(groups) < len(orders) and max(map(len, orders)) > 1:
        yield Flag(
            "identical-orders",
            "Everyone met their conditions in the same order, so a difference between "
            "conditions cannot be told from learning or tiredness.",
        )
    elif study.identical_orders:
        yield Flag("identical-orders", "Everyone was given the same condition.")
    for error in study.protocol.cancellations() if study.protocol else ():
        setting = ".".join(map(str, error.keys))
        text = f"The setting {setting} cancels a difference between the conditions, in its trial."
        yield Flag("cancelled-manipulation", text)


def _of_people(study: Study) -> Iterator[Flag]:
    people = study.participants
    least = min((each.shown_scale or 1 for each in people), default=1)
    again = sum(trial.exposure > 1 for trial in study.trials)
    crashed = {person for person, attempt in study.exposures if attempt.verdict == "cut-short"}
    read_with_gaze = _read_with_gaze(study)
    checks: dict[str, tuple[str, Callable[[Participant], object]]] = {
        "small-scenes": (
            f"Scenes were shown smaller than the protocol says, down to {least:.0%} of their size",
            lambda each: (each.shown_scale or 1) < FULL_SIZE,
        ),
        "mouse": ("A mouse was used in place of a pen", lambda each: "mouse" in each.devices),
        "finger": ("A finger was used in place of a pen", lambda each: each.devices == ("finger",)),
        "simulated-model": (
            "Strokes were read by a model that was fitted to simulated people",
            lambda each: each.simulated_model,
        ),
        "simulated-gaze-model": (
            "Gaze helped to read strokes, and the gaze model that ships was fitted to simulated "
            "people",
            lambda each: each.id in read_with_gaze,
        ),
        "seen-again": (
            f"{again:,} of the trials were finished only at a second or later exposure, and "
            "their measures are left out of the means and tests",
            lambda each: each.seen_again,
        ),
        "cut-short": ("An attempt was cut short by a crash", lambda each: each.id in crashed),
    }
    for kind, (text, applies) in checks.items():
        if names := tuple(each.id for each in people if applies(each)):
            yield Flag(kind, f"{text}.", names)


def _read_with_gaze(study: Study) -> set[str]:
    """The participants whose strokes were predicted while a tracker saw their eyes."""
    return {
        person
        for person, attempt in study.exposures
        if attempt.strokes and attempt.valid_share and not attempt.simulated_model
        if study.protocol and study.protocol.settings_for(attempt.step).predicts
    }


def _of_amendments(study: Study) -> Iterator[Flag]:
    present = {each.id for each in study.participants}
    for setting, before, after, people in study.amendments:
        if names := tuple(filter(present.__contains__, people)):
            yield Flag("amendment", f"Amendment of {setting}, from “{before}” to “{after}”.", names)
