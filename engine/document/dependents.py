"""Changes that other changes bring with them, in the same step of the history."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import structs

from .connectors import follow_anchors
from .document import Change, Document
from .ink import Ink
from .objects import Picture
from .objects.base import Host
from .whole_words import keep_words_whole

Rule = Callable[[Document, Sequence[Change]], Iterable[Change]]
"""A function from the document just after some changes, and those changes, to further ones."""


def remove_emptied_sketches(document: Document, changes: Sequence[Change]) -> Iterator[Change]:
    """Removes each sketch that has lost its last stroke, since it would be invisible."""
    for owner in dict.fromkeys(before.owner for before, _ in changes if isinstance(before, Ink)):
        item = document.objects.get(owner) if isinstance(owner, str) else None
        if item and not item.solid and not document.layers[owner]:
            yield Change(item, None)


def hand_over_guests(document: Document, changes: Sequence[Change]) -> Iterator[Change]:
    """Moves the text on a picture to the PDF that the picture is put on. Guests do not nest."""
    for _, after in changes:
        if isinstance(after, Picture) and (pdf := document.host_of(after)):
            for guest in document.guests_of(after.id):
                yield Change(guest, structs.replace(guest, host=Host.on(pdf)))


RULES: tuple[Rule, ...] = (remove_emptied_sketches, hand_over_guests, follow_anchors)
"""The rules, which run once each in this order. Each sees what the earlier ones changed."""
INK_RULES: tuple[Rule, ...] = (keep_words_whole, *RULES)
"""The rules for a workspace with ink commands, which also keep words whole."""
