"""The screen of words before a task."""

from collections.abc import Sequence

from ...engine.numeric.geometry import Rect
from ...engine.study.plan import Step
from ...engine.study.questionnaires import SCALES
from ...engine.study.runner import Briefing, Runner
from ..ui.theme import BODY, STRONG, Style
from ..ui.widgets import Ui

WIDTH_PT = 760
WORDS = Style(24)


def draw_briefing(ui: Ui, runner: Runner, briefing: Briefing, notices: Sequence[str]) -> None:
    """`notices` are for the researcher."""
    pt, theme, step = ui.pt, ui.theme, runner.step
    width = min(WIDTH_PT * pt, ui.bounds.width - 64 * pt)
    text, notice = briefing.message.text, "\n".join(notices)
    heights = ui.height_of(text, width, WORDS), ui.height_of(notice, width) if notice else 0
    words = Rect.around(ui.bounds.centre, width, heights[0]).moved(0, -heights[1] / 2)
    line = words._replace(height=24 * pt)
    if step and briefing.name == step.task:
        place, count = _place_of(step, runner.store.progress.steps)
        caption = f"{'Practice' if step.practice else 'Task'} {place} of {count}"
        ui.label(caption, line.moved(0, -72 * pt), STRONG, theme.muted, "centre")
        ui.bar(Rect.around(line.moved(0, -48 * pt).centre, 180 * pt, 4 * pt), place / count)
    ui.paragraph(text, words, WORDS, align="centre")
    hint = line._replace(y=words.bottom + 28 * pt)
    action = "go on" if step else "close"
    ui.label(f"Tap anywhere, or press Space, to {action}", hint, BODY, theme.muted, "centre")
    if notice:
        below = Rect(words.x, hint.bottom + 36 * pt, width, heights[1])
        ui.box(below.grown(14 * pt), theme.note, 10 * pt)
        ui.paragraph(notice, below, align="centre")


def _place_of(step: Step, steps: Sequence[Step]) -> tuple[int, int]:
    """Its number among the trials of its block, and how many those are."""
    block = [
        each
        for each in steps
        if (each.condition, each.practice) == (step.condition, step.practice)
        and each.task not in SCALES
    ]
    return block.index(step) + 1, len(block)
