"""Writing HTML so that every string stays text unless `tag` made it."""

from collections.abc import Iterable, Mapping
from html import escape


class Html(str):
    """Markup that is escaped already."""


def joined(children: Iterable[str]) -> Html:
    return Html("".join(child if isinstance(child, Html) else escape(child) for child in children))


def void_tag(element: str, /, **attributes: str) -> Html:
    """An opening tag. In Python, `class_` spells `class` and `data_label` spells `data-label`."""
    for attribute, value in attributes.items():
        element += f' {attribute.rstrip("_").replace("_", "-")}="{escape(value)}"'
    return Html(f"<{element}>")


def tag(element: str, /, *children: str, **attributes: str) -> Html:
    return Html(f"{void_tag(element, **attributes)}{joined(children)}</{element}>")


def note(*children: str) -> Html:
    return tag("p", *children, class_="note")


def menu(label: str, options: Mapping[str, str], chosen: str) -> Html:
    """`options` has the text to show for each value."""
    items = []
    for value, text in options.items():
        selected = {"selected": ""} if value == chosen else {}
        items.append(tag("option", text, value=value, **selected))
    return tag("label", label, tag("select", *items, name=label, autocomplete="off"))


def problem(message: str) -> Html:
    """A refusal. It takes the place of the answer, and stays until the input changes."""
    return tag("p", message, class_="problem", role="alert")
