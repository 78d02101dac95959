"""A trial of the catalog experiment in Ishikawa et al. (2012), section 3."""

from msgspec.structs import replace

from ..catalog.products import Catalog
from ..events import Event, Pen
from .journal import Attempt, Verdict
from .plan import arranged
from .protocol import CatalogTasks
from .trial import Trial, TrialContext

LEAST_DECISION_S = 1.0
"""An earlier tap is the one that started the trial, made twice."""


class BrowsingTrial(Trial):
    """The page stands still and does not adapt. All that the pen can do is choose a product."""

    def __init__(self, protocol: CatalogTasks, catalog: Catalog, context: TrialContext) -> None:
        step, order = context.step, context.store.sitting.order
        limits_s = {"input": protocol.input_s, "free-viewing": protocol.free_viewing_s}
        self.limit_s = limits_s.get(step.task)
        """None for a decision, which lasts until a choice."""
        self._pressed: str | None = None
        self._choice: str | None = None
        products = tuple(arranged(catalog, order + step.repeat - 1).products.values())
        super().__init__(context, page="catalog", catalog=products, adapt=False, panel=False)

    def _act(self, event: Event) -> None:
        if type(event) is not Pen:
            return
        if event.phase != "cancel":
            self._hover(event)
        if self.limit_s is None and event.t >= LEAST_DECISION_S:
            card = self.workspace.catalog.layout.card_at((event.x, event.y), 0)
            under = card.product.name if card else None
            if event.phase == "down":
                self._pressed = under
            elif event.phase == "up" and under == self._pressed:
                self._choice = under

    def _verdict(self, now_s: float) -> Verdict | None:
        over = self._choice is not None if self.limit_s is None else now_s >= self.limit_s
        return "done" if over else None

    def _measured(self, attempt: Attempt) -> Attempt:
        regions = tuple(self.workspace.catalog.regions())
        return replace(attempt, regions=regions, choice=self._choice)
