"""The tables of docs/glossary.md, for `tests.tools.manual`. Each is its heads, then its rows."""

from mjcalc.lessons.glossary import GLOSSARY


def _words():
    yield "Word", "Meaning"
    for word in GLOSSARY:
        yield f"{word.name} {word.chinese}".strip(), word.meaning


TABLES = {"glossary": _words}
