"""Bring each translation's .po file up to date with the source, and compile it to its .mo file."""

from contextlib import redirect_stderr
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from mjcalc.common.language import LANGUAGES

PACKAGE = Path(__file__).parents[2] / "mjcalc"
CODES = [code for code in LANGUAGES if code != "en"]
_SOURCES = [
    ("**.py", "python"),
    ("**/templates/**.html", "jinja2.ext:babel_extract"),
]
_OPTIONS = {"**/templates/**.html": {"silent": "false"}}
_FUNCTIONS = {
    **dict.fromkeys(["tr", "N_", "_"]),
    **dict.fromkeys(["tr_plural", "ngettext"], (1, 2)),
    **dict.fromkeys(["tr_context", "pgettext"], ((1, "c"), 2)),
}


@cache
def source_messages():
    """Return a catalogue of every message that is marked in the source."""
    template = Catalog()
    found = extract_from_dir(PACKAGE, _SOURCES, _OPTIONS, _FUNCTIONS, ["Translators:"])
    with redirect_stderr(StringIO()):  # Babel takes an f-string among the values for a message.
        for file, _, message, comments, context in found:
            template.add(message, None, [(file, None)], auto_comments=comments, context=context)
    return template


def po_file(code):
    return PACKAGE / "translations" / f"{code}.po"


def read_catalogue(code):
    """Return a language's catalogue, which is empty for a new language."""
    if not po_file(code).exists():
        return Catalog(code, project="mjcalc", fuzzy=False)
    with po_file(code).open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue):
    """Return the bytes of the catalogue's .mo file."""
    data = BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def write_catalogue(code, catalogue):
    with po_file(code).open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    po_file(code).with_suffix(".mo").write_bytes(compiled(read_catalogue(code)))


def main():
    for code in CODES:
        catalogue = read_catalogue(code)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(code, catalogue)
        missing = [message for message in catalogue if message.id and not is_translated(message)]
        print(f"{code}: {len(catalogue)} messages, of which {len(missing)} need translating.")


def is_translated(message):
    forms = message.string if message.pluralizable else [message.string]
    return all(forms) and not message.fuzzy


if __name__ == "__main__":
    main()
