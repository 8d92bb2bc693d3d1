"""The match commands for during play: `status`, and each command that records an entry."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

import typer

from mjcalc import EntryResult, Match, MatchChangedError, UnconfirmedError
from mjcalc.cli import options as o
from mjcalc.cli.arguments import check_patterns_are_quoted, command_notes, left_over_error
from mjcalc.cli.command import Reply, SharedOption, command
from mjcalc.cli.fixes import FixFormatter
from mjcalc.cli.output import confirm, show
from mjcalc.cli.terminal import on_terminal
from mjcalc.common.language import N_, tr
from mjcalc.common.text import join_sentences
from mjcalc.match import requests as r
from mjcalc.views.page import Text
from mjcalc.views.status import match_card, preview_page, recorded_page, status_page

QUOTE_NAMES = N_("Put quotes around names that have a space.")

_YES = SharedOption("yes", "--yes -y", "Accept the changes that this makes to later hands.")
_KEEP_DEAL = SharedOption("keep_deal", "--keep-deal", "Keep later hands as they were played.")
_PLACE_OPTIONS = (
    o.FOR_HAND._replace(help="The hand that this belongs to: its number, or last."),
    SharedOption("instead_of", "--instead-of", "Replace entry N with this.", "N"),
    SharedOption("before", "--before", "Put this in before entry N.", "N"),
)
_NOTE = SharedOption("note", "--note", "A remark to keep with the entry.", "TEXT")
_ENTRY_OPTIONS = (_NOTE, *_PLACE_OPTIONS, _YES, _KEEP_DEAL, o.FILE)

_Player = Annotated[str, o.argument("PLAYER", "A name, or the start of any word in it.")]
_Shooter = Annotated[str | None, o.option("PLAYER", "Who threw the tile.", "--from", "--shooter")]
_Bao = Annotated[str | None, o.option("PLAYER", "Who pays for everyone.")]
_PairOwner = Annotated[str | None, o.option("PLAYER", "Whose flower pair it is.")]
_Tai = Annotated[
    str | None, o.option("N", "The tai, instead of tiles: a number, limit or thirteen-wonders.")
]
_Out = Annotated[str | None, o.option("PLAYER", "Who leaves the table.")]
_Joining = Annotated[
    str | None, o.option("NAME", "Who joins, in the seat of any who leaves.", "--in")
]
_Among = Annotated[
    list[str] | None, o.option("A,B", "Who shares the bill. The default is everyone seated.")
]
_Newcomer = Annotated[
    list[str] | None, o.option("NAME", "A new player whose name starts like another player's.")
]
_KeepBalances = Annotated[
    bool, o.flag("--keep-balances", "Keep the balances, though the currency changes.")
]
_SameTile = Annotated[
    bool, o.flag("--same-tile", "Another winner on the discard that won the last hand.")
]
_Misdeal = Annotated[bool, o.flag("--misdeal", "The redeal is for a faulty deal.")]
_Kong = Annotated[bool, o.flag("--kong", "Someone made a kong in this drawn hand.")]


def open_match(ctx: typer.Context) -> Match:
    return Match.open(o.FILE.value(ctx))


def join_names(ctx: typer.Context, words: Sequence[str]) -> str:
    """Return unquoted names as one string. Refuses a stray word that would pass for part of one."""
    from mjcalc.talk.commands import is_not_a_name  # Slow to load, and a win doesn't need it.

    if parted := ctx.meta["parted_words"]:
        advice = tr("Keep the names together, and put quotes around a value that has a space.")
        raise left_over_error(parted[0], advice)
    if stray := next(filter(is_not_a_name, words[1:]), None):
        raise left_over_error(stray, tr(QUOTE_NAMES))
    return " ".join(words)


def _placement(ctx: typer.Context) -> dict[str, Any]:
    """Return the options that say where an entry goes, and what happens to later hands."""
    values: dict[str, Any] = {flag.name: True for flag in (_YES, _KEEP_DEAL) if flag.value(ctx)}
    for option in _PLACE_OPTIONS:
        if (text := option.value(ctx)) is not None:
            values[option.name] = int(text) if re.fullmatch("[0-9]{1,9}", text) else text
    return values


def _record(ctx: typer.Context, request_type: type[r.Request], **replacements: Any) -> Reply:
    """Record a request whose fields are the command's parameters, and return the reply."""
    return _apply(ctx, request_type(note=_NOTE.value(ctx) or "", **ctx.params | replacements))


