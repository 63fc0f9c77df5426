"""Swiss and Italian place names, from GeoNames' postal codes."""

import csv
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import NO_LANGUAGE, WILD, Part, Row, Source, digest, split_of

SOURCE = Source("geonames-places", "CC-BY-4.0", "GeoNames", "https://www.geonames.org")
GRISONS_PLACE = "grisons-place"


def read(upstream: Upstream) -> Iterator[Row]:
    """Many names in the Grisons are Romansh: a model may learn them, but none is tested on them."""
    places: set[str] = set()
    in_grisons: set[str] = set()
    for _, path in upstream.files(SOURCE.name):
        for record in _records(path):
            places.add(record["place"])
            if (record["country_code"], record["state_code"]) == ("CH", "GR"):
                in_grisons.add(record["place"])
    for name in sorted(places):
        if name in in_grisons:
            split, kind = "train", GRISONS_PLACE
        else:
            split, kind = split_of(name.casefold()), "place"
        document = f"place-{digest(name.casefold())}"
        yield Row(Part(WILD, split), name, NO_LANGUAGE, SOURCE, "names", document, kind=kind)


def _records(path: Path) -> Iterator[dict[str, str]]:
    with ZipFile(path) as archive:
        [table] = [name for name in archive.namelist() if name.endswith(".csv")]
        yield from csv.DictReader(archive.read(table).decode("utf-8").splitlines())
