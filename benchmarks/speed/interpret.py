"""Times `gazepen interpret` on made-up recordings at 1,200 Hz, and takes its peak memory."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks import sized

from .timing import command

RATE_HZ = 1200
SIZE_PX = (1920, 1080)
GEOMETRY = ("--screen", "1920x1080", "--screen-mm", "528x297", "--distance-mm", "650")

_POINT = "gaze_point_on_display_area"
_OTHER_TRIPLES = [f"other_{number}" for number in range(6)]
_TRIPLE = '"(-123.45678901234567, 123.45678901234567, 612.3456789012345)"'


def plain_row(t: float, x: float, y: float) -> str:
    return f"{t:.6f},{x * SIZE_PX[0]:.2f},{y * SIZE_PX[1]:.2f}\n"


def pro_lab_row(t: float, x: float, y: float) -> str:
    eye = f"{x * SIZE_PX[0]:.0f}\t{y * SIZE_PX[1]:.0f}\tValid\t"
    return f"{t * 1e6:.0f}\t" * 3 + f"Eye Tracker\t{eye}{eye}" + "123,45\t" * 68 + "\n"


def sdk_row(t: float, x: float, y: float) -> str:
    eye = f'"({x}, {y})",1,'
    return f"{t * 1e6:.0f},{t * 1e6:.0f},{eye}{eye}" + ",".join([_TRIPLE] * 6) + "\n"


def eyelink_row(t: float, x: float, y: float) -> str:
    return f"{t * 1e3:.1f}\t{x * SIZE_PX[0]:7.1f}\t{y * SIZE_PX[1]:7.1f}\t  778.0\t...\n"


FORMS: dict[str, tuple[str, Callable[[float, float, float], str]]] = {
    "plain": ("t,x,y", plain_row),
    "Pro Lab, 78 columns": (
        "Recording timestamp\tComputer timestamp\tEyetracker timestamp\tSensor\t"
        "Gaze point left X\tGaze point left Y\tValidity left\t"
        "Gaze point right X\tGaze point right Y\tValidity right\t" + "Other\t" * 68,
        pro_lab_row,
    ),
    "SDK with tuples": (
        f"device_time_stamp,system_time_stamp,left_{_POINT},left_gaze_point_validity,"
        f"right_{_POINT},right_gaze_point_validity," + ",".join(_OTHER_TRIPLES),
        sdk_row,
    ),
    "EyeLink": ("START\t0\tLEFT\tSAMPLES", eyelink_row),
}


def write(path: Path, form: str, minutes: float) -> None:
    """Four fixations a second, at random places."""
    header, row = FORMS[form]
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        print(header, file=file)
        for start_s in np.arange(0, 60 * minutes, 0.25):
            times = start_s + np.arange(RATE_HZ // 4) / RATE_HZ
            points = rng.uniform(0.05, 0.95, 2) + rng.normal(0, 0.001, (len(times), 2))
            file.writelines(map(row, times.tolist(), *points.T.tolist()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, nargs="+", default=sized([6, 60], [0.05]))
    lengths = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "gaze.csv"
        for form in FORMS:
            for minutes in lengths:
                write(path, form, minutes)
                cost = command("interpret", path, *GEOMETRY, "--json", "--tables", folder)
                size = f"{path.stat().st_size / 2**20:,.0f} MB"
                print(f"{form}, {minutes:g} min ({size}): {cost}")


if __name__ == "__main__":
    main()
