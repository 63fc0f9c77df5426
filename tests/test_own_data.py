"""Training and scoring with one's own rows never touches the release, and never flatters."""

import os
import shutil
from pathlib import Path

import pytest
from helpers import (
    COMMAND,
    PROJECT,
    PUTER,
    build_as_open,
    code_blocks,
    contents,
    run,
)

from romansh_id import Identifier, InputError
from romansh_id.history import LEARNED
from romansh_id.kit.workflows.evaluating import evaluate
from romansh_id.kit.workflows.training import rescore, train

TEXTS = ["Grazcha fich per tuot.", "Il bap ho vis ün utschè.", "Nus giains a chesa."]


def table(path, texts=TEXTS):
    path.write_text("text,label\n" + "".join(f"{text},puter\n" for text in texts), "utf-8")
    return path


def released_files(project):
    folders = [contents(project / name) for name in ("model", "src", "results", "docs")]
    return [*folders, (project / "README.md").read_bytes()]


@pytest.mark.parametrize("option", ["add_train", "add_test", "corrections"])
def test_only_the_plain_open_edition_replaces_the_released_model(copy, tmp_path, capsys, option):
    assert (copy.project / "src" / "romansh_id" / "embedded" / "weights.npz").is_file()
    before = released_files(copy.project)
    row = copy.benchmark().table("train", "train").query("label != 'rm-puter'").iloc[0]
    (corrections := tmp_path / "fix.csv").write_text(f"id,label\n{row.id},puter\n")
    value = corrections if option == "corrections" else [table(tmp_path / "mine.csv")]
    build_as_open(copy, **{option: value})
    train(copy, "released", False, None)
    folder = copy.project / "build" / "custom" / "model"
    assert f"Wrote {folder}" in capsys.readouterr().out
    assert Identifier.from_pretrained(folder).identify(PUTER).label == "rm-puter"
    evaluate(copy)
    assert str(folder) in capsys.readouterr().out
    for output in ("model", "src/romansh_id/embedded"):
        with pytest.raises(InputError, match="choose another --output"):
            train(copy, "released", False, copy.project / output)
    assert released_files(copy.project) == before


