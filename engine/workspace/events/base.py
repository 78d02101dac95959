"""What all actions have in common."""

from msgspec import Struct


class BaseAction(
    Struct,
    frozen=True,
    tag_field="do",
    tag=str.lower,
    omit_defaults=True,
    forbid_unknown_fields=True,
):
    """A request to a workspace. In a script, `do` holds its class's name in lower case."""
