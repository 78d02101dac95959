"""Writing all of a study's tables and its BIDS data set, reading each recording once."""

from collections.abc import Callable, Sequence
from pathlib import Path

from ..folder import ParticipantFolder
from ..samples import read_samples
from . import bids
from .sample_tables import SampleTables
from .tidy import write_journal_tables


def export_study(
    people: Sequence[ParticipantFolder], folder: Path, advance: Callable[[], object]
) -> None:
    """Writes all the files, and calls `advance` after each participant."""
    write_journal_tables(people, folder)
    bids.write_description(people, folder / "bids")
    tables = SampleTables(folder)
    for person in people:
        found = ((each.recording, read_samples(person.recording(each))) for each in person.attempts)
        recordings = {name: samples for name, samples in found if samples}
        tables.add(person, recordings)
        bids.write_runs(person, recordings, folder / "bids")
        advance()
    tables.finish()
