"""Import only the subcommand that is run: start-up is most of what a player waits for."""

from importlib import import_module
from typing import Any, ClassVar

import typer

from mjcalc import UsageError
from mjcalc.api.fronts import did_you_mean, listed, quote
from mjcalc.cli.command import Group
from mjcalc.cli.words import check_dash


class OnDemand(Group):
    modules: ClassVar[dict[str, str]]  # Each command, and the module whose `app` has it.

    def list_commands(self, ctx: Any) -> list[str]:
        return list(self.modules)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in self.modules:
            found: Any = typer.main.get_command(import_module(self.modules[cmd_name]).app)
            return found if found.name == cmd_name else found.commands[cmd_name]
        if ctx.resilient_parsing:
            return None
        check_dash(cmd_name, [flag for param in self.params for flag in param.opts])
        guess = did_you_mean(cmd_name, self.modules) or f" The commands are {listed(self.modules)}."
        raise UsageError(f"There is no command {quote(cmd_name)}.{guess}")
