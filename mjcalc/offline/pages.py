"""The pages that only the offline app has: saving and opening match files, and sharing by link."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import segno
from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue

import mjcalc
from mjcalc import MatchChangedError, MjcalcError, Rules, Score
from mjcalc.api.importing import MatchImport
from mjcalc.offline import links
from mjcalc.storage.match_file import parse_ended_name
from mjcalc.views.html.exports import match_history
from mjcalc.views.page import Text
from mjcalc.views.review import settle_page
from mjcalc.web.visit import FRAGMENT, TEMPLATES, host, link, render, visit

pages = Blueprint("offline", __name__)


_RULES_FILE = "house-rules.toml"


def stored_files(folder: Path) -> list[Path]:
    """Return the files that the browser keeps. Locks and drafts, which are hidden, are left out."""
    return [file for file in folder.iterdir() if not file.name.startswith(".")]


def stored_rules(folder: Path) -> Rules:
    """Return the rules for when no match is in play. Every page names the rules that it used."""
    with suppress(MjcalcError):
        return mjcalc.load_rules(folder / _RULES_FILE)
    return mjcalc.load_rules()


def finished_matches() -> dict[str, str]:
    """Return each finished match's file name and the day that it ended, the latest first."""
    files = (file for file in stored_files(host().folder) if file.suffix == ".toml")
    endings = sorted(((parse_ended_name(file)[1:], file.name) for file in files), reverse=True)
    return {name: day for (day, _), name in endings if day}


def settle_up_lines(settlement: mjcalc.Settlement) -> list[str]:
    """Return the settle-up as plain lines, for a group chat."""
    return [line.text for line in settle_page(settlement) if isinstance(line, Text)]


TEMPLATES.globals |= {
    helper.__name__: helper
    for helper in (finished_matches, settle_up_lines, links.encode_rules, links.encode_score)
}


@pages.get("/files")
def list_files() -> str:
    """List every stored file. It works even when the match in play is damaged."""
    names = {file.name for file in stored_files(host().folder)}
    in_play = host().file.name if host().file.name in names else None
    others = sorted(names - {in_play, *finished_matches()})
    return render("offline/files.html", in_play=in_play, others=others)


@pages.get("/files/<name>")
def download_file(name: str) -> Response:
    file = host().folder / name
    if file not in stored_files(host().folder):
        abort(404)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(file.read_bytes(), headers=headers, mimetype="application/toml")


@pages.post("/files")
def open_file() -> ResponseReturnValue:
    """Treat a chosen file as a link to its match, which shows it before anything is kept."""
    fragment = links.encode("match", request.get_data())
    MatchImport(request.get_data(), host().file)
    return redirect(f"{link()}#{fragment}", 303)


@pages.post("/open-link")
def open_link() -> ResponseReturnValue:
    """Open a pasted link. An iPhone opens a tapped link in Safari, and not in the installed app."""
    fragment = request.form.get("link", "").strip().rpartition("#")[2]
    links.decode(fragment)
    return redirect(f"{link()}#{quote(fragment)}", 303)


@pages.get("/share")
def share() -> str:
    """Show a link and its QR code: to what is in the fragment, or else to the evening so far."""
    fragment = request.environ[FRAGMENT]
    if fragment:
        links.decode(fragment)
    else:
        visit().require_match()  # Refuses if there is no match, or it is damaged.
        fragment = links.encode("match", host().file.read_bytes())
    url, code = f"{request.url_root}#{fragment}", None
    with suppress(segno.DataOverflowError):
        # Trying all eight masks would take seconds for a long evening.
        symbol = segno.make_qr(url, error="L", mask=2)
        code = symbol.svg_inline(omitsize=True, light="#fff", svgclass="code")
    return render("offline/share.html", kind=fragment.partition(".")[0], url=url, code=code)


@pages.route("/received", methods=["GET", "POST"])
def received() -> ResponseReturnValue:
    """Show what a link holds. Nothing is stored until the player confirms it."""
    fragment = request.environ[FRAGMENT]
    found, address = links.decode(fragment), f"{link()}#{fragment}"
    if isinstance(found, Score):
        return render("offline/hand.html", score=found)
    if not isinstance(found, Rules):
        return _received_match(MatchImport(found, host().file), address)
    if request.method == "GET":
        return render("offline/rules.html", rules=found, address=address, own=host().rules)
    mjcalc.new_rules(host().folder / _RULES_FILE, rules=found, force=True)
    host().rules = stored_rules(host().folder)
    return redirect(link("rules"), 303)


def _received_match(copy: MatchImport, address: str) -> ResponseReturnValue:
    if request.method == "POST":
        with suppress(MatchChangedError):
            version, play = request.form.get("version", ""), "play" in request.form
            file = copy.keep(if_version=version, play=play)
            return redirect(link("" if file == host().file else "files"), 303)
    page = render(
        "offline/match.html",
        copy=copy,
        address=address,
        replay=copy.match.replay(),
        settlement=copy.match.settle(),
        history=match_history(copy.match.status()),
    )
    return page, 409 if request.method == "POST" else 200


@pages.post("/usual-rules")
def use_usual_rules() -> ResponseReturnValue:
    (host().folder / _RULES_FILE).unlink(missing_ok=True)
    host().rules = stored_rules(host().folder)
    return redirect(link("rules"), 303)


@pages.get("/not-stored")
def not_stored() -> tuple[str, int]:
    """The worker shows this in place of a confirmation, when the browser would not store it."""
    return render("offline/not_stored.html", is_full="full" in request.args), 507
