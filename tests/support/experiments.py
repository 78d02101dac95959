"""Studies with planted effects, made without going through files."""

from itertools import product

import numpy as np

from gazepen.engine.screen import Screen
from gazepen.engine.study.attempt import Variable
from gazepen.engine.study.counterbalancing import balanced
from gazepen.engine.study.dataset import Factor, Participant, Study, TrialResult


def experiment(people, within=(), between=(), effect=lambda **levels: 0, learning=0, seed=0):
    """A counterbalanced study of `time_s`, with factors such as `{"tool": "abc"}`.

    `effect` gives the seconds that some levels add, and each later place saves `learning`.
    """
    within, between, rng = dict(within), dict(between), np.random.RandomState(seed)
    factors = between | within
    levels = {"".join(c): dict(zip(factors, c, strict=True)) for c in product(*factors.values())}
    groups = ["".join(group) for group in product(*between.values())]
    participants, trials = [], []
    for number in range(people):
        row, group = divmod(number, len(groups))
        order = balanced([name for name in levels if name.startswith(groups[group])], row)
        person, pace = f"P{number}", rng.normal(5, 1)
        participants.append(participant(person, order=tuple(order)))
        for place, name in enumerate(order, 1):
            time_s = pace + effect(**levels[name]) - learning * place + rng.normal(0, 0.3)
            trials.append(TrialResult(person, name, "drag", place, {"time_s": round(time_s, 3)}))
    return Study(
        "own",
        False,
        participants,
        conditions=tuple(levels),
        variables={"time_s": Variable("Time, s")},
        trials=trials,
        factors={name: Factor(tuple(each), name in between) for name, each in factors.items()},
        levels=levels,
    )


def participant(id, **fields):
    return Participant(id, Screen(), True, 1, 0, None, None, None, None, **fields)
