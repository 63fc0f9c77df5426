"""A filter step for datatrove pipelines."""

from collections.abc import Iterable
from typing import Any

from romansh_id.errors import needs_extra
from romansh_id.identifier import Identifier, identify_many
from romansh_id.labels import VARIETIES, parse_labels

with needs_extra("datatrove"):
    from datatrove.data import Document
    from datatrove.pipeline.filters.base_filter import BaseFilter


class VarietyFilter(BaseFilter):
    """Writes `variety` and `variety_score` into every document's metadata, and keeps some.

    `keep` is the labels to let through, or None for all. Each worker loads the model itself.
    """

    name = "Romansh variety"

    def __init__(
        self,
        keep: Iterable[str] | None = VARIETIES,
        min_confidence: float = 0.0,
        model: Identifier | None = None,
        exclusion_writer: Any = None,
        batch_size: int = 256,
    ) -> None:
        super().__init__(exclusion_writer, batch_size)
        self.keep = None if keep is None else sorted(parse_labels(keep))
        self.min_confidence, self.model = min_confidence, model

    def filter(self, doc: Document) -> bool | tuple[bool, str]:
        return self.filter_batch([doc])[0]

    def filter_batch(self, batch: list[Document]) -> list[bool | tuple[bool, str]]:
        predict = self.model.identify_many if self.model else identify_many
        verdicts: list[bool | tuple[bool, str]] = []
        for doc, prediction in zip(batch, predict(doc.text for doc in batch), strict=True):
            doc.metadata |= {"variety": prediction.label, "variety_score": prediction.confidence}
            if self.keep is not None and prediction.label not in self.keep:
                verdicts.append((False, "variety"))
            else:
                sure = prediction.confidence >= self.min_confidence
                verdicts.append(sure or (False, "variety_score"))
        return verdicts
