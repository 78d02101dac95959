"""Products that were opened, written on or shortlisted, as evidence when no eyes are seen.

The rule is set by hand: no recording of people shows how such acts go with their choices.
"""

import math
from typing import Literal

Handling = Literal["opened", "annotated", "shortlisted"]

LASTS_S: dict[Handling, float] = {"opened": 120.0, "annotated": 600.0, "shortlisted": 600.0}
"""How long each act counts as evidence. Products are ranked by the time that is left."""
DECIDING_S = 30.0
"""How long the state stays `decision` after a second product is handled."""


class HandledProducts:
    """What the user has done to products lately, and when."""

    def __init__(self) -> None:
        self.latest_s = -math.inf
        self._expires_s: dict[tuple[str, Handling], float] = {}

    def add(self, t: float, item: str, act: Handling) -> None:
        self._expires_s = {key: until for key, until in self._expires_s.items() if until > t}
        self._expires_s[item, act] = t + LASTS_S[act]
        self.latest_s = t

    def remove(self, t: float, item: str, act: Handling) -> None:
        if self._expires_s.pop((item, act), None) is not None:
            self.latest_s = t

    def ranked(self, t: float) -> list[str]:
        """The products that still count, strongest evidence first."""
        acts = sorted(self._expires_s.items(), key=lambda each: each[1], reverse=True)
        return list(dict.fromkeys(item for (item, _), until in acts if until > t))

    def weighed(self, t: float) -> list[str]:
        """The ranked products while the user is choosing among at least two, or else none."""
        ranked = self.ranked(t) if t - self.latest_s < DECIDING_S else []
        return ranked if len(ranked) > 1 else []
