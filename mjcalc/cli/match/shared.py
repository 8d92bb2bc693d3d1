"""What the match commands have in common."""

from collections.abc import Sequence
from typing import Annotated

import typer

from mjcalc.cli.output import Reply
from mjcalc.match.state import State
from mjcalc.views.match.status import recorded_json, recorded_page
from mjcalc.views.page import Page

MatchFile = Annotated[
    str | None,
    typer.Option("--file", metavar="FILE", help="The match. Else $MJCALC_MATCH, else match.toml."),
]


def recorded(
    state: State, as_json: bool, details: Page | None = None, notes: Sequence[str] = ()
) -> Reply:
    return Reply(as_json, recorded_json(state, notes), recorded_page(state, details or [], notes))
