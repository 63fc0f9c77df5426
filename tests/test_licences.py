import pytest

from romansh_id.kit.benchmark.licences import is_non_commercial, is_restricted


@pytest.mark.parametrize(
    "licence",
    [
        *("CC-BY-4.0", "cc by 4.0", "CC BY-SA", "cc_by_sa_3.0", "CC BY-NC-SA 4.0", "CC0", "CC-0"),
        *("Creative Commons Attribution 4.0 International", "CC-BY-2.0-FR", "public domain"),
        *("MIT", "MIT License", "Apache 2.0", "Apache License, Version 2.0", "ODbL v1.0"),
        *("BSD-3-Clause", "Unicode-3.0 AND Unicode-DFS-2016", "MIT OR Apache-2.0"),
    ],
)
def test_a_known_licence_is_open_in_its_usual_spellings(licence):
    assert not is_restricted(licence)


@pytest.mark.parametrize(
    "licence",
    [
        *("", "restricted", "All rights reserved", "Mit Erlaubnis der Autorin, nicht weitergeben"),
        *("CC-BY? ask the author", "CC-BY?", "CC-BY-4.0 (pending)", "not CC-BY-4.0", "MIT only"),
        *("Apache Corp. internal", "CC-BY-ND-4.0", "MIT AND proprietary", "MIT OR ", "licence"),
        *("public domain in 2040", "BSD-like", "Unicode text", "CC-BY-40"),
    ],
)
def test_anything_else_is_restricted(licence):
    assert is_restricted(licence)


def test_every_spelling_of_non_commercial_counts():
    for licence in ("CC-BY-NC-4.0", "cc by nc", "CCBYNC", "CC BY-NC4.0", "Non-commercial use"):
        assert is_non_commercial(licence)
    for licence in ("CC-BY-SA-4.0", "Licence ouverte", "MIT Licence"):
        assert not is_non_commercial(licence)
