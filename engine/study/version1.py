"""Upgrades protocols and journals of version 1, which had three fixed kinds of study."""

from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ..files.validation import Keys
from ..pen.commands import TASKS, Intent
from ..workspace.viewing import named_rects
from .attempt import Attempt, error_measures, timing_measures
from .factors import Level
from .goals.choice import ChoiceGoal
from .goals.free import FreeGoal
from .goals.pen_task import PenTaskGoal
from .protocol import Block, Messages, PathLength, Protocol, Purpose, Repeats, TrialSpec
from .questionnaires import Questionnaire, ScaleQuestion
from .scenes.catalog import CatalogScene
from .schema import (
    Instruction,
    Line,
    Seconds,
    Section,
    Share,
    Wording,
    check_distinct,
    check_known,
    instruction_of,
)

_ALONG_THE_TRACK = "Pull the chain by its ring, along the track, until its red link comes out."
_WITHOUT_A_TRACK = "Pull the chain by its ring until its red link is clearly visible."
_ALWAYS_GAZE = "records where you look while you browse"
_GAZE_IF_TRACKED = (
    "records your pen and, if a tracker is connected, where you look while you browse"
)
_CONDITIONS = {
    "button": Level(mode="button"),
    "prediction": Level(overlay=False),
    "overlay": Level(overlay=True),
}
_FORMER_KEYS = {
    ("scenes", "shop", "file"): ("catalog",),
    ("scenes", "shop", "products"): ("products",),
}


class _Item(Section, frozen=True):
    text: Line
    low: Line
    high: Line


class _Scoring(NamedTuple):
    label: str
    range: tuple[int, int]
    step: int
    alternates: bool


_SCORINGS = {
    "sus": _Scoring("SUS (high is good)", (1, 5), 1, alternates=True),
    "tlx": _Scoring("Raw NASA-TLX (low is good)", (0, 100), 5, alternates=False),
}


class _FormerBase(Section, frozen=True, kw_only=True, tag_field="kind"):
    purpose: Purpose
    repeats: Repeats
    messages: dict[str, Instruction]
    version: Literal[1] = 1

    def _common(self, *others: str) -> dict[str, Any]:
        """The protocol fields that all kinds share. `others` names the kind's extra messages."""
        for name in self.messages:
            check_known(name, ("welcome", "goodbye", *others), "message", "messages", name)
        said = {
            name: self._said(name) for name in Messages.__struct_fields__ if name in self.messages
        }
        return {
            "name": self.__struct_config__.tag,
            "purpose": self.purpose,
            "repeats": self.repeats,
            "messages": Messages(**said),
        }

    def _said(self, name: str) -> Wording:
        check_known(name, self.messages, "message", "messages")
        return _plainest(self.messages[name])


class _FormerTasks(_FormerBase, frozen=True, kw_only=True):
    tasks: Annotated[tuple[Intent, ...], Meta(min_length=1)]
    paths_mm: Annotated[dict[str, PathLength], Meta(min_length=1, max_length=10)]
    practice: tuple[str, ...]
    tolerance_mm: Annotated[float, Meta(ge=1, le=100)]
    pen_cursor: bool

    def _with_tasks(self, *messages: str, questionnaires: tuple[str, ...] = ()) -> dict[str, Any]:
        names = tuple(task.value for task in self.tasks)
        check_distinct(names, "tasks")
        for path in self.practice:
            check_known(path, self.paths_mm, "path", "practice")
        blocks: tuple[Block, ...] = (Block(trials=names, questionnaires=questionnaires),)
        if self.practice:
            practice = Block(trials=names, paths=self.practice, practice=True)
            blocks = practice, replace(blocks[0], instruction=self._said("start"))
        goals = {task.value: PenTaskGoal(task=task) for task in self.tasks}
        return self._common("start", *(each.value for each in TASKS), *messages) | {
            "trials": {n: TrialSpec(instruction=self._said(n), goal=g) for n, g in goals.items()},
            "blocks": blocks,
            "paths_mm": self.paths_mm,
            "tolerance_mm": self.tolerance_mm,
            "pen_cursor": self.pen_cursor,
        }


class _FormerPenTasks(_FormerTasks, frozen=True, kw_only=True, tag="pen-tasks"):
    least_valid_gaze: Share
    attempts: Annotated[int, Meta(ge=1, le=10)]

    def upgraded(self) -> Protocol:
        protocol = Protocol(
            mode="given",
            one_stroke=True,
            least_valid_gaze=self.least_valid_gaze,
            attempts=self.attempts,
            **self._with_tasks("posture", "missed"),
        )
        return _with_track(protocol, shown=False)


