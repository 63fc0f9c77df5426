"""Imports run one way, in the order that docs/architecture.md gives, and names are unique."""

import ast
import re
from collections import Counter

import pytest
from helpers import PROJECT

PACKAGE = PROJECT / "src" / "romansh_id"


def documented_order():
    """The modules and subpackages in the first column of the page's first table."""
    page = (PROJECT / "docs" / "architecture.md").read_text("utf-8")
    table = re.search(r"^\| Modules .*?\n\n", page, re.M | re.S)[0]
    cells = [row.split("|")[1] for row in table.strip().splitlines()]
    return re.findall(r"`((?:kit/)?\w+)/?`", " ".join(cells))


def room_of(parts):
    """Each folder of the kit is a room of its own."""
    return "/".join(parts[: 2 if parts[0] == "kit" else 1])


def room(path):
    return room_of(path.relative_to(PACKAGE).with_suffix("").parts)


def imported_rooms(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        else:
            continue
        own = [name.split(".")[1:] for name in names if name.startswith("romansh_id.")]
        yield from map(room_of, own)


def test_the_page_lists_the_whole_tree():
    rooms = {room(path) for path in PACKAGE.rglob("*.py")}
    assert set(documented_order()) == rooms - {"__init__", "kit/__init__"}


@pytest.mark.parametrize("name", documented_order())
def test_a_module_imports_only_those_listed_before_it(name):
    order = documented_order()
    later = set(order[order.index(name) + 1 :])
    for path in PACKAGE.rglob("*.py"):
        if room(path) == name:
            assert later.isdisjoint(imported_rooms(path)), path


def test_no_class_name_has_two_meanings():
    trees = [ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")]
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    names = Counter(node.name.lstrip("_") for node in classes)
    assert [name for name, count in names.items() if count > 1] == []
