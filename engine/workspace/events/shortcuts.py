"""The keys that the workspace answers to, and what the list of shortcuts says of them."""

from .actions import Action, Back, Edit, Fit, Go, Paste, Show, Turn, Use, Zoom

ZOOM_STEP = 1.25

_TABLE: tuple[tuple[str, tuple[str, ...], Action], ...] = (
    ("Undo", ("ctrl+z",), Edit("undo")),
    ("Redo", ("ctrl+shift+z", "ctrl+y"), Edit("redo")),
    ("Pen", ("p",), Use(tool="pen")),
    ("Highlighter", ("m",), Use(tool="highlighter")),
    ("Eraser", ("e",), Use(tool="eraser")),
    ("Lasso", ("l",), Use(tool="lasso")),
    ("Pan", ("h",), Use(tool="hand")),
    ("Zoom in", ("=", "ctrl+=", "shift+=", "+", "ctrl++"), Zoom(ZOOM_STEP)),
    ("Zoom out", ("-", "ctrl+-"), Zoom(1 / ZOOM_STEP)),
    ("Fit to content", ("0", "ctrl+0"), Fit()),
    ("Next page", ("page down", "pagedown"), Turn(1)),
    ("Previous page", ("page up", "pageup"), Turn(-1)),
    ("First page", ("home",), Go(1)),
    ("Last page", ("end",), Go(1_000_000)),
    ("Back from a link", ("alt+left",), Back()),
    ("Copy", ("ctrl+c",), Edit("copy")),
    ("Cut", ("ctrl+x",), Edit("cut")),
    ("Paste", ("ctrl+v",), Paste()),
    ("Select all", ("ctrl+a",), Edit("select-all")),
    ("Duplicate", ("ctrl+d",), Edit("duplicate")),
    ("Delete", ("delete", "backspace"), Edit("delete")),
    ("Bring to front", ("]",), Edit("front")),
    ("Send to back", ("[",), Edit("back")),
    ("Deselect", ("escape",), Edit("deselect")),
    ("Canvas", ("1",), Show("canvas")),
    ("Catalog", ("2",), Show("catalog")),
)
_MODIFIERS = {"ctrl": "ctrl", "control": "ctrl", "cmd": "ctrl", "alt": "alt", "shift": "shift"}

ACTIONS = {key: action for _, keys, action in _TABLE for key in keys}
DESCRIPTIONS = {keys[0]: name for name, keys, _ in _TABLE}


def normalised(key: str) -> str:
    """A key in lower case, with its modifiers in their usual order and spelling."""
    held, rest = set(), key.lower()
    while (parts := rest.partition("+"))[2] and parts[0] in _MODIFIERS:
        held.add(_MODIFIERS[parts[0]])
        rest = parts[2]
    return "+".join([*(name for name in ("ctrl", "alt", "shift") if name in held), rest])
