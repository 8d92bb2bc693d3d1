"""The parts of the docs that come from the product: `python -m tests.tools.manual` rewrites them.

Those are the output under each command in a `console` block, and the tables between markers.
Name pages to rewrite only those.
"""

import os
import re
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from mjcalc.rules.house import USUAL
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.settings.keys import KEYS, value_of
from mjcalc.settings.presets import PRESETS
from mjcalc.storage.rules_writer import toml_value
from tests.command import ROOT, run
from tests.tools import glossary, reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def _keys(instant):
    yield "Key", "Usual", "Takes", "Meaning"
    for key, rule in KEYS.items():
        if key.rpartition(".")[0] == ("instant" if instant else ""):
            usual = value_of(USUAL, key)
            shown = "" if usual in ("", ()) else f"`{toml_value(usual)}`"
            yield f"`{key.rpartition('.')[2]}`", shown, rule.type.takes, rule.meaning


def _patterns():
    yield "Id", "Name", "Usual tai", "When"
    for row in PATTERNS.values():
        yield f"`{row.id}`", f"{row.name} {row.chinese}", row.usual, row.when


TABLES = {
    **glossary.TABLES,
    "patterns": _patterns,
    **reference.TABLES,
    "keys": lambda: _keys(instant=False),
    "instant keys": lambda: _keys(instant=True),
    "presets": lambda: [
        ("Preset", "What it is"),
        *((f"`{n}`", p.about) for n, p in PRESETS.items()),
    ],
}


def _table(marked):
    heads, *rows = TABLES[marked[1]]()
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heads, ["---"] * len(heads), *rows)]
    return "\n".join([f"<!-- table: {marked[1]} -->", *lines, "<!-- end -->"])


def _transcript(block):
    """Output whose last line is `...` is cut to as many lines as come before that."""
    lines = []
    for part in re.split(r"^\$ mjcalc ", block[1], flags=re.MULTILINE)[1:]:
        args, *shown = part.splitlines()
        ran = run(args)
        said = (ran.out + ran.err).splitlines()
        if shown[-1:] == ["..."] and len(said) >= len(shown):
            said[len(shown) - 1 :] = ["..."]
        lines += [f"$ mjcalc {args}", *said]
    return "\n".join(["```console", *lines, "```"])


def refreshed(text):
    """A page's commands run in order, in a folder of their own that has `examples/`."""
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(ROOT / "examples", "examples")
        text = re.sub(r"```console\n(.*?)```", _transcript, text, flags=re.DOTALL)
    return re.sub(r"<!-- table: (.*?) -->.*?<!-- end -->", _table, text, flags=re.DOTALL)


if __name__ == "__main__":
    os.environ["COLUMNS"] = "80"
    for page in map(Path, sys.argv[1:] or PAGES):
        text = page.read_text("utf-8")
        if (fresh := refreshed(text)) != text:
            page.write_text(fresh, "utf-8")
            print(f"Rewrote {os.path.relpath(page)}")
