"""`mjcalc match`."""

from typing import ClassVar

from mjcalc.cli import options as o
from mjcalc.cli.on_demand import OnDemand


class _Commands(OnDemand):
    modules: ClassVar = {
        name: f"mjcalc.cli.match.{module}"
        for module, names in (
            ("changes", "new"),
            ("play", "win collect false-win transfer draw redeal"),
            ("changes", "rules seats undo"),
            ("review", "status replay settle export end"),
        )
        for name in names.split()
    }


app = o.new_app(name="match", cls=_Commands)


@app.callback(epilog=o.example("match new --players Ann,Ben,Cai,Dev"))
def _match() -> None:
    """Keep an evening's match, from the first hand to settling up."""
