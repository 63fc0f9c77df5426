"""Word and OpenDocument texts, with their tables, notes, text boxes, headers and footers."""

import re
from functools import partial
from zipfile import ZipFile

from romansh_id.errors import InputError
from romansh_id.formats.documents.elements import Element, Roles, apply, named, parse, texts
from romansh_id.formats.documents.prose import LINE_BREAK, PARAGRAPH_END, joined_lines, tidied
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import MOST_BYTES, refuse_large

_BODY = re.compile(r"word/document\d*\.xml|content\.xml")
_MARGINS = re.compile(r"word/(footnotes|endnotes|header\d*|footer\d*)\.xml|styles\.xml")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_BREAKS = {"p": PARAGRAPH_END, "br": LINE_BREAK, "cr": LINE_BREAK}
_WORD = Roles(
    no_text="hidden del moveFrom Fallback pPr",  # a Fallback is a second copy of a text box
    asides="txbxContent",
    characters={**_BREAKS, "tab": " ", "ptab": " ", "noBreakHyphen": "-"},
)
_VANISHES = "w:rPr/w:vanish[not(@w:val = '0' or @w:val = 'false' or @w:val = 'off')]"
_PICTURES = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_HIDDEN_STYLES = "*/*[*/@*[local-name() = 'display'] = 'none']/@*[local-name() = 'name']"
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
        if b"encryption-data" in _member(archive, "META-INF/manifest.xml"):
            raise InputError(f"{file.name} is encrypted: save it without its password")
        if not bodies:
            raise InputError(f"{file.name} is damaged: it holds no document")
        for name in names:
            root = parse(_member(archive, name))
            blocks += _word(root, archive) if name.startswith("word/") else _open_document(root)
    return tidied(text for block in blocks for text in joined_lines(block.split(LINE_BREAK)))


def _word(root: Element, archive: ZipFile) -> list[str]:
    """Only `t` holds text. Other elements hold field codes and measures."""
    if named(root, "vanish showingPlcHdr rStyle pStyle framePr"):
        _as_shown(root, archive)
    apply(_WORD, root)
    parts = named(root, " ".join(["t", *_WORD.characters]))
    return "".join(part.text or "" for part in parts).split(PARAGRAPH_END)


def _as_shown(root: Element, archive: ZipFile) -> None:
    """Mark what is hidden, by itself or by its style, and join a drop cap to its paragraph."""
    find = partial(root.xpath, namespaces={"w": root.tag[1:].partition("}")[0] or "none"})
    hidden = find(f"//w:r[{_VANISHES}] | //w:sdt[w:sdtPr/w:showingPlcHdr]")
    if b"vanish" in (data := _member(archive, "word/styles.xml")):
        for style in parse(data).xpath(f"w:style[{_VANISHES}]/@w:styleId", **find.keywords):
            hidden += find(
                "//*[w:rPr/w:rStyle/@w:val = $id or w:pPr/w:pStyle/@w:val = $id]", id=style
            )
    for element in hidden:
        element.tag = "hidden"
    for rest in find("//w:framePr[@w:dropCap != 'none']/../../following-sibling::w:p[1]"):
        rest.tag = "after-drop-cap"  # and so no new paragraph


def _open_document(root: Element) -> list[str]:
    """A line end in the XML is only a space."""
    for style in root.xpath(_HIDDEN_STYLES):
        for element in root.xpath("//*[@*[local-name() = 'style-name'] = $name]", name=style):
            element.tag = "hidden"
    apply(_OPEN_DOCUMENT, root)
    return [text.replace("\n", " ") for text in texts(root, named(root, "p h"))]


def _member(archive: ZipFile, name: str) -> bytes:
    """Empty if there is none, and of a bounded size even if the archive understates it."""
    return archive.open(name).read(MOST_BYTES) if name in archive.namelist() else b""
