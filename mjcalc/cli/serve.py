"""`mjcalc serve`."""

import gc
import sys
from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.command import AS_JSON, command, given, new_app, notes_of
from mjcalc.cli.output import screen_of, show, write, write_json
from mjcalc.views.page import GAP, Command, Text, paragraphs

app = new_app()

_PORT = 8888
_YOUNG_OBJECTS = 2_000  # Other commands end too soon to need the collector, and hold it back.
_QUIET_ZONE = 4  # The clear modules that the standard wants round a code. Scanners manage with 2.


@command(app, "serve", "serve --port 9000 --new-links", shares=(*o.WITH_RULES, o.FILE))
def serve(
    ctx: typer.Context,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Where to listen. Else on the local network."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")
    ] = _PORT,
    new_links: Annotated[
        bool, typer.Option("--new-links", help="Shut out every link given so far.")
    ] = False,
) -> None:
    """Put the table on everyone's phone."""
    from mjcalc.api.hosting import Host  # Here, since the list of commands loads this module.
    from mjcalc.web.server import Server

    kept = Host(given(ctx, o.FILE), o.rules_of(ctx))
    notes, playing = notes_of(ctx), kept.as_it_stands()
    if playing and (given(ctx, o.RULES) or given(ctx, o.CHANGES)):
        notes.append("The match keeps its own rules. Those that were given are for the next one.")
    server = Server(kept, host, port, new_links=new_links)
    notes += server.notes
    if given(ctx, AS_JSON):
        links = {"url": server.url, "watch_url": server.watch_url}
        write_json({**links, "notes": notes} if notes else links)
    else:
        if not server.reaches_phones:
            notes.append("Only this computer can open that address.")
        _show_code(server.url)
        match = f"The match is {kept.name}." if playing else "A phone can start the match."
        page = [
            Text("Scan this from a phone on the same Wi-Fi or hotspot, or open:", "strong"),
            Command(server.url),
            Text("To look, and record nothing:"),
            Command(server.watch_url),
            *paragraphs(notes, "note"),
        ]
        show([*page, GAP, Text(f"{match} Ctrl-C stops serving.")], sys.stdout)
    gc.set_threshold(_YOUNG_OBJECTS)
    server.run()


def _show_code(url: str) -> None:
    """Its light modules are the ones drawn, so without colour it suits a dark terminal."""
    import segno

    if not sys.stdout:
        return
    screen = screen_of(sys.stdout)
    code = segno.make_qr(url, error="L")
    border = _QUIET_ZONE if len(code.matrix) + 2 * _QUIET_ZONE <= screen.width else 2
    rows = [list(row) for row in code.matrix_iter(border=border)]
    if screen.safe("█▀▄") == "█▀▄":
        pairs = zip(rows[::2], [*rows[1::2], rows[-1]], strict=False)
        lines = ["".join("█▀▄ "[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    else:
        lines = ["".join("  " if dark else "##" for dark in row) for row in rows]
    if len(lines[0]) > screen.width:
        show([Text("Widen the window and start again, to get a code to scan.", "note")], sys.stdout)
        return
    start, end = ("\x1b[97;40m", "\x1b[0m") if screen.colour else ("", "")
    write("".join(f"{start}{line}{end}\n" for line in lines), sys.stdout)
