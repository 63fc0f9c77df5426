"""Tables and templates as Markdown."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from romansh_id.storage.atomic import write_text

_ACTIVE = re.compile(r"[|>\[\]\\$*]|<(?!0\.)")  # "<0.001" opens no tag
_BLOCK = re.compile(r"(<!-- generated: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def inert(text: object) -> str:
    """Users' names and notes stay text in a table."""
    one_line = " ".join(str(text).split())
    return _ACTIVE.sub(lambda mark: f"&#{ord(mark[0])};", one_line)


def table(frame: pd.DataFrame) -> str:
    """Columns without letters are aligned right."""
    has_letters = [frame[column].astype(str).str.contains("[A-Za-z]").any() for column in frame]
    rules = ["---" if is_text else "--:" for is_text in has_letters]
    header = [inert(column) for column in frame.columns]
    body = [[inert(cell) for cell in row] for row in frame.to_numpy()]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, rules, *body])


def render(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"table": table, "inert": inert}
    return environment.get_template(template).render(**values)


def filled(text: str, blocks: Mapping[str, str]) -> str:
    """With what stands between `<!-- generated: NAME -->` and `<!-- end -->` rewritten."""

    def rewritten(block: re.Match[str]) -> str:
        opening, name, closing = block.groups()
        return f"{opening}{blocks[name]}\n{closing}" if name in blocks else block[0]

    return _BLOCK.sub(rewritten, text)


def fill(project: Path, blocks: Mapping[str, str]) -> None:
    """Rewrite these blocks wherever the manual has them."""
    for page in [*project.glob("README.md"), *project.glob("docs/*.md")]:
        text = page.read_text("utf-8")
        if filled(text, blocks) != text:
            write_text(page, filled(text, blocks))
