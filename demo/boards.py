"""The boards that ship: scripts whose pictures are named, not embedded."""

import base64
import json
from typing import Any

from .. import content
from ..engine.document.document import Document
from ..engine.workspace.script.fields import convert
from ..engine.workspace.script.header import FORMAT_VERSION, Header


def read_board(name: str) -> dict[str, Any]:
    board = json.loads((content.BOARDS / f"{name}.json").read_bytes())
    for fields in board["objects"]:
        if "picture" in fields:
            picture = (content.PICTURES / fields["picture"]).read_bytes()
            fields["picture"] = base64.b64encode(picture).decode()
    return board


def welcome_board() -> Document:
    header: Header = convert({"gazepen": FORMAT_VERSION, **read_board("welcome")}, Header)
    return header.document()