class _FormerCompare(_FormerTasks, frozen=True, kw_only=True, tag="compare"):
    conditions: Annotated[
        tuple[Literal["button", "prediction", "overlay"], ...], Meta(min_length=2)
    ]
    time_limit_s: Seconds
    sus: Annotated[tuple[_Item, ...], Meta(min_length=10, max_length=10)]
    tlx: Annotated[tuple[_Item, ...], Meta(min_length=6, max_length=6)]

    def upgraded(self) -> Protocol:
        check_distinct(self.conditions, "conditions")
        return Protocol(
            time_limit_s=self.time_limit_s,
            conditions={
                name: replace(_CONDITIONS[name], instruction=self._said(name))
                for name in self.conditions
            },
            questionnaires={name: self._questionnaire(name) for name in _SCORINGS},
            **self._with_tasks("questions", *_CONDITIONS, questionnaires=tuple(_SCORINGS)),
        )

    def _questionnaire(self, name: str) -> Questionnaire:
        scoring, heading = _SCORINGS[name], instruction_of(self._said("questions"))
        questions = tuple(
            ScaleQuestion(
                **msgspec.structs.asdict(item),
                range=scoring.range,
                step=scoring.step,
                reverse=scoring.alternates and place % 2 == 1,
            )
            for place, item in enumerate(getattr(self, name))
        )
        return Questionnaire(
            questions=questions,
            title=heading.text,
            audio=heading.audio,
            score="percent",
            label=scoring.label,
        )


class _FormerCatalog(_FormerBase, frozen=True, kw_only=True, tag="catalog"):
    products: Annotated[tuple[Line, ...], Meta(min_length=2, max_length=100)]
    input_s: Seconds
    free_viewing_s: Seconds
    catalog: str | None = None

    def upgraded(self) -> Protocol:
        scene = CatalogScene(products=self.products, still=True)
        goals: dict[str, ChoiceGoal | FreeGoal] = {
            "input": FreeGoal(seconds=self.input_s, state="input"),
            "decision": ChoiceGoal(),
            "free-viewing": FreeGoal(seconds=self.free_viewing_s, state="free-viewing"),
        }
        return Protocol(
            scenes={"shop": replace(scene, file=self.catalog or scene.file)},
            trials={
                name: TrialSpec(instruction=self._said(name), goal=goal, scene="shop")
                for name, goal in goals.items()
            },
            blocks=(Block(trials=tuple(goals), shuffle=False),),
            **self._common(*goals),
        )


FormerProtocol = _FormerPenTasks | _FormerCompare | _FormerCatalog


def former_keys(keys: Keys) -> Keys:
    """Where a file of version 1 has the setting that is now under these keys."""
    if keys[-1:] == ("audio",):
        names = {"blocks": "start", "questionnaires": "questions"}
        return "messages", names.get(str(keys[0]), keys[1]), "audio"
    return _FORMER_KEYS.get(keys, keys)  # type: ignore[arg-type]


def as_it_ran(protocol: Protocol) -> Protocol:
    """The protocol with version 1's track and consent text, for a study that began with them."""
    purpose = protocol.purpose.replace(_GAZE_IF_TRACKED, _ALWAYS_GAZE)
    return _with_track(replace(protocol, purpose=purpose), shown=True)


def _with_track(protocol: Protocol, *, shown: bool) -> Protocol:
    """The protocol with the track under the scroll task's chain shown or hidden."""
    trial = protocol.trials.get("scroll")
    if not (trial and trial.goal.has_path and protocol.mode == "given"):
        return protocol
    said = instruction_of(trial.instruction)
    if said.text in (_ALONG_THE_TRACK, _WITHOUT_A_TRACK):
        said = replace(said, text=_ALONG_THE_TRACK if shown else _WITHOUT_A_TRACK)
    trial = replace(trial, instruction=_plainest(said), goal=replace(trial.goal, track=shown))
    return replace(protocol, trials=protocol.trials | {"scroll": trial})


def upgraded_attempt(fields: dict[str, Any]) -> Attempt:
    """Converts a version 1 attempt, filling in the intent or state that its task's name implied."""
    attempt = msgspec.convert(fields, Attempt)
    task, measures = attempt.step.task, timing_measures(attempt.verdict, attempt.duration_s)
    if not attempt.step.scale:
        layouts = ((0.0, named_rects(attempt.regions)),)
        measures = measures if task == "decision" else {}
        return replace(attempt, state=task, layouts=layouts, measures=measures)
    counts = {name: fields.get(name, 0) for name in ("corrections", "mode_switches")}
    measures |= error_measures(attempt.strokes, Intent(task))
    measures |= msgspec.convert(counts, dict[str, float])
    return replace(attempt, intent=Intent(task), measures=measures)


def _plainest(instruction: Instruction) -> Wording:
    return instruction if instruction.audio else instruction.text
