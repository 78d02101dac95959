"""A dependent change: an object named "shadow" goes when the one named "body" does."""

from gazepen.engine.document.document import Change


def remove_shadow(document, changes):
    if "shadow" in document.objects and "body" not in document.objects:
        yield Change(document.objects["shadow"], None)
