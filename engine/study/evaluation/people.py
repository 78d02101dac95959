"""Leaving people out, so that each is scored by a model that has not seen them."""

from collections.abc import Iterable

MAX_GROUPS = 10
"""The most folds. With more people, several are left out together, which keeps time linear."""


def groups_of(people: Iterable[str]) -> list[list[str]]:
    """The people to leave out in each fold. A name may be given many times."""
    names = sorted(set(people))
    return [names[first::MAX_GROUPS] for first in range(min(MAX_GROUPS, len(names)))]
