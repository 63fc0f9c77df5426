"""XML of any kind. TEI, TMX and XLIFF are known by name, and the rest by its shape."""

import re
from collections.abc import Iterator
from html.entities import name2codepoint

from lxml import etree

from romansh_id.formats.documents.elements import Element, Roles, apply, named, parse, texts
from romansh_id.formats.documents.html import paragraphs_of_html
from romansh_id.formats.documents.prose import has_tags, tidied
from romansh_id.formats.input_file import InputFile
from romansh_id.formats.limits import whole_bytes

_ANY = Roles(no_text="script style", asides="note footnote", characters={"br": "\n"})
_TEI = Roles(
    no_text="teiHeader facsimile standOff fw del rdg",
    asides="note figure",
    characters={"lb": "\n", "pb": "\n", "cb": "\n"},
)
# Their inline codes hold the markup of the file that was translated.
_TRANSLATION = Roles(
    no_text="""header prop note context-group seg-source alt-trans matches skeleton metadata
        bin-unit originalData bpt ept it sub ut""",
    asides="target",  # so that each language's sentences follow one another
    characters={"x": " ", "ph": " "},
)
_ROLES = {"tei": _TEI, "tei.2": _TEI, "teicorpus": _TEI, "tmx": _TRANSLATION, "xliff": _TRANSLATION}

_BLOCKS = "p head l item cell li"
_INLINE = "b i em strong span hi g mrk pc w c tok token"
_INLINE_IN_TEI = "lb pb cb add choice corr reg expan name persName placeName ref date unclear"
_SIDE_BY_SIDE = "w tok token word mrk"  # words or sentences, maybe with no space between
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_JOIN = "\u2060"  # stands for a line break within a word
_JOINED = re.compile(rf"[-¬]?(?<!\s)\s*{_JOIN}\s*")
_ENTITY = re.compile(rb"&(?!amp;|lt;|gt;|quot;)(\w+);")


def read(file: InputFile) -> list[str]:
    root = parse(_ENTITY.sub(_by_number, whole_bytes(file)))
    file.note_encoding(root.getroottree().docinfo.encoding)
    kind = etree.QName(root).localname.lower()
    if kind == "html":
        return paragraphs_of_html(etree.tostring(root, method="html", encoding="unicode"))
    roles, inline = _ROLES.get(kind, _ANY), _INLINE
    if roles is _TEI:
        _as_edited(root)
        inline += f" {_INLINE_IN_TEI}"
    if kind == "tmx":  # each language's sentences follow one another
        root.extend(sorted(named(root, "tuv"), key=lambda v: v.get(_LANGUAGE) or v.get("lang", "")))
    apply(roles, root)
    for unit in named(root, _SIDE_BY_SIDE):
        is_touched = not unit.tail and getattr(unit.getnext(), "tag", None) == unit.tag
        if is_touched and not (unit.text or "").endswith(("'", "’")):
            unit.tail = " "

    found = []
    words = [word for sentence in named(root, "s sentence") for word in sentence.findall("{*}word")]
    blocks = [*_standing_alone(root, {*named(root, inline), *words}), *named(root, _BLOCKS)]
    for text in texts(root, blocks):
        text = _JOINED.sub("", text) if _JOIN in text else text
        found += paragraphs_of_html(text) if has_tags(text) else tidied([text])
    return found


def _by_number(entity: re.Match[bytes]) -> bytes:
    """Older files take `&uuml;` and its like from a DTD, which is never read."""
    number = name2codepoint.get(entity[1].decode())
    return b"&#%d;" % number if number else entity[0]


def _as_edited(root: Element) -> None:
    """Of two readings in TEI, keep the editor's, and mark the words that a line break cuts."""
    for choice in named(root, "choice"):
        readings = named(choice, "corr reg expan") or list(choice)
        if readings:
            choice.text, readings[0].tail = None, None
            choice[:] = readings[:1]
    for mark in named(root, "lb pb cb"):
        if mark.get("break") == "no":
            mark.tail = _JOIN + (mark.tail or "")


def _standing_alone(parent: Element, inline: set[Element]) -> Iterator[Element]:
    """The elements that are in no running text."""
    own_text = [parent.text or "", *(child.tail or "" for child in parent)]
    if not "".join(own_text).strip():
        for child in parent:
            if child not in inline:
                yield child
                yield from _standing_alone(child, inline)
