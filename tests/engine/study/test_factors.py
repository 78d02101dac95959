from collections import Counter
from itertools import pairwise, permutations

import pytest

from gazepen.demo.study.protocols import open_protocol
from gazepen.engine.errors import InputError
from gazepen.engine.study import load_study
from gazepen.engine.study.plan import conditions_for
from support.studies import Scripted, written

CHOICE = 'kind = "choice"'
FACTORS = """
factors.ghosts.levels.on = { overlay = true, instruction = "On." }
factors.ghosts.levels.off = { overlay = false, instruction = "Off." }
factors.pace.levels.slow = { eagerness = 0.2, instruction = "Slow." }
factors.pace.levels.fast = { eagerness = 0.8 }
"""
MIXED = FACTORS + 'factors.pace.design = "between"'


def protocol_with(folder, settings, **named):
    return open_protocol(str(written(folder, CHOICE, settings, **named))).protocol


def test_within_people_each_cell_follows_each_other_once(tmp_path):
    protocol = protocol_with(tmp_path, FACTORS)
    pairs = Counter(pair for row in range(4) for pair in pairwise(conditions_for(protocol, row)))
    cells = "on-slow", "on-fast", "off-slow", "off-fast"
    assert pairs == dict.fromkeys(permutations(cells, 2), 1)


def test_between_people_the_cells_are_dealt_in_turn(tmp_path):
    protocol = protocol_with(tmp_path, FACTORS + 'design = "between"')
    met = [conditions_for(protocol, order) for order in range(8)]
    assert met == [["on-slow"], ["on-fast"], ["off-slow"], ["off-fast"]] * 2


def test_in_a_mixed_design_each_group_gets_every_order(tmp_path):
    protocol = protocol_with(tmp_path, MIXED)
    assert [conditions_for(protocol, order) for order in range(4)] == [
        ["on-slow", "off-slow"],
        ["on-fast", "off-fast"],
        ["off-slow", "on-slow"],
        ["off-fast", "on-fast"],
    ]


def test_a_condition_has_the_settings_of_all_its_levels_and_says_what_has_changed(tmp_path):
    met = []
    with Scripted(tmp_path, written(tmp_path, CHOICE, MIXED)) as person:
        for _ in range(2):
            said, header = person.read(), person.showing.workspace.header
            met.append((said, header.overlay, header.eagerness))
            person.wait(1)
            person.tap(person.place(-60, 0))
    assert met == [(["welcome", "on", "slow", "task"], True, 0.2), (["off", "task"], False, 0.2)]
    study = load_study(tmp_path)
    assert study.factors == {"ghosts": (("on", "off"), False), "pace": (("slow", "fast"), True)}
    assert study.levels[study.trials[1].condition] == {"ghosts": "off", "pace": "slow"}


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("conditions = { a = {}, b = {} }", "factors or conditions, but not both"),
        ("factors.x.levels = { a = { overlay = true }, b = {} }", "the factor ghosts sets this"),
        ("factors.x.levels = { a = {} }", "factors.x.levels: expected a table of length >= 2"),
        ('factors.x.levels = { a = {}, "b c" = {} }', "a name is up to 32 letters"),
        (
            "\n".join(f"factors.x{n}.levels = {{ a = {{}}, b = {{}} }}" for n in range(40)),
            "most 256",
        ),
    ],
    ids=range(5),
)
def test_factors_that_cannot_be_crossed_are_refused(tmp_path, more, cause):
    with pytest.raises(InputError, match=cause):
        protocol_with(tmp_path, FACTORS + more)


@pytest.mark.parametrize(
    ("setting", "cancels"),
    [("eagerness = 0.5", True), ('mode = "button"', True), ("time_limit_s = 9", False)],
)
def test_a_trial_that_cancels_a_factor_is_reported(tmp_path, caplog, setting, cancels):
    protocol_with(tmp_path, FACTORS, rest=f'{setting}\n[[blocks]]\ntrials = ["task"]')
    assert (f"trials.task.{setting.split()[0]}: this cancels" in caplog.text) == cancels


def test_cancelling_one_of_two_differences_is_reported_too(tmp_path, caplog):
    conditions = "conditions = { a = { eagerness = 0.2 }, b = { eagerness = 0.8, chips = false } }"
    protocol_with(tmp_path, conditions, rest='eagerness = 0.5\n[[blocks]]\ntrials = ["task"]')
    assert "trials.task.eagerness: this cancels" in caplog.text
