"""The systems that can be scored by name. Each is a note and a way to get a `Predictor`."""

from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sklearn.pipeline import Pipeline

from romansh_id.engine.weights import CONFIG, SKOPS, WEIGHTS
from romansh_id.errors import InputError
from romansh_id.history import LEARNED
from romansh_id.identifier import Identifier
from romansh_id.kit.benchmark.stored import MASKED, Benchmark
from romansh_id.kit.evaluation import learned, rivals
from romansh_id.kit.evaluation.answers import Ids, Predictor, of_labels
from romansh_id.kit.evaluation.classifiers import of_classifier
from romansh_id.kit.evaluation.leaderboard import RELEASED, RIVAL
from romansh_id.kit.training import paper, sklearn_export
from romansh_id.labels import UNDETERMINED, VARIETIES
from romansh_id.storage.hub import locate
from romansh_id.tokens import words

RELEASED_NOTE = (
    "This package: `lexicon`, `other`, `wild`, and `train` without its non-commercial and Common "
    "Voice rows"
)
BARE_FILE_NOTE = "The `model.skops` of romansh-id on its own, with scikit-learn and nothing of ours"
_RIVAL_NOTE = (
    "`romansh-idiom-classifier` 1.0.2, {}: its own 669,000 texts, with 80% of the schoolbooks of "
    "test-c. It knows German, French, Italian and English, and has no class for other languages"
)


class System(NamedTuple):
    note: str
    load: Callable[[Benchmark], Predictor]


def of_identifier(model: Identifier) -> Predictor:
    def answers(texts: list[str]) -> pd.DataFrame:
        default = model.identify_many(texts)
        return of_labels(default.labels).assign(
            variety=model.identify_many(texts, VARIETIES).labels,
            is_sure=default.surely_romansh,
            romansh_score=default.romansh_certainties,
        )

    def in_context(texts: list[str], ids: Ids) -> list[str]:
        return model.identify_many(texts, VARIETIES, context=True if ids is None else ids).labels

    return Predictor(answers, in_context)


def of_pipeline(pipeline: Pipeline) -> Predictor:
    """If it knows labels outside Romansh, its scores say which variety it would choose."""

    def answers(texts: list[str]) -> pd.DataFrame:
        table = of_labels(pipeline.predict(texts).tolist())
        if not hasattr(pipeline, "decision_function"):
            return table
        classes = of_labels(pipeline.classes_.tolist()).answer
        if not set(VARIETIES) < set(classes):
            return table
        scores = pd.DataFrame(pipeline.decision_function(texts), columns=classes)
        romansh, foreign = scores[list(VARIETIES)], scores.drop(columns=list(VARIETIES))
        lead = romansh.max(axis=1) - foreign.max(axis=1)
        return table.assign(variety=romansh.idxmax(axis=1), romansh_score=lead)

    return Predictor(answers)


def of_model(name: str, revision: str | None, benchmark: Benchmark, released: Path) -> Predictor:
    """One of this package's models, a transformers classifier, or a skops file that takes texts."""
    if Path(name).is_file():
        if Path(name).name == SKOPS:
            learned.check_unseen(Path(name).parent, benchmark, released)
        return of_pipeline(sklearn_export.load(Path(name)))
    folder = locate(name, revision, [CONFIG, WEIGHTS, LEARNED, "*.skops"])
    learned.check_unseen(folder, benchmark, released)
    if (folder / WEIGHTS).is_file():
        return of_identifier(Identifier.from_pretrained(folder))
    found = sorted(folder.glob(SKOPS)) or sorted(folder.glob("*.skops"))
    if not found and (folder / CONFIG).is_file():
        return of_classifier(str(folder) if Path(name).expanduser().is_dir() else name, revision)
    if len(found) != 1:
        raise InputError(f"{name} should hold one .skops file, and has {len(found)}")
    return of_pipeline(sklearn_export.load(found[0]))


def _paper(note: str, head: str, config: str = "train") -> System:
    return System(note, lambda built: of_pipeline(paper.fit(built.table(config, "train"), head)))


def _dictionary(benchmark: Benchmark) -> Predictor:
    """Each word gives one vote, shared among the dictionaries that have it."""
    lexicon = benchmark.table("lexicon", "train").query("in_dictionary")
    owners = defaultdict(set)
    for word, language in zip(lexicon.word.tolist(), lexicon.language.tolist(), strict=True):
        owners[word.lower()].add(language)

    def predict(text: str) -> str:
        votes: Counter[str] = Counter()
        for word in words(text):
            for variety in owners.get(word, ()):
                votes[variety] += 60 // len(owners[word])  # 60 divides evenly by 1 to 6
        return max(VARIETIES, key=lambda variety: votes[variety]) if votes else UNDETERMINED

    return Predictor(lambda texts: of_labels([predict(text) for text in texts]))


SYSTEMS = {
    RELEASED: System(RELEASED_NOTE, lambda _: of_identifier(Identifier.from_pretrained())),
    "paper-svm": _paper("The paper's recipe: `train`", "svm"),
    "paper-svm-masked": _paper("The paper's recipe: `train-masked`", "svm", "train" + MASKED),
    "logistic-regression": _paper("On the paper's features: `train`", "logistic-regression"),
    "naive-bayes": _paper("On the paper's features: `train`", "naive-bayes"),
    "majority": _paper("Always the commonest label of `train`", "majority"),
    "dictionary": System("A vote of the dictionaries in `lexicon`", _dictionary),
    "fasttext": System(
        "A fastText model that we trained on `train`, not the published lid.176", rivals.fasttext
    ),
    RIVAL: System(
        _RIVAL_NOTE.format("default model"), lambda _: rivals.idiom_classifier_system("lr")
    ),
    "rival-svm": System(_RIVAL_NOTE.format("SVM"), lambda _: rivals.idiom_classifier_system("svm")),
    "pycld2": System(
        "Compact Language Detector 2, a general identifier, as `pycld2` 0.42 ships it",
        lambda _: rivals.cld2(),
    ),
    "heliport": System(
        "A general identifier, as `heliport` 1.0.1 ships it", lambda _: rivals.heliport()
    ),
}
