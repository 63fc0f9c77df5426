"""Steps for datatrove pipelines."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from romansh_id.documents.entries import Entry
from romansh_id.documents.output import FILES, Corpus, Row, row_of
from romansh_id.documents.splitting import LEFT_OUT, count_words, passages_of
from romansh_id.errors import InputError, needs_extra
from romansh_id.identifier import Identifier, embedded
from romansh_id.labels import VARIETIES, parse_labels

with needs_extra("datatrove"):
    from datatrove.data import Document
    from datatrove.pipeline.base import PipelineStep
    from datatrove.pipeline.filters.base_filter import BaseFilter
    from datatrove.utils.batching import batched


class VarietyFilter(BaseFilter):
    """Writes `variety` and `variety_score` into every document's metadata, and keeps some.

    `keep` is the labels to let through, or None for all. Romansh passes only if it is surely
    Romansh. A `min_confidence` takes the place of that test, and applies to the kept labels
    together. Each worker loads the model itself.
    """

    name = "Romansh variety"

    def __init__(
        self,
        keep: Iterable[str] | None = VARIETIES,
        min_confidence: float | None = None,
        model: Identifier | None = None,
        exclusion_writer: Any = None,
        batch_size: int = 256,
    ) -> None:
        super().__init__(exclusion_writer, batch_size)
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError("min_confidence must be from 0 to 1")
        self.keep = None if keep is None else sorted(parse_labels(keep))
        self.min_confidence, self.model = min_confidence, model

    def filter(self, doc: Document) -> bool | tuple[bool, str]:
        return self.filter_batch([doc])[0]

    def filter_batch(self, batch: list[Document]) -> list[bool | tuple[bool, str]]:
        found = (self.model or embedded()).identify_many(doc.text for doc in batch)
        if self.min_confidence is not None:
            scores = found.confidences if self.keep is None else found.probability_of(self.keep)
            sure = scores >= self.min_confidence
        else:
            sure = found.surely_romansh | ~np.isin(found.labels, VARIETIES) | (self.keep is None)
        verdicts: list[bool | tuple[bool, str]] = []
        for doc, prediction, is_sure in zip(batch, found, sure.tolist(), strict=True):
            doc.metadata |= {"variety": prediction.label, "variety_score": prediction.confidence}
            if self.keep is not None and prediction.label not in self.keep:
                verdicts.append((False, "variety"))
            else:
                verdicts.append(is_sure or (False, "variety_score"))
        return verdicts


class PassageSplitter(PipelineStep):
    """Turns each document, plain or HTML, into its Romansh passages, as `--sort-into` does.

    A passage has its document's metadata, and `variety`, `variety_score` and `source`.
    """

    name = "Romansh passages"
    type = "Splitter"

    def __init__(self, model: Identifier | None = None, batch_size: int = 64) -> None:
        super().__init__()
        self.model, self.batch_size = model, batch_size

    def run(
        self, data: Iterable[Document], rank: int = 0, world_size: int = 1
    ) -> Iterator[Document]:
        for batch in batched(data, self.batch_size):
            with self.track_time("batch"):
                entries = [Entry(_source(doc), str(n), doc.text) for n, doc in enumerate(batch)]
                passages = passages_of(entries, self.model or embedded())
            for entry, own in groupby(passages, lambda passage: passage.entry):
                doc = batch[entry]
                for number, (_, text, label, confidence) in enumerate(own):
                    self.stat_update(f"words, {label}", value=count_words(text), unit="passage")
                    if label != LEFT_OUT:
                        added = {
                            "variety": label,
                            "variety_score": confidence,
                            "source": _source(doc),
                        }
                        yield Document(text, f"{doc.id}/{number}", metadata=doc.metadata | added)


class CorpusWriter(PipelineStep):
    """Writes passages into a local folder as `--sort-into` does, each text once.

    It must see them all to find the repeats, so it runs in a stage with one task.
    """

    name = "Romansh corpus"
    type = "Writer"

    def __init__(self, folder: str | PathLike[str]) -> None:
        super().__init__()
        self.folder = Path(folder)

    def run(self, data: Iterable[Document], rank: int = 0, world_size: int = 1) -> None:
        if world_size != 1:
            raise InputError("CorpusWriter needs a stage of its own, with tasks=1")
        with Corpus(self.folder) as corpus:
            corpus.add(map(_row, data))
            for label, words in corpus.save().items():
                self.stat_update(f"words, {label}", value=words)


def _source(doc: Document) -> str:
    return str(doc.metadata.get("url") or doc.id)


def _row(doc: Document) -> Row:
    known = doc.metadata
    if known.get("variety") not in FILES or "source" not in known:
        raise InputError(f"{doc.id} is no passage: CorpusWriter takes what PassageSplitter gives")
    return row_of(doc.text, known["source"], known["variety"], known["variety_score"])
