"""The words on the catalog page, which a study's protocol can give in another language."""

from collections.abc import Sequence

from msgspec import Struct


class CatalogWords(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """All that a participant reads on the catalog page, besides the products themselves."""

    suggestions: str = "Suggestions"
    on: str = "On"
    off: str = "Off"
    invitation: str = (
        "Look around. An overview, a comparison or related products will appear here, "
        "and the page itself stays put."
    )
    switched_off: str = "Suggestions are off. Nothing appears here until you switch them on."
    pen_stands_in: str = "No eye tracker: hovering, opening, writing and shortlisting count."
    pin: str = "Pin"
    unpin: str = "Unpin"
    dismiss: str = "Dismiss"

    overview: str = "Overview"
    overview_reason: str = "You seem to be finding out what is here."
    unseen_mark: str = "marks what you have not looked at yet"
    seen: str = "{seen} of {count} seen"
    price_range: str = "{lowest} to {highest}"
    compare: str = "Side by side"
    compare_reason: str = "You seem to be weighing {items}."
    price: str = "Price"
    same_for_both: str = "{name}: {value} for both"
    same_for_all: str = "{name}: {value} for all"
    more_rows: str = "and {count} more; tap a picture for details"
    discover: str = "More like these"
    discover_reason: str = "You lingered on {items}."
    last_two: str = "{first} and {last}"

    with_the_pen: str = "With the pen"
    scroll: str = "Scroll"
    scroll_how: str = "Stroke up or down the page"
    open: str = "Open a product"
    open_how: str = "Tap it, or pull a corner outwards"
    keep: str = "Keep it"
    keep_how: str = "Drag it to the shortlist"
    write: str = "Make notes"
    write_how: str = "Write anywhere on the page"

    shortlist: str = "Shortlist"
    shortlisted: str = "Shortlisted"
    shortlist_empty: str = "Drag products here."
    shortlist_more: str = "More of the shortlist"
    to_canvas: str = "To canvas"
    choose: str = "Choose this"
    close: str = "Close"
    more_attributes: str = "and {count} more"

    def reason(self, kind: str, about: Sequence[str]) -> str:
        """Why an adaptation of this kind appeared, naming the products that it is `about`."""
        items = "".join(about)
        if len(about) > 1:
            items = self.last_two.format(first=", ".join(about[:-1]), last=about[-1])
        template: str = getattr(self, f"{kind}_reason")
        return template.format(items=items)


ENGLISH = CatalogWords()
