"""Finding names with a transformers token-classification model, as the paper does."""

import re
from collections.abc import Sequence

from romansh_id.errors import InputError, needs_extra
from romansh_id.kit.benchmark.masking import Spans, masked

SWISSBERT = "ZurichNLP/swissbert-ner"
_ADAPTER = "rm_CH"
_BATCH = 16
_WORD = re.compile(r"\w+")


class ModelMasker:
    def __init__(self, model: str = SWISSBERT) -> None:
        with needs_extra("ner"):
            import torch  # noqa: F401  (transformers imports without it, and fails later)
            from transformers import pipeline
        self.name = f"the token-classification model {model.rstrip('/').split('/')[-1]}"
        try:
            # "first" would keep words whole. But with a SentencePiece tokenizer it takes all
            # between two spaces for one word, and misses the name in "l'Engiadina" or "(Cuira)".
            self._pipeline = pipeline("token-classification", model, aggregation_strategy="simple")
            # X-MOD has an adapter per language, and a saved default may be another one.
            if hasattr(self._pipeline.model, "set_default_language"):
                self._pipeline.model.set_default_language(_ADAPTER)
        except (OSError, ValueError) as error:
            raise InputError(f"could not load the masking model {model}: {error}") from error
        tokenizer, config = self._pipeline.tokenizer, self._pipeline.model.config
        positions = getattr(config, "max_position_embeddings", 512) - 2
        tokenizer.model_max_length = min(tokenizer.model_max_length, positions)
        # Without a stride, whatever lies beyond the first window would stay unmasked.
        self._stride = tokenizer.model_max_length // 4

    def mask(self, texts: Sequence[str]) -> list[str]:
        found = self._pipeline((text for text in texts), batch_size=_BATCH, stride=self._stride)
        return list(map(masked, texts, map(_whole_words, texts, found, strict=True), strict=True))


def _whole_words(text: str, entities: list[dict[str, int]]) -> Spans:
    """The words of which the model tagged any part."""
    tagged = {place for entity in entities for place in range(entity["start"], entity["end"])}
    return [word.span() for word in _WORD.finditer(text) if tagged & set(range(*word.span()))]
