"""Word frequencies. The Romansh lists come from newspaper articles labelled by a program."""

from collections.abc import Iterator

from romansh_id.kit.benchmark.download import Upstream
from romansh_id.kit.benchmark.rows import Entry, Source

SOURCE = Source(
    "unilex",
    "Unicode-3.0 AND Unicode-DFS-2016",  # its LICENSE says the first, its data files the second
    "Unicode Unilex; its Romansh counts are from La Quotidiana 1997-2008",
    "https://github.com/unicode-org/unilex",
)


def read(upstream: Upstream) -> Iterator[Entry]:
    for language, path in upstream.files(SOURCE.name):
        tokens = 0
        for line in path.read_text("utf-8").split("\n")[1:]:
            if line.startswith("# Corpus-Size:"):
                tokens = int(line.partition(":")[2])
            elif "\t" in line:
                form, per_billion = line.split("\t")[:2]
                yield Entry(form, language, max(1, round(int(per_billion) * tokens / 1e9)), False)
