"""The order in which one participant meets a protocol's trials, conditions and products."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ..catalog.products import Catalog
from .protocol import CatalogTasks, Compare, Condition, PenTasks, Protocol
from .questionnaires import SCALES

BROWSING_TASKS = "input", "decision", "free-viewing"
"""The paper's order. Each is named for the state that it brings about."""

Thing = TypeVar("Thing")


class Step(Struct, frozen=True, omit_defaults=True):
    task: str
    """The value of an intent, a browsing state or the name of a questionnaire."""
    repeat: int
    """From 1, or 0 for practice."""
    scale: str = ""
    condition: Condition | None = None
    number: int = 0
    """Its place in the plan, from 1."""

    @property
    def practice(self) -> bool:
        return self.repeat == 0


def plan(protocol: Protocol, seed: int, order: int) -> list[Step]:
    """`seed` shuffles the trials; `order` counts participants from 0, to counterbalance them."""
    steps = _steps(protocol, np.random.default_rng(seed), order)
    return [replace(step, number=number) for number, step in enumerate(steps, 1)]


def arranged(catalog: Catalog, order: int) -> Catalog:
    """Categories stay together, and their places and those within them are both balanced.

    With four categories of four, 16 orders in a row put every product in every place once.
    """
    groups = balanced(list(catalog.categories.values()), order)
    within = order + order // len(groups)
    return Catalog(each for group in groups for each in balanced(group, within))


def balanced(things: Sequence[Thing], order: int) -> list[Thing]:
    """A row of Williams's (1949) Latin square, where each thing follows each other equally often.

    An odd number of things needs twice as many rows, the second half being the first reversed.
    """
    count = len(things)
    zigzag = ((place + 1) // 2 if place % 2 else -place // 2 for place in range(count))
    row = [things[(offset + order) % count] for offset in zigzag]
    return row[::-1] if count % 2 and order // count % 2 else row


def _steps(protocol: Protocol, rng: np.random.Generator, order: int) -> Iterator[Step]:
    if isinstance(protocol, CatalogTasks):
        for repeat, state in product(range(1, protocol.repeats + 1), BROWSING_TASKS):
            yield Step(state, repeat)
    elif isinstance(protocol, PenTasks):
        yield from _task_block(protocol, None, rng)
    else:
        for condition in balanced(protocol.conditions, order):
            yield from _task_block(protocol, condition, rng)
            yield from (Step(name, 1, condition=condition) for name in SCALES)


def _task_block(
    protocol: PenTasks | Compare, condition: Condition | None, rng: np.random.Generator
) -> Iterator[Step]:
    for task, scale in product(protocol.tasks, protocol.practice):
        yield Step(task.value, 0, scale, condition)
    cells = list(product(protocol.tasks, protocol.paths_mm))
    for repeat in range(1, protocol.repeats + 1):
        for task, scale in (cells[index] for index in rng.permutation(len(cells))):
            yield Step(task.value, repeat, scale, condition)
