"""`mjcalc hint`."""

from mjcalc.cli import options as o
from mjcalc.cli.output import Reply
from mjcalc.referee.hint import hint
from mjcalc.scoring.win import read_win
from mjcalc.storage.rules_source import in_force
from mjcalc.views.waits import hint_json, hint_page

app = o.new_app()


@app.command("hint", cls=o.WithSeen, epilog=o.example("hint 234568m 345p 67s 99p N --seen NN"))
def give_hint(
    hand: o.HandWords = None,
    seat: o.SeatName = None,
    round: o.RoundName = None,
    seen: o.Seen = None,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Rank the discards from 14 tiles."""
    table = in_force(rules, sets)
    ranked = hint(o.hand_text(hand), o.seen_tiles(seen), read_win(seat, round), table.rules)
    return Reply(as_json, hint_json(ranked, table), hint_page(ranked, table))
