"""Orders in which no condition or product is favoured by its place."""

from collections.abc import Sequence
from typing import TypeVar

Thing = TypeVar("Thing")


def balanced(things: Sequence[Thing], order: int) -> list[Thing]:
    """A row of Williams's (1949) Latin square, where each thing follows each other equally often.

    An odd number of things needs twice as many rows, the second half being the first reversed.
    """
    count = len(things)
    zigzag = ((place + 1) // 2 if place % 2 else -place // 2 for place in range(count))
    row = [things[(offset + order) % count] for offset in zigzag]
    return row[::-1] if count % 2 and order // count % 2 else row
