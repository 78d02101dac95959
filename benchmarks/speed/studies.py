"""The study kit's commands, on simulated people: python -m benchmarks.speed.studies"""

import tempfile
from pathlib import Path

from benchmarks import sized

from .timing import command, write_bytecode


def main() -> None:
    write_bytecode()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large, double = (folder / trials for trials in ("240", "1500", "3000"))
        for study, people, repeats in ((small, 4, 4), (large, 10, 10), (double, 20, 10)):
            size = "--people", sized(people, 1), "--repeats", sized(repeats, 1)
            cost = command("simulate", "pen-tasks", *size, "--seed", 1, "--out", study)
            print(f"simulate, {study.name} trials: {cost}")
        for run in ("first run", "later"):
            cost = command("evaluate", small, "--quick", NUMBA_CACHE_DIR=str(folder / "cache"))
            print(f"evaluate --quick, 240 trials, {run}: {cost}")
        for verb, option, out in (
            ("tables", "--out", "tables"),
            ("train", "--out", "model.npz"),
            ("evaluate", "--report", "report.html"),
        ):
            print(f"{verb}, 1500 trials: {command(verb, large, option, folder / out)}")
        print(
            f"evaluate, 3000 trials: {command('evaluate', double, '--report', folder / 'b.html')}"
        )
        size = "--people", sized(50, 2), "--repeats", sized(7, 1)
        command("simulate", "compare", *size, "--seed", 1, "--out", folder / "compare")
        cost = command("evaluate", folder / "compare", "--report", folder / "c.html")
        print(f"evaluate, 50 people of 210 trials in three conditions: {cost}")


if __name__ == "__main__":
    main()
