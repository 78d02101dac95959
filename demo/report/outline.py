"""The parts that every report has: a title, cautions, and a section on data quality."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from ...engine.study.attempt import Verdict
from ...engine.study.dataset import Participant, Study
from ...engine.study.evaluation.conditions import NO_CONDITION
from ...engine.study.evaluation.exclusions import Exclusion
from ...engine.study.evaluation.flags import flags_of
from ...engine.study.evaluation.options import Options
from .blocks import MISSING, Block, ReportSection, ReportTable, number, percent

_SIMULATED = "Simulated data. No figure here was measured on a person."
_SHUFFLED = (
    "The labels were shuffled, as a control. No method should beat chance, and no condition differ."
)
_QUALITY = (
    "Valid gaze and rate are means over all attempts, repeated ones included. Accuracy and "
    "precision come from the validation after calibrating, and “at the end” from the one after the "
    "last trial. A dash marks what was not measured."
)


@dataclass(frozen=True)
class Report:
    """An evaluation's text, tables and plots, ready for the terminal or a page."""

    title: str
    subtitle: str
    simulated: bool
    cautions: Sequence[str]
    sections: Sequence[ReportSection]

    @classmethod
    def of(
        cls,
        study: Study,
        options: Options,
        sections: Sequence[ReportSection],
        removed: Sequence[Exclusion],
    ) -> Report:
        """The report on `study`, which no longer holds the participants that were `removed`."""
        people, trials = len(study.participants), study.trial_count
        cautions = {_SIMULATED: study.simulated, _SHUFFLED: options.shuffle_labels}
        names = ", ".join(each.participant.id for each in removed)
        cautions[f"Excluded, for the reasons under Data quality: {names}."] = bool(removed)
        flagged = [flag.text + _concerning(flag.people, study) for flag in flags_of(study)]
        return cls(
            f"Evaluation of {study.kind}",
            f"{trials:,} {study.source} trials from {people} participant{'s' * (people != 1)}",
            study.simulated,
            [caution for caution, applies in cautions.items() if applies] + flagged,
            [*sections, _quality(study, removed)],
        )


def _concerning(people: Sequence[str], study: Study) -> str:
    if not people:
        return ""
    everyone = len(people) == len(study.participants) > 1
    return f" This concerns {'everyone' if everyone else ', '.join(people)}."


def _exposures(study: Study) -> ReportTable:
    """Every attempt but the practice, counted by how it ended."""
    counts = Counter(
        (each.step.condition or NO_CONDITION, each.exposure, each.verdict)
        for _, each in study.exposures
        if not each.step.practice
    )
    verdicts = [name for name in get_args(Verdict) if any(key[2] == name for key in counts)]
    rows = [
        [condition, str(exposure), *(str(counts[condition, exposure, each]) for each in verdicts)]
        for condition, exposure in sorted({key[:2] for key in counts})
    ]
    return ReportTable(
        "Every exposure to a trial, by its end", ["Condition", "Exposure", *verdicts], rows
    )


def _quality(study: Study, removed: Sequence[Exclusion]) -> ReportSection:
    rows = [_quality_of(participant) for participant in study.participants]
    columns = [name for name in rows[0] if any(row[name] != MISSING for row in rows)]
    cells = [[row[name] for name in columns] for row in rows]
    blocks: list[Block] = [_QUALITY] if "Valid gaze" in columns else []
    blocks.append(ReportTable("Each participant's data", columns, cells))
    if (exposures := _exposures(study)).rows:
        blocks.append(exposures)
    if removed:
        reasons = [[participant.id, "; ".join(why)] for participant, why in removed]
        blocks.append(ReportTable("Excluded", ["Participant", "Why"], reasons, text_columns=2))
    return ReportSection("Data quality", blocks)


def _quality_of(participant: Participant) -> dict[str, str]:
    screen = participant.screen
    return {
        "Participant": participant.id,
        "Finished": "yes" if participant.finished else "no",
        "Trials": str(participant.trials),
        "Repeated": str(participant.repeated),
        "Device": ", ".join(participant.devices) or MISSING,
        "Scenes' size": number(participant.shown_scale, ".0%"),
        "Valid gaze": percent(participant.valid_share),
        "Rate, Hz": number(participant.gaze_hz, ".0f"),
        "Accuracy, °": number(participant.accuracy_deg),
        "At the end, °": number(participant.final_accuracy_deg),
        "Precision, °": number(participant.precision_deg),
        "Screen, px": f"{screen.width_px}×{screen.height_px}",
        "px/mm": number(screen.px_per_mm),
    }
