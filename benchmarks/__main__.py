"""Runs every benchmark and model fit briefly, on made-up recordings, to show that each works."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .made_up import write_recordings

TIME_LIMIT_S = 600
_FOLDER = Path(__file__).parent


def programs() -> dict[str, bool]:
    """The modules that can be run, each with whether it takes the folder of recordings."""
    found = {}
    for path in sorted(_FOLDER.glob("*/*.py")):
        source = path.read_text("utf-8")
        if '__name__ == "__main__"' in source:
            has_own_arguments = path.parent.name == "speed" or "ArgumentParser" in source
            name = f"{path.parent.name}.{path.stem}".removesuffix(".__main__")
            found[name] = 'add_argument("data"' in source or not has_own_arguments
    return found


def works(data: Path, name: str, takes_data: bool) -> bool:
    """Runs one module, and prints its output if it fails."""
    command = [sys.executable, "-m", f"{__package__}.{name}", *[str(data)] * takes_data]
    settings = {"GAZEPEN_BRIEF": "1", "GAZEPEN_HOME": str(data / name), "OMP_NUM_THREADS": "1"}
    start_s = time.perf_counter()
    # `timeout` also ends the windows and workers that a benchmark has started.
    result = subprocess.run(
        ["timeout", str(TIME_LIMIT_S), *command],
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    verdict = f"FAILED with {result.returncode}\n{result.stdout}" if result.returncode else "works"
    print(f"{name} ({time.perf_counter() - start_s:.0f} s) {verdict}", flush=True)
    return not result.returncode


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help="only these, such as speed.dtw")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many run at once")
    arguments, found = parser.parse_args(), programs()
    if unknown := set(arguments.names) - found.keys():
        parser.error(f"{', '.join(unknown)} is not among {', '.join(found)}")
    names = arguments.names or list(found)
    with tempfile.TemporaryDirectory() as data, ThreadPoolExecutor(arguments.jobs) as pool:
        write_recordings(Path(data))
        results = list(pool.map(partial(works, Path(data)), names, map(found.get, names)))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
