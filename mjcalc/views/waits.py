"""A hand's waits, and a hint on what to discard."""

from mjcalc.common.money import show_amount, write_amount
from mjcalc.common.words import counted
from mjcalc.payments.scored import Scored
from mjcalc.referee.hint import Discard, Hint
from mjcalc.referee.reasons import easy_slips
from mjcalc.referee.waits import Outlook, Wait
from mjcalc.storage.rules_source import InForce
from mjcalc.tiles.notation import say_each, say_tiles
from mjcalc.views.common import hand_groups, rules_json, rules_line
from mjcalc.views.page import GAP, Grid, Json, Page, Text, heads, paragraphs


def _worth_json(result: Scored) -> Json:
    return {"win": result.win, "tai": result.tai, "total": write_amount(result.total)}


def waits_json(outlook: Outlook, table: InForce) -> Json:
    return {
        "shanten": outlook.shanten,
        "waits": [
            {"tile": str(tile), "left": left, "discard": _worth_json(one), "zimo": _worth_json(own)}
            for tile, left, one, own in outlook.waits
        ],
        "useful": [{"tile": str(tile), "left": left} for tile, left in outlook.useful.items()],
        "already_wins": outlook.already_wins,
        "rules": rules_json(table),
    }


def waits_page(outlook: Outlook, table: InForce) -> Page:
    waits = outlook.waits
    if outlook.already_wins:
        headline = Text("This hand already wins outright: see 'mjcalc score'", "good")
    elif waits:
        left = counted(sum(wait.left for wait in waits), "tile")
        headline = Text(
            f"Waiting on {say_each((w.tile for w in waits), 'or')}: {left} left", "good"
        )
    else:
        headline = Text(f"Not ready: shanten {outlook.shanten}", "bad")
    page: Page = [headline, rules_line(table), GAP, hand_groups(outlook.hand)]
    if waits:
        rows = [
            [Text(w.tile.name), Text(str(w.left)), _worth(w.discard), _worth(w.zimo)] for w in waits
        ]
        page += [GAP, Grid([heads("Tile", "Left", "On a discard", "On Zi Mo"), *rows], "<><<")]
        page += paragraphs(_warnings(waits, table.rules.min_tai), "note")
    if outlook.shanten:
        helpers = ", ".join(f"{tile.name} ({left})" for tile, left in outlook.useful.items())
        away = counted(outlook.shanten, "tile")
        page += paragraphs(
            [f"It is {away} from ready. These help, with how many are left: {helpers}."]
        )
    return page


def _worth(result: Scored) -> Text:
    if not result.win:
        return Text(f"NO WIN, {result.tai} tai", "bad")
    return Text(f"{result.tai} tai, {show_amount(result.total, result.rules.symbol)}")


def _warnings(waits: list[Wait], minimum: int) -> list[str]:
    results = [result for wait in waits for result in (wait.discard, wait.zimo)]
    short = (
        f"NO WIN completes the hand but misses the minimum of {minimum} tai. "
        "Claiming it would be a false win."
    )
    warnings = [] if all(result.win for result in results) else [short]
    return [*warnings, *dict.fromkeys(line for result in results for line in easy_slips(result))]


def _reason(discard: Discard) -> str:
    tiles = say_tiles(discard.helped_by)
    if discard.shanten:
        return f"helped by {tiles}"
    if not discard.useful:
        return f"ready on {tiles}, but none is left"
    if discard.reaches_minimum is None:
        return f"ready on {tiles}; the minimum depends on --seat and --round"
    return f"ready on {tiles}" + ("" if discard.reaches_minimum else ", but below the minimum")


def hint_json(hint: Hint, table: InForce) -> Json:
    return {
        "discards": [
            {
                "tile": str(discard.tile),
                "shanten": discard.shanten,
                "useful": discard.useful,
                "danger": discard.danger,
                "helped_by": [str(tile) for tile in discard.helped_by],
                "reaches_minimum": discard.reaches_minimum,
                "why": _reason(discard),
            }
            for discard in hint.discards
        ],
        "leans_safe": hint.leans_safe,
        "complete": hint.complete,
        "rules": rules_json(table),
    }


def hint_page(hint: Hint, table: InForce) -> Page:
    rows: list[list[Text | str]] = [
        [d.tile.name, str(d.shanten), str(d.useful), str(d.danger), Text(_reason(d), "faint")]
        for d in hint.discards
    ]
    notes = []
    if hint.complete:
        notes.append("This hand is already complete. Try 'mjcalc score' before you discard.")
    if hint.leans_safe:
        notes.append("Shooter Pays here, so this leans to safe tiles: danger ranks before useful.")
    return [
        Text(f"Discard {hint.discards[0].tile.name}", "good"),
        rules_line(table),
        *paragraphs(notes, "note"),
        GAP,
        hand_groups(hint.hand),
        GAP,
        Grid([heads("Throw", "Shanten", "Useful", "Danger", ""), *rows], "<>>>~"),
        GAP,
        Text(
            "Shanten is how many tiles from ready. Useful counts the unseen tiles that help. "
            "Danger counts the ways that unseen tiles could use the discard."
        ),
    ]