def _apply(ctx: typer.Context, request: r.Request) -> Reply:
    """Apply the request at the place that the options name, and return the reply."""
    match = open_match(ctx)
    recorded = _confirm_and_apply(match, replace(request, **_placement(ctx)))
    if recorded is None:
        unchanged = {"entry": None, **match.status().as_json()}
        return Reply(unchanged, lambda _: [Text(tr("Nothing was recorded."))], is_yes=False)
    done = tr("Entry {number} was recorded, so don't enter it again.", number=recorded.entries)
    is_yes = recorded.win or not recorded.score
    return Reply(recorded, recorded_page, is_yes, done if recorded.entry else "")


def _confirm_and_apply(match: Match, request: r.Request) -> EntryResult | None:
    """Apply the request, asking first if it changes later hands. Return None for a no.

    If the match changes before the table answers, the table is asked again.
    """
    version = None  # The version of the match that the table said yes to.
    while True:
        try:
            confirmed = replace(request, yes=True) if version else request
            return match.apply(confirmed, if_version=version)
        except MatchChangedError:
            version = None
        except UnconfirmedError as error:
            preview = error.preview
            show(FixFormatter().page(preview_page(preview)), sys.stderr)
            if not on_terminal():
                raise
            if not confirm(tr("Record this correction?"), default=False):
                return None
            version, entry = preview.before.version, preview.entry
            if entry and isinstance(request, r.PlacedRequest | r.FixRequest) and request.for_hand:
                request = replace(request, for_hand=entry.hand)  # "last" must stay this hand.


@command("match status", shares=[o.FILE])
def status_command(ctx: typer.Context) -> Reply:
    """Show the dealer, the round and the balances."""
    return Reply(open_match(ctx).status(), status_page)


@command(
    "match win Ben 222555m 8899m pong:R +8m cat --from Cai",
    shares=(*_ENTRY_OPTIONS, *o.MANNER_FLAGS),
)
def win_command(
    ctx: typer.Context,
    player: _Player,
    hand: o.HandWords = None,
    tai: _Tai = None,
    patterns: o.Patterns = None,
    shooter: _Shooter = None,
    zimo: o.Zimo = False,
    bao: _Bao = None,
    extra: o.Extra = None,
    explain: o.Explain = False,
    same_tile: _SameTile = False,
) -> Reply:
    """Score a win, and record it."""
    check_patterns_are_quoted(patterns, hand)
    tiles = " ".join(hand) if hand else None
    return _record(
        ctx,
        r.WinRequest,
        hand=tiles,
        patterns=patterns or (),
        extra=extra or (),
        **o.chosen_manners(ctx),
    )


@command("match collect Ann concealed-kong", shares=_ENTRY_OPTIONS)
def collect_command(
    ctx: typer.Context,
    player: _Player,
    what: Annotated[
        list[str],
        o.argument("WHAT", "kong, added-kong, concealed-kong, bite, flower-pair or bonus-set."),
    ],
    shooter: _Shooter = None,
    bao: _Bao = None,
    from_deal: o.FromDeal = False,
    of: _PairOwner = None,
) -> Reply:
    """Record an instant payment, such as a kong or a bite."""
    return _record(ctx, r.CollectRequest, what=" ".join(what))


@command("match false-win Dev", shares=_ENTRY_OPTIONS)
def false_win_command(ctx: typer.Context, player: _Player) -> Reply:
    """Record a win that was called without a valid hand."""
    return _record(ctx, r.FalseWinRequest)


@command("match draw", shares=_ENTRY_OPTIONS)
def draw_command(ctx: typer.Context, kong: _Kong = False) -> Reply:
    """End the hand with no winner."""
    return _record(ctx, r.DrawRequest)


@command("match redeal", shares=_ENTRY_OPTIONS)
def redeal_command(ctx: typer.Context, misdeal: _Misdeal = False) -> Reply:
    """Redeal after four winds or a faulty deal. Instant payments are kept."""
    return _record(ctx, r.RedealRequest)


