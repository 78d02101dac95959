"""Runs scripts or recordings, each from a fresh start, and says what was decided."""

import argparse
import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import structs

from ...engine.errors import InputError
from ...engine.files.exports import check_export
from ...engine.workspace.playback import Playback
from ...engine.workspace.script.attachments import Attachments
from ...engine.workspace.script.files import Script
from ...engine.workspace.script.lines import MAX_TIME_S
from ...engine.workspace.summary import summarise
from ...engine.workspace.workspace import Workspace
from ..models import new_workspace
from ..recordings import open_script
from ..terminal.options import (
    add_force_option,
    add_workspace_options,
    header_fields,
    number,
    path_ending,
)

SETTLING_S = 0.7
"""Without `--at`, pictures are taken this long after the last event, so that fades finish."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    add_playing_options(parser)
    parser.add_argument("--watch", action="store_true", help="play it in a window")
    parser.add_argument(
        "--afresh", action="store_true", help="read a recording anew, whatever was decided then"
    )
    parser.add_argument(
        "--shortlist", type=Path, metavar="OUT", help="save the shortlist, as CSV or PDF"
    )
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
    add_force_option(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.watch:
        from ..window.window import require_display

        require_display()
    fields, several = header_fields(arguments), len(arguments.files) > 1
    afresh = arguments.afresh or bool(fields)
    suffixes = [f"-{place}" if several else "" for place in range(1, len(arguments.files) + 1)]
    inputs = [*arguments.files, arguments.catalog, arguments.model]
    for suffix in suffixes:
        check_outputs(arguments, inputs, suffix)
    for path, suffix in zip(arguments.files, suffixes, strict=True):
        attachments = Attachments(path.parent)
        header, events = open_script(path, afresh=afresh, attachments=attachments)
        if several and not arguments.json:
            print(f"{path}:")
        try:
            header = structs.replace(header, **fields)
            if arguments.png or arguments.gif:
                events = list(events)
                shown = [Path(each.image) for each in header.catalog or () if each.image]
                check_outputs(arguments, [*attachments.paths, *shown], suffix)
            page = play(Script(header, events), arguments, suffix).catalog
            if arguments.shortlist:
                from ..export.shortlist import export_shortlist

                out = _numbered(arguments.shortlist, suffix)
                read = [*inputs, *attachments.paths]
                export_shortlist(page.document, page.catalog, out, read, force=arguments.force)
        except InputError as error:
            culprit = arguments.model or path
            raise error if error.path else InputError(error.cause, culprit) from error


def check_outputs(
    arguments: argparse.Namespace, inputs: Sequence[Path | None] = (), suffix: str = ""
) -> None:
    for path in filter(None, (arguments.png, arguments.gif)):
        check_export(_numbered(path, suffix), inputs, force=arguments.force)


def play(script: Script, arguments: argparse.Namespace, suffix: str = "") -> Workspace:
    """Plays a script as the options ask. `suffix` tells the pictures of several scripts apart."""
    if arguments.png or arguments.gif or arguments.watch:
        playback = _show(Script(script.header, list(script.events)), arguments, suffix)
    else:
        playback = Playback(new_workspace(script.header), script.events)
    playback.run_to(math.inf if arguments.at is None else arguments.at)
    summary = summarise(playback.workspace)
    print(json.dumps(summary) if arguments.json else "\n".join(narrate(summary)), flush=True)
    return playback.workspace


def _show(script: Script, arguments: argparse.Namespace, suffix: str) -> Playback:
    """Shows a script in a window or saves its pictures, and returns the playback."""
    # pygame is imported only when something is to be seen.
    from ..panes.player import PlayerPane
    from ..panes.replay import ReplayRenderer
    from ..storage.settings import Settings
    from ..ui.theme import THEMES
    from ..window.window import open_window

    def renderer(playback: Playback, *, live: bool = False) -> ReplayRenderer:
        return ReplayRenderer(
            playback, THEMES[arguments.theme], inspect=arguments.inspect, live=live
        )

    playback = Playback(new_workspace(script.header), script.events)
    times = [event.t for event in script.events] or [0.0]
    end_s = max(times) + SETTLING_S if arguments.at is None else arguments.at
    if arguments.watch:
        with open_window(Settings(arguments.theme, window=script.header.window)) as window:
            window.run(PlayerPane(renderer(playback, live=True), end_s))
        if arguments.gif:
            playback = Playback(new_workspace(script.header), script.events)
    still = renderer(playback)
    if arguments.gif:
        still.save_gif(_numbered(arguments.gif, suffix), times[0], end_s)
    if arguments.png:
        still.save_png(_numbered(arguments.png, suffix), end_s)
    return playback


def _numbered(path: Path, suffix: str) -> Path:
    return path.with_stem(path.stem + suffix)


def narrate(summary: dict[str, Any]) -> Iterator[str]:
    """Yields the lines that describe a workspace's summary, in order of time."""
    catalog = summary["catalog"]
    happenings = [(stroke["t"], _stroke(stroke)) for stroke in summary["strokes"]]
    happenings += [(change["t"], f"state: {change['state']}") for change in catalog["states"]]
    happenings += [(change["t"], _adaptation(change)) for change in catalog["adaptations"]]
    if summary["simulated"]:
        yield "The pen and gaze are simulated."
    if summary["afresh"]:
        yield "The recording was read afresh, so this may not be what its user saw."
    for t, words in sorted(happenings, key=lambda happening: happening[0]):
        yield f"{t:7.2f} s  {words}"
    yield f"Strokes of ink: {summary['ink']}. Objects: {len(summary['objects'])}."


def _stroke(stroke: dict[str, Any]) -> str:
    outcome = stroke["outcome"]
    words = outcome if outcome == "tap" else f"{outcome} ({stroke['p'][outcome]:.0%})"
    if stroke["shape"]:
        words += f", tidied: {stroke['shape']}"
    if stroke["target"]:
        words += f" on {stroke['target']}"
    if stroke["offered"]:
        words += f"; offered {', '.join(stroke['offered'])}"
    if stroke["corrected"]:
        words += f"; then {stroke['corrected']}"
    return words


def _adaptation(change: dict[str, Any]) -> str:
    if change["kind"] == "none":
        return "the page withdrew its adaptation"
    shown = ", ".join(change["items"][:4]) + (", …" if len(change["items"]) > 4 else "")
    return f"the page shows {change['kind']}: {shown}"
