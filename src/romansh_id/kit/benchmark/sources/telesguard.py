"""Journalists' notes for RTR's Telesguard. Their own format is not public; this one is ours."""

from collections.abc import Iterator
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.plain import Lines
from romansh_id.kit.benchmark.rows import RESTRICTED, TEST_D, Row, Source, digest
from romansh_id.labels import parse_label

SOURCE = Source("telesguard", RESTRICTED, "Radiotelevisiun Svizra Rumantscha", "https://www.rtr.ch")


def read(folder: Path) -> Iterator[Row]:
    """Each line of each .tsv file is a label, a tab and a note."""
    if not (paths := [path for path in sorted(folder.iterdir()) if path.suffix.lower() == ".tsv"]):
        raise InputError(f"{folder} has no .tsv file of notes")
    for path in paths:
        for batch in Lines(InputFile(path)).batches():
            for number, line in zip(batch.lines, batch.column(0), strict=True):
                name, _, text = line.partition("\t")
                if not line.strip() or (number == 1 and name.lower() == "label"):
                    continue
                label = parse_label(name, f"{path}, line {number}")
                yield Row(TEST_D, text, label, SOURCE, "notes", f"telesguard-{digest(text)}")
