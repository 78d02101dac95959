"""Fits the shipped models again, and writes them to content/models."""

import argparse
import importlib
from pathlib import Path

from benchmarks import BRIEF
from gazepen import content
from gazepen.engine.files.models import encode_parts
from gazepen.engine.files.output import replacing

PARTS = ("intent", "paper", "states", "choice", "contenders")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.models", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human recordings")
    parser.add_argument("--only", choices=PARTS, action="append", help="fit just this part")
    arguments = parser.parse_args()

    folder = arguments.data if BRIEF else content.MODELS  # A brief fit must not be shipped.
    for part in arguments.only or PARTS:
        arrays = importlib.import_module(f".{part}", __package__).fit(arguments.data)
        with replacing(folder / f"{part}.npz") as path:
            path.write_bytes(encode_parts({part: arrays}))
        print(f"fitted {part}")


if __name__ == "__main__":
    main()
