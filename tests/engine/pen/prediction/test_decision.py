import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazepen.engine.pen.commands import TASKS, Intent
from gazepen.engine.pen.prediction.decision import decide


def chances(**named):
    return {intent: named.get(intent.value, 0.0) for intent in TASKS}


@pytest.mark.parametrize(
    ("p", "intent", "offered"),
    [
        (chances(draw=1), "draw", ()),
        (chances(draw=0.95, drag=0.05), "draw", ()),
        (chances(draw=0.88, drag=0.06, scroll=0.06), "draw", ("drag", "scroll")),
        (chances(draw=0.3, drag=0.2, scroll=0.5), "draw", ("scroll", "drag")),
        (chances(draw=0.02, drag=0.98), "drag", ("draw",)),
        (chances(drag=0.45, maximize=0.55), "maximize", ("draw", "drag")),
    ],
)
def test_only_a_clear_command_runs_and_the_rest_is_offered(p, intent, offered):
    assert decide(p) == (intent, offered)


def test_eagerness_runs_from_the_very_likely_to_the_likeliest():
    assert decide(chances(draw=0.45, drag=0.55), 1).intent is Intent.DRAG
    assert decide(chances(draw=0.07, drag=0.93), 0).intent is Intent.DRAW


@given(st.lists(st.floats(1e-6, 1), min_size=5, max_size=5), st.floats(0, 1), st.floats(0, 1))
def test_more_eagerness_never_withdraws_a_command(weights, one, other):
    p = {intent: weight / sum(weights) for intent, weight in zip(TASKS, weights, strict=True)}
    cautious, eager = decide(p, min(one, other)), decide(p, max(one, other))
    assert cautious.intent in (Intent.DRAW, eager.intent)
    assert eager.intent not in eager.offered
