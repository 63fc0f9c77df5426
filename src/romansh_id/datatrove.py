"""Steps for datatrove pipelines."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from romansh_id.errors import InputError, needs_extra
from romansh_id.identifier import Identifier, embedded
from romansh_id.labels import VARIETIES, parse_labels
from romansh_id.pipeline.answers import Options
from romansh_id.pipeline.corpus import Corpus
from romansh_id.pipeline.excerpts import Excerpt
from romansh_id.pipeline.keep import Keep
from romansh_id.pipeline.passages import LEFT_OUT, OPEN, count_words, passages_of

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
                excerpts = [Excerpt(_source(doc), str(n), doc.text) for n, doc in enumerate(batch)]
                options = Options(keep=Keep(VARIETIES, strict=True))
                passages = passages_of(excerpts, self.model or embedded(), options)
            for excerpt, own in groupby(passages, lambda passage: passage.excerpt):
                doc = batch[excerpt]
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
                known = doc.metadata
                if known.get("variety") not in (*VARIETIES, OPEN) or "source" not in known:
                    raise InputError(f"{doc.id} is no passage: put a PassageSplitter before this")
                corpus.add(doc.text, known["source"], known["variety"], known["variety_score"])
            for label, words in corpus.save().items():
                self.stat_update(f"words, {label}", value=words)


def _source(doc: Document) -> str:
    return str(doc.metadata.get("url") or doc.id)
