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
"""Given the document just after some changes, and those changes, it gives what must follow."""


def remove_emptied_sketches(document: Document, changes: Sequence[Change]) -> Iterator[Change]:
    """A sketch goes with its last stroke, since nothing of it could be seen any more."""
    for owner in dict.fromkeys(before.owner for before, _ in changes if isinstance(before, Ink)):
        item = document.objects.get(owner) if isinstance(owner, str) else None
        if item and not item.solid and not document.layers[owner]:
            yield Change(item, None)


def hand_over_guests(document: Document, changes: Sequence[Change]) -> Iterator[Change]:
    """A guest has no guests, so the text on a picture that is put on a PDF joins that PDF."""
    for _, after in changes:
        if isinstance(after, Picture) and (pdf := document.host_of(after)):
            for guest in document.guests_of(after.id):
                yield Change(guest, structs.replace(guest, host=Host.on(pdf)))


RULES: tuple[Rule, ...] = (remove_emptied_sketches, hand_over_guests, follow_anchors)
"""They run once each, in this order. A rule also sees what the rules before it changed."""
INK_RULES: tuple[Rule, ...] = (keep_words_whole, *RULES)
"""The rules where ink is something to act on."""
