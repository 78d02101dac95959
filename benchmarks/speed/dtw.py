"""`dtw_matrix` beside dtaidistance's C code, on one thread: python -m benchmarks.speed.dtw"""

from functools import partial

import numpy as np
from dtaidistance import dtw

from benchmarks import sized
from gazepen.engine import dtw_matrix
from gazepen.engine.numeric.samples import Floats

from .timing import side_by_side

COUNTS = sized(((1, 15), (24, 24)), ((1, 2),))
LENGTHS = ((60, 60), (125, 125), (250, 250), (500, 500), (60, 500))


def peer_matrix(a: list[Floats], b: list[Floats]) -> Floats:
    """In one call, which is the peer's fastest way."""
    block = (0, len(a)), (len(a), len(a) + len(b))
    distances = dtw.distance_matrix_fast(
        a + b, block=block, compact=True, parallel=False, use_pruning=False
    )
    return np.reshape(distances, (len(a), len(b)))


def random_walks(count: int, lengths: tuple[int, int], rng: np.random.Generator) -> list[Floats]:
    sizes = rng.integers(*lengths, size=count, endpoint=True)
    return [100 + rng.normal(size=size).cumsum() for size in sizes]


def main() -> None:
    rng = np.random.default_rng(0)
    print(f"{'curves':>8}{'lengths':>10}{'gazepen µs':>12}{'peer µs':>12}{'ratio':>8}{'error':>9}")
    for counts in COUNTS:
        for lengths in LENGTHS:
            a, b = (random_walks(count, lengths, rng) for count in counts)
            error = np.abs(dtw_matrix(a, b) / peer_matrix(a, b) - 1).max()
            ours_s, peer_s = side_by_side(partial(dtw_matrix, a, b), partial(peer_matrix, a, b))
            print(
                f"{'{}×{}'.format(*counts):>8}{'{}–{}'.format(*lengths):>10}"
                f"{ours_s * 1e6:12.1f}{peer_s * 1e6:12.0f}{peer_s / ours_s:7.0f}×{error:9.0e}"
            )


if __name__ == "__main__":
    main()
