"""The order in which one participant meets a protocol's conditions, trials and questionnaires."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from .attempt import Step
from .counterbalancing import balanced
from .protocol import Block, Protocol


def plan(protocol: Protocol, seed: int, order: int) -> list[Step]:
    """`seed` shuffles the trials; `order` counts participants from 0, to counterbalance them."""
    steps = _steps(protocol, np.random.default_rng(seed), order)
    return [replace(step, number=number) for number, step in enumerate(steps, 1)]


def conditions_for(protocol: Protocol, order: int) -> list[str]:
    """Those that this participant meets, in turn."""
    names = list(protocol.conditions)
    if protocol.design == "between":
        return [names[order % len(names)]]
    return balanced(names, order) if names else []


def row_for(protocol: Protocol, order: int) -> int:
    """Counts within the participant's group, so that every group gets the same arrangements."""
    return order // len(protocol.conditions) if protocol.design == "between" else order


def _steps(protocol: Protocol, rng: np.random.Generator, order: int) -> Iterator[Step]:
    conditions = conditions_for(protocol, order)
    each = [("each", name) for name in conditions] or [("each", "")]
    for when, condition in [("before", ""), *each, ("after", "")]:
        for number, block in enumerate(protocol.blocks):
            if block.when == when and (not block.conditions or condition in block.conditions):
                trials = block.trials
                if block.split and condition:
                    trials = trials[conditions.index(condition) :: len(conditions)]
                steps = _block_steps(protocol, replace(block, trials=trials), rng)
                yield from (replace(s, condition=condition or None, block=number) for s in steps)


def _block_steps(protocol: Protocol, block: Block, rng: np.random.Generator) -> Iterator[Step]:
    cells = protocol.cells_of(block)
    for repeat in range(1, protocol.repeats_of(block) + 1):
        counted = 0 if block.practice else repeat
        shuffle = not block.practice if block.shuffle is None else block.shuffle
        for index in rng.permutation(len(cells)).tolist() if shuffle else range(len(cells)):
            task, scale = cells[index]
            yield Step(task, counted, scale)
            yield from (Step(name, counted, scale, about=task) for name in block.after_each)
    yield from (Step(name, int(not block.practice)) for name in block.questionnaires)
