"""Every word that a participant sees and that does not come from the protocol's own text."""

from string import Formatter
from typing import Any

from msgspec import Struct, structs

from ..catalog.words import CatalogWords
from ..eyes.setup_words import SetupWords
from .schema import SettingError, at


class ChipWords(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The names of a stroke's readings, on chips and ghosts."""

    draw: str = "Ink"
    drag: str = "Drag"
    maximize: str = "Maximize"
    minimize: str = "Minimize"
    scroll: str = "Scroll"
    erase: str = "Erase"
    select: str = "Select"


class StudyWords(SetupWords, frozen=True, kw_only=True):
    """The words that a study shows to participants, in English by default."""

    task_count: str = "Task {number} of {count}"
    practice_count: str = "Practice {number} of {count}"
    go_on_hint: str = "Tap anywhere, or press Space, to go on"
    close_hint: str = "Tap anywhere, or press Space, to close"
    go_on: str = "Continue"
    answered: str = "{number} of {count} answered"
    optional: str = "You may leave this empty"
    break_left: str = "You can go on in {time}"
    number_hint: str = "From {low} to {high}"
    whole_number_hint: str = "A whole number from {low} to {high}"
    ranking_hint: str = "Tap them in order, starting with the first place. Tap again to take back."
    key_shift: str = "Shift"
    key_delete: str = "Delete"
    key_space: str = "Space"
    key_enter: str = "Enter"
    posture: str = "Posture"
    recording_pen: str = "Recording the pen"
    recording_gaze: str = "Recording pen and gaze"
    sharing: str = "Sharing on this network"
    undo: str = "Undo"
    draw_mode: str = "Draw"
    move_mode: str = "Move"
    paused_title: str = "Paused"
    paused_text: str = (
        "All that is finished is saved. If you stop, you can open the study again to go on."
    )
    pausing: str = "The study will pause after this task"
    calibrate: str = "Calibrate"
    not_validated: str = "The eye tracker is not accurate enough yet. Please calibrate it again."

    notice_resuming: str = (
        "{participant} resumes at step {number} of {count}. "
        "For someone else, press Escape and use another ID."
    )
    notice_no_tracker: str = "No eye tracker is in use, so only the pen is recorded."
    notice_not_validated: str = (
        "The tracker's accuracy was not measured. Escape leads to calibration."
    )
    notice_not_measured: str = "The screen was not measured, so sizes may not be true."
    notice_small_screen: str = "The screen is too small to show all of this study at its true size."
    notice_send_back: str = "When this window has closed, please send back the file {file}."

    chips: ChipWords = ChipWords()
    catalog: CatalogWords = CatalogWords()


def check_placeholders(words: Struct, english: Struct) -> None:
    """Raises `SettingError` if a translation uses a placeholder that its English lacks."""
    for name, text in structs.asdict(words).items():
        original: Any = getattr(english, name)
        with at(name):
            if isinstance(text, Struct):
                check_placeholders(text, original)
            elif (allowed := _placeholders(original)) and not _placeholders(text) <= allowed:
                raise SettingError(f"its only placeholders are {', '.join(sorted(allowed))}")


def _placeholders(text: str) -> set[str]:
    try:
        parts = list(Formatter().parse(text))
    except ValueError as error:
        raise SettingError("a brace is not closed; write {{ or }} for a brace itself") from error
    return {
        f"{{{name}{'!' + conversion if conversion else ''}{form and ':' + form}}}"
        for _, name, form, conversion in parts
        if name is not None
    }