@command("match transfer Ann Ben 12 --note supper", shares=_ENTRY_OPTIONS)
def transfer_command(
    ctx: typer.Context,
    payer: Annotated[str, o.argument("PAYER", "Who owes the money.")],
    payee: Annotated[str, o.argument("PAYEE", "Who is owed the money.")],
    amount: Annotated[str, o.argument("AMOUNT", "How much, like 12 or 0.50.")],
) -> Reply:
    """Record that one player owes another. For cash, use paid."""
    return _record(ctx, r.TransferRequest)


@command("match paid Ben Ann 8", shares=_ENTRY_OPTIONS)
def paid_command(
    ctx: typer.Context,
    payer: Annotated[str, o.argument("PAYER", "Who handed over the cash.")],
    payee: Annotated[str, o.argument("PAYEE", "Who took the cash.")],
    amount: Annotated[
        str | None, o.argument("[AMOUNT]", "How much. The default is what settle asks for.")
    ] = None,
) -> Reply:
    """Record cash that was handed over to clear a debt."""
    return _record(ctx, r.PaidRequest)


@command(
    "match expense Ann 30 --among Ann,Ben,Cai --note supper",
    shares=_ENTRY_OPTIONS,
    takes_extra_words=True,  # The rest of `--among Ann, Ben`.
)
def expense_command(
    ctx: typer.Context,
    payer: Annotated[str, o.argument("PAYER", "Who paid the bill.")],
    amount: Annotated[str, o.argument("AMOUNT", "The whole bill, like 30 or 12.50.")],
    among: _Among = None,
) -> Reply:
    """Share a bill, such as supper. It stays out of the winnings."""
    if ctx.args and not (among and among[-1].endswith(",")):
        advice = join_sentences(tr("A note goes after --note."), tr(QUOTE_NAMES))
        raise left_over_error(ctx.args[0], advice)
    names = " ".join([",".join(among), *ctx.args]) if among else None
    return _record(ctx, r.ExpenseRequest, among=names)


@command(
    "match rules --set max_tai=6",
    shares=(o.RULES._replace(help="The rules to play from now on."), o.CHANGES, *_ENTRY_OPTIONS),
)
def rules_command(ctx: typer.Context, keep_balances: _KeepBalances = False) -> Reply:
    """Show the match's rules, or change them between hands."""
    source, changes = o.RULES.value(ctx), o.CHANGES.value(ctx)
    if source is not None or changes:
        return _record(ctx, r.RulesRequest, rules=source, changes=changes)
    if keep_balances or _placement(ctx) or _NOTE.value(ctx):
        command_notes(ctx).append(tr("Nothing was changed, since there is no --rules or --set."))
    return Reply(open_match(ctx).preview(r.RulesRequest()), match_card)


@command("match seats Cai,Ann,Eve,Ben", "match seats --out Ben --in Fay", shares=_ENTRY_OPTIONS)
def seats_command(
    ctx: typer.Context,
    players: Annotated[list[str] | None, o.argument("[A,B,C,D]", "The names, East first.")] = None,
    out: _Out = None,
    joining: _Joining = None,
    newcomer: _Newcomer = None,
) -> Reply:
    """Change seats, or let a player leave or join, between hands."""
    if players and (out or joining) and "," not in "".join(players):
        raise left_over_error(players[0], tr(QUOTE_NAMES))
    names = join_names(ctx, players) if players else None
    return _record(ctx, r.SeatsRequest, players=names, newcomer=newcomer or ())


@command("match deal --dealer Cai --round S", shares=_ENTRY_OPTIONS)
def deal_command(
    ctx: typer.Context,
    dealer: Annotated[str | None, o.option("PLAYER", "The correct dealer.")] = None,
    round: Annotated[str | None, o.option("WIND", "The correct round.")] = None,
) -> Reply:
    """Correct the dealer or round."""
    return _record(ctx, r.DealRequest)


@command("match rename Dev Devi", shares=[_NOTE, o.FILE])
def rename_command(
    ctx: typer.Context,
    old: Annotated[str, o.argument("OLD", "The name as it is now.")],
    new: Annotated[str, o.argument("NEW", "The correct name.")],
) -> Reply:
    """Fix a player's name in the whole match."""
    return _record(ctx, r.RenameRequest)


