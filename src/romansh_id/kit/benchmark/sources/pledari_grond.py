"""Pledari Grond exports, in the schema before March 2025 or after it, as ZIP or JSON."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from romansh_id.errors import InputError
from romansh_id.kit.benchmark.rows import RESTRICTED, TRAIN, Row, Source, digest
from romansh_id.labels import NAMES, VARIETIES

SOURCE = Source(
    "pledari-grond",
    RESTRICTED,
    "Pledari Grond: Lia Rumantscha and Uniun dals Grischs",
    "https://pledarigrond.ch",
)
_NOT_FORMS = {"inflectionType", "inflectionSubtype", "composedWith"}
_OLD_FORM = re.compile(
    r"infinitiv|gerundium|imperativ\d|participperfect\w+"
    r"|(?:preschent|imperfect|conjunctiv|cundizional|futur)(?:sing|plural)\d"
)
# Grammar notes, placeholders, feminine endings, and the marks around optional parts.
_NOTE = re.compile(r"[(\[][^()\[\]]*[+=][^()\[\]]*[)\]]|[+=].*|\bqch[sn]\b\.?|, -\w+|\.{3}|…")
_BRACKET = re.compile(r"[()\[\]]")


def read(folder: Path) -> Iterator[Row]:
    exports = [
        path for path in sorted(folder.iterdir()) if path.suffix.lower() in (".zip", ".json")
    ]
    for variety in VARIETIES:
        name = NAMES[variety].lower().replace(" ", "")
        # Dictionary phrases for some varieties alone would draw every short text to those.
        if not (found := [path for path in exports if name in path.stem.lower()]):
            raise InputError(f"{folder} has no pledarigrond_export_json_{name}.zip or .json")
        for entry in _entries(found[0]):
            for text in _texts(entry):
                plain = _BRACKET.sub("", _NOTE.sub(" ", text)).replace("/", " ")
                yield Row(TRAIN, plain, variety, SOURCE, "dictionary", f"pledari-{digest(plain)}")


def _entries(path: Path) -> list[dict[str, Any]]:
    try:
        if is_zipfile(path):  # whatever its name: the server announces its ZIP as JSON
            with ZipFile(path) as archive:
                content = archive.read(max(archive.infolist(), key=lambda file: file.file_size))
        else:
            content = path.read_bytes()
        entries = json.loads(content)
    except (ValueError, BadZipFile) as error:
        raise InputError(f"{path} is not a readable export: {error}") from error
    objects = isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)
    if not objects or not any("rmStichwort" in e or "RStichwort" in e for e in entries):
        raise InputError(f"{path} is not a list of entries with rmStichwort or RStichwort")
    return entries


def _texts(entry: dict[str, Any]) -> Iterator[str]:
    """The headword, the inflection table as one text, and each example."""
    headword = entry.get("rmStichwort") or entry.get("RStichwort") or ""
    if headword.lstrip().startswith("cf. "):  # a cross-reference, which may be in German
        return
    old_forms = {key: form for key, form in entry.items() if _OLD_FORM.fullmatch(key)}
    table = "\n".join(dict.fromkeys(_forms(entry.get("inflection") or old_forms)))
    examples = [example.get("rm") for example in entry.get("examples") or []]
    yield from filter(None, [headword, table, *examples])


def _forms(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if key not in _NOT_FORMS:
                yield from _forms(inner)
    elif isinstance(value, str) and value:
        yield value
