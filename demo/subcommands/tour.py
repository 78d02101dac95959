"""Plays a short demonstration by a simulated person. With no display, it saves pictures."""

import argparse

from ...engine.workspace.events import Do
from ...engine.workspace.events.actions import Say
from ...engine.workspace.playback import Playback
from ...engine.workspace.script.files import Script
from ..models import new_workspace
from ..panes.replay import ReplayRenderer
from ..storage.home import home
from ..tour import tour
from ..ui.theme import THEMES
from ..window.desktop import has_display
from .replay import add_playing_options, check_outputs, play


def configure(parser: argparse.ArgumentParser) -> None:
    add_playing_options(parser)
    parser.add_argument("--inspect", action="store_true", help="show the inspector")


def run(arguments: argparse.Namespace) -> None:
    check_outputs(arguments)
    script = tour()
    pictures_asked = arguments.png or arguments.gif
    arguments.watch = not (pictures_asked or arguments.json) and has_display()
    play(script, arguments)
    if not (arguments.watch or pictures_asked or arguments.json):
        _save_stills(script, arguments)


def run_with_defaults() -> None:
    parser = argparse.ArgumentParser()
    configure(parser)
    run(parser.parse_args([]))


def _save_stills(script: Script, arguments: argparse.Namespace) -> None:
    """Saves a picture for each caption, at the moment before the next caption replaces it."""
    events = list(script.events)
    captions = [event.t for event in events if type(event) is Do and isinstance(event.action, Say)]
    playback = Playback(new_workspace(script.header), events)
    renderer = ReplayRenderer(playback, THEMES[arguments.theme], inspect=arguments.inspect)
    folder = home() / "tour"
    for number, t in enumerate([*captions[1:], events[-1].t], 1):
        renderer.save_png(folder / f"tour-{number}.png", t - 0.01)
    print(f"There is no display, so the tour's pictures are in {folder}")
