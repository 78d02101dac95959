"""Sends gaze through a real LSL stream into a workspace, and prints what came of it.

LSL broadcasts, so this runs only in a network namespace that has nothing but loopback.
"""

import json
import socket
import time

import numpy as np
import pygame
import screeninfo

from gazepen.demo.devices import tracking
from gazepen.demo.devices.gaze import link, lsl
from gazepen.demo.devices.markers import Markers
from gazepen.demo.models import new_workspace
from gazepen.engine.document.objects import Picture
from gazepen.engine.errors import InputError
from gazepen.engine.numeric.geometry import Rect
from gazepen.engine.pen.commands import Intent
from gazepen.engine.screen import Screen
from gazepen.engine.simulation.people import Person
from gazepen.engine.simulation.tasks import perform
from gazepen.engine.simulation.tracker import Tracker
from gazepen.engine.workspace.events import Choose, Pen
from gazepen.engine.workspace.script.header import header_for
from support.tracking import FULL_HD, options, wait_until, window_at

assert [name for _, name in socket.if_nameindex()] == ["lo"], "this is not a closed network"

import pylsl  # noqa: E402

lsl.SEARCH_S, link.RETRY_S = 0.5, 0.01
lsl.SILENCE_S = link.SILENCE_S = 0.2

SCREEN = Screen(1600, 900)
WINDOW = window_at(200, 100, (1600, 900))
START, END = (500, 450), (1000, 500)


def open_outlet():
    info = pylsl.StreamInfo("Some tracker", "Gaze", 3, 120, "double64", "tracker-1")
    info.set_channel_labels(["pupil", "gaze_x", "gaze_y"])
    info.set_channel_units(["mm", "pixels", "pixels"])
    return pylsl.StreamOutlet(info)


def through_lsl(gaze, outlet, live):
    """Window pixels and our clock go in, and should come out."""
    to_lsl_s = pylsl.local_clock() - time.perf_counter()
    for t, x, y in gaze:
        outlet.push_sample([3.0, x + WINDOW.position[0], y + WINDOW.position[1]], t + to_lsl_s)
    events = []
    wait_until(lambda: events.extend(live.poll(WINDOW)) or len(events) >= len(gaze))
    return events


def draw(pen, gaze_events):
    picture = Picture("a", Rect.around(START, 400, 300))
    workspace = new_workspace(header_for(SCREEN, objects=(picture,)))
    phases = ["down", *["move"] * (len(pen) - 2), "up"]
    pens = [Pen(t, phase, x, y) for (t, x, y), phase in zip(pen.tolist(), phases, strict=True)]
    for event in sorted([*pens, *gaze_events], key=lambda event: event.t):
        workspace.handle(event)
    return workspace


def described(name, labels, **fields):
    info = pylsl.StreamInfo(name, "Gaze", len(labels), 500, "double64", name)
    channels = info.desc().append_child("channels")
    for label in labels:
        channel = channels.append_child("channel")
        for field, value in {"label": label, **fields}.items():
            channel.append_child_value(field, value)
    return pylsl.StreamOutlet(info)


def other_apps():
    """An EyeLink that tracks only the right eye, and a head-worn tracker."""
    outlet = described("EyeLink", ["leftEyeX", "leftEyeY", "rightEyeX", "rightEyeY"])
    live, events = tracking.connect(options("--gaze", "lsl", "--lsl-stream", "EyeLink")), []
    outlet.push_chunk([[0, 0, 800, 500], [0, 0, -32768, -32768]])
    wait_until(lambda: events.extend(live.poll(WINDOW)) or len(events) == 2)
    live.close()
    facts = {"one_eye": [[each.point, *(eye.point for eye in each.eyes)] for each in events]}
    outlet = described("Neon", ["x", "y"], unit="pixels", coordinate_system="world")
    try:
        tracking.connect(options("--gaze", "lsl", "--lsl-stream", "Neon"))
    except InputError as error:
        facts["scene_camera"] = str(error)
    return facts


def main():
    pygame.display.init()
    screeninfo.get_monitors = lambda: [FULL_HD]
    facts = {}
    markers = Markers(epoch_s=0)
    inlet = pylsl.StreamInlet(pylsl.resolve_byprop("type", "Markers", timeout=30)[0])
    inlet.open_stream(30)
    try:
        tracking.connect(options("--gaze", "lsl"))
    except InputError as error:
        facts["without_a_stream"] = str(error)

    # One slow, straight stroke: first with eyes that follow it, then with eyes that jump ahead.
    rng = np.random.default_rng(0)
    pen, following = perform(Person(), Tracker(), Intent.DRAW, START, END, SCREEN, rng)
    ahead = following.copy()
    ahead[ahead[:, 0] > 0.15, 1:] = END
    ahead[:, 1:] += rng.normal(0, 3, (len(ahead), 2))

    outlet = open_outlet()
    live = tracking.connect(options("--gaze", "lsl"))
    until_now_s = time.perf_counter() - following[-1, 0]
    for samples in (pen, following, ahead):
        samples[:, 0] += until_now_s
    events = through_lsl(following, outlet, live)
    facts["clock_error_s"] = float(np.abs([each.t for each in events] - following[:, 0]).max())
    facts["following"] = draw(pen, events).readings[0].outcome
    wait_until(lambda: "silent" in live.status.text)
    time.sleep(0.2)
    workspace = draw(pen, through_lsl(ahead, outlet, live))
    facts["ahead"] = workspace.readings[0].outcome

    markers.follow(workspace)
    workspace.handle(Choose(workspace.state.now, Intent.DRAW))
    markers.follow(workspace)
    markers.follow(workspace)
    # A study's next trial has a workspace of its own, whose clock starts again at zero.
    start_s, pen[:, 0] = time.perf_counter(), pen[:, 0] - pen[0, 0]
    markers.publish("trial", start_s, task="draw")
    markers.follow(draw(pen, []), start_s)
    pulled = [inlet.pull_sample(30) for _ in range(4)]
    facts["markers"] = [json.loads(text) for (text,), _ in pulled]
    facts["marker_error_s"] = pulled[3][1] - pulled[2][1] - pen[-1, 0]
    facts["further_marker"] = inlet.pull_sample(0.2)[0]

    del outlet
    wait_until(lambda: "disconnected" in live.status.text)
    facts["on_loss"] = [each.point for each in live.poll(WINDOW)]
    outlet = open_outlet()
    wait_until(lambda: outlet.push_sample([3.0, 300, 300]) or live.status.connected)
    facts["on_return"] = live.poll(WINDOW)[-1].point
    live.close()
    facts |= other_apps()
    print(json.dumps(facts))


main()
