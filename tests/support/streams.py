"""Arbitrary event streams, for property tests."""

from hypothesis import strategies as st

from gazepen.demo import Driver
from gazepen.engine.pen.commands import Intent
from gazepen.engine.workspace.events import Choose, Do, Gaze, Key, Pen, Touch, actions
from gazepen.engine.workspace.events.catalog_actions import ProductAction
from gazepen.engine.workspace.events.shortcuts import ACTIONS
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
    st.builds(actions.Add, st.sampled_from(["note", "list", "text"]), st.text(max_size=12)),
    st.builds(actions.Add, st.just("text"), st.text(max_size=12), at=_points),
    st.just(actions.Add("picture", picture=png())),
    st.builds(actions.Write, st.text(max_size=12)),
    st.builds(actions.Zoom, st.sampled_from([0.001, 0.5, 3, 1000]), _points),
    st.builds(actions.Find, st.sampled_from(["item 3", "NOTE", "e", ""]), st.integers(0, 40)),
    st.builds(actions.Pan, st.integers(-90, 90), st.integers(-90, 90)),
    st.builds(actions.Wheel, _points, st.just(0), st.integers(-200, 200)),
    st.builds(
        actions.Arrange,
        st.integers(-50, 50),
        scale=st.sampled_from([0.001, 1, 2]),
        degrees=st.sampled_from([0, 30, -90]),
    ),
    st.builds(actions.Select, st.sampled_from([("picture",), ("list", "note")])),
    st.builds(actions.Crop, st.sampled_from([0, 0.3]), bottom=st.sampled_from([0.5, 1])),
    st.builds(actions.Edit, st.sampled_from(["pin", "unpin", "crop", "select-all"])),
    st.builds(
        actions.Use, colour=st.sampled_from([None, "white", "#123456"]), erase=st.just("part")
    ),
    st.builds(
        actions.SetBackground, st.sampled_from(["ruled", "dotted"]), st.sampled_from([None, "a4"])
    ),
    st.builds(ProductAction, st.sampled_from(["shortlist", "unlist", "place"]), st.just("Camera")),
)


def _stroke(points, force, pressure=None):
    phases = ["down", *["move"] * (len(points) - 2), "up"]
    return [(Pen, phase, *at, force, pressure) for phase, at in zip(phases, points, strict=True)]


def _swipe(id, points, lifts):
    moves = [(Touch, "move", id, *at) for at in points[1:]]
    return [(Touch, "down", id, *points[0]), *moves, *[(Touch, "up", id, *points[-1])] * lifts]


_happenings = st.one_of(
    st.builds(
        _stroke, st.lists(_points, min_size=2, max_size=6), _forces, st.sampled_from([None, 0.3])
    ),
    st.builds(_swipe, st.integers(0, 1), st.lists(_points, min_size=1, max_size=4), st.booleans()),
    st.builds(
        lambda points: [(Key, "l"), *_stroke(points, None)],
        st.lists(_points, min_size=3, max_size=5),
    ),
    st.builds(
        lambda points: [(Key, "e"), *_stroke(points, None), (Key, "p")],
        st.lists(_points, min_size=2, max_size=3),
    ),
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
