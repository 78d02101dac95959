"""Scoring the System Usability Scale (Brooke 1996) and the raw NASA-TLX (Hart & Staveland 1988)."""

from collections.abc import Sequence
from statistics import fmean

SCALES = {"sus": range(1, 6), "tlx": range(0, 101, 5)}
"""The answers that each questionnaire's items allow."""


def score(questionnaire: str, answers: Sequence[int]) -> float:
    """From 0 to 100. A high SUS is good; a high TLX is a heavy load."""
    if questionnaire == "tlx":
        return fmean(answers)
    agreeing, disagreeing = answers[::2], answers[1::2]
    return 2.5 * (sum(each - 1 for each in agreeing) + sum(5 - each for each in disagreeing))
