"""The text and tables that `gazepen interpret` gives for recordings, singly and pooled."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import msgspec

from ...engine.eyes.browsing.interpret import interpret
from ...engine.eyes.gaze.measures import COLUMNS, Measures, PooledRegion, measure, pooled_regions
from ...engine.files.models import Parts
from ...engine.files.output import check_output, replacing
from ...engine.files.tables import write_table
from ...engine.workspace.viewing import Viewing

ASSUMED = "assumed to be the shipped one; say what was shown with --catalog or --stimulus"
LISTED = 5


class Provenance(NamedTuple):
    """Where a recording came from."""

    path: Path
    group: str | None
    """The recording's name within a file that holds several."""
    format: str
    catalog: str | None
    """Where the catalog came from, in words."""
    valid: int
    """The number of samples in which the tracker saw an eye."""
    warnings: Sequence[str] = ()

    @property
    def file(self) -> str:
        return str(self.path).encode(errors="replace").decode()

    @property
    def title(self) -> str:
        return Path(self.file).name + self.suffix

    @property
    def suffix(self) -> str:
        return "" if self.group is None else f", {self.group or 'blank'}"


class Analysis:
    """One recording, whose times count from its first sample, and what was found in it."""

    def __init__(self, source: Provenance, viewing: Viewing, parts: Parts) -> None:
        gaze, screen, catalog, pages, _ = viewing
        self.source = source
        self.viewing = viewing
        self.duration_s = float(gaze[-1, 0])
        self.on_catalog = any(regions for _, regions in pages)
        self.result = interpret(gaze, screen, catalog, [], parts, pages)

    @cached_property
    def measures(self) -> Measures:
        viewing = self.viewing
        return measure(viewing.gaze, viewing.screen, viewing.layouts, self.result.scanpath)

    @property
    def state_spans(self) -> list[tuple[float, float, str]]:
        states = self.result.states
        ends_s = [*(change.t for change in states[1:]), self.duration_s]
        return [(each.t, end_s, each.state) for each, end_s in zip(states, ends_s, strict=False)]

    def facts(self) -> dict[str, Any]:
        source, result = self.source, self.result
        return {
            "file": source.file,
            "group": source.group,
            "format": source.format,
            "catalog": source.catalog,
            "samples": len(self.viewing.gaze),
            "valid": source.valid,
            "duration": self.duration_s,
            "warnings": list(source.warnings),
            "saccades": result.saccades,
            "intervals": msgspec.to_builtins(result.intervals),
            "states": msgspec.to_builtins(result.states),
            "candidates": result.candidates,
        }

    def words(self) -> str:
        source, samples = self.source, len(self.viewing.gaze)
        share = source.valid / samples
        rows = {
            "Samples": f"{samples:,} in {self.duration_s:,.1f} s, {share:.1%} valid",
            **_movements([self.measures]),
        }
        if self.on_catalog:
            rows["Catalog"] = source.catalog or ""
        if self.measures.regions:
            dwell = (
                (self.viewing.owner_of(row.region), row.dwell_s) for row in self.measures.regions
            )
            rows["Looked at most"] = _longest(dwell) or "nothing"
        if self.on_catalog:
            states = ((state, end_s - start_s) for start_s, end_s, state in self.state_spans)
            rows["States"] = _longest(states) or "too few looks at products to tell"
            rows["Likeliest choices"] = ", ".join(self.result.candidates[:LISTED]) or "none"
        return _listing(f"{source.file}{source.suffix} ({source.format})", rows)


def pooled_facts(everyone: Sequence[Measures]) -> dict[str, Any]:
    return {"pooled": len(everyone), "regions": [row._asdict() for row in pooled_regions(everyone)]}


def pooled_words(everyone: Sequence[Measures]) -> str:
    rows = _movements(everyone)
    if regions := pooled_regions(everyone):
        rows["Mean dwell"] = _longest((row.region, row.mean_dwell_s) for row in regions) or "none"
    return _listing(pooled_title(everyone), rows)


def pooled_title(everyone: Sequence[Measures]) -> str:
    return f"{len(everyone):,} recording{'s' * (len(everyone) != 1)}, pooled"


class GazeTables:
    """The CSV files of a folder, which are checked before the work and written after it."""

    def __init__(self, folder: Path, inputs: Sequence[Path | None], *, pooled: bool) -> None:
        self._columns = {name: ("file", "group", *columns) for name, columns in COLUMNS.items()}
        if pooled:
            self._columns["pooled"] = PooledRegion._fields
        self._paths = {name: folder / f"{name}.csv" for name in self._columns}
        for name, path in self._paths.items():
            check_output(path, inputs, columns=self._columns[name])

    def write(self, measured: Sequence[tuple[Provenance, Measures]]) -> None:
        for name, path in self._paths.items():
            rows: Iterable[Iterable[object]]
            if name == "pooled":
                rows = pooled_regions([measures for _, measures in measured])
            else:
                rows = (
                    (source.file, source.group, *row)
                    for source, measures in measured
                    for row in getattr(measures, name)
                )
            with replacing(path) as partial:
                write_table(partial, self._columns[name], rows)


def _movements(everyone: Sequence[Measures]) -> dict[str, str]:
    durations_ms = [1000 * row.duration_s for each in everyone for row in each.fixations]
    amplitudes_deg = [row.amplitude_deg for each in everyone for row in each.saccades]

    def summary(values: list[float], form: str) -> str:
        return f"{len(values):,}, median {form.format(median(values))}" if values else "0"

    return {
        "Fixations": summary(durations_ms, "{:.0f} ms"),
        "Saccades": summary(amplitudes_deg, "{:.1f} degrees"),
    }


def _longest(spans: Iterable[tuple[str, float]]) -> str:
    totals_s: defaultdict[str, float] = defaultdict(float)
    for name, duration_s in spans:
        totals_s[name] += duration_s
    names = sorted(filter(totals_s.get, totals_s), key=totals_s.__getitem__, reverse=True)
    return ", ".join(f"{name} {totals_s[name]:,.1f} s" for name in names[:LISTED])


def _listing(title: str, rows: Mapping[str, str]) -> str:
    return "\n".join([title, *(f"  {name:<19}{value}" for name, value in rows.items())])
