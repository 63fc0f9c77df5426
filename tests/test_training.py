import shutil

import numpy as np
import pandas as pd
import pytest
import skops.io
from helpers import PROJECT, PUTER, script
from sklearn.preprocessing import FunctionTransformer

from romansh_id import Identifier, InputError
from romansh_id.engine.weights import Weights, read_config
from romansh_id.kit.training import released, sklearn_export
from romansh_id.kit.training.recipe import Recipe
from romansh_id.kit.workflows.training import released_inputs


def test_the_released_file_is_small_and_needs_no_trust():
    path = PROJECT / "model" / "model.skops"
    assert path.stat().st_size <= 15_000_000
    assert skops.io.get_untrusted_types(file=path) == []
    assert not [s for s in read_config(path.parent)["sources"] if "NC" in s["license"]]


def test_training_is_reproducible(sample):
    again = released.Trainer(*released_inputs(sample)).fit(Recipe()).weights
    stored = Weights.load(sample.folder.with_name("model"))
    for name, value in vars(again).items():
        np.testing.assert_array_equal(value, getattr(stored, name), name)
    assert Identifier(again).identify(PUTER).label == "rm-puter"


def test_non_commercial_rows_are_not_learned_from():
    licences = ["CC-BY-NC-4.0", "cc by-nc-sa", "Non-commercial", "CC-BY-SA-4.0", "Licence ouverte"]
    rows = pd.DataFrame({"license": licences, "source": "x", "language": "rm-puter"})
    assert released.usable(rows).license.tolist() == licences[3:]


def test_the_papers_recipe_is_a_baseline_beside_the_release(sample_project):
    script(sample_project, "train.py", "--recipe", "paper", "--masked")
    [folder] = (sample_project / "build").rglob("paper-svm-masked")
    assert skops.io.load(folder / "model.skops").predict([PUTER]).tolist() == ["rm-puter"]
    assert "test-a" in script(sample_project, "evaluate_model.py", "--model", folder).stdout
    with pytest.raises(InputError, match="paper's recipe"):
        Identifier.from_pretrained(folder)


def test_unknown_types_are_never_trusted(tmp_path):
    skops.io.dump(FunctionTransformer(shutil.which), tmp_path / "model.skops")
    with pytest.raises(InputError, match=r"untrusted types: shutil\.which"):
        sklearn_export.load(tmp_path / "model.skops")
