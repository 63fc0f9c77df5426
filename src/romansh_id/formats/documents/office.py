"""Word and OpenDocument texts, with their tables, notes, text boxes, headers and footers."""

import re
from zipfile import ZipFile

from romansh_id.errors import InputError
from romansh_id.formats.documents.elements import Element, Roles, apply, named, parse, texts
from romansh_id.formats.documents.prose import LINE_BREAK, PARAGRAPH_END, joined_lines, tidied
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import MOST_BYTES, refuse_large

_BODY = re.compile(r"word/document\d*\.xml|content\.xml")
_MARGINS = re.compile(r"word/(footnotes|endnotes|header\d*|footer\d*)\.xml|styles\.xml")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORD = Roles(
    no_text="hidden del moveFrom Fallback pPr",  # a Fallback is a second copy of a text box
    asides="txbxContent",
    characters={
        "p": PARAGRAPH_END,
        "tab": " ",
        "ptab": " ",
        "br": LINE_BREAK,
        "cr": LINE_BREAK,
        "noBreakHyphen": "-",
    },
)
_PICTURES = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_OPEN_DOCUMENT = Roles(
    no_text=f"""tracked-changes annotation note-citation binary-data scripts automatic-styles styles
        hidden desc {_PICTURES}title""",
    asides="note frame custom-shape",
    characters={"s": " ", "tab": " ", "line-break": LINE_BREAK},
)


def read(file: InputFile) -> list[str]:
    """The body comes first. Pictures are never unpacked."""
    if file.start.startswith(_COMPOUND_FILE):
        raise InputError(f"{file.name} is encrypted, or a .doc file under another name")
    blocks = []
    with ZipFile(file.on_disk()) as archive:
        bodies = list(filter(_BODY.fullmatch, archive.namelist()))
        names = bodies + list(filter(_MARGINS.fullmatch, archive.namelist()))
        refuse_large(file.name, sum(archive.getinfo(name).file_size for name in names))
        if _is_encrypted(archive):
            raise InputError(f"{file.name} is encrypted: save it without its password")
        if not bodies:
            raise InputError(f"{file.name} is damaged: it holds no document")
        for name in names:
            root = parse(_member(archive, name), f"{file.name}: {name}")
            blocks += _word(root, archive) if name.startswith("word/") else _open_document(root)
    return tidied(text for block in blocks for text in joined_lines(block.split(LINE_BREAK)))


def _word(root: Element, archive: ZipFile) -> list[str]:
    """Only `t` holds text. Other elements hold field codes and measures."""
    marks = named(root, "vanish showingPlcHdr rStyle pStyle framePr")
    styles = _hidden_styles(archive) if marks else []
    for mark in marks:
        owner = mark.getparent().getparent()  # a run, a paragraph or a field
        if mark.tag.endswith("framePr"):
            if _attribute(mark, "dropCap") in ("drop", "margin") and owner.getnext() is not None:
                owner.getnext().tag = "rest-of-paragraph"
        elif _attribute(mark, "val") in styles or (not mark.tag.endswith("Style") and _is_on(mark)):
            owner.tag = "hidden"
    apply(_WORD, root)
    parts = named(root, " ".join(["t", *_WORD.characters]))
    return "".join(part.text or "" for part in parts).split(PARAGRAPH_END)


def _hidden_styles(archive: ZipFile) -> list[str | None]:
    name = "word/styles.xml"
    if name not in archive.namelist() or b"vanish" not in (data := _member(archive, name)):
        return []
    marks = filter(_is_on, named(parse(data, name), "vanish"))
    return [_attribute(mark.getparent().getparent(), "styleId") for mark in marks]


def _is_on(switch: Element) -> bool:
    return _attribute(switch, "val") not in ("0", "false", "off")


def _attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


def _open_document(root: Element) -> list[str]:
    """A line end in the XML is only a space."""
    hiding = [e for e in named(root, "text-properties") if _attribute(e, "display") == "none"]
    styles = {_attribute(properties.getparent(), "name") for properties in hiding}
    for element in named(root, "span p h") if styles else []:
        if _attribute(element, "style-name") in styles:
            element.tag = "hidden"
    apply(_OPEN_DOCUMENT, root)
    return [text.replace("\n", " ") for text in texts(root, named(root, "p h"))]


def _member(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(MOST_BYTES)  # even if the archive understates its size


def _is_encrypted(archive: ZipFile) -> bool:
    manifest = "META-INF/manifest.xml"
    if any(member.flag_bits & 1 for member in archive.infolist()):
        return True
    return manifest in archive.namelist() and b"encryption-data" in _member(archive, manifest)
