"""The paper's randomised search, with folds that keep a document and its translations together."""

import pandas as pd
from scipy.stats import loguniform
from sklearn.model_selection import RandomizedSearchCV, StratifiedGroupKFold

from romansh_id.kit.benchmark.rows import hash_percentile
from romansh_id.kit.training import paper

_SPACE = {
    "classifier__C": loguniform(0.01, 4),
    "classifier__penalty": ["l1", "l2"],
    "features__char__ngram_range": [(1, longest) for longest in range(3, 7)],
    "features__char__min_df": [1, 2],
    "features__word__ngram_range": [(1, 1), (1, 2)],
}
_FOLDS = 5
_ALL_UP_TO = 50_000  # rows; of a larger set a fifth is searched, as in the thesis


def search(rows: pd.DataFrame, draws: int) -> pd.DataFrame:
    """Each draw's settings and mean macro-F1, best first."""
    rows = paper.training_rows(rows)
    if len(rows) > _ALL_UP_TO:
        rows = rows[rows.document.map(hash_percentile) < 20]
    folds = StratifiedGroupKFold(_FOLDS, shuffle=True, random_state=0)
    found = RandomizedSearchCV(
        paper.pipeline(),
        _SPACE,
        n_iter=draws,
        scoring="f1_macro",
        cv=folds,
        refit=False,
        random_state=0,
        n_jobs=-1,
    ).fit(rows.text.tolist(), rows.label.to_numpy(str), groups=rows.document.to_numpy(str))
    table = pd.DataFrame(found.cv_results_["params"])[list(_SPACE)]
    table.columns = ["C", "Penalty", "Characters", "Least documents", "Words"]
    return table.assign(score=found.cv_results_["mean_test_score"]).sort_values(
        "score", ascending=False
    )
