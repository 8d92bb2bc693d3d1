"""HTML in which text is escaped unless it was built here."""

from html import escape

from mjcalc.common.text import visible


class Markup(str):
    __slots__ = ()


def joined(*children: object) -> Markup:
    return Markup("".join(c if isinstance(c, Markup) else _escaped(c) for c in children))


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """`tag("p", "a < b", class_="note")`. In an attribute's name, `_` stands for `-`."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value != ""
    )
    return Markup(f"<{name}{pairs}>{joined(*children)}</{name}>")


def _escaped(value: object) -> str:
    return escape(visible(str(value)))
