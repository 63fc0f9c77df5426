"""The README, the pages and the model card, run as printed."""

import ast
import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import requests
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
    running_demo,
    script,
)
from test_service import running

from romansh_id import __version__
from romansh_id.labels import VARIETIES

README = PROJECT / "README.md"
PAGES = [README, PROJECT / "model" / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
PATH = {"PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"}


def name_of(page):
    return str(page.relative_to(PROJECT))


def printed_command(page, word):
    [command] = [block for block in code_blocks(page, "sh") if word in block]
    return command


def pages_with(language):
    found = [page for page in PAGES if code_blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=name_of)


@pages_with("python")
def test_python_snippets(page, clone, sample):
    shutil.rmtree(clone / "dataset")
    shutil.copytree(sample.folder, clone / "dataset")
    run_python_blocks(page, clone)


@pages_with("console")
def test_shell_sessions(page, tmp_path):
    for block in code_blocks(page, "console"):
        for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            assert run("bash", "-c", command, cwd=tmp_path, env=PATH).stdout == output


def test_the_readmes_way_onto_the_leaderboard(clone):
    """As printed, but on the sample, which needs no download."""
    build = printed_command(README, "build_dataset.py").replace(".py", ".py --edition sample")
    run("bash", "-ec", build + printed_command(README, "evaluate_model.py"), cwd=clone, env=PATH)
    [result] = clone.glob("build/sample/results/*/my-system.json")
    assert json.loads(result.read_bytes())["scores"]["test-a"]["accuracy"] > 0.9


def test_the_readmes_demo_starts(tmp_path):
    _, app = printed_command(README, "app.py").split()
    with running_demo(PROJECT / app, tmp_path) as address:
        assert "Romansh" in requests.get(address).text


def test_the_readmes_recipes(tmp_path):
    for name in ("crawl.txt", "output.txt", "documents/a.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"{PUTER}\n", "utf-8")
    for name in ("in.csv", "rows.csv"):
        (tmp_path / name).write_text(f"text,label\n{PUTER},puter\n", "utf-8")
    commands = re.findall(r"\| `(romansh-id .*)` \|", README.read_text("utf-8"))
    printed = run("bash", "-ec", "\n".join(commands), cwd=tmp_path, env=PATH).stdout
    assert printed.startswith(f"{PUTER}\nrm-puter")
    for written in ("out.csv", "corpus/rm-puter.jsonl", "my-model/config.json"):
        assert (tmp_path / written).is_file()


def test_the_services_request_and_the_fields_of_its_answer(tmp_path):
    page = PROJECT / "docs" / "command-line.md"
    with running(tmp_path / "log") as (address, _):
        request = printed_command(page, "curl").replace("http://127.0.0.1:8000", address)
        [result] = json.loads(run("bash", "-c", request).stdout)["results"]
    assert result["label"] == "rm-sursilv"
    section = page.read_text("utf-8").partition("## The service")[2]
    assert [field for field in result if f"`{field}`" not in section] == []


def test_the_manual_has_every_option_of_the_command():
    options = set(re.findall(r"--[a-z-]+", run(COMMAND, "--help").stdout))
    page = (PROJECT / "docs" / "command-line.md").read_text("utf-8")
    assert options - set(re.findall(r"`(--[a-z-]+)", page)) == {"--help", "--version"}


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


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, PROJECT / "CHANGELOG.md"], ids=name_of)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_generated_blocks_are_filled(page):
    assert re.findall(r"generated: (\S+) -->\n<!-- end", page.read_text("utf-8")) == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*\]\(docs/(.*)\) \|", README.read_text("utf-8"), re.M)
    assert sorted(listed) == sorted(page.name for page in PROJECT.glob("docs/*.md"))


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
    readme, page = (path.read_text("utf-8") for path in (README, PROJECT / "docs/architecture.md"))
    speed, ratio = re.search(r"labels ([\d.]+) MB .*?, ([\d.]+) times", readme).groups()
    assert re.search(rf"^\| Romansh sentences \| .* \| {speed} \| .* \| {ratio} \|$", page, re.M)


@pytest.mark.parametrize(
    ("subject", "probe", "column"),
    [
        ("five-word texts", "cut to five words", "Errors"),
        ("around a Romansh name", "around a Romansh name", "Called Romansh"),
        ("amid Romansh", "foreign headings", "Called Romansh in context"),
        ("made-up spelling", "regular changes of spelling", "Errors"),
    ],
)
def test_the_readmes_weak_figures_are_those_of_the_probes(subject, probe, column):
    readme = " ".join(README.read_text("utf-8").split())
    one_in = int(re.search(rf"{subject}, about 1 in (\d+)", readme)[1])
    page = (PROJECT / "docs" / "model.md").read_text("utf-8")
    [table] = [t for t in re.findall(r"-->\n((?:\|.*\n)+)", page) if f"\n| {probe} |" in t]
    header, *rows = (line.strip("| ").split(" | ") for line in table.splitlines())
    [percent] = [float(row[header.index(column)]) for row in rows if row[0] == probe]
    assert one_in == pytest.approx(100 / percent, rel=0.15)


def test_the_citation_and_the_changelog_name_this_version():
    assert f"version: {__version__}\n" in (PROJECT / "CITATION.cff").read_text("utf-8")
    assert f"## {__version__}\n" in (PROJECT / "CHANGELOG.md").read_text("utf-8")
