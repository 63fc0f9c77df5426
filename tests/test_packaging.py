"""What the project tells installers, and what it says of its sources."""

import json
import tomllib

import pytest
from helpers import PROJECT
from packaging.requirements import Requirement

PLATFORMS = {
    "Linux": {"sys_platform": "linux", "platform_machine": "x86_64"},
    "Linux on ARM": {"sys_platform": "linux", "platform_machine": "aarch64"},
    "Intel Mac": {"sys_platform": "darwin", "platform_machine": "x86_64"},
    "Apple Silicon": {"sys_platform": "darwin", "platform_machine": "arm64"},
    "Windows": {"sys_platform": "win32", "platform_machine": "AMD64"},
}


def required_on(platform):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    listed = map(Requirement, project["dependencies"] + project["optional-dependencies"]["rivals"])
    return [r for r in listed if r.marker is None or r.marker.evaluate(PLATFORMS[platform])]


@pytest.mark.parametrize(
    ("name", "has_wheels"),
    [("numba", set(PLATFORMS) - {"Intel Mac"}), ("heliport", {"Linux", "Apple Silicon"})],
)
def test_a_library_that_is_hard_to_compile_is_asked_for_only_where_it_has_wheels(name, has_wheels):
    asked_for = {p for p in PLATFORMS if name in [r.name for r in required_on(p)]}
    assert asked_for == has_wheels


def test_the_notice_gives_every_source_with_all_its_licences():
    notice = (PROJECT / "NOTICE.md").read_text("utf-8")
    assert "no adaptation" in notice
    for source in json.loads((PROJECT / "dataset" / "build.json").read_bytes())["sources"]:
        [line] = [line for line in notice.splitlines() if f"({source['url']})" in line]
        for licence in source["license"].split(" AND "):
            assert licence in line
