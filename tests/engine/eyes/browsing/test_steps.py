import numpy as np
import pytest

from gazepen.engine.eyes.browsing.looks import visits_in
from gazepen.engine.eyes.browsing.steps import KINDS, Arrival, Stride, step_frequencies
from support.browsing import looks


def kinds(letters):
    """How many steps there are of each kind."""
    counts = step_frequencies(visits_in(looks(letters)))[:KINDS] ** 2 * (len(letters) - 1)
    return {
        (Arrival(kind // len(Stride)).name, Stride(kind % len(Stride)).name): round(counts[kind])
        for kind in np.flatnonzero(counts)
    }


@pytest.mark.parametrize(
    ("letters", "last_step"),
    [
        ("ABC", ("NEW", "ONWARD")),
        ("ABF", ("NEW", "ASIDE")),
        ("ABA", ("BACK", "ASIDE")),
        ("ABCA", ("AGAIN", "OVER")),
        ("ABFEAB", ("RETRACED", "ASIDE")),
    ],
)
def test_a_step_is_told_by_where_it_arrives_and_how_it_gets_there(letters, last_step):
    assert kinds(letters)[last_step] == kinds(letters[:-1]).get(last_step, 0) + 1


def test_nothing_in_them_tells_the_time():
    quick, slow = (visits_in(looks("ABFAGBK", seconds=seconds)) for seconds in (0.2, 5))
    assert (step_frequencies(quick) == step_frequencies(slow)).all()
