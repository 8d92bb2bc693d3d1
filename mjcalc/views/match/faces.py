"""Tiles drawn in SVG. Unicode's tiles have no animals, and phones show them too small to read."""

from collections.abc import Iterable, Iterator

from mjcalc.tiles.tile import GREEN, RED, TILES, WHITE, Tile
from mjcalc.views.match.markup import Markup, joined, tag

_BLUE, _GREEN, _RED = "#1d4f91", "#17703f", "#bd2130"
_CHARACTERS = {
    "m": "一二三四五六七八九",
    "z": "東南西北白發中",
    "f": "花" * 4,
    "j": "春夏秋冬",
    "a": "貓鼠雞蜈",
}
_ROWS = ((1,), (1, 1), (1, 2), (2, 2), (2, 1, 2), (3, 3), (1, 3, 3), (3, 2, 3), (3, 3, 3))


def definitions() -> Markup:
    """Each face once, for `drawn` to refer to."""
    symbols = (tag("symbol", *_face(tile), id=f"t{tile}", viewBox="0 0 30 42") for tile in TILES)
    return tag("svg", *symbols, class_="faces", aria_hidden="true")


def drawn(tiles: Iterable[Tile], *, winning: Tile | None = None) -> Markup:
    """The first copy of `winning` is marked."""
    pictures = []
    for tile in tiles:
        style = "tile winning" if tile == winning else "tile"
        winning = None if tile == winning else winning
        face = tag("use", href=f"#t{tile}")
        pictures.append(tag("svg", face, class_=style, role="img", aria_label=tile.name))
    return joined(*pictures)


def _face(tile: Tile) -> Iterator[Markup]:
    yield tag("rect", x=0.5, y=0.5, width=29, height=41, rx=4, fill="#fffdf5", stroke="#9a9482")
    if tile.suit in "ps":
        yield from _pips(tile)
    elif tile == WHITE:
        frame = {"fill": "none", "stroke": _BLUE, "stroke_width": 2.5}
        yield tag("rect", x=7, y=9, width=16, height=24, rx=2, **frame)
    else:
        character = _CHARACTERS[tile.suit][tile.rank - 1]
        if tile.suit == "m":
            yield from (_text(character, 18, 15, _BLUE), _text("萬", 36, 16, _RED))
        elif tile.suit == "z":
            yield _text(character, 29, 21, {RED: _RED, GREEN: _GREEN}.get(tile, "#222"))
        else:
            label = str(tile if tile.suit == "a" else tile.rank)
            yield _text(character, 22, 18, _GREEN)
            yield _text(label, 37, min(12, 50 / len(label)), _RED)


def _text(text: object, y: float, size: float, colour: str) -> Markup:
    return tag("text", text, x=15, y=y, font_size=size, fill=colour, text_anchor="middle")


def _pips(tile: Tile) -> Iterator[Markup]:
    rows = _ROWS[tile.rank - 1]
    height = 36 / len(rows)
    for row, across in enumerate(rows):
        colour = (
            _RED if across == 1 and tile.rank in (5, 7) else _BLUE if tile.suit == "p" else _GREEN
        )
        for column in range(across):
            x, y = 3 + 24 * (column + 0.5) / across, 3 + height * (row + 0.5)
            if tile.suit == "p":
                yield tag("circle", cx=x, cy=y, r=min(11 / max(rows), height / 2.5), fill=colour)
            else:
                size = {"width": 4, "height": height - 2, "rx": 2}
                yield tag("rect", x=x - 2, y=y - height / 2 + 1, fill=colour, **size)
