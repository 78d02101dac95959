"""Arbitrary event streams, for property tests."""

from hypothesis import strategies as st

from gazepen.demo import Driver
from gazepen.engine.events import Choose, Do, Gaze, Key, Pen, actions
from gazepen.engine.events.catalog_actions import ProductAction
from gazepen.engine.events.shortcuts import ACTIONS
from gazepen.engine.intent.stroke import Intent
from support.canvas import png

OBJECTS = [
    {"id": "picture", "kind": "picture", "rect": (100, 100, 200, 150)},
    {"id": "list", "kind": "list", "rect": (350, 100, 200, 250)},
    {"id": "note", "kind": "note", "rect": (250, 200, 160, 120)},
]

_points = st.one_of(
    st.tuples(st.integers(80, 600), st.integers(80, 400)),
    st.sampled_from([(100, 100), (300, 250), (550, 350), (200, 160), (450, 300), (-9e5, 9e5)]),
)
_forces = st.sampled_from([None, None, "command", "ink"])
_phases = st.sampled_from(["down", "move", "move", "up", "hover", "cancel"])
_actions = st.one_of(
    st.builds(actions.Add, st.sampled_from(["note", "list"]), st.text(max_size=12)),
    st.just(actions.Add("picture", picture=png())),
    st.builds(actions.Write, st.text(max_size=12)),
    st.builds(actions.Zoom, st.sampled_from([0.001, 0.5, 3, 1000]), _points),
    st.builds(actions.Pan, st.integers(-90, 90), st.integers(-90, 90)),
    st.builds(actions.Wheel, _points, st.just(0), st.integers(-200, 200)),
    st.builds(ProductAction, st.sampled_from(["shortlist", "unlist", "place"]), st.just("Camera")),
)


def _stroke(points, force):
    phases = ["down", *["move"] * (len(points) - 2), "up"]
    return [(Pen, phase, *at, force) for phase, at in zip(phases, points, strict=True)]


_happenings = st.one_of(
    st.builds(_stroke, st.lists(_points, min_size=2, max_size=6), _forces),
    st.builds(lambda at: _stroke([at, at], None), _points),
    st.builds(lambda phase, at, force: [(Pen, phase, *at, force)], _phases, _points, _forces),
    st.builds(lambda at: [(Gaze, at)], st.one_of(st.none(), _points, st.just((1e8, 1e8)))),
    st.builds(lambda key: [(Key, key)], st.sampled_from(sorted(ACTIONS))),
    st.builds(lambda intent: [(Choose, intent)], st.sampled_from(Intent)),
    st.builds(lambda action: [(Do, action)], _actions),
)


@st.composite
def streams(draw):
    t, events = 0.0, []
    for happening in draw(st.lists(_happenings, min_size=10, max_size=40)):
        step_s = draw(st.sampled_from([0, 0.004, -0.003, 0.1, 0.1, 0.5, 4]))
        for kind, *fields in happening:
            t += step_s
            events.append(kind(t, *fields))
    return events


def small_canvas():
    return Driver(window=(640, 480), objects=OBJECTS, learn=True)