def test_the_manuals_recipe(clone):
    """As printed, but on the sample, which needs no download."""
    teaching, rebuild = (PROJECT / "docs" / name for name in ("command-line.md", "benchmark.md"))
    (clone / "mine.csv").write_text(code_blocks(teaching, "csv")[0], "utf-8")
    table(clone / "letters.csv", TEXTS[1:])
    before = released_files(clone)
    blocks = code_blocks(teaching, "sh") + code_blocks(rebuild, "sh")
    commands = "".join(block for block in blocks if "mine.csv" in block)
    commands = commands.replace("build_dataset.py", "build_dataset.py --edition sample")
    path = {"PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = run("bash", "-ec", commands, cwd=clone, env=path).stdout
    assert "own-mine: 2 of 2 rows kept." in printed
    assert printed.startswith("rm-puter")
    header, *lines, _, _, answer = printed.split("hardly chance.\n")[-1].splitlines()
    assert header.split()[-3:] == ["your-model", "released", "p"]
    assert len(lines) == 5
    [own] = [line.split() for line in lines if "test-own-letters" in line]
    assert 0 < float(own[-1]) <= 1
    assert answer.startswith("rm-puter")
    assert released_files(clone) == before


def test_a_saved_system_is_compared_with_the_users_model(copy, tmp_path, capsys):
    build_as_open(copy, add_test=[table(tmp_path / "letters.csv")])
    train(copy, "released", False, None)
    capsys.readouterr()
    evaluate(copy, system="majority", save="majority")
    printed = capsys.readouterr().out.splitlines()
    assert printed[3].split()[-3:] == ["your-model", "majority", "p"]
    assert len(printed) == 10


def test_the_released_model_is_scored_on_an_added_test_set(copy, tmp_path, capsys):
    with table(tmp_path / "letters.csv").open("a") as letters:
        letters.write("Wir gehen morgen nach Hause.,de\n")
    build_as_open(copy, add_test=[tmp_path / "letters.csv"])
    evaluate(copy, save="released", note="as it was")
    assert f"romansh-id in {copy.project / 'model'} on" in capsys.readouterr().out
    result = copy.leaderboard().entries["released"]
    assert result["scores"]["test-own-letters"]["rows"] == 4
    assert result["among_six"]["scores"]["test-own-letters"]["rows"] == 3


@pytest.mark.parametrize(("recipe", "masked"), [("released", False), ("paper", True)])
def test_a_model_is_not_scored_on_rows_that_it_learned_from(copy, tmp_path, recipe, masked):
    build_as_open(copy, add_train=[table(tmp_path / "mine.csv")])
    train(copy, recipe, masked, copy.model)
    build_as_open(copy, add_test=[table(tmp_path / "new.csv", [t.upper() for t in TEXTS])])
    for model in (None, str(copy.model), str(copy.model / "model.skops")):
        with pytest.raises(InputError, match="learned from 3 of the 3 rows of test-own-new"):
            evaluate(copy, model=model)
    (copy.model / LEARNED).unlink()  # as in a model of release 0.1.0
    with pytest.raises(InputError, match="may have learned from test rows"):
        evaluate(copy)


def test_training_rows_of_the_edition_are_no_test_set_for_its_model(copy, tmp_path):
    texts = copy.benchmark().table("train", "train").query("label == 'rm-puter'").text
    build_as_open(copy, add_test=[table(tmp_path / "found.csv", [f'"{t}"' for t in texts[:3]])])
    with pytest.raises(InputError, match="learned from 3 of the 3 rows"):
        evaluate(copy)


@pytest.mark.parametrize(("owner", "step"), [(shutil, "copymode"), (Path, "replace")])
@pytest.mark.parametrize("file", ["weights.npz", "config.json"])
def test_ctrl_c_while_a_model_is_put_in_place_leaves_one_that_loads(
    copy, monkeypatch, owner, step, file
):
    folders = [copy.model, copy.project / "src" / "romansh_id" / "embedded"]
    earlier = shutil.copytree(
        PROJECT / "tests/stored/format-1/model", copy.model, dirs_exist_ok=True
    )
    for name in ("weights.npz", "config.json"):
        shutil.copy(earlier / name, folders[1])
    original, interrupts = getattr(owner, step), [KeyboardInterrupt]

    def interrupted(source, target):
        if interrupts and target.parent == copy.model and target.name.endswith(file):
            raise interrupts.pop()
        return original(source, target)

    monkeypatch.setattr(owner, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        train(copy, "released", False, None)
    for folder in folders:
        assert Identifier.from_pretrained(folder).identify(PUTER).label == "rm-puter"
        assert not list(folder.glob(".*"))
    assert len({(folder / "config.json").read_bytes() for folder in folders}) == 1


def test_rescoring_restores_the_figures_and_only_for_the_models_own_build(copy, tmp_path):
    before = contents(copy.model)
    (copy.model / "evaluation.json").unlink()
    rescore(copy)
    assert contents(copy.model) == before
    build_as_open(copy, add_test=[table(tmp_path / "letters.csv")])
    shutil.copytree(copy.project / "model", copy.model)
    with pytest.raises(InputError, match="another build"):
        rescore(copy)


@pytest.mark.parametrize("drew_pictures", [False, True])
def test_training_again_removes_only_what_training_wrote(copy, tmp_path, drew_pictures):
    earlier = PROJECT / "tests/stored/format-2/model" if drew_pictures else copy.model
    folder = shutil.copytree(earlier, tmp_path / "model")
    for name in ("confusion-mine.png", "confusion-test-a.png"):
        (folder / name).write_text("a picture")
    train(copy, "paper", False, folder)
    assert (folder / "confusion-mine.png").exists()
    assert (folder / "confusion-test-a.png").exists() != drew_pictures
    assert not (folder / "weights.npz").exists()
