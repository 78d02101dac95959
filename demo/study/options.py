"""The command-line arguments that `study` and `simulate` share."""

import argparse
from collections.abc import Callable

from .protocols import SHIPPED

MAX_SEED = 2**32 - 1


def add_protocol_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("protocol", metavar="PROTOCOL", help=f"{', '.join(SHIPPED)} or a file")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argparse type that accepts a whole number from `least` to `most`."""

    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most:,}")
        return int(text)

    return parse
