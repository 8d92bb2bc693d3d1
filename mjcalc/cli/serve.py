"""`mjcalc serve`, which starts the server for phones and prints its links."""

import gc
import shutil
import sys
from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.arguments import command_notes
from mjcalc.cli.command import AS_JSON, command
from mjcalc.cli.fixes import FixFormatter
from mjcalc.cli.output import screen_of, show, write, write_json
from mjcalc.cli.terminal import obeys_colour_codes
from mjcalc.common.language import tr
from mjcalc.common.text import join_sentences
from mjcalc.views.page import GAP, CommandLine, Text, paragraphs

_PORT = 8888
_YOUNG_OBJECTS = 2_000  # A server runs for hours, so it needs the usual garbage collection.
_QUIET_ZONE = 4  # The QR standard's margin, in modules (squares). Scanners manage with 2.
_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m"  # Themes redefine the first 16 of the 256 colours.


@command("serve", "serve --port 9000 --new-links", shares=(*o.RULES_OPTIONS, o.FILE))
def serve_command(
    ctx: typer.Context,
    host: Annotated[
        str | None,
        o.option("ADDRESS", "The address to listen on. The default is the local network."),
    ] = None,
    port: Annotated[
        int, o.option("N", "The port to listen on. Use 0 for any free port.", min=0, max=65535)
    ] = _PORT,
    new_links: Annotated[
        bool, o.flag("--new-links", "Make new links, so that the old ones stop working.")
    ] = False,
) -> None:
    """Let everyone keep score from their phones."""
    # `mjcalc --help` loads this module, and Flask would make it much slower.
    from mjcalc.api.hosting import Host
    from mjcalc.web.server import Server

    hosted = Host(o.FILE.value(ctx), o.chosen_rules(ctx))
    notes, has_match = command_notes(ctx), hosted.snapshot()
    if has_match and (o.RULES.value(ctx) or o.CHANGES.value(ctx)):
        notes.append(
            tr("The match keeps its own rules. The rules you gave are for the next match.")
        )
    server = Server(hosted, host, port, new_links=new_links)
    notes += server.notes
    formatter = FixFormatter({"host": "ADDRESS"})
    if AS_JSON.value(ctx):
        links = {"url": server.url, "watch_url": server.watch_url}
        write_json({**links, "notes": [*map(formatter.note, notes)]} if notes else links)
    else:
        if not server.reaches_phones:
            notes.append(tr("Only this computer can open that address."))
        match = (
            tr("The match is {file}.", file=hosted.name)
            if has_match
            else tr("A phone can start the match.")
        )
        page = [
            Text(tr("To play, open:")),
            CommandLine(server.url),
            Text(tr("To watch without recording, open:")),
            CommandLine(server.watch_url),
            GAP,
            Text(join_sentences(match, tr("Press Ctrl-C to stop."))),
            *paragraphs(notes, "note"),
        ]
        show(formatter.page(page), sys.stdout)
        _show_qr_code(server.url)  # Last, so that it doesn't scroll off a small window.
    gc.set_threshold(_YOUNG_OBJECTS)
    server.run()


def _show_qr_code(url: str) -> None:
    """Print the link as a QR code, drawing the light squares on a dark background."""
    import segno  # `mjcalc --help` starts faster without it.

    if not sys.stdout:
        return
    screen = screen_of(sys.stdout)
    code = segno.make_qr(url, error="L")
    # A line holds two rows of modules. Five lines are kept for a note, the heading and the cursor.
    most_modules = min(screen.width, 2 * (shutil.get_terminal_size().lines - 5))
    border = _QUIET_ZONE if len(code.matrix) + 2 * _QUIET_ZONE <= most_modules else 2
    rows = [list(row) for row in code.matrix_iter(border=border)]
    if screen.safe("█▀▄") == "█▀▄":
        pairs = zip(rows[::2], [*rows[1::2], rows[-1]], strict=False)
        lines = ["".join("█▀▄ "[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    else:
        lines = ["".join("  " if dark else "##" for dark in row) for row in rows]
    if len(lines[0]) > screen.width:
        show(
            [Text(tr("Widen the window and start again, to get a code to scan."), "note")],
            sys.stdout,
        )
        return
    # Even with NO_COLOR: in a light terminal's own colours, the code would be inverted.
    if obeys_colour_codes(sys.stdout):
        lines = [f"{_WHITE_ON_BLACK}{line}\x1b[0m" for line in lines]
    else:
        show([Text(tr("The code needs light text on a dark background."))], sys.stdout)
    show([Text(tr("Scan this from a phone on the same Wi-Fi or hotspot:"), "strong")], sys.stdout)
    write("".join(f"{line}\n" for line in lines), sys.stdout)
