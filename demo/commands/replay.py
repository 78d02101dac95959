"""Runs scripts or recordings, each from a fresh start, and says what was decided."""

import argparse
import json
import math
from pathlib import Path

from msgspec import structs

from ...engine.errors import InputError
from ...engine.script.files import Script, read_script
from ...engine.script.lines import MAX_TIME_S
from ...engine.workspace.playback import Playback
from ...engine.workspace.summary import summarise
from ..models import new_workspace
from ..terminal.narration import narrate
from ..terminal.options import add_workspace_options, header_fields, number, path_ending

SETTLING_S = 0.7
"""Without `--at`, pictures go on this long after the end, for things to finish fading in."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    add_playing_options(parser)
    parser.add_argument("--watch", action="store_true", help="play it in a window")
    add_workspace_options(parser)


def add_playing_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")
    parser.add_argument(
        "--png", type=path_ending(".png"), metavar="OUT", help="save the last frame"
    )
    parser.add_argument("--gif", type=path_ending(".gif"), metavar="OUT", help="save an animation")
    parser.add_argument(
        "--at", type=number(-MAX_TIME_S, MAX_TIME_S), metavar="SECONDS", help="stop at this time"
    )
    parser.add_argument(
        "--theme", choices=("light", "dark"), default="light", help="of the pictures"
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.watch:
        from ..window.window import require_display

        require_display()
    fields, several = header_fields(arguments), len(arguments.files) > 1
    for place, path in enumerate(arguments.files, 1):
        header, events = read_script(path)
        if several and not arguments.json:
            print(f"{path}:")
        try:
            script = Script(structs.replace(header, **fields), events)
            play(script, arguments, f"-{place}" if several else "")
        except InputError as error:
            culprit = arguments.model or path
            raise error if error.path else InputError(error.cause, culprit) from error


def play(script: Script, arguments: argparse.Namespace, suffix: str = "") -> None:
    """Plays a script as the options ask. `suffix` tells the pictures of several scripts apart."""
    if arguments.png or arguments.gif or arguments.watch:
        script = Script(script.header, list(script.events))
        _show(script, arguments, suffix)
    playback = Playback(new_workspace(script.header), script.events)
    playback.run_to(math.inf if arguments.at is None else arguments.at)
    summary = summarise(playback.workspace)
    print(json.dumps(summary) if arguments.json else "\n".join(narrate(summary)), flush=True)


def _show(script: Script, arguments: argparse.Namespace, suffix: str) -> None:
    # pygame is imported only when something is to be seen.
    from ..screens.player import PlayerScreen
    from ..screens.replay import ReplayRenderer
    from ..storage.settings import Settings
    from ..ui.theme import THEMES
    from ..window.window import open_window

    def renderer(*, live: bool = False) -> ReplayRenderer:
        playback = Playback(new_workspace(script.header), script.events)
        return ReplayRenderer(
            playback, THEMES[arguments.theme], inspect=arguments.inspect, live=live
        )

    times = [event.t for event in script.events] or [0.0]
    end_s = max(times) + SETTLING_S if arguments.at is None else arguments.at
    if png := arguments.png:
        renderer().save_png(png.with_stem(png.stem + suffix), end_s)
    if gif := arguments.gif:
        renderer().save_gif(gif.with_stem(gif.stem + suffix), times[0], end_s)
    if arguments.watch:
        with open_window(Settings(arguments.theme, window=script.header.window)) as window:
            window.run(PlayerScreen(renderer(live=True), end_s))
