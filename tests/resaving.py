"""The same text, as editors and shells save it."""

import codecs

RESAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "notepad-unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
    "blank-lines": lambda text: ("\n" + text.replace("\n", "\n\n  \n")).encode(),
    "trailing-spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
}
