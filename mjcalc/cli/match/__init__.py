"""`mjcalc match`."""

from mjcalc.cli import options as o
from mjcalc.cli.match import changes, play, review

app = o.new_app(
    name="match",
    help="Keep an evening's match, from the first hand to settling up.",
    epilog=o.example("match new --players Ann,Ben,Cai,Dev"),
)
for _part in (changes, play, review):
    app.add_typer(_part.app)
