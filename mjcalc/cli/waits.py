"""`mjcalc waits`."""

from mjcalc.cli import options as o
from mjcalc.cli.output import Reply
from mjcalc.referee.waits import outlook
from mjcalc.scoring.win import read_win
from mjcalc.storage.rules_source import in_force
from mjcalc.views.waits import waits_json, waits_page

app = o.new_app()


@app.command(
    cls=o.WithSeen, epilog=o.example("waits 234567m 345p 68s 99p --seat S --round E --seen 77s")
)
def waits(
    hand: o.HandWords = None,
    seat: o.SeatName = None,
    round: o.RoundName = None,
    seen: o.Seen = None,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """List what 13 tiles win on, and what each win is worth."""
    table = in_force(rules, sets)
    found = outlook(o.hand_text(hand), o.seen_tiles(seen), read_win(seat, round), table.rules)
    can_win = bool(found.waits) or found.already_wins
    return Reply(as_json, waits_json(found, table), waits_page(found, table), can_win)
