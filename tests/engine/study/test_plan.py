from collections import Counter
from itertools import groupby, pairwise, permutations

from hypothesis import given
from hypothesis import strategies as st

from gazepen.demo.models import shipped_catalog
from gazepen.demo.study.protocols import open_protocol
from gazepen.engine.catalog.products import Catalog
from gazepen.engine.study.counterbalancing import balanced
from gazepen.engine.study.plan import plan, row_for
from gazepen.engine.study.scenes.catalog import arranged
from support.studies import shipped, written


@given(st.integers(0, 2**32))
def test_each_repeat_holds_every_task_once_at_every_scale(seed):
    steps = plan(shipped("pen-tasks").protocol, seed, 0)
    practice, trials = steps[:10], steps[10:]
    assert all(step.practice for step in practice)
    assert Counter(step.scale for step in practice) == {"large": 5, "small": 5}
    assert len(trials) == len({(step.repeat, step.task, step.scale) for step in trials}) == 150
    assert [step.number for step in steps] == list(range(1, 161))


def test_the_seed_settles_the_order_of_trials():
    protocol = shipped("pen-tasks").protocol
    assert plan(protocol, 1, 0) == plan(protocol, 1, 0) != plan(protocol, 2, 0)


def test_six_participants_meet_the_conditions_in_all_six_orders():
    protocol = shipped("compare").protocol
    orders = set()
    for order in range(6):
        blocks = [list(b) for _, b in groupby(plan(protocol, 0, order), lambda s: s.condition)]
        assert all([step.task for step in block[-2:]] == ["sus", "tlx"] for block in blocks)
        orders.add(tuple(block[0].condition for block in blocks))
    assert orders == set(permutations(protocol.conditions))


@given(st.integers(2, 9))
def test_each_thing_follows_each_other_equally_often(count):
    rows = [balanced(range(count), order) for order in range(2 * count)]
    pairs = Counter(pair for row in rows for pair in pairwise(row))
    assert pairs == dict.fromkeys(permutations(range(count), 2), 2)


def test_sixteen_participants_see_every_product_in_every_place():
    names = shipped("catalog").protocol.scenes["shop"].products
    catalog = Catalog(shipped_catalog().products[name] for name in names)
    pages = [list(arranged(catalog, order).products.values()) for order in range(16)]
    assert len({(at, each.name) for page in pages for at, each in enumerate(page)}) == 16 * 16
    assert all(len(list(groupby(page, lambda each: each.category))) == 4 for page in pages)


def test_between_people_each_meets_one_condition_and_the_groups_are_alike(tmp_path):
    settings = 'design = "between"\nconditions = { a = {}, b = {}, c = {} }'
    protocol = open_protocol(str(written(tmp_path, 'kind = "choice"', settings))).protocol
    met = [[step.condition for step in plan(protocol, 0, order)] for order in range(6)]
    assert met == [["a"], ["b"], ["c"]] * 2
    assert [row_for(protocol, order) for order in range(6)] == [0, 0, 0, 1, 1, 1]


def test_nobody_makes_a_choice_twice_and_two_people_give_each_both_conditions():
    protocol = shipped("adaptation").protocol
    timed = [
        [(step.task, step.condition) for step in plan(protocol, 0, order) if step.block == 1]
        for order in (0, 1)
    ]
    timed = [[cell for cell in cells if cell[0] in protocol.trials] for cells in timed]
    assert [len({task for task, _ in cells}) for cells in timed] == [6, 6]
    assert len({*timed[0], *timed[1]}) == len(timed[0] + timed[1]) == 12


def test_questionnaires_go_before_within_and_after_the_conditions(tmp_path):
    rest = """
    [[blocks]]
    when = "after"
    questionnaires = ["sus"]
    [[blocks]]
    trials = ["task"]
    after_each = ["tlx"]
    [[blocks]]
    conditions = ["b"]
    questionnaires = ["sus"]
    [[blocks]]
    when = "before"
    questionnaires = ["tlx"]
    """
    settings = 'include = ["sus", "tlx"]\nconditions = { a = {}, b = {} }'
    protocol = open_protocol(
        str(written(tmp_path, 'kind = "choice"', settings, rest=rest))
    ).protocol
    assert [f"{step.condition} {step.task}" for step in plan(protocol, 0, 1)] == [
        *("None tlx", "b task", "b tlx", "b sus", "a task", "a tlx", "None sus")
    ]
