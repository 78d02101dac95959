"""The interface through which a trial directs a simulated participant."""

import typing
from collections.abc import Sequence

from numpy.random import Generator

from ..catalog.products import Catalog, Region
from ..eyes.browsing.states import State
from ..numeric.geometry import Point
from ..pen.commands import Intent
from ..workspace.events.actions import Action


class Actor(typing.Protocol):
    """A participant who rehearses a trial. The methods do nothing once the trial is over."""

    rng: Generator

    def stroke(
        self, intent: Intent, start: Point, end: Point, *, barrel: bool = False, hold_s: float = 0
    ) -> bool:
        """Makes a stroke, taps a chip if it was misread, and says whether it now has its intent.

        The stroke may be made with the barrel button down, or after a press of `hold_s`.
        """

    def tap(self, point: Point) -> None: ...

    def press(self, action: Action) -> None:
        """Presses the button that performs an action."""

    def confirm(self) -> None:
        """Presses the button that ends the trial."""

    def glance(self, points: Sequence[Point], seconds: float) -> None:
        """Looks from one of the points to another, for `seconds`."""

    def browse(
        self,
        state: State,
        catalog: Catalog,
        regions: Sequence[Region],
        seconds: float | None,
    ) -> str | None:
        """Browses for `seconds`, or until decided, and returns the preferred product, if any."""
