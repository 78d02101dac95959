"""Checks for mistakes in a test, which a workspace would otherwise pass over in silence."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from ...engine.errors import InputError
from ...engine.numeric.geometry import Point
from ...engine.workspace.events import actions, catalog_actions
from ...engine.workspace.workspace import Workspace


def check_action(workspace: Workspace, action: actions.Action) -> None:
    """Raises if the action names something unknown, or has nothing to act on."""
    canvas, catalog = workspace.canvas, workspace.catalog.catalog
    match action:
        case actions.Select(named) | actions.Write(object=str(named)):
            ids = [named] if isinstance(named, str) else named
            _check_known("object", ids, workspace.document.objects)
        case actions.Read(str(id)) | actions.Go(object=str(id)):
            pdfs = [item.id for item in workspace.document.stacked if item.kind == "pdf"]
            _check_known("PDF", [id], pdfs)
        case actions.Go() | actions.Turn() | actions.AddPage() if not workspace.paging.has_pages:
            raise InputError("there is no PDF, and the paper has no pages")
        case catalog_actions.ProductAction("close" | "compare" | "browse"):
            pass
        case catalog_actions.ProductAction(_, product) | catalog_actions.Annotate(product):
            _check_known("product", [product], catalog.products)
        case catalog_actions.Jump(category):
            _check_known("category", [category], catalog.categories)
        case actions.Write() | actions.Arrange() | actions.Crop():
            if workspace.page is not canvas or not canvas.selection:
                raise InputError("nothing is selected")
            if canvas.selected is None and not isinstance(action, actions.Arrange):
                raise InputError("what is selected is not a single object")


def check_uncovered(workspace: Workspace, name: str, point: Point) -> None:
    """Raises if a pen that comes down at `point` would miss the object or product of this name."""
    if workspace.page is workspace.catalog:
        catalog = workspace.catalog
        if catalog.opened not in (None, name):
            raise InputError(f"{name!r} is covered by the details of {catalog.opened!r}")
        if catalog.target(point).name != name:
            raise InputError(f"{name!r} is scrolled out of view")
        return
    if (item := workspace.document.objects.get(name)) is None:
        return
    on_canvas, stacked = workspace.canvas.view.inverse.point(point), workspace.document.stacked
    for other in reversed(stacked[stacked.index(item) + 1 :]):
        if other.solid and not other.locked and other.contains(on_canvas):
            raise InputError(f"the middle of {name!r} is covered by {other.id!r}")


def _check_known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            hints = (f"; did you mean {like!r}?" for like in get_close_matches(name, known, 1))
            raise InputError(f"no {what} is named {name!r}{''.join(hints)}")
