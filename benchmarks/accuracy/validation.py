"""Checks the calibration pane's arithmetic against ETDQualitizer, on a person's recording."""

import argparse
from pathlib import Path

import ETDQualitizer
import numpy as np
import pandas as pd

from gazepen.engine.eyes.gaze.validation import overall, quality_at
from gazepen.engine.eyes.tables.reader import Hints, read_gaze
from gazepen.engine.screen import Screen

SIZE_PX, SIZE_MM, DISTANCE_MM = (1920, 1080), (528.0, 297.0), 650.0
TOLERANCE_DEG = 0.005


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    path = parser.parse_args().data / "exports" / "tobii-spectrum-targets.tsv"

    screen = Screen.measured(SIZE_PX, SIZE_MM, DISTANCE_MM)
    table = pd.read_csv(path, sep="\t")
    their_screen = ETDQualitizer.ScreenConfiguration(*SIZE_MM, *SIZE_PX, DISTANCE_MM)
    worst_deg = np.zeros(2)
    for eye in ("left", "right"):
        hints = Hints(("timestamp", f"{eye}_x", f"{eye}_y"), time_unit="ms", origin="centre")
        gaze = read_gaze(path, screen, hints)[0].gaze
        qualities = []
        for (x, y), rows in table[table.target_id > 0].groupby(["tar_x", "tar_y"]):
            ours = quality_at(
                (x + SIZE_PX[0] / 2, y + SIZE_PX[1] / 2), gaze[rows.index, 1:], screen
            )
            angles = their_screen.pix_to_deg(
                rows[f"{eye}_x"].to_numpy(), rows[f"{eye}_y"].to_numpy()
            )
            theirs = (
                ETDQualitizer.accuracy(*angles, *their_screen.pix_to_deg(x, y))[0],
                ETDQualitizer.rms_s2s(*angles)[0],
            )
            worst_deg = np.maximum(worst_deg, np.abs(np.subtract(ours[:2], theirs)))
            qualities.append(ours)
        accuracy, precision, loss = overall(qualities)
        print(f"{eye} eye: accuracy {accuracy:.3f}°, precision {precision:.3f}°, loss {loss:.1%}")

    print(f"largest difference: accuracy {worst_deg[0]:.1e}°, precision {worst_deg[1]:.1e}°")
    raise SystemExit(int(not worst_deg.max() < TOLERANCE_DEG))


if __name__ == "__main__":
    main()
