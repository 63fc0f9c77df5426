"""The paragraphs of an XML tree, given what its elements stand for."""

from typing import Any, NamedTuple

from lxml import etree

from romansh_id.formats.documents.prose import PARAGRAPH_END

Element = Any
_SAFE = {"resolve_entities": "internal", "load_dtd": False, "no_network": True}


class Roles(NamedTuple):
    """Names of elements, in any namespace, with spaces between them."""

    no_text: str
    asides: str  # notes and boxes, which must not cut the sentence that they hang on
    characters: dict[str, str]


def parse(data: bytes) -> Element:
    """Entities that the file itself defines are filled in. No other file or address is read."""
    parser = etree.XMLParser(**_SAFE, remove_comments=True, remove_pis=True)
    return etree.fromstring(data.lstrip(), parser)


def named(root: Element, names: str) -> list[Element]:
    return list(root.iter(*_tags(names)))


def apply(roles: Roles, root: Element) -> None:
    etree.strip_elements(root, *_tags(roles.no_text), with_tail=False)
    for name, character in roles.characters.items():
        for element in named(root, name):
            element.text = character
    for aside in named(root, roles.asides):
        moved = etree.SubElement(root, "aside")
        moved.text, moved.tail = PARAGRAPH_END + (aside.text or ""), PARAGRAPH_END
        moved.extend(aside)
        aside.text = None


def texts(root: Element, blocks: list[Element]) -> list[str]:
    """The tree's text, cut at the start and end of each block."""
    for block in blocks:
        block.text = PARAGRAPH_END + (block.text or "")
        block.tail = PARAGRAPH_END + (block.tail or "")
    return etree.tostring(root, method="text", encoding="unicode").split(PARAGRAPH_END)


def _tags(names: str) -> list[str]:
    return [name if "}" in name else f"{{*}}{name}" for name in names.split()]
