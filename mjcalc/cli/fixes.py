"""Writing the library's fixes as options to add and commands to paste."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from mjcalc.cli.terminal import on_terminal
from mjcalc.common.errors import AddParameter, Call, Fix, Note, OmitParameter, RunCalls
from mjcalc.common.language import tr
from mjcalc.common.shell import command_line, option_for, option_words
from mjcalc.common.text import join_sentences, say_list
from mjcalc.views.page import CommandLine, Page, SuggestedCall, Text

_TABLE_OPTIONS = ("rules", "changes", "players", "match", "for_hand", "file")
# A suggested command repeats these options of the typed one, so that it means the same table.
_INHERITED_OPTIONS = {
    "Match": ("file",),
    "learn": ("rules", "changes"),
    **dict.fromkeys(("waits", "hint"), ("seat", "round", "seen", *_TABLE_OPTIONS)),
}


class FixFormatter(NamedTuple):
    """Writes fixes for one running command. A fix for an option that it lacks is left out."""

    options: Mapping[str, str] = {}  # The running command's options, each with its placeholder.
    typed_values: Mapping[str, object] = {}

    def without(self, *names: str) -> Self:
        """Return a formatter that doesn't repeat these typed options in its commands."""
        kept = {name: value for name, value in self.typed_values.items() if name not in names}
        return self._replace(typed_values=kept)

    def page(self, page: Page) -> Page:
        """Return the page with its fixes and suggested calls written out."""
        formatted: Page = []
        for block in page:
            if isinstance(block, SuggestedCall):
                formatted.append(CommandLine(self.command(block.call), block.indent))
            elif isinstance(block, Text) and isinstance(block.text, Note):
                formatted += self.with_fixes(block, block.text.fixes)
            else:
                formatted.append(block)
        return formatted

    def note(self, note: str) -> str:
        """Return the note and its fixes as one string, for JSON."""
        return "\n".join(" " * block.indent + str(block[0]) for block in self.page([Text(note)]))

    def with_fixes(self, text: Text, fixes: Sequence[Fix]) -> Page:
        """Return the text followed by its fixes. A command gets its own line, for copying."""
        page: Page = [text]
        for fix in fixes:
            if sentence := self._sentence(fix):
                last = page[-1]
                if isinstance(last, Text):
                    page[-1] = last._replace(text=join_sentences(last.text, sentence))
                else:
                    page.append(text._replace(text=sentence))
            if isinstance(fix, RunCalls):
                page += [CommandLine(self.command(call), text.indent + 2) for call in fix.calls]
        return page

    def command(self, call: Call) -> str:
        """Return the command line that makes this call."""
        names = _INHERITED_OPTIONS.get(call.action.partition(".")[0], ())
        keywords = dict(call.keywords)
        if on_terminal():  # There the command shows what would change, and asks for the yes.
            keywords.pop("yes", None)
        if "help" not in keywords:
            typed = self.typed_values
            keywords |= {n: typed[n] for n in names if typed.get(n) and n not in keywords}
        return command_line(call._replace(keywords=tuple(keywords.items())))

    def _sentence(self, fix: Fix) -> str:
        if isinstance(fix, RunCalls):
            return tr("{purpose}:", purpose=fix.purpose)
        if isinstance(fix, OmitParameter):
            option = self.option(fix.parameter)
            advice = tr("{purpose}: leave out {option}.", purpose=fix.purpose, option=option)
            return advice if fix.parameter in self.options else ""
        ways = [self._option_to_add(name, fix) for name in fix.parameters if name in self.options]
        advice = tr("{purpose}: add {option}.", purpose=fix.purpose, option=say_list(ways, "or"))
        return advice if ways else ""

    def option(self, parameter: str) -> str:
        """Return what the user types for this parameter, such as `--from` for `shooter`."""
        return option_for(parameter)

    def _option_to_add(self, parameter: str, fix: AddParameter) -> str:
        if fix.value is None:
            return f"{self.option(parameter)} {self.options[parameter]}".strip()
        return " ".join([self.option(parameter), *option_words(parameter, fix.value)[1:]])
