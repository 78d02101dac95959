"""A screen of words: an instruction, a message or a break."""

import math
from collections.abc import Sequence

from ...engine.numeric.geometry import Rect
from ...engine.study.attempt import Step
from ...engine.study.runner import Briefing, Runner
from ..ui.theme import BODY, STRONG, Style
from ..ui.widgets import Ui

WIDTH_PT = 760
INSTRUCTION = Style(24)

_COUNTDOWN_S = 0.2


def draw_briefing(ui: Ui, runner: Runner, briefing: Briefing, notices: Sequence[str]) -> None:
    """Draws the words, with any `notices` in a box beneath them."""
    pt, theme, step, words = ui.pt, ui.theme, runner.step, runner.file.words
    width = min(WIDTH_PT * pt, ui.bounds.width - 64 * pt)
    text, notice = briefing.instruction.text, "\n".join(notices)
    heights = ui.height_of(text, width, INSTRUCTION), ui.height_of(notice, width) if notice else 0
    body = Rect.around(ui.bounds.centre, width, heights[0]).moved(0, -heights[1] / 2)
    line = body._replace(height=24 * pt)
    if step and briefing.of_trial:
        number, count = _place_of(step, runner)
        caption = words.practice_count if step.practice else words.task_count
        above = line.moved(0, -72 * pt)
        ui.label(caption.format(number=number, count=count), above, STRONG, theme.muted, "centre")
        ui.bar(Rect.around(line.moved(0, -48 * pt).centre, 180 * pt, 4 * pt), number / count)
    ui.paragraph(text, body, INSTRUCTION, align="centre")
    hint = line._replace(y=body.bottom + 28 * pt)
    how = words.go_on_hint if step else words.close_hint
    if left_s := math.ceil(runner.wait_s):
        how = words.break_left.format(time=f"{left_s // 60}:{left_s % 60:02}")
        ui.animate(_COUNTDOWN_S)
    ui.label(how, hint, BODY, theme.muted, "centre")
    if notice:
        below = Rect(body.x, hint.bottom + 36 * pt, width, heights[1])
        ui.box(below.grown(14 * pt), theme.note, 10 * pt)
        ui.paragraph(notice, below, align="centre")


def _place_of(step: Step, runner: Runner) -> tuple[int, int]:
    """A trial's number among those of its block, and how many those are."""
    block = [
        each.number
        for each in runner.store.progress.steps
        if (each.condition, each.block) == (step.condition, step.block)
        and each.task in runner.protocol.trials
    ]
    return block.index(step.number) + 1, len(block)
