"""The systems that can be scored by name. Each is a note and a way to get a `Predict`."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from romansh_id.corpus.benchmark import MASKED, Benchmark
from romansh_id.corpus.wording import words
from romansh_id.engine.weights import CONFIG, SKOPS, WEIGHTS
from romansh_id.errors import InputError
from romansh_id.evaluation import rivals
from romansh_id.evaluation.results import Predict
from romansh_id.identifier import Identifier
from romansh_id.labels import UNDETERMINED, VARIETIES
from romansh_id.storage.hub import locate
from romansh_id.training import paper, sklearn_export

RELEASED = "romansh-id"
RELEASED_NOTE = "`lexicon`, `other`, and `train` without its non-commercial and Common Voice rows"
RIVAL = "rival-lr"
_RIVAL_NOTE = "its own 669,000 texts, with 80% of the schoolbooks of test-c"


class System(NamedTuple):
    note: str
    load: Callable[[Benchmark], Predict]


def of_identifier(model: Identifier) -> Predict:
    return lambda texts: model.identify_many(texts).labels


def of_model(name: str, revision: str | None = None) -> Predict:
    """One of this package's models, or any skops file that predicts labels from texts."""
    if Path(name).is_file():
        return sklearn_export.load(Path(name)).predict
    folder = locate(name, revision, [CONFIG, WEIGHTS, "*.skops"])
    if (folder / WEIGHTS).is_file():
        return of_identifier(Identifier.from_pretrained(folder))
    found = sorted(folder.glob(SKOPS)) or sorted(folder.glob("*.skops"))
    if len(found) != 1:
        raise InputError(f"{name} should hold one .skops file, and has {len(found)}")
    return sklearn_export.load(found[0]).predict


def _paper(head: str, config: str, benchmark: Benchmark) -> Predict:
    return paper.fit(benchmark.table(config, "train"), head).predict


def _dictionary(benchmark: Benchmark) -> Predict:
    """Each word gives one vote, shared among the dictionaries that have it."""
    lexicon = benchmark.table("lexicon", "train").query("in_dictionary")
    owners = defaultdict(set)
    for word, language in zip(
        lexicon.word.str.lower().tolist(), lexicon.language.tolist(), strict=True
    ):
        owners[word].add(language)

    def predict(text: str) -> str:
        votes: Counter[str] = Counter()
        for found in filter(None, map(owners.get, words(text))):
            votes.update(dict.fromkeys(found, 60 // len(found)))  # 60 divides evenly by 1 to 6
        return max(VARIETIES, key=votes.__getitem__) if votes else UNDETERMINED

    return lambda texts: list(map(predict, texts))


SYSTEMS = {
    RELEASED: System(RELEASED_NOTE, lambda _: of_identifier(Identifier.from_pretrained())),
    "paper-svm": System("`train`", partial(_paper, "svm", "train")),
    "paper-svm-masked": System("`train-masked`", partial(_paper, "svm", "train" + MASKED)),
    **{
        head: System("`train`", partial(_paper, head, "train"))
        for head in ("logistic-regression", "naive-bayes", "majority")
    },
    "dictionary": System("the dictionaries in `lexicon`", _dictionary),
    "fasttext": System("`train`", rivals.fasttext),
    RIVAL: System(_RIVAL_NOTE, lambda _: rivals.idiom_classifier("lr")),
    "rival-svm": System(_RIVAL_NOTE, lambda _: rivals.idiom_classifier("svm")),
}
