"""Replay and `Driver`, small and large: python -m benchmarks.speed.commands

Commands are timed as whole processes, start-up included.
"""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks import sized
from gazepen.demo import Driver
from gazepen.engine.workspace.script.files import write_script
from gazepen.engine.workspace.script.header import header_for

from .timing import command, side_by_side, write_bytecode
from .workloads import SCREEN, TARGETS, writing_events

SCRIPT_SECONDS = sized((360, 3600), (2, 20))


def command_s(*words: object) -> float:
    """The quicker of two runs, so that no kernel is compiled in it."""
    return min(command(*words).seconds for _ in range(sized(2, 1)))


def browse(seconds: int) -> Driver:
    driver = Driver(page="catalog")
    names = list(dict.fromkeys(region.item for region in driver.workspace.catalog.regions()))
    for look in range(2 * seconds):
        driver.look(names[look * look % len(names)], 0.5)
    return driver


def scribble(strokes: int) -> None:
    driver = Driver(objects=TARGETS)
    for _ in range(strokes):
        driver.stroke((400, 400), (450, 480), (500, 400), (420, 440))


def time_replays(script: Path) -> None:
    for name in ("pen alone", "pen and gaze", "catalog"):
        times = []
        for seconds in SCRIPT_SECONDS:
            if name == "catalog":
                browse(seconds).save_script(script)
            else:
                events = writing_events(seconds, gaze=name == "pen and gaze")
                write_script(script, header_for(SCREEN, objects=TARGETS), events)
            times.append(command_s("replay", script, "--json"))
            speed = seconds / times[-1]
            print(f"replay {seconds} s, {name}: {times[-1]:.2f} s, {speed:.0f}× real time")
        print(f"  ten times the script costs {times[1] / times[0]:.1f}× the time")


def time_short_replay(script: Path) -> None:
    write_script(script, header_for(SCREEN, objects=TARGETS), writing_events(3, gaze=True))
    first = command("replay", script, "--json", NUMBA_CACHE_DIR=str(script.parent / "cache"))
    later_s = command_s("replay", script, "--json")
    print(
        f"replay 3 s with gaze: {later_s:.2f} s; with nothing compiled yet: {first.seconds:.2f} s"
    )


def main() -> None:
    write_bytecode()
    few_s, many_s = side_by_side(partial(scribble, 1), partial(scribble, sized(100, 2)))
    print(f"a Driver and one stroke: {1000 * few_s:.1f} ms; a hundred: {1000 * many_s:.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        time_replays(Path(folder, "script.jsonl"))
        time_short_replay(Path(folder, "script.jsonl"))


if __name__ == "__main__":
    main()
