"""The frame of every report: its title, what the reader must know first, and data quality."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.study.dataset import Participant, Study
from ...engine.study.evaluation.exclusions import Exclusion
from ...engine.study.evaluation.options import Options
from .blocks import Block, ReportSection, ReportTable, number, percent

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
        """`study` no longer holds the participants that were `removed`."""
        people, trials = len(study.participants), study.trial_count
        cautions = {_SIMULATED: study.simulated, _SHUFFLED: options.shuffle_labels}
        names = ", ".join(each.participant.id for each in removed)
        cautions[f"Excluded, for the reasons under Data quality: {names}."] = bool(removed)
        return cls(
            f"Evaluation of {study.kind}",
            f"{trials:,} {study.source} trials from {people} participant{'s' * (people != 1)}",
            study.simulated,
            [caution for caution, applies in cautions.items() if applies],
            [*sections, _quality(study, removed)],
        )


def _quality(study: Study, removed: Sequence[Exclusion]) -> ReportSection:
    rows = [_quality_of(participant) for participant in study.participants]
    table = ReportTable("Each participant's data", list(rows[0]), [[*row.values()] for row in rows])
    blocks: list[Block] = [_QUALITY, table]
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
        "Valid gaze": percent(participant.valid_share),
        "Rate, Hz": number(participant.gaze_hz, ".0f"),
        "Accuracy, °": number(participant.accuracy_deg),
        "At the end, °": number(participant.final_accuracy_deg),
        "Precision, °": number(participant.precision_deg),
        "Screen, px": f"{screen.width_px}×{screen.height_px}",
        "px/mm": number(screen.px_per_mm),
    }