@command("match alias Ben Benny", shares=[_NOTE, o.FILE])
def alias_command(
    ctx: typer.Context,
    player: _Player,
    name: Annotated[str, o.argument("NAME", "What else the table calls this player.")],
) -> Reply:
    """Give a player another name, which works wherever theirs does."""
    return _record(ctx, r.AliasRequest)


@command(
    "match fix 1 --tai 3",
    shares=(
        o.FOR_HAND._replace(help="Fix the entry that ended this hand: its number, or last."),
        _YES,
        _KEEP_DEAL,
        o.FILE,
        o.RULES._replace(help="The correct rules, for a change of rules."),
        o.CHANGES,
        *o.MANNER_FLAGS,
    ),
    takes_extra_words=True,  # The rest of `--hand 123m 456p`, or of the names.
)
def fix_command(
    ctx: typer.Context,
    number: Annotated[str | None, o.argument("[N]", "The entry's number.")] = None,
    player: Annotated[str | None, o.option("PLAYER", "Who won, collected or called.")] = None,
    tai: _Tai = None,
    patterns: o.Patterns = None,
    hand: Annotated[str | None, o.option("TILES", "The winning hand.")] = None,
    shooter: _Shooter = None,
    zimo: o.Zimo = False,
    bao: _Bao = None,
    extra: o.Extra = None,
    same_tile: _SameTile = False,
    what: Annotated[str | None, o.option("WHAT", "What the payment was for.", "--what")] = None,
    of: _PairOwner = None,
    from_deal: o.FromDeal = False,
    kong: _Kong = False,
    misdeal: _Misdeal = False,
    payer: Annotated[str | None, o.option("PLAYER", "Who owed or paid the money.")] = None,
    payee: Annotated[
        str | None, o.option("PLAYER", "Who was owed or took the money.", "--payee", "--to")
    ] = None,
    amount: Annotated[str | None, o.option("AMOUNT", "How much money.", "--amount")] = None,
    among: Annotated[list[str] | None, o.option("A,B", "Who shares the bill.")] = None,
    note: Annotated[str | None, o.option("TEXT", "A remark to keep with the entry.")] = None,
    players: Annotated[str | None, o.option("A,B,C,D", "The names, for a change of seats.")] = None,
    out: _Out = None,
    joining: _Joining = None,
    newcomer: _Newcomer = None,
    dealer: Annotated[str | None, o.option("PLAYER", "The dealer, for a deal entry.")] = None,
    round: Annotated[str | None, o.option("WIND", "The round, for a deal entry.")] = None,
    keep_balances: _KeepBalances = False,
    without: Annotated[
        list[str] | None, o.option("NAME", "Take this out, like bao, last-tile or an extra.")
    ] = None,
    remove: Annotated[bool, o.flag("--remove", "Remove the whole entry.")] = False,
) -> Reply:
    """Correct part of an entry, or remove it."""
    is_numbered = number is not None and re.fullmatch("-?[0-9]{1,100}", number)
    rest = ctx.args if is_numbered or number is None else [number, *ctx.args]
    if rest and hand is None and players is None:
        advice = tr("Put an option before it, like --tai 3, --hand TILES or --for-hand 8.")
        raise left_over_error(rest[0], advice)
    values = {
        **ctx.params,
        "hand": hand and " ".join([hand, *rest]),
        "players": players and join_names(ctx, [players, *rest]),
        "newcomer": newcomer or None,
        "among": ",".join(among) if among else None,
        "extra": extra or None,
        "patterns": patterns or None,
        **o.chosen_manners(ctx),
        **{option.name: option.value(ctx) or None for option in o.RULES_OPTIONS},
    }
    del values["number"], values["without"], values["remove"]  # The others are new values.
    new: Any = {name: value for name, value in values.items() if value not in (None, False)}
    entry = int(number) if number and is_numbered else None
    return _apply(ctx, r.FixRequest(number=entry, new=new, without=without or (), remove=remove))


@command("match undo", shares=[_NOTE, o.FILE])
def undo_command(
    ctx: typer.Context,
    number: Annotated[
        int | None, o.argument("[N]", "The entry's number. The default is the latest that counts.")
    ] = None,
) -> Reply:
    """Take an entry back. Nothing is erased."""
    return _record(ctx, r.UndoRequest)
