"""A protocol: the one form in which any study is described."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, field, structs

from ..files.validation import Keys
from .assets import Assets
from .attempt import MEASURES, Step
from .factors import SOLE_FACTOR, Design, FactorSpec, Level, check_factors, crossed
from .goals import AnyGoal
from .questionnaires import Questionnaire
from .scenes import AnyScene
from .scenes.canvas import CanvasScene
from .schema import (
    Line,
    Seconds,
    Section,
    SettingError,
    Wording,
    at,
    check_distinct,
    check_known,
    instruction_of,
)
from .settings import TrialSettings, varied

FORMAT_VERSION = 3
MAX_REPEATS = 100
MAX_STEPS = 100_000
DEFAULT_WORST_VALIDATION_DEG = 2.0

Repeats = Annotated[int, Meta(ge=1, le=MAX_REPEATS)]
PathLength = Annotated[float, Meta(ge=10, le=2000)]
Purpose = Annotated[str, Meta(min_length=1, max_length=20_000)]

_NAME = re.compile(r"[^\W_][\w-]{0,31}")


class TrialSpec(TrialSettings, frozen=True, kw_only=True):
    """A trial as a protocol describes it: what is shown, and what is to be done."""

    instruction: Wording
    goal: AnyGoal
    scene: str | None = None
    """The name of the trial's scene. Without one, the canvas is empty."""


class Block(Section, frozen=True, kw_only=True):
    """Some trials and then some questionnaires, or only an instruction."""

    when: Literal["before", "each", "between", "after"] = "each"
    """Whether the block runs in each condition, between each two, or before or after them all."""
    conditions: tuple[str, ...] = ()
    """The only conditions that have the block, if not all."""
    instruction: Wording | None = None
    break_s: Seconds | None = None
    """How long a lone instruction stays before it can be dismissed."""
    trials: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    """The paths on which each trial that has a path is made, if not all."""
    practice: bool = False
    repeats: Repeats | None = None
    shuffle: bool | None = None
    """Whether the trials are shuffled. By default they are, except in practice."""
    split: bool = False
    """The trials are dealt out among the conditions, so that nobody meets one twice."""
    after_each: tuple[str, ...] = ()
    questionnaires: tuple[str, ...] = ()

    @property
    def is_text(self) -> bool:
        """Whether the block is only its instruction."""
        return not (self.trials or self.questionnaires)


class Messages(Section, frozen=True, kw_only=True):
    """What is said at the start, at the end, and before a trial is made again."""

    welcome: Wording = "Welcome. Each task starts with a screen that says what to do."
    goodbye: Wording = "That was the last task. Thank you!"
    missed: Wording = "That did not quite reach the goal. Please try again, in one stroke."
    posture: Wording = "Please sit upright, facing the screen, and keep the posture bar green."

    def filled_from(self, other: "Messages") -> "Messages":
        """The messages, with `other`'s wording in place of each that is still the default."""
        own, default = structs.asdict(self), structs.asdict(Messages())
        return structs.replace(other, **{k: said for k, said in own.items() if said != default[k]})


