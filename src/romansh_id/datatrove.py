"""Steps for datatrove pipelines."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import Any

from romansh_id.errors import InputError, needs_extra
from romansh_id.identifier import Identifier, embedded
from romansh_id.labels import CLASSES, VARIETIES, parse_labels
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.corpus import Corpus
from romansh_id.pipeline.excerpts import Excerpt
from romansh_id.pipeline.keep import Keep
from romansh_id.pipeline.passages import DOUBTFUL, KEPT, OPEN, Passage, count_words, passages_of

with needs_extra("datatrove"):
    from datatrove.data import Document
    from datatrove.pipeline.base import PipelineStep
    from datatrove.pipeline.filters.base_filter import BaseFilter
    from datatrove.utils.batching import batched

_KEYS = {  # in a document's metadata, for a passage's fields
    "variety": "variety",
    "confidence": "variety_score",
    "model": "variety_model",
    "source": "source",
    "paragraph": "paragraph",
}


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
        labels = None if keep is None else sorted(parse_labels(keep))
        strict = min_confidence is None and keep is not None
        self.keep, self.model = Keep(labels, min_confidence or 0, strict), model

    def filter(self, doc: Document) -> bool | tuple[bool, str]:
        return self.filter_batch([doc])[0]

    def filter_batch(self, batch: list[Document]) -> list[bool | tuple[bool, str]]:
        found = (self.model or embedded()).identify_many(doc.text for doc in batch)
        wanted, sure = self.keep.wants(found.labels), self.keep.is_sure(found).tolist()
        verdicts: list[bool | tuple[bool, str]] = []
        for doc, prediction, is_wanted, is_sure in zip(batch, found, wanted, sure, strict=True):
            doc.metadata |= {"variety": prediction.label, "variety_score": prediction.confidence}
            reason = "variety_score" if is_wanted else "variety"
            verdicts.append((is_wanted and is_sure) or (False, reason))
        return verdicts


class PassageSplitter(PipelineStep):
    """Turns each document, plain or HTML, into its Romansh passages, as `--sort-into` does.

    A passage has its document's metadata, and `variety`, `variety_score`, `variety_model`, `source`
    and `paragraph`. With `doubtful`, what only looked Romansh comes too, and is marked `doubtful`.
    """

    name = "Romansh passages"
    type = "Splitter"

    def __init__(
        self, model: Identifier | None = None, batch_size: int = 64, doubtful: bool = False
    ) -> None:
        super().__init__()
        self.model, self.batch_size, self.doubtful = model, batch_size, doubtful

    def run(
        self, data: Iterable[Document], rank: int = 0, world_size: int = 1
    ) -> Iterator[Document]:
        model, options = self.model or embedded(), Options(keep=Keep(VARIETIES, strict=True))
        for batch in batched(data, self.batch_size):
            with self.track_time("batch"):
                excerpts = [Excerpt(_source(doc), str(n), doc.text) for n, doc in enumerate(batch)]
                passages = list(passages_of(excerpts, model, options))
            for excerpt, own in groupby(passages, itemgetter(0)):
                doc = batch[int(excerpt.document)]
                for number, (_, passage) in enumerate(own):
                    text, fate = passage.text, passage.fate
                    label = passage.variety if fate == KEPT else fate
                    self.stat_update(f"words, {label}", value=count_words(text), unit="passage")
                    if fate == KEPT or (fate == DOUBTFUL and self.doubtful):
                        added = {key: getattr(passage, field) for field, key in _KEYS.items()}
                        added["doubtful"] = fate == DOUBTFUL
                        yield Document(text, f"{doc.id}/{number}", metadata=doc.metadata | added)


class CorpusWriter(PipelineStep):
    """Writes passages into a local folder as `--sort-into` does, each text once.

    It must see them all to find the repeats, so it runs in a stage with one task. If it gets
    none, it stops with an error, and an earlier corpus stays.
    """

    name = "Romansh corpus"
    type = "Writer"

    def __init__(self, folder: str | PathLike[str]) -> None:
        super().__init__()
        if not isinstance(folder, str | PathLike) or "://" in str(folder):
            raise InputError(f"CorpusWriter takes the path of a local folder, and not {folder}")
        self.folder = Path(folder)

    def run(self, data: Iterable[Document], rank: int = 0, world_size: int = 1) -> None:
        if world_size != 1:
            raise InputError("CorpusWriter needs a stage of its own, with tasks=1")
        with Corpus(self.folder) as corpus:
            for doc in data:
                known = {
                    field: doc.metadata[key] for field, key in _KEYS.items() if key in doc.metadata
                }
                fate = DOUBTFUL if doc.metadata.get("doubtful") is True else KEPT
                labels = CLASSES if fate == DOUBTFUL else (*VARIETIES, OPEN)
                if known.get("variety") not in labels or {"source", "confidence"} - set(known):
                    raise InputError(f"{doc.id} is no passage: put a PassageSplitter before this")
                url = str(doc.metadata.get("url") or "")
                corpus.add(Passage(doc.text, **known, url=url, fate=fate))
            for name, words in corpus.save().items():
                self.stat_update(f"words, {Path(name).stem}", value=words)


def _source(doc: Document) -> str:
    return str(doc.metadata.get("url") or doc.id)
