"""Tables and templates as Markdown."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from romansh_id.storage.atomic import write_text

_ACTIVE = re.compile(r"[|<>\[\]\\$*]")
_BLOCK = re.compile(r"(<!-- generated: ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def inert(text: object) -> str:
    """Users' names and notes stay text in a table."""
    return _ACTIVE.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(str(text).split())).replace(
        "&#60;0.", "<0."
    )


def table(frame: pd.DataFrame) -> str:
    rules = [
        "--:" if frame[c].astype(str).str.fullmatch(r"[^A-Za-z]*").all() else "---" for c in frame
    ]
    rows = [map(inert, frame.columns), rules, *(map(inert, row) for row in frame.to_numpy())]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def render(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"table": table, "inert": inert}
    return environment.get_template(template).render(**values)


def fill(project: Path, blocks: Mapping[str, str]) -> None:
    """Rewrite what stands between `<!-- generated: NAME -->` and `<!-- end -->` in the manual."""

    def filled(block: re.Match[str]) -> str:
        return f"{block[1]}{blocks[block[2]]}\n{block[3]}" if block[2] in blocks else block[0]

    for page in [*project.glob("README.md"), *project.glob("docs/*.md")]:
        text = page.read_text("utf-8")
        if (new := _BLOCK.sub(filled, text)) != text:
            write_text(page, new)
