"""Word and OpenDocument texts, with their tables, notes, text boxes, headers and footers."""

import re
import zlib
from zipfile import BadZipFile, ZipFile

from romansh_id.documents.elements import Element, Roles, apply, named, parse, texts
from romansh_id.documents.limits import MOST_BYTES, refuse_large
from romansh_id.documents.prose import PARAGRAPH_END, joined_lines, tidied
from romansh_id.errors import InputError
from romansh_id.files.source import Source

_BODY = re.compile(r"word/document\d*\.xml|content\.xml")
_MARGINS = re.compile(r"word/(footnotes|endnotes|header\d*|footer\d*)\.xml|styles\.xml")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORD = Roles(
    no_text="del moveFrom Fallback pPr",  # a Fallback is a second copy of a text box
    asides="txbxContent",
    characters={
        "p": PARAGRAPH_END,
        "tab": " ",
        "ptab": " ",
        "br": "\n",
        "cr": "\n",
        "noBreakHyphen": "-",
    },
)
_OPEN_DOCUMENT = Roles(
    no_text="tracked-changes annotation note-citation binary-data scripts automatic-styles styles",
    asides="note frame custom-shape",
    characters={"s": " ", "tab": " ", "line-break": "\n"},
)


def read(source: Source) -> list[str]:
    found = []
    for name, data in _parts(source).items():
        root = parse(data, f"{source.name}: {name}")
        for block in _word(root) if name.startswith("word/") else _open_document(root):
            found += joined_lines(block.split("\n"))
    return tidied(found)


def _word(root: Element) -> list[str]:
    """Only `t` holds text. Other elements hold field codes and measures."""
    apply(_WORD, root)
    parts = named(root, " ".join(["t", *_WORD.characters]))
    return "".join(part.text or "" for part in parts).split(PARAGRAPH_END)


def _open_document(root: Element) -> list[str]:
    apply(_OPEN_DOCUMENT, root)
    return texts(root, named(root, "p h"))


def _parts(source: Source) -> dict[str, bytes]:
    """The XML that holds text, the body first. Pictures are never unpacked."""
    if source.first_block.startswith(_COMPOUND_FILE):
        raise InputError(f"{source.name} is encrypted, or a .doc file under another name")
    try:
        with ZipFile(source.as_file()) as archive:
            bodies = list(filter(_BODY.fullmatch, archive.namelist()))
            names = bodies + list(filter(_MARGINS.fullmatch, archive.namelist()))
            refuse_large(source.name, sum(archive.getinfo(name).file_size for name in names))
            if _is_encrypted(archive):
                raise InputError(f"{source.name} is encrypted: save it without its password")
            if not bodies:
                raise InputError(f"{source.name} is damaged: it holds no document")
            return {name: _member(archive, name) for name in names}
    except (BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise InputError(f"{source.name} is damaged: {error}") from error


def _member(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(MOST_BYTES)  # even if the archive understates its size


def _is_encrypted(archive: ZipFile) -> bool:
    manifest = "META-INF/manifest.xml"
    if any(member.flag_bits & 1 for member in archive.infolist()):
        return True
    return manifest in archive.namelist() and b"encryption-data" in _member(archive, manifest)
