"""The README, the pages and the model card, run as printed."""

import ast
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from helpers import (
    COMMAND,
    PROJECT,
    PUTER,
    SURMIRAN,
    SURSILVAN,
    VALLADER,
    code_blocks,
    run,
    run_python_blocks,
    script,
)

from romansh_id import __version__
from romansh_id.labels import VARIETIES

PAGES = [PROJECT / "README.md", PROJECT / "model" / "README.md", *sorted(PROJECT.glob("docs/*.md"))]


def pages_with(language):
    found = [page for page in PAGES if code_blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: str(page.relative_to(PROJECT)))


@pages_with("python")
def test_python_snippets(page, clone, sample):
    shutil.rmtree(clone / "dataset")
    shutil.copytree(sample.folder, clone / "dataset")
    run_python_blocks(page, clone)


@pages_with("console")
def test_shell_sessions(page, tmp_path):
    path = {"PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"}
    for block in code_blocks(page, "console"):
        for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            assert run("bash", "-c", command, cwd=tmp_path, env=path).stdout == output


def test_the_bare_snippets_need_no_package_and_give_its_probabilities(model):
    load, probabilities, _ = code_blocks(PROJECT / "model" / "README.md", "python")
    texts = [SURSILVAN, PUTER, VALLADER, SURMIRAN, "la chasa da la nona", "cun tai"]
    code = f"import sys; sys.modules['romansh_id'] = None\n{load}texts = {texts}\n{probabilities}"
    code += "print([dict(zip(model.classes_.tolist(), row)) for row in probabilities.tolist()])"
    bare = ast.literal_eval(script(PROJECT, "-c", code).stdout.splitlines()[-1])
    for text, by_label in zip(texts, bare, strict=True):
        romansh = sum(by_label[variety] for variety in VARIETIES)
        among_the_six = {variety: by_label[variety] / romansh for variety in VARIETIES}
        assert among_the_six == pytest.approx(
            model.identify(text, "romansh").probabilities, abs=0.1
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_links_lead_somewhere_and_tables_are_filled(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists()
    assert "-->\n<!-- end" not in text


@pytest.mark.skipif(
    not os.environ.get("ROMANSH_ID_TEST_INSTALL"), reason="set ROMANSH_ID_TEST_INSTALL=1 to install"
)
def test_the_package_installs_from_a_wheel_and_from_git(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "env")
    pip, python, command = (
        tmp_path / "env" / "bin" / name for name in ("pip", "python", "romansh-id")
    )
    run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, PROJECT)
    for source in (*tmp_path.glob("*.whl"), f"git+{PROJECT.as_uri()}"):
        run(pip, "install", "--no-compile", source)
        assert run(command, PUTER, cwd=tmp_path).stdout.startswith("rm-puter")
        assert "'train' extra" in run(python, PROJECT / "train.py", code=1).stderr
        assert "'files' extra" in run(command, PUTER, "-o", tmp_path / "a.xlsx", code=1).stderr
        run(pip, "uninstall", "-y", "romansh-id")


def test_the_readmes_speed_is_the_measured_one():
    readme, page = ((PROJECT / name).read_text("utf-8") for name in ("README.md", "docs/speed.md"))
    speed, ratio = re.search(r"labels ([\d.]+) MB .*?, ([\d.]+) times", readme).groups()
    assert re.search(rf"^\| Romansh sentences \| .* \| {speed} \| .* \| {ratio} \|$", page, re.M)


def test_the_citation_and_the_changelog_name_this_version():
    assert f"version: {__version__}\n" in (PROJECT / "CITATION.cff").read_text("utf-8")
    assert f"## {__version__}\n" in (PROJECT / "CHANGELOG.md").read_text("utf-8")
