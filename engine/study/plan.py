"""The order in which one participant meets a protocol's conditions, trials and questionnaires."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from .attempt import Step
from .counterbalancing import balanced
from .protocol import Block, Protocol


def plan(protocol: Protocol, seed: int, order: int) -> list[Step]:
    """A participant's steps, numbered from 1.

    `seed` shuffles the trials. `order` counts participants from 0, to counterbalance them.
    """
    steps = _steps(protocol, np.random.default_rng(seed), order)
    return [replace(step, number=number) for number, step in enumerate(steps, 1)]


def conditions_for(protocol: Protocol, order: int) -> list[str]:
    """The conditions that a participant meets, in turn. People are dealt to groups in turn."""
    names = protocol.groups[order % len(protocol.groups)]
    return balanced(names, row_for(protocol, order)) if names else []


def row_for(protocol: Protocol, order: int) -> int:
    """A participant's place within their group, so that every group gets the same orders."""
    return order // len(protocol.groups)


def _steps(protocol: Protocol, rng: np.random.Generator, order: int) -> Iterator[Step]:
    conditions = conditions_for(protocol, order)
    each = [part for name in conditions or [""] for part in (("between", ""), ("each", name))]
    for when, condition in [("before", ""), *each[1:], ("after", "")]:
        for number, block in enumerate(protocol.blocks):
            if block.when == when and (not block.conditions or condition in block.conditions):
                trials = block.trials
                if block.split and condition:
                    trials = trials[conditions.index(condition) :: len(conditions)]
                steps = _block_steps(protocol, replace(block, trials=trials), rng)
                yield from (replace(s, condition=condition or None, block=number) for s in steps)


def _block_steps(protocol: Protocol, block: Block, rng: np.random.Generator) -> Iterator[Step]:
    if block.is_text:
        yield Step("", 1)
        return
    cells = protocol.cells_of(block)
    for repeat in range(1, protocol.repeats_of(block) + 1):
        counted = 0 if block.practice else repeat
        shuffle = not block.practice if block.shuffle is None else block.shuffle
        for index in rng.permutation(len(cells)).tolist() if shuffle else range(len(cells)):
            task, scale = cells[index]
            yield Step(task, counted, scale)
            yield from (Step(name, counted, scale, about=task) for name in block.after_each)
    yield from (Step(name, int(not block.practice)) for name in block.questionnaires)
