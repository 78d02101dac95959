"""Opening a recording so that it plays as its user saw it, or else is read afresh."""

import logging
from pathlib import Path

from msgspec import structs

from ..engine.workspace.script.attachments import Attachments
from ..engine.workspace.script.decisions import with_outcomes, without_outcomes
from ..engine.workspace.script.files import Script, read_script

log = logging.getLogger(__name__)


def open_script(
    path: Path, *, afresh: bool = False, attachments: Attachments | None = None
) -> Script:
    """Reads a script, or a recording that plays as its user saw it unless `afresh` is set.

    A version 1 recording holds no outcomes, so they come from its study's journal, if any.
    """
    header, events = script = read_script(path, attachments)
    if not header.recorded or (header.gazepen > 1 and not afresh):
        return script
    if header.study is not None and not afresh:
        from ..engine.study.folder import journal_strokes

        if (strokes := journal_strokes(path)) is not None:
            predicted = strokes if header.mode == "predict" else ()
            return Script(structs.replace(header, holds=False), with_outcomes(events, predicted))
    if not afresh:
        log.warning("%s: this recording holds no outcomes, so it was read afresh", path)
    return Script(structs.replace(header, afresh=True), without_outcomes(events))
