"""Questionnaires: their kinds of question, and how they are scored."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Annotated, Literal

from msgspec import Meta

from .attempt import Variable
from .schema import Line, Paragraph, Section, SettingError, at, check_distinct

MAX_POINTS = 101
MAX_ANSWER_CHARACTERS = 10_000

Answer = int | float | str | tuple[str, ...] | None
"""An answer to a question. A ranking is a tuple, first place first. None means skipped."""

ScalePoint = Annotated[int, Meta(ge=-1000, le=1000)]
Bound = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Question(Section, frozen=True, kw_only=True, tag_field="kind"):
    """One question of a questionnaire."""

    text: Paragraph
    name: Line | None = None
    """The question's name in tables and reports, in place of its number."""
    required: bool = True

    @property
    def answers(self) -> Sequence[int | str]:
        """The answers to pick from, if the question is answered by picking one."""
        return ()

    def accepts(self, answer: Answer) -> bool:
        return not self.required if answer is None else answer in self.answers

    def check(self) -> None:
        """Raises a `SettingError` for the first mistake."""


class ScaleQuestion(Question, frozen=True, kw_only=True, tag="scale"):
    """A rating, with words at the two ends of its scale."""

    range: tuple[ScalePoint, ScalePoint] = (1, 7)
    step: Annotated[int, Meta(ge=1)] = 1
    low: Line | None = None
    high: Line | None = None
    reverse: bool = False
    """Whether the scale is reverse-scored."""

    @property
    def answers(self) -> Sequence[int]:
        return range(self.range[0], self.range[1] + 1, self.step)

    def check(self) -> None:
        if not 2 <= len(self.answers) <= MAX_POINTS:
            raise SettingError(f"a scale rises through 2 to {MAX_POINTS} points", "range")
        if self.answers[-1] != self.range[1]:
            raise SettingError("steps of this size do not reach the scale's end", "step")


class ChoiceQuestion(Question, frozen=True, kw_only=True, tag="choice"):
    """A question with one answer from a list."""

    choices: Annotated[tuple[Line, ...], Meta(min_length=2, max_length=20)]

    @property
    def answers(self) -> Sequence[str]:
        return self.choices

    def check(self) -> None:
        check_distinct(self.choices, "choices")


class TextQuestion(Question, frozen=True, kw_only=True, tag="text"):
    """A question whose answer is typed."""

    required: bool = False

    def accepts(self, answer: Answer) -> bool:
        return not self.required if answer is None else isinstance(answer, str)


class NumberQuestion(Question, frozen=True, kw_only=True, tag="number"):
    """A question whose answer is a number, such as an age."""

    range: tuple[Bound, Bound] = (0, 1_000_000)
    whole: bool = False
    unit: Line | None = None

    def accepts(self, answer: Answer) -> bool:
        if not isinstance(answer, int | float):
            return answer is None and not self.required
        return self.range[0] <= answer <= self.range[1] and not (self.whole and answer % 1)

    def check(self) -> None:
        low, high = self.range
        if low >= high or (self.whole and math.ceil(low) > high):
            raise SettingError("this leaves no numbers to give; put the least first", "range")


class RankingQuestion(Question, frozen=True, kw_only=True, tag="ranking"):
    """A question whose answer puts all its choices in order."""

    choices: Annotated[tuple[Line, ...], Meta(min_length=2, max_length=10)]

    def accepts(self, answer: Answer) -> bool:
        if not isinstance(answer, tuple):
            return answer is None and not self.required
        return sorted(answer) == sorted(self.choices)

    def check(self) -> None:
        check_distinct(self.choices, "choices")


AnyQuestion = ScaleQuestion | ChoiceQuestion | TextQuestion | NumberQuestion | RankingQuestion


class Questionnaire(Section, frozen=True, kw_only=True):
    """Questions that are asked together, and may add up to one score."""

    questions: Annotated[tuple[AnyQuestion, ...], Meta(min_length=1, max_length=200)]
    title: Paragraph | None = None
    audio: str | None = None
    score: Literal["percent", "mean", "sum"] | None = None
    """How the scales add up. For `percent`, each counts from 0 to 100 and the mean is taken."""
    label: Line | None = None
    """What a report calls the score."""

    def check(self) -> None:
        check_distinct(self.item_names, "questions")
        for place, question in enumerate(self.questions):
            with at("questions", place):
                question.check()
                if self.score and isinstance(question, ScaleQuestion) and not question.required:
                    raise SettingError("a scale that counts in a score is required", "required")
        if self.score and not any(isinstance(each, ScaleQuestion) for each in self.questions):
            raise SettingError("a score needs at least one scale", "score")

    @property
    def item_names(self) -> list[str]:
        return [each.name or str(number) for number, each in enumerate(self.questions, 1)]

    def items(self, answers: Sequence[Answer]) -> Iterator[tuple[str, Question, Answer]]:
        """Each question with its name and its answer."""
        return zip(self.item_names, self.questions, answers, strict=True)

    def accepts(self, answers: Sequence[Answer]) -> bool:
        pairs = zip(self.questions, answers, strict=False)
        return len(answers) == len(self.questions) and all(q.accepts(a) for q, a in pairs)

    def scored(self, answers: Sequence[Answer]) -> float | None:
        """The score of these answers, or None if the questionnaire has no score."""
        if self.score is None:
            return None
        points: list[float] = []
        for question, answer in zip(self.questions, answers, strict=True):
            if isinstance(question, ScaleQuestion) and isinstance(answer, int):
                low, high = question.range
                value = low + high - answer if question.reverse else answer
                points.append(
                    100 * (value - low) / (high - low) if self.score == "percent" else value
                )
        return sum(points) if self.score == "sum" else fmean(points)

    def variables(self, name: str) -> dict[str, Variable]:
        """How a report names the questionnaire's score and each of its questions."""
        bounds = (0, 100) if self.score == "percent" else None
        variables = {name: Variable(self.label or name, bounds)} if self.score else {}
        for item, question in zip(self.item_names, self.questions, strict=True):
            scale = question.range if isinstance(question, ScaleQuestion) else None
            variables[f"{name}.{item}"] = Variable(question.text, scale)
        return variables
