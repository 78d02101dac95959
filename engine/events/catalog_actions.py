"""What can be asked of the catalog page."""

from typing import Literal

from .base import BaseAction


class ProductAction(BaseAction, frozen=True, tag="shop"):
    """Acts on a product of the catalog."""

    verb: Literal["shortlist", "unlist", "place", "open", "close"]
    product: str = ""


class Respond(BaseAction, frozen=True):
    """Answers the catalog's adaptation."""

    verb: Literal["pin", "unpin", "dismiss"]


CatalogAction = ProductAction | Respond