class Protocol(TrialSettings, frozen=True, kw_only=True, dict=True):
    """A study's design. The protocol's settings hold wherever a condition or a trial has none."""

    purpose: Purpose
    blocks: Annotated[tuple[Block, ...], Meta(min_length=1, max_length=1000)]
    version: Literal[2, 3] = 3
    name: Line = "study"
    design: Design = "within"
    repeats: Repeats = 1
    worst_validation_deg: Annotated[float, Meta(gt=0, le=90)] | None = None
    """The worst validation accuracy that is accepted. If set, nobody starts without validating."""
    pen_cursor: bool = False
    messages: Messages = Messages()
    conditions: dict[str, Level] = field(default_factory=dict)
    """The levels of a study's only factor. `levels` has the conditions of any design."""
    factors: dict[str, FactorSpec] = field(default_factory=dict)
    paths_mm: dict[str, PathLength] = field(default_factory=dict)
    scenes: dict[str, AnyScene] = field(default_factory=dict)
    trials: dict[str, TrialSpec] = field(default_factory=dict)
    questionnaires: dict[str, Questionnaire] = field(default_factory=dict)
    words: dict[str, Any] = field(default_factory=dict)
    """Translated words, as a plain table, so that stored studies load even if a key is dropped."""

    @property
    def validation_limit_deg(self) -> float:
        return self.worst_validation_deg or DEFAULT_WORST_VALIDATION_DEG

    @cached_property
    def all_factors(self) -> dict[str, FactorSpec]:
        """Every factor with its design, whether `factors` or `conditions` describes it."""
        factors = {SOLE_FACTOR: FactorSpec(levels=self.conditions)} if self.conditions else {}
        return {
            name: structs.replace(factor, design=factor.design or self.design)
            for name, factor in (factors | self.factors).items()
        }

    @cached_property
    def levels(self) -> dict[str, dict[str, str]]:
        """Every condition's level of each factor."""
        return crossed(self.all_factors)

    @cached_property
    def groups(self) -> list[list[str]]:
        """The conditions that each group of people meets. A within design has one group."""
        between = [name for name, each in self.all_factors.items() if each.design == "between"]
        groups: dict[tuple[str, ...], list[str]] = {}
        for condition, levels in self.levels.items():
            groups.setdefault(tuple(levels[name] for name in between), []).append(condition)
        return list(groups.values()) or [[]]

    def levels_of(self, condition: str | None) -> dict[str, Level]:
        """What the protocol says of a condition's level of each factor."""
        levels = self.levels.get(condition or "", {})
        return {name: self.all_factors[name].levels[level] for name, level in levels.items()}

    def settings_for(self, step: Step) -> TrialSettings:
        """The settings of a step: its trial's, then its condition's, then the protocol's."""
        settings: TrialSettings = self
        for level in self.levels_of(step.condition).values():
            settings = settings.overridden_by(level)
        return settings.overridden_by(self.trials.get(step.task, TrialSettings()))

    def cancellations(self) -> Iterator[SettingError]:
        """Yields an error for each trial setting that overrides a difference between conditions."""
        for name, trial in self.trials.items():
            blocks = (b for b in self.blocks if b.when == "each" and not b.practice)
            met = {c for b in blocks if name in b.trials for c in b.conditions or self.levels}
            meant = [self.settings_for(Step("", 1, condition=each)) for each in met]
            for key, value in trial.given.items():
                run = [structs.replace(each, **{key: value}) for each in meant]
                if varied(meant) - varied(run):
                    cause = "this cancels a difference between the conditions, in this trial"
                    yield SettingError(cause, "trials", name, key)

    def scene_of(self, trial: TrialSpec) -> AnyScene:
        return CanvasScene() if trial.scene is None else self.scenes[trial.scene]

    def cells_of(self, block: Block) -> list[tuple[str, str]]:
        """The trial and the path, if any, of each step in one repeat."""
        paths = block.paths or tuple(self.paths_mm)
        return [
            (name, path)
            for name in block.trials
            for path in (paths if self.trials[name].goal.has_path else [""])
        ]

    def repeats_of(self, block: Block) -> int:
        return block.repeats or (1 if block.practice else self.repeats)

    def all_settings(self) -> Iterator[tuple[Keys, TrialSettings]]:
        """Yields the settings of the protocol, of each level and of each trial, with their keys."""
        yield (), self
        yield from self._described()

    def _described(self) -> Iterator[tuple[Keys, Level | TrialSpec]]:
        yield from ((("conditions", name), each) for name, each in self.conditions.items())
        for factor, spec in self.factors.items():
            levels = spec.levels.items()
            yield from ((("factors", factor, "levels", name), each) for name, each in levels)
        yield from ((("trials", name), each) for name, each in self.trials.items())

    def sounds(self) -> Iterator[tuple[Keys, str]]:
        """Yields the keys and the file name of each sound that the protocol names."""
        said: dict[Keys, Wording | None] = {
            ("messages", name): wording for name, wording in structs.asdict(self.messages).items()
        }
        said |= {(*keys, "instruction"): each.instruction for keys, each in self._described()}
        said |= {("blocks", n, "instruction"): b.instruction for n, b in enumerate(self.blocks)}
        for keys, wording in said.items():
            if wording and (audio := instruction_of(wording).audio):
                yield (*keys, "audio"), audio
        for name, questionnaire in self.questionnaires.items():
            if questionnaire.audio:
                yield ("questionnaires", name, "audio"), questionnaire.audio

    def unused(self) -> Iterator[tuple[str, str]]:
        """The table and name of each trial and questionnaire that no participant would meet."""
        used = {name for b in self.blocks for name in b.trials + b.after_each + b.questionnaires}
        for table in ("trials", "questionnaires"):
            yield from ((table, name) for name in getattr(self, table) if name not in used)

    def check(self) -> None:
        """Raises a `SettingError` for the first mistake that shows without opening any file."""
        self._check_names()
        if self.conditions and self.factors:
            raise SettingError("give factors or conditions, but not both", "factors")
        with at("factors" if self.factors else "conditions"):
            check_factors(self.all_factors)
        if self.design == "between" and len(self.levels) < 2:
            raise SettingError("comparing between people takes two conditions or more", "design")
        for name, questionnaire in self.questionnaires.items():
            with at("questionnaires", name):
                questionnaire.check()
        for name, trial in self.trials.items():
            if trial.scene is not None:
                check_known(trial.scene, self.scenes, "scene", "trials", name, "scene")
            if trial.goal.has_path and not self.paths_mm:
                raise SettingError(
                    "this goal needs the protocol's paths_mm", "trials", name, "goal"
                )
        for number, block in enumerate(self.blocks):
            with at("blocks", number):
                self._check_block(block)
        self._check_extent()

    def check_scenes(self, assets: Assets) -> None:
        """Raises a `SettingError` unless each scene can be shown, and each goal reached in it."""
        for name, scene in self.scenes.items():
            with at("scenes", name):
                scene.check(assets)
        for name, trial in self.trials.items():
            with at("trials", name, "goal"):
                trial.goal.check(self.scene_of(trial), assets)

    def _check_names(self) -> None:
        tables = "conditions", "factors", "paths_mm", "scenes", "trials", "questionnaires"
        named: dict[Keys, Collection[str]] = {(table,): getattr(self, table) for table in tables}
        named |= {("factors", name, "levels"): each.levels for name, each in self.factors.items()}
        for keys, names in named.items():
            for name in names:
                if not _NAME.fullmatch(name):
                    raise SettingError("a name is up to 32 letters, digits, - and _", *keys, name)
        for name in self.questionnaires:
            if name in self.trials or name in MEASURES:
                raise SettingError("a trial or a measure has this name", "questionnaires", name)

    def _check_block(self, block: Block) -> None:
        references: dict[str, tuple[Collection[str], str]] = {
            "conditions": (self.levels, "condition"),
            "trials": (self.trials, "trial"),
            "paths": (self.paths_mm, "path"),
            "after_each": (self.questionnaires, "questionnaire"),
            "questionnaires": (self.questionnaires, "questionnaire"),
        }
        for key, (known, what) in references.items():
            for name in getattr(block, key):
                check_known(name, known, what, key)
        check_distinct(block.questionnaires, "questionnaires")
        if not block.trials and (block.after_each or (block.is_text and not block.instruction)):
            raise SettingError("this block needs trials")
        if block.break_s and not block.is_text:
            raise SettingError("a break is a block with only an instruction", "break_s")
        if block.when == "between" and not (block.is_text and len(self.groups[0]) > 1):
            cause = "only text or a break can come between conditions, where people meet several"
            raise SettingError(cause, "when")
        if block.conditions and block.when != "each":
            raise SettingError(f"a block {block.when} the conditions is in none", "conditions")
        if block.split:
            dealt = self.design == "within" or len(self.groups[0]) > 1
            if not (dealt and self.levels and block.when == "each") or (
                len(block.trials) % len(self.groups[0])
            ):
                cause = "the trials must divide evenly among conditions that each person meets"
                raise SettingError(cause, "split")

    def _check_extent(self) -> None:
        each = [block for block in self.blocks if block.when == "each"]
        for name in self.levels:
            if not any(name in (block.conditions or [name]) for block in each):
                table = "factors" if self.factors else "conditions"
                raise SettingError("no block is run in this condition", table, name)
        steps = sum(
            len(block.trials) * max(len(block.paths), len(self.paths_mm), 1)
            * self.repeats_of(block) * (1 + len(block.after_each)) + len(block.questionnaires)
            + block.is_text
            for block in self.blocks
        )  # fmt: skip
        if steps * max(len(self.levels), 1) > MAX_STEPS:
            raise SettingError(f"a protocol may come to at most {MAX_STEPS:,} steps", "blocks")
