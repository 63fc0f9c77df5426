"""RTR's transcripts of broadcast speech: a folder per variety, as unpacked."""

from collections.abc import Iterator
from pathlib import Path

from romansh_id.errors import InputError
from romansh_id.formats.records import records
from romansh_id.kit.benchmark.rows import RESTRICTED, TEST_B, TRAIN, VALIDATION, Row, Source, digest
from romansh_id.labels import VARIETIES

SOURCE = Source("rtr", RESTRICTED, "Radiotelevisiun Svizra Rumantscha", "https://www.rtr.ch")
_PREFIXES = {
    "rm": "rm-rumgr",
    "rmsursilv": "rm-sursilv",
    "rmsutsilv": "rm-sutsilv",
    "rmsurmiran": "rm-surmiran",
    "rmsursiv": "rm-surmiran",  # not a misspelling of Sursilvan: its row counts are Surmiran's
    "rmputer": "rm-puter",
    "rmvallader": "rm-vallader",
}
_HELD_OUT = 200  # clips per variety for each of test-b and validation, or a fifth if that is less


def read(folder: Path) -> Iterator[Row]:
    clips: dict[str, set[str]] = {variety: set() for variety in VARIETIES}
    for release in sorted(filter(Path.is_dir, folder.glob("*-cc-*"))):
        prefix = release.name.partition("-cc-")[0].lower()
        if prefix not in _PREFIXES:
            raise InputError(f"{release} should begin with one of {', '.join(_PREFIXES)}")
        # validated.tsv is no validation split: it is the other two together.
        whole = (release / "validated.tsv").is_file()
        for name in ["validated.tsv"] if whole else ["train.tsv", "test.tsv"]:
            clips[_PREFIXES[prefix]] |= {
                text for _, [text] in records(release / name, ["sentence"])
            }
    if missing := [variety for variety, texts in clips.items() if not texts]:
        raise InputError(f"{folder} has no unpacked transcripts for {', '.join(missing)}")
    share = min(_HELD_OUT, min(map(len, clips.values())) // 5)
    for variety, texts in clips.items():
        for number, text in enumerate(sorted(texts, key=digest)):
            if number < share:
                part = TEST_B
            elif number < 2 * share:
                part = VALIDATION
            else:
                part = TRAIN
            yield Row(part, text, variety, SOURCE, "speech", f"rtr-{digest(text)}")
